// Splits a sentence into tokens, and matches words against lists of expressions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::english {

// A number of steps, or of nanoseconds.
struct Duration {
  std::int64_t amount = 0;
  bool isTime = false;
};

struct EnglishToken {
  // Punctuation is a parenthesis or a comma. The kinds after `Symbol` come from `classifyTokens`.
  enum class Kind : std::uint8_t {
    Plain,
    Quoted,
    Punctuation,
    Symbol,
    Keyword,
    SymbolicComparison,
    VerbalComparison,
    Duration,
    Requirement,  // an EARS sentence in parentheses
    End,
  };

  Kind kind = Kind::End;
  // In lower case. A keyword may be several words, as "responds to" is.
  std::string spelling;
  std::string_view text;  // a view into the input, for error locations
  bool startsSentence = false;
  logic::FormulaId formula = logic::kTrue;  // of a comparison or a requirement
  logic::FormulaId trigger = logic::kTrue;
  Duration duration = {};

  [[nodiscard]] bool is(std::string_view keywordOrPunctuation) const {
    return (kind == Kind::Keyword || kind == Kind::Punctuation) && spelling == keywordOrPunctuation;
  }
  [[nodiscard]] bool isPlain(std::string_view token) const {
    return kind == Kind::Plain && spelling == token;
  }
  [[nodiscard]] bool isComparison() const {
    return kind == Kind::SymbolicComparison || kind == Kind::VerbalComparison;
  }
};

using Tokens = std::span<const EnglishToken>;

// `sentence` is one line of `input`. A comment and a final full stop are omitted, and a contraction
// such as "isn't" gives two tokens. Throws `InputError`.
std::vector<EnglishToken> scanSentence(std::string_view sentence, std::string_view input);

// Empty for a quoted token, and for an `index` out of range, including the one before 0.
std::string_view getWord(Tokens tokens, std::size_t index);
// The spelling of a word in an atom's name.
std::string normalizeWord(Tokens tokens, std::size_t index);
// The input from the first of `tokens` to the last.
std::string_view getSourceSpan(Tokens tokens);

// The length of the longest of the comma-separated `expressions` that starts at `index`, or 0.
std::size_t matchExpression(Tokens tokens, std::size_t index, std::string_view expressions);
// The first index at which one of `expressions` starts, or the number of tokens.
std::size_t findExpression(Tokens tokens, std::string_view expressions);
bool containsExpression(Tokens tokens, std::string_view expressions);
// The index after the token at `index` or, if that opens a parenthesis, after the whole group.
std::size_t skipGroup(Tokens tokens, std::size_t index);

// Parses digits, or "zero" to "ten". Saturates on overflow.
std::optional<std::size_t> parseNumberToken(const EnglishToken& token);

}  // namespace tactus::detail::english
