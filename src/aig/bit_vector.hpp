// Arithmetic on words of an and-inverter graph. The operands of a binary operation have the same
// width, which is also that of its result, so all arithmetic wraps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "aig/graph.hpp"

namespace tactus::detail::aig {

using BitVector = std::vector<Literal>;  // the least significant bit is first

enum class Signedness : std::uint8_t { Unsigned, Signed };

struct Division {
  BitVector quotient;
  BitVector remainder;
};

// In two's complement.
BitVector makeConstantVector(std::int64_t value, std::size_t width);
// Truncates, or extends with zeros or with the sign bit.
BitVector resizeVector(BitVector bits, std::size_t width, Signedness signedness);

BitVector makeSelection(Graph& graph, Literal condition, const BitVector& ifTrue,
                        const BitVector& ifFalse);
BitVector makeSum(Graph& graph, const BitVector& left, const BitVector& right);
BitVector makeDifference(Graph& graph, const BitVector& left, const BitVector& right);
BitVector makeNegation(Graph& graph, const BitVector& bits);
BitVector makeProduct(Graph& graph, const BitVector& left, const BitVector& right);
// Rounds towards zero, as in C. The result is unspecified where `divisor` is zero.
Division makeDivision(Graph& graph, const BitVector& dividend, const BitVector& divisor,
                      Signedness signedness);

Literal makeEquality(Graph& graph, const BitVector& left, const BitVector& right);
Literal makeLessThan(Graph& graph, const BitVector& left, const BitVector& right,
                     Signedness signedness);

// `distance` is unsigned and has any width. Vacated bits get the value `fill`.
BitVector makeLeftShift(Graph& graph, BitVector bits, const BitVector& distance, Literal fill);
BitVector makeRightShift(Graph& graph, BitVector bits, const BitVector& distance, Literal fill);

}  // namespace tactus::detail::aig
