// The width of an expression, from those of its operands that are not numbers.
#include <algorithm>
#include <format>
#include <utility>

#include "hyper/expression_compiler.hpp"

namespace tactus::detail::hyper {

// NOLINTBEGIN(misc-no-recursion): `DepthGuard` bounds it

ExpressionCompiler::Width ExpressionCompiler::inferWidth(const Expression& expression) {
  const DepthGuard depthGuard(*this, expression.token);
  switch (expression.kind) {
    case Expression::Kind::Number:
      return {std::max(kDefaultNumberWidth, compileLiteral(expression.token).size()), false};
    case Expression::Kind::Boolean: return {1, false};
    case Expression::Kind::Name: {
      const Binding& binding = findBinding(expression.token);
      return {binding.bits->size(), !binding.isNumber};
    }
    case Expression::Kind::Call:
      if (const std::size_t width = findFunction(expression).resultWidth; width > 0)
        return {width, true};
      fail("this function has no result; declare its width, as in FUNCTION f(x 8) 8 { RETURN x }",
           expression.token);
    case Expression::Kind::Not:
    case Expression::Kind::Negation:
    case Expression::Kind::Shift: return inferWidth(expression.operands[0]);
    case Expression::Kind::ShortCircuit:
    case Expression::Kind::Arithmetic: return inferCommonWidth(expression.operands);
    case Expression::Kind::Comparison:
    case Expression::Kind::Selector: return {1, true};
    case Expression::Kind::Selection: return inferSelectionWidth(expression);
    case Expression::Kind::Concatenation: break;
  }
  Width total{0, true};
  for (const Expression& operand : expression.operands) {
    const auto [bitCount, isFixed] = inferWidth(operand);
    total = {total.bitCount + bitCount, total.isFixed && (isFixed || bitCount == 1)};
    if (total.bitCount > kMaxProgramBits)
      fail(std::format("the result of @ has more than {} bits", kMaxProgramBits), operand.token);
  }
  return total;
}

ExpressionCompiler::Width ExpressionCompiler::inferCommonWidth(
    std::span<const Expression> operands) {
  Width common{1, false};
  for (const Expression& operand : operands) {
    const Width width = inferWidth(operand);
    if (width.isFixed) return width;
    common.bitCount = std::max(common.bitCount, width.bitCount);
  }
  return common;
}

ExpressionCompiler::Width ExpressionCompiler::inferSelectionWidth(const Expression& selection) {
  if (const Binding* array = findArray(selection);
      array != nullptr && selection.operands.size() == 2)
    return {array->getWordWidth(), true};
  if (selection.operands.back().operands.size() == 1) return {1, true};
  const auto [high, low] = compileSliceBounds(selection.operands.back());
  return {high - low + 1, true};
}

std::pair<std::size_t, std::size_t> ExpressionCompiler::compileSliceBounds(
    const Expression& selector) {
  const std::int64_t high = compileInteger(selector.operands[0], "a bound of a slice");
  const std::int64_t low = compileInteger(selector.operands[1], "a bound of a slice");
  if (low < 0 || high < low || std::cmp_greater_equal(high, kMaxProgramBits))
    fail(std::format("there is no slice [{}:{}]; write the highest bit first, as in [7:0]", high,
                     low),
         selector.token);
  return {static_cast<std::size_t>(high), static_cast<std::size_t>(low)};
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::hyper
