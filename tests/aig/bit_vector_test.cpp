#include "aig/bit_vector.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// On constant operands the graph folds every gate, so the result is constant too.
TEST(BitVector, OperationsAgreeWithMachineArithmetic) {
  checkProperty(500, [] {
    const std::size_t width = 1 + generateBelow(9);
    const std::int64_t count = std::int64_t{1} << width;
    const bool isSigned = generateBelow(2) == 1;
    const auto signedness = isSigned ? aig::Signedness::Signed : aig::Signedness::Unsigned;
    const auto generateValue = [&] {
      return static_cast<std::int64_t>(generateBelow(std::size_t{1} << width)) -
             (isSigned ? count / 2 : 0);
    };
    const std::int64_t a = generateValue();
    const std::int64_t b = generateValue();
    const auto distance = static_cast<std::int64_t>(generateBelow(16));
    const auto encode = [&](std::int64_t value) { return aig::makeConstantVector(value, width); };
    const auto expect = [&](const aig::BitVector& actual, std::int64_t expected,
                            const std::string& name) {
      require(actual == encode(expected),
              name + " of " + std::to_string(a) + " and " + std::to_string(b));
    };
    aig::Graph graph;
    expect(aig::makeSum(graph, encode(a), encode(b)), a + b, "sum");
    expect(aig::makeDifference(graph, encode(a), encode(b)), a - b, "difference");
    expect(aig::makeProduct(graph, encode(a), encode(b)), a * b, "product");
    require((aig::makeEquality(graph, encode(a), encode(b)) == aig::Literal::True) == (a == b),
            "equality");
    require((aig::makeLessThan(graph, encode(a), encode(b), signedness) == aig::Literal::True) ==
                (a < b),
            "order");
    const aig::BitVector distanceBits = aig::makeConstantVector(distance, 4);
    expect(aig::makeLeftShift(graph, encode(a), distanceBits, aig::Literal::False),
           a * (1 << distance), "left shift");
    expect(aig::makeRightShift(graph, encode(a), distanceBits,
                               a < 0 ? aig::Literal::True : aig::Literal::False),
           a >> distance, "right shift");
    if (b == 0) return;
    const aig::Division division = aig::makeDivision(graph, encode(a), encode(b), signedness);
    expect(division.quotient, a / b, "quotient");
    expect(division.remainder, a % b, "remainder");
  });
}

}  // namespace
}  // namespace tactus::detail::test
