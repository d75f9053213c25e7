#include "english/token_stream.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <span>
#include <utility>

#include "english/keyword_classifier.hpp"
#include "english/lexicon.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

using Kind = EnglishToken::Kind;

constexpr std::size_t kMaxExcerptLength = 160;

struct KeywordUsage {
  std::string_view keyword;
  std::string_view forms;
};

constexpr auto kKeywordUsages = std::to_array<KeywordUsage>({
    {"before", "'P precedes Q', or 'before R, never P' at the start"},
    {"after", "'Q responds to P', or 'after Q, always P' at the start"},
    {"between", "'between Q and R, never P' at the start, or 'the level is between 1 and 5'"},
    {"when", "'whenever P, Q' or 'when P, the S shall R', at the start"},
    {"while", "'whenever P, Q' or 'while P, the S shall R', at the start"},
    {"whenever", "'whenever P, Q', at the start or in parentheses"},
    {"if", "'if P then Q', at the start or in parentheses"},
    {"then", "'if P then Q', or 'P and next Q'"},
    {"shall", "'the S shall R', alone or after 'when P,', 'while P,' or 'if P, then'"},
    {"immediately", "'when P, the S shall immediately R'"},
    {"not", "'not' before the phrase, or 'is not' inside it"},
    {"within", "'P within 3 steps'"},
    {"for", "'P for 3 steps'"},
    {",", "'and' or 'or' between phrases"},
});

bool isCopula(const EnglishToken& token) {
  return token.isPlain("is") || token.isPlain("are");
}

// As in "T1 or T2 > 80".
bool haveSameNumberedName(std::string_view name, std::string_view comparison) {
  const std::size_t length = name.find_first_of("0123456789");
  return length != std::string_view::npos && length > 0 &&
         comparison.starts_with(name.substr(0, length)) &&
         startsWithDigit(comparison.substr(length));
}

std::string formatExcerpt(std::string_view text) {
  return text::formatOnOneLine(text, kMaxExcerptLength);
}

}  // namespace

bool TokenStream::accept(std::string_view keywordOrPunctuation) {
  if (!peek().is(keywordOrPunctuation)) return false;
  skip();
  return true;
}

AtomLiteral TokenStream::takePhrase() {
  if (peek().kind != Kind::Plain && peek().kind != Kind::Quoted)
    throwExpected("a phrase, such as 'the door is open'");
  phraseStart_ = index_;
  if (peek().kind == Kind::Quoted) return {.atom = tokens_[index_++].spelling, .isQuoted = true};
  skipPhrase();
  if (peek().kind == Kind::Quoted)
    throwErrorAt(phraseStart_,
                 "a name in quotes is a whole phrase; put these words inside the quotes");
  if (isPrefixOperator(peek()) || peek().is("not") || peek().is("between"))
    throwExpected("the rest of the phrase");
  const auto phraseWords = std::span(tokens_).subspan(phraseStart_, index_ - phraseStart_);
  Phrase phrase(phraseWords, PhraseRole::Proposition, input_);
  phrase.validateProposition(lastPhraseEnd_ == 0);
  validateCoordination(phrase);
  validateAfterNext(phrase);
  lastPhrase_ = std::move(phrase);
  lastPhraseEnd_ = index_;
  return {.atom = lastPhrase_->getAtom(), .isNegated = lastPhrase_->isNegated()};
}

void TokenStream::skipPhrase() {
  for (bool isNegated = false; peek().kind == Kind::Plain;) {
    const bool mayBeNegated = isCopula(peek()) && !isNegated;
    skip();
    if (!mayBeNegated || !accept("not")) continue;
    isNegated = true;
    if (peek().kind != Kind::Plain) throwExpected("the rest of the phrase");
  }
}

const Phrase* TokenStream::getAdjacentPhrase() const {
  return lastPhrase_ && lastPhraseEnd_ == index_ ? &*lastPhrase_ : nullptr;
}

// The index of the "and" or "or" that has the operand at `index`.
std::optional<std::size_t> TokenStream::findJunctionBefore(std::size_t index) const {
  while (index > 0 && (tokens_[index - 1].is("not") || isPrefixOperator(tokens_[index - 1])))
    --index;
  if (index < 2 || (!tokens_[index - 1].is("and") && !tokens_[index - 1].is("or")))
    return std::nullopt;
  return index - 1;
}

void TokenStream::validateCoordination(const Phrase& phrase) const {
  const std::optional<std::size_t> junction = findJunctionBefore(phraseStart_);
  if (!junction || *junction == scopeJunction_) return;
  const bool isValid =
      lastPhrase_ && lastPhraseEnd_ == *junction
          ? lastPhrase_->canCoordinateWith(phrase)
          : tokens_[*junction - 1].kind != Kind::VerbalComparison || phrase.isStatement();
  if (!isValid) throwSharedWords(*junction, getText(phraseStart_, index_));
}

// In "the speed or the load is above 5", the speed is no proposition.
logic::FormulaId TokenStream::takeComparison() {
  const std::optional<std::size_t> junction = findJunctionBefore(index_);
  if (junction && lastPhrase_ && lastPhraseEnd_ == *junction && *junction != scopeJunction_ &&
      !lastPhrase_->isStatement() &&
      (!lastPhrase_->endsWithState() || lastPhrase_->isNounPhrase()) &&
      (peek().kind == Kind::VerbalComparison || lastPhrase_->isNounPhrase() ||
       haveSameNumberedName(tokens_[*junction - 1].text, peek().text)))
    throwSharedWords(*junction, getText(phraseStart_, *junction));
  return tokens_[index_++].formula;
}

void TokenStream::throwSharedWords(std::size_t junction, std::string_view proposition) const {
  throwErrorAt(
      junction,
      std::format("'{0}' may join parts of one phrase here; write both statements in full, as in "
                  "'the door is open {0} the window is open', or write '({1})' if it is a "
                  "proposition of its own",
                  tokens_[junction].spelling, formatExcerpt(proposition)));
}

// In "next floor is reached" and "next to the wall", "next" is no operator.
void TokenStream::validateAfterNext(const Phrase& phrase) const {
  if (phraseStart_ == 0 || !tokens_[phraseStart_ - 1].is("next")) return;
  if (!tokens_[phraseStart_].isPlain("to") &&
      (phrase.startsWithArticle() || !phrase.hasFiniteVerb()))
    return;
  throwErrorAt(
      phraseStart_ - 1,
      std::format("'next' may be part of the phrase here; write 'next ({})' for the next step, "
                  "or a name with _, as in next_floor",
                  formatExcerpt(getText(phraseStart_, index_))));
}

Duration TokenStream::takeDuration() {
  if (peek().kind != Kind::Duration) {
    throwExpected(std::format("a duration, as in 'P {0} 3 steps' or 'P {0} 500 ms'",
                              tokens_[index_ - 1].spelling));
  }
  return tokens_[index_++].duration;
}

void TokenStream::throwErrorAt(std::size_t index, std::string message) const {
  throw text::InputError(std::move(message), input_, tokens_[index].text);
}

void TokenStream::throwError(std::string message) const {
  throwErrorAt(index_, std::move(message));
}

void TokenStream::throwExpected(std::string_view expected) const {
  const std::string found =
      peek().kind == Kind::End ? "the end" : std::format("'{}'", text::abbreviateText(peek().text));
  const std::string forms = getAdvice();
  throwError(std::format("expected {}, found {}{}{}", expected, found,
                         forms.empty() ? "" : "; write ", forms));
}

void TokenStream::throwAmbiguous(std::size_t start, std::size_t operatorIndex) const {
  const std::size_t end = findExpressionEnd();
  throwError(std::format("this has two readings: write '{} ({})' or '({}) {}'",
                         formatExcerpt(getText(start, operatorIndex + 1)),
                         formatExcerpt(getText(operatorIndex + 1, end)),
                         formatExcerpt(getText(start, index_)),
                         formatExcerpt(getText(index_, end))));
}

std::string_view TokenStream::getText(std::size_t from, std::size_t to) const {
  if (from >= to) return {};
  return {tokens_[from].text.begin(), tokens_[to - 1].text.end()};
}

std::size_t TokenStream::findExpressionEnd() const {
  std::size_t end = index_;
  for (std::size_t depth = 0; tokens_[end].kind != Kind::End; ++end) {
    const EnglishToken& token = tokens_[end];
    if (depth == 0 && (token.is(")") || token.is(",") || token.is("then"))) break;
    if (token.is("(")) ++depth;
    if (token.is(")")) --depth;
  }
  return end;
}

// The sentence forms in which the next token is valid.
std::string TokenStream::getAdvice() const {
  const EnglishToken& token = peek();
  if (token.is("next") && index_ > 0 && tokens_[index_ - 1].isPlain("the"))
    return "a name with _, as in next_floor";
  if (isPrefixOperator(token)) {
    if (index_ == 0 || tokens_[index_ - 1].kind != Kind::Plain)
      return std::format("'{} P', with the word before its phrase", token.spelling);
    const std::string_view rest = getText(index_ + 1, findExpressionEnd());
    return std::format("'{} {}{}{}'", token.spelling, formatExcerpt(getText(phraseStart_, index_)),
                       rest.empty() ? "" : " ", formatExcerpt(rest));
  }
  for (const auto [keyword, forms] : kKeywordUsages) {
    if (token.is(keyword)) return std::string(forms);
  }
  return token.kind == Kind::Keyword ? std::format("'P {} Q'", token.spelling) : "";
}

}  // namespace tactus::detail::english
