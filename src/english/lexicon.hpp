// The keywords of the grammar, and the temporal and logical expressions that it does not support.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "english/tokenizer.hpp"

namespace tactus::detail::english {

inline constexpr std::string_view kModalVerbs = "shall,must";
inline constexpr std::string_view kJunctions = "and,or,but,and / or";
inline constexpr std::string_view kRelationSymbols = "<,<=,>,>=,=,==,!=,≤,≥,≠";

// These introduce the duration of a statement.
inline constexpr std::string_view kDurationPrefixes =
    "for,for at least,for more than,for longer than,for over,for >,for >=,for ≥";

inline constexpr std::string_view kNegationAdvice =
    "write 'not' before the phrase, or 'is not' inside it";

inline constexpr std::string_view kTimeAdvice =
    "write 'always P', 'next P', 'P within 3 steps' or 'P for 3 steps'";

inline constexpr std::string_view kComparisonAdvice =
    "write a comparison, as in 'the speed is at least 50' or '1 <= level <= 5'";

inline constexpr std::string_view kFullStopAdvice =
    "a full stop ends the sentence; write one requirement a line, and give a file with -f";

// A keyword precedes any keyword that is its prefix.
std::span<const std::string_view> getKeywords();

// A word or an idiom with a temporal or logical meaning that the grammar cannot express.
struct UnsupportedExpression {
  std::string_view spelling;  // words with one space between them
  std::string_view advice;
  bool isAllowedInEars = false;  // where it is part of an atom, and changes no condition or timing
};

// The longest that starts at `index`, or null, and its number of tokens.
std::pair<const UnsupportedExpression*, std::size_t> matchUnsupportedExpression(Tokens tokens,
                                                                                std::size_t index);
std::string formatUnsupported(std::string_view expression, std::string_view advice);

constexpr bool startsWithDigit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}
constexpr bool endsWithDigit(std::string_view text) {
  return !text.empty() && startsWithDigit(text.substr(text.size() - 1));
}

bool isKeyword(std::string_view word);
bool isUnsupportedWord(std::string_view word);
// Whether lower case would make it another unit, as it would make "mW" of "MW".
bool isCaseSensitiveUnit(std::string_view word);
bool isUnitOfTime(std::string_view word);
// Whether `word` forms a time expression with a following unit, as in "every step".
bool isDeterminer(std::string_view word);

}  // namespace tactus::detail::english
