// The lexer's part for comparisons, each of which is one operand.
#include <format>

#include "logic/comparison_parser.hpp"
#include "logic/expansion/definitions.hpp"
#include "logic/lexer.hpp"
#include "logic/words.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {

bool Lexer::scanComparison() {
  if (!mayHaveComparison_ || isAfterOperand_ || !isComparisonNext(rest_)) return false;
  const std::string_view start = rest_;
  if (!checkFirstSignal()) return false;
  const auto takeReference = [&](std::string_view& rest) {
    return definitions_ == nullptr ? std::nullopt : definitions_->takeNumberOrName(rest);
  };
  const FormulaId operand = takeComparison(rest_, {formulas_, text_, takeReference});
  const std::string_view source = getTextSince(start);
  // A model may have comparisons among its atoms, as one from `sat` does.
  for (const AtomId atom : formulas_.getComparisonAtoms().subspan(validatedComparisonCount_))
    validateAtom(formulas_.getName(atom), source);
  validatedComparisonCount_ = formulas_.getComparisonAtoms().size();
  queue_.push_back({.kind = Token::Kind::Operand, .text = source, .operand = operand});
  return true;
}

// Returns false if the first word is operators, as in `G -x < 0`, and fails if it may be.
bool Lexer::checkFirstSignal() const {
  const std::string_view source = getLeadingWord(rest_);
  const std::string word = text::normalizeUnicode(source);
  if (word.empty() || (word[0] >= '0' && word[0] <= '9')) return true;
  if (isPrefixWord(word)) {
    const std::string_view ahead = skipSpacesAndComments(rest_.substr(source.size()));
    if (!ahead.starts_with('-') && !ahead.starts_with('+')) return true;
    if (ahead.data() != source.data() + source.size() && !ahead.substr(1).starts_with(' '))
      return false;
    fail(std::format("'{0}' has two readings: write \"{0}\" in quotes for a signal, or put "
                     "parentheses around the comparison",
                     text::abbreviateText(word)),
         source);
  }
  const std::size_t prefixLength = measureOperatorPrefix(word);
  if (prefixLength == 0) return true;
  fail(std::format("'{0}' has two readings: write \"{0}\" in quotes for a signal, or {1} {2} with "
                   "a space for a formula",
                   text::abbreviateText(word), text::abbreviateText(word.substr(0, prefixLength)),
                   text::abbreviateText(word.substr(prefixLength))),
       source);
}

}  // namespace tactus::detail::logic
