// The parser's cursor over the tokens of one sentence. It consumes phrases, and builds located
// errors.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "english/phrase.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct AtomLiteral {
  std::string atom;
  bool isNegated = false;
  bool isQuoted = false;
};

class TokenStream {
 public:
  // `tokens` are from `classifyTokens`.
  TokenStream(std::vector<EnglishToken> tokens, std::string_view input)
      : tokens_(std::move(tokens)), input_(input) {}

  [[nodiscard]] const EnglishToken& peek() const { return tokens_[index_]; }
  [[nodiscard]] std::size_t getIndex() const { return index_; }
  [[nodiscard]] const EnglishToken& operator[](std::size_t index) const { return tokens_[index]; }

  void skip() { ++index_; }
  bool accept(std::string_view keywordOrPunctuation);
  AtomLiteral takePhrase();
  logic::FormulaId takeComparison();
  // The unquoted phrase that ends just before the next token, or null.
  [[nodiscard]] const Phrase* getAdjacentPhrase() const;
  // Marks the next "and" as part of "between Q and R", where it coordinates nothing.
  void endCoordination() { scopeJunction_ = index_; }
  // Consumes a bound such as "3 steps".
  Duration takeDuration();

  // All throw `InputError`, at the next token unless they take an index.
  [[noreturn]] void throwErrorAt(std::size_t index, std::string message) const;
  [[noreturn]] void throwError(std::string message) const;
  [[noreturn]] void throwExpected(std::string_view expected) const;
  // Shows both parses: the expression from `start` ends before the next token, or the operand of
  // the operator at `operatorIndex` extends past it.
  [[noreturn]] void throwAmbiguous(std::size_t start, std::size_t operatorIndex) const;

 private:
  [[nodiscard]] std::string_view getText(std::size_t from, std::size_t to) const;
  void skipPhrase();
  void validateCoordination(const Phrase& phrase) const;
  [[nodiscard]] std::optional<std::size_t> findJunctionBefore(std::size_t index) const;
  [[noreturn]] void throwSharedWords(std::size_t junction, std::string_view proposition) const;
  void validateAfterNext(const Phrase& phrase) const;
  [[nodiscard]] std::size_t findExpressionEnd() const;
  [[nodiscard]] std::string getAdvice() const;

  std::vector<EnglishToken> tokens_;
  std::string_view input_;
  std::size_t index_ = 0;
  std::size_t phraseStart_ = 0;       // of the last phrase
  std::optional<Phrase> lastPhrase_;  // the last unquoted one
  std::size_t lastPhraseEnd_ = 0;
  std::size_t scopeJunction_ = 0;
};

}  // namespace tactus::detail::english
