// Comparisons in words, as in "the speed is at most 50 km/h", and in symbols, as in "a + b <= 5".
// Each is rewritten to the syntax of formulas.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct ComparisonPhrase {
  std::string leftSide;
  std::vector<std::string> bounds = {};  // each a relation and a right side, as in "<= 50"
  std::vector<std::string> units = {};
  logic::Op junction = logic::Op::And;  // of the bounds
  bool isNegated = false;
  bool isSymbolic = false;
  std::size_t tokenCount = 0;
  std::string_view location = {};
};

// The comparison at the start of `tokens`, if it extends to their end, a keyword or punctuation.
std::optional<ComparisonPhrase> matchComparison(Tokens tokens, const SentenceContext& context);

// Throws `InputError`, also if an earlier comparison of the signal had another unit.
logic::FormulaId buildComparison(const ComparisonPhrase& phrase, SentenceContext& context);

}  // namespace tactus::detail::english
