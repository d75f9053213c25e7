// A position in the tokens of an EARS sentence, for the files that split it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "english/lexicon.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct EarsCursor {
  [[nodiscard]] std::size_t match(std::size_t index, std::string_view expressions) const {
    return matchExpression(tokens, index, expressions);
  }
  [[nodiscard]] bool isComma(std::size_t index) const { return getWord(tokens, index) == ","; }
  // The index of the first comma from `index` on, or the number of tokens.
  [[nodiscard]] std::size_t findComma(std::size_t index) const {
    while (index < tokens.size() && !isComma(index)) ++index;
    return index;
  }
  [[nodiscard]] Tokens getTokenRange(std::size_t start, std::size_t end) const {
    return tokens.subspan(start, end - start);
  }
  [[noreturn]] void throwErrorAt(std::size_t index, std::string message) const {
    context.throwError(std::move(message), index < tokens.size() ? tokens[index].text
                                                                 : tokens.back().text.substr(
                                                                       tokens.back().text.size()));
  }
  bool accept(std::string_view expressions) {
    const std::size_t count = match(currentIndex, expressions);
    currentIndex += count;
    return count > 0;
  }
  [[nodiscard]] std::size_t skipJunction(std::size_t index) const {
    if (isComma(index)) ++index;
    return index + match(index, kJunctions) + match(index, "nor");
  }

  Tokens tokens;
  const SentenceContext& context;
  std::size_t currentIndex = 0;
};

}  // namespace tactus::detail::english
