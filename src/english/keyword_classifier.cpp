#include "english/keyword_classifier.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "english/comparison_phrase.hpp"
#include "english/durations.hpp"
#include "english/ears_parser.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// "for" is an operator if a time unit follows within this many words, as in "for a few steps".
constexpr std::size_t kMaxDurationWordCount = 4;
// Each is searched for a modal verb.
constexpr std::size_t kMaxGroupCount = 400;

// NOLINTBEGIN(misc-no-recursion): an EARS sentence has a bounded length, and so a bounded depth

class KeywordClassifier {
 public:
  KeywordClassifier(Tokens scanned, SentenceContext& context)
      : scanned_(scanned), context_(context) {}

  std::vector<EnglishToken> readTokens() {
    while (index_ < scanned_.size()) {
      if (!readEarsGroup() && !readComparison() && !readDuration()) classifyToken();
    }
    return std::move(tokens_);
  }

 private:
  using Kind = EnglishToken::Kind;

  EnglishToken& appendToken(Kind kind, std::string spelling, std::size_t count) {
    tokens_.push_back({kind, std::move(spelling), getSourceSpan(scanned_.subspan(index_, count)),
                       scanned_[index_].startsSentence});
    index_ += count;
    return tokens_.back();
  }

  bool readEarsGroup() {
    if (!hasModalVerb_ || !scanned_[index_].is("(")) return false;
    if (++groupCount_ > kMaxGroupCount) {
      context_.throwError(std::format("a sentence with 'shall' has at most {} pairs of parentheses",
                                      kMaxGroupCount),
                          scanned_[index_].text);
    }
    const std::size_t count = skipGroup(scanned_, index_) - index_;
    if (count < 3 || !scanned_[index_ + count - 1].is(")")) return false;
    const Tokens inside = scanned_.subspan(index_ + 1, count - 2);
    if (!isEarsSentence(inside)) return false;
    const logic::Requirement requirement = parseEarsSentence(inside, context_);
    EnglishToken& token = appendToken(Kind::Requirement, "", count);
    token.formula = requirement.formula;
    token.trigger = requirement.trigger;
    return true;
  }

  bool readComparison() {
    const bool isInPhrase = !tokens_.empty() && (tokens_.back().kind == Kind::Plain ||
                                                 (tokens_.back().is("not") && isAfterPlainWord(2)));
    const std::optional<ComparisonPhrase> phrase =
        isInPhrase ? std::nullopt : matchComparison(scanned_.subspan(index_), context_);
    if (!phrase) return false;
    appendToken(phrase->isSymbolic ? Kind::SymbolicComparison : Kind::VerbalComparison, "",
                phrase->tokenCount)
        .formula = buildComparison(*phrase, context_);
    return true;
  }

  [[nodiscard]] bool isAfterPlainWord(std::size_t distance) const {
    return tokens_.size() >= distance && tokens_[tokens_.size() - distance].kind == Kind::Plain;
  }

  [[nodiscard]] bool isAfterBoundedOperator() const {
    return !tokens_.empty() && isBoundedOperator(tokens_.back());
  }

  bool readDuration() {
    const std::optional<DurationMatch> match =
        isAfterBoundedOperator() ? matchDuration(scanned_, index_, context_) : std::nullopt;
    if (match) appendToken(Kind::Duration, "", match->end - index_).duration = match->duration;
    return match.has_value();
  }

  [[nodiscard]] bool startsDuration(std::size_t start) const {
    if (start == scanned_.size() || parseNumberToken(scanned_[start]) ||
        matchDuration(scanned_, start, context_))
      return true;
    for (std::size_t i = start; i < std::min(start + kMaxDurationWordCount, scanned_.size()); ++i) {
      if (scanned_[i].kind != Kind::Plain || isKeyword(scanned_[i].spelling)) break;
      if (isUnitOfTime(scanned_[i].spelling)) return true;
    }
    return false;
  }

  void classifyToken() {
    const EnglishToken& token = scanned_[index_];
    if (token.kind == Kind::Symbol) {
      context_.throwError(std::format("'{}' has no meaning here; use words, a comparison such as "
                                      "speed <= 50, or put the whole phrase in double quotes",
                                      text::makePrintable(token.text)),
                          token.text);
    }
    if (token.kind != Kind::Plain) {
      appendToken(token.kind, token.spelling, 1);
      return;
    }
    rejectUnsupportedExpression();
    for (const std::string_view keyword : getKeywords()) {
      const std::size_t count = matchExpression(scanned_, index_, keyword);
      if (count == 0 || (keyword == "for" && !startsDuration(index_ + 1))) continue;
      appendToken(Kind::Keyword, std::string(keyword), count);
      return;
    }
    rejectUnsupportedWord();
    validateSeparators(token);
    // A phrase omits "is", so "does not run" negates "runs".
    const bool isAuxiliaryDo = matchExpression(scanned_, index_, "does not,do not") > 0;
    std::string word = isAuxiliaryDo ? "is" : normalizeWord(scanned_, index_);
    if (matchExpression(scanned_, index_ - 2, "does not") > 0) word = conjugateVerb(word);
    appendToken(Kind::Plain, std::move(word), 1);
  }

  void rejectUnsupportedExpression() const {
    if (matchExpression(scanned_, index_, "infinitely often") > 0) return;
    const auto [expression, count] = matchUnsupportedExpression(scanned_, index_);
    if (expression != nullptr) throwUnsupported(count, expression->advice);
  }

  void rejectUnsupportedWord() const {
    const std::string& spelling = scanned_[index_].spelling;
    const std::string_view next = getWord(scanned_, index_ + 1);
    if (spelling.ends_with("'ll") || spelling.ends_with("'re") || spelling == "it's")
      throwUnsupported(1, "write the contraction in full");
    if (spelling == "still" && !next.empty() && scanned_[index_ + 1].kind == Kind::Plain &&
        !isKeyword(next))
      throwUnsupported(1, "write 'P until Q'");
    if (!isAfterBoundedOperator() && isUnitOfTime(next) &&
        (parseNumberToken(scanned_[index_]) || startsWithDigit(spelling) || isDeterminer(spelling)))
      throwUnsupported(2, kTimeAdvice);
    const std::size_t digits =
        std::min(spelling.find_first_not_of("0123456789.-"), spelling.size());
    if (digits > 0 && isUnitOfTime(std::string_view(spelling).substr(digits)))
      throwUnsupported(1, kTimeAdvice);
  }

  void validateSeparators(const EnglishToken& token) const {
    const std::string_view spelling = token.spelling;
    if (const std::size_t point = spelling.find('.');
        point != std::string_view::npos && !startsWithDigit(spelling.substr(point + 1)))
      context_.throwError(std::string(kFullStopAdvice), token.text.substr(token.text.find('.')));
    if (!spelling.contains('-')) return;
    if (spelling.find_first_not_of("0123456789.-") == std::string::npos)
      throwUnsupported(1, kComparisonAdvice);
    for (std::size_t start = 0; start < spelling.size();) {
      const std::size_t end = std::min(spelling.find('-', start), spelling.size());
      const std::string_view piece = spelling.substr(start, end - start);
      if (isKeyword(piece) || isUnsupportedWord(piece))
        throwUnsupported(1, "write its words apart");
      start = end + 1;
    }
  }

  [[noreturn]] void throwUnsupported(std::size_t count, std::string_view advice) const {
    const std::string_view location = getSourceSpan(scanned_.subspan(index_, count));
    context_.throwError(formatUnsupported(location, advice), location);
  }

  Tokens scanned_;
  SentenceContext& context_;
  bool hasModalVerb_ = containsExpression(scanned_, kModalVerbs);
  std::size_t index_ = 0;
  std::size_t groupCount_ = 0;
  std::vector<EnglishToken> tokens_;
};

}  // namespace

std::vector<EnglishToken> classifyTokens(Tokens tokens, std::string_view endLocation,
                                         SentenceContext& context) {
  std::vector<EnglishToken> classified = KeywordClassifier(tokens, context).readTokens();
  classified.push_back({EnglishToken::Kind::End, "", endLocation});
  return classified;
}

// NOLINTEND(misc-no-recursion)

bool isPrefixOperator(const EnglishToken& token) {
  return token.is("always") || token.is("never") || token.is("eventually") || token.is("next") ||
         token.is("infinitely often");
}

bool isBoundedOperator(const EnglishToken& token) {
  return token.is("within") || token.is("for");
}

bool isInfixOperator(const EnglishToken& token) {
  return token.is("until") || token.is("unless") || token.is("releases") || token.is("precedes") ||
         token.is("responds to") || isBoundedOperator(token);
}

}  // namespace tactus::detail::english
