#include "aig/bit_vector.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::aig {
namespace {

// Ripple-carry addition of `left` and `right`, or of `left` and the negation of `right`.
BitVector addWithCarry(Graph& graph, const BitVector& left, const BitVector& right,
                       bool isSubtraction) {
  BitVector sum;
  Literal carry = complementIf(Literal::False, isSubtraction);
  for (std::size_t i = 0; i < left.size(); ++i) {
    const Literal halfSum = graph.makeXor(left[i], complementIf(right[i], isSubtraction));
    sum.push_back(graph.makeXor(halfSum, carry));
    carry = graph.makeIte(halfSum, carry, left[i]);
  }
  return sum;
}

// Restoring division. The partial remainder has one more bit than the operands.
Division divideUnsigned(Graph& graph, const BitVector& dividend, BitVector divisor) {
  const std::size_t width = dividend.size();
  divisor.push_back(Literal::False);
  Division result{BitVector(width), BitVector(width, Literal::False)};
  for (std::size_t i = width; i-- > 0;) {
    BitVector& remainder = result.remainder;
    remainder.insert(remainder.begin(), dividend[i]);
    result.quotient[i] = ~makeLessThan(graph, remainder, divisor, Signedness::Unsigned);
    remainder = makeSelection(graph, result.quotient[i], makeDifference(graph, remainder, divisor),
                              remainder);
    remainder.pop_back();
  }
  return result;
}

}  // namespace

BitVector makeConstantVector(std::int64_t value, std::size_t width) {
  BitVector bits;
  for (; bits.size() < width; value >>= 1)
    bits.push_back(complementIf(Literal::False, value % 2 != 0));
  return bits;
}

BitVector resizeVector(BitVector bits, std::size_t width, Signedness signedness) {
  const Literal fill = signedness == Signedness::Signed ? bits.back() : Literal::False;
  bits.resize(width, fill);
  return bits;
}

BitVector makeSelection(Graph& graph, Literal condition, const BitVector& ifTrue,
                        const BitVector& ifFalse) {
  BitVector bits(ifTrue.size());
  for (std::size_t i = 0; i < bits.size(); ++i)
    bits[i] = graph.makeIte(condition, ifTrue[i], ifFalse[i]);
  return bits;
}

BitVector makeSum(Graph& graph, const BitVector& left, const BitVector& right) {
  return addWithCarry(graph, left, right, false);
}

BitVector makeDifference(Graph& graph, const BitVector& left, const BitVector& right) {
  return addWithCarry(graph, left, right, true);
}

BitVector makeNegation(Graph& graph, const BitVector& bits) {
  return makeDifference(graph, makeConstantVector(0, bits.size()), bits);
}

BitVector makeProduct(Graph& graph, const BitVector& left, const BitVector& right) {
  BitVector product(left.size(), Literal::False);
  for (std::size_t shift = 0; shift < left.size(); ++shift) {
    BitVector addend(shift, Literal::False);
    for (std::size_t i = 0; shift + i < left.size(); ++i)
      addend.push_back(graph.makeAnd(left[i], right[shift]));
    product = makeSum(graph, product, addend);
  }
  return product;
}

Division makeDivision(Graph& graph, const BitVector& dividend, const BitVector& divisor,
                      Signedness signedness) {
  if (signedness == Signedness::Unsigned) return divideUnsigned(graph, dividend, divisor);
  const auto negateIf = [&](Literal condition, const BitVector& bits) {
    return condition == Literal::False
               ? bits
               : makeSelection(graph, condition, makeNegation(graph, bits), bits);
  };
  const BitVector absoluteDividend = negateIf(dividend.back(), dividend);
  const Division absolute =
      divideUnsigned(graph, absoluteDividend, negateIf(divisor.back(), divisor));
  return {negateIf(graph.makeXor(dividend.back(), divisor.back()), absolute.quotient),
          negateIf(dividend.back(), absolute.remainder)};
}

Literal makeEquality(Graph& graph, const BitVector& left, const BitVector& right) {
  Literal isEqual = Literal::True;
  for (std::size_t i = 0; i < left.size(); ++i)
    isEqual = graph.makeAnd(isEqual, ~graph.makeXor(left[i], right[i]));
  return isEqual;
}

Literal makeLessThan(Graph& graph, const BitVector& left, const BitVector& right,
                     Signedness signedness) {
  Literal isLess = Literal::False;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const bool isSign = signedness == Signedness::Signed && i + 1 == left.size();
    isLess = graph.makeIte(graph.makeXor(left[i], right[i]), isSign ? left[i] : right[i], isLess);
  }
  return isLess;
}

// A barrel shifter.
BitVector makeRightShift(Graph& graph, BitVector bits, const BitVector& distance, Literal fill) {
  std::size_t stride = 1;
  for (const Literal isShifted : distance) {
    BitVector shifted(bits.size(), fill);
    for (std::size_t i = stride; i < bits.size(); ++i) shifted[i - stride] = bits[i];
    bits = makeSelection(graph, isShifted, shifted, bits);
    stride = std::min(2 * stride, bits.size());
  }
  return bits;
}

BitVector makeLeftShift(Graph& graph, BitVector bits, const BitVector& distance, Literal fill) {
  std::ranges::reverse(bits);
  bits = makeRightShift(graph, std::move(bits), distance, fill);
  std::ranges::reverse(bits);
  return bits;
}

}  // namespace tactus::detail::aig
