// The part of `ExpressionCompiler` that evaluates expressions of numbers alone. It computes with
// signed integers that never wrap, and only the result must fit the width of its context.
#include <algorithm>
#include <format>
#include <utility>

#include "hyper/expression_compiler.hpp"
#include "logic/rational.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

using logic::BigInteger;

std::size_t countMagnitudeBits(const BigInteger& value) {
  return value == 0 ? 0 : boost::multiprecision::msb(boost::multiprecision::abs(value)) + 1;
}

BigInteger decodeMagnitude(const aig::BitVector& bits) {
  BigInteger value;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    if (bits[i] == aig::Literal::True) boost::multiprecision::bit_set(value, i);
  }
  return value;
}

// In two's complement, truncated to `width` bits.
aig::BitVector encodeInteger(const BigInteger& value, std::size_t width) {
  const bool isNegative = value < 0;
  const BigInteger pattern = isNegative ? -value - 1 : value;
  aig::BitVector bits(width);
  for (std::size_t i = 0; i < width; ++i)
    bits[i] = aig::complementIf(aig::Literal::False,
                                boost::multiprecision::bit_test(pattern, i) != isNegative);
  return bits;
}

// `right` is not 0 for a division, and from 0 to `kMaxWidth` for a shift.
BigInteger applyExactOperator(char symbol, const BigInteger& left, const BigInteger& right) {
  switch (symbol) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    case '%': return left % right;
    case '&': return left & right;
    case '|': return left | right;
    case '^': return left ^ right;
    case '<': return left * (BigInteger(1) << right.convert_to<std::size_t>());
    default: break;
  }
  const auto distance = right.convert_to<std::size_t>();
  return left < 0 ? -((-left - 1) >> distance) - 1 : left >> distance;
}

}  // namespace

struct ExpressionCompiler::Number {
  BigInteger value;
  bool hasUnaryMinus = false;  // so a negative value is intended as a bit pattern
};

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth of an expression

bool ExpressionCompiler::isNumber(const Expression& expression) const {
  switch (expression.kind) {
    case Expression::Kind::Number: return true;
    case Expression::Kind::Name: return findBinding(expression.token).isNumber;
    case Expression::Kind::Negation:
    case Expression::Kind::Arithmetic:
    case Expression::Kind::Shift:
      return countLeadingNumbers(expression) == expression.operands.size();
    default: return false;
  }
}

std::size_t ExpressionCompiler::countLeadingNumbers(const Expression& chain) const {
  std::size_t count = 0;
  while (count < chain.operands.size() && isNumber(chain.operands[count])) ++count;
  return count;
}

ExpressionCompiler::Number ExpressionCompiler::evaluateNumber(const Expression& expression) {
  budget_.poll();
  if (expression.kind == Expression::Kind::Number)
    return {decodeMagnitude(compileLiteral(expression.token))};
  if (expression.kind == Expression::Kind::Name) {
    const Binding& binding = findBinding(expression.token);
    const BigInteger magnitude = decodeMagnitude(*binding.bits);
    return {binding.isNegative ? -magnitude : magnitude};
  }
  const Number number = evaluateChain(expression.operands);
  return expression.kind == Expression::Kind::Negation ? Number{-number.value, true} : number;
}

ExpressionCompiler::Number ExpressionCompiler::evaluateChain(std::span<const Expression> operands) {
  Number left = evaluateNumber(operands[0]);
  for (const Expression& operand : operands.subspan(1)) {
    const Number right = evaluateNumber(operand);
    const std::string_view symbol = operand.precedingOperator;
    left.hasUnaryMinus |= right.hasUnaryMinus;
    if ((symbol == "/" || symbol == "%") && right.value == 0) {
      addError({aig::Literal::True, symbol, {}, {}});
    } else if ((symbol == "<<" || symbol == ">>") && (right.value < 0 || right.value > kMaxWidth)) {
      failIfReachable(std::format("the distance of a shift must be from 0 to {}", kMaxWidth),
                      operand.token);
    } else {
      left.value = applyExactOperator(symbol[0], left.value, right.value);
    }
    if (countMagnitudeBits(left.value) > kMaxWidth + 1)
      fail(std::format("the result of {} has more than {} bits", symbol, kMaxWidth), symbol);
  }
  return left;
}

// NOLINTEND(misc-no-recursion)

aig::BitVector ExpressionCompiler::compileNumbers(std::span<const Expression> operands,
                                                  std::size_t width) {
  const auto [value, hasUnaryMinus] = evaluateChain(operands);
  const std::size_t bitCount = countMagnitudeBits(value);
  const std::string_view location = operands[0].token;
  if (bitCount > width) {
    failIfReachable(
        std::format("the number {} needs {} bits, but its context has {}; use a wider variable, or "
                    "extend the other operand, as in x @ 0[7:0]",
                    text::abbreviateText(value.str()), bitCount, width),
        location);
  } else if (value < 0 && !hasUnaryMinus) {
    failIfReachable(std::format("the number here is {0}, but words are unsigned; for its two's "
                                "complement, write {0}, or select bits, as in (i - 1)[{1}:0]",
                                text::abbreviateText(value.str()), width - 1),
                    location);
  }
  return encodeInteger(value, width);
}

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth of an expression
aig::BitVector ExpressionCompiler::compileBitPattern(const Expression& expression) {
  if (!isNumber(expression)) return compileValue(expression);
  const BigInteger value = evaluateNumber(expression).value;
  return encodeInteger(value, std::max(inferWidth(expression).bitCount,
                                       countMagnitudeBits(value) + (value < 0 ? 1 : 0)));
}

aig::BitVector ExpressionCompiler::compareNumbers(const Expression& left, const Expression& right) {
  const BigInteger difference = evaluateNumber(left).value - evaluateNumber(right).value;
  return applyOperator(right.precedingOperator,
                       {aig::complementIf(aig::Literal::False, difference > 0)},
                       {aig::complementIf(aig::Literal::False, difference < 0)});
}

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth of an expression
Binding ExpressionCompiler::compileConstant(const Expression& expression, std::string_view role) {
  if (!isNumber(expression)) {
    aig::BitVector bits = compileValue(expression);
    if (std::ranges::max(bits) > aig::Literal::True)
      fail(std::format("{} must be a constant", role), expression.token);
    return bindValue(std::move(bits), 0, true);
  }
  const BigInteger value = evaluateNumber(expression).value;
  Binding binding =
      bindValue(encodeInteger(boost::multiprecision::abs(value),
                              std::max(kDefaultNumberWidth, countMagnitudeBits(value))),
                0, true);
  binding.isNegative = value < 0;
  return binding;
}

}  // namespace tactus::detail::hyper
