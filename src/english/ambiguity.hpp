// Rejects sentences that match the grammar, but that a reader could understand in another way.
// Each function throws `InputError`.
#pragma once

#include <cstddef>

#include "english/token_stream.hpp"

namespace tactus::detail::english {

// The temporal operator whose operand is being parsed, as token indices.
struct EnclosingOperator {
  std::size_t start;  // of the expression that the operator forms
  std::size_t index;  // of the operator
};

// Rejects an operator outside parentheses in the condition from index `start` to the next token, if
// it has another sense there: "when the key is held for 3 steps" refers to the past.
void validateCondition(const TokenStream& stream, std::size_t start, bool isEars);

// Rejects "releases" or "responds to" as the next token if it may be the verb of a noun, as in
// "the driver releases the pedal". `start` is the index of the left operand.
void rejectTransitiveVerb(const TokenStream& stream, std::size_t start);

// Rejects a prefix operator after the next "and" or "or": "eventually P and eventually Q" may nest
// or not. For "always" with "and", and "eventually" with "or", both parses are equivalent.
void rejectSecondPrefixOperator(const TokenStream& stream, EnclosingOperator enclosing);

}  // namespace tactus::detail::english
