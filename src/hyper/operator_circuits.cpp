// The circuit of each binary operator of a program.
#include <format>
#include <stdexcept>
#include <utility>

#include "hyper/expression_compiler.hpp"

namespace tactus::detail::hyper {
namespace {

// The circuit is quadratic in the width.
constexpr std::size_t kMaxMultiplierWidth = 1024;

}  // namespace

aig::BitVector ExpressionCompiler::applyOperator(std::string_view symbol, aig::BitVector left,
                                                 const aig::BitVector& right) {
  constexpr aig::Signedness kUnsigned = aig::Signedness::Unsigned;
  constexpr aig::Literal kZero = aig::Literal::False;
  if (symbol == "+") return aig::makeSum(graph_, left, right);
  if (symbol == "-") return aig::makeDifference(graph_, left, right);
  if (symbol == "<<") return aig::makeLeftShift(graph_, std::move(left), right, kZero);
  if (symbol == ">>") return aig::makeRightShift(graph_, std::move(left), right, kZero);
  if (symbol == "==" || symbol == "!=")
    return {aig::complementIf(aig::makeEquality(graph_, left, right), symbol == "!=")};
  if (symbol == "<" || symbol == ">=")
    return {aig::complementIf(aig::makeLessThan(graph_, left, right, kUnsigned), symbol == ">=")};
  if (symbol == ">" || symbol == "<=")
    // NOLINTNEXTLINE(readability-suspicious-call-argument): a > b is b < a
    return {aig::complementIf(aig::makeLessThan(graph_, right, left, kUnsigned), symbol == "<=")};
  if (symbol == "*" || symbol == "/" || symbol == "%")
    return applyMultiplicative(symbol, left, right);
  if (symbol.find_first_not_of("^&|") != std::string_view::npos)
    throw std::logic_error(std::format("the operator {} has no circuit", symbol));
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (symbol[0] == '^') left[i] = graph_.makeXor(left[i], right[i]);
    if (symbol[0] == '&') left[i] = graph_.makeAnd(left[i], right[i]);
    if (symbol[0] == '|') left[i] = graph_.makeOr(left[i], right[i]);
  }
  return left;
}

aig::BitVector ExpressionCompiler::applyMultiplicative(std::string_view symbol,
                                                       const aig::BitVector& left,
                                                       const aig::BitVector& right) {
  const std::size_t width = left.size();
  if (width > kMaxMultiplierWidth)
    fail(std::format("the operands of {} have {} bits, but the limit is {}", symbol, width,
                     kMaxMultiplierWidth),
         symbol);
  if (symbol != "*")
    addError({aig::makeEquality(graph_, right, aig::makeConstantVector(0, width)), symbol, {}, {}});
  const std::optional<std::uint64_t> a = findConstantValue(left);
  const std::optional<std::uint64_t> b = findConstantValue(right);
  if (a && b && *b != 0 && width <= kDefaultNumberWidth) {
    const std::uint64_t divided = symbol == "/" ? *a / *b : *a % *b;
    return aig::makeConstantVector(static_cast<std::int64_t>(symbol == "*" ? *a * *b : divided),
                                   width);
  }
  // A product has one circuit for both orders of its operands, in which a constant is second.
  const bool isSwapped = symbol == "*" && left < right;
  const auto [entry, isNew] =
      products_.try_emplace({symbol[0], isSwapped ? right : left, isSwapped ? left : right});
  if (!isNew) return entry->second;
  budget_.check();
  const auto& [op, first, second] = entry->first;
  if (op == '*') return entry->second = aig::makeProduct(graph_, first, second);
  const aig::Division division =
      aig::makeDivision(graph_, first, second, aig::Signedness::Unsigned);
  return entry->second = op == '/' ? division.quotient : division.remainder;
}

}  // namespace tactus::detail::hyper
