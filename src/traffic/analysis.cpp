// Static analysis of an MLSL formula: height bounds, free variables, evaluation order and the
// subformulas to memoize.
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "traffic/mlsl.hpp"

namespace tactus::detail::traffic {
namespace {

using Kind = Mlsl::Kind;

constexpr std::size_t kNoAnchor = std::numeric_limits<std::size_t>::max();

void analyseAtom(Mlsl& f) {
  f.mentionsClaims = f.kind == Kind::Claimed;
  for (const CarTerm& car : f.cars) {
    if (!car.named) f.freeVariables.set(car.variable);
  }
  for (const VariableLevel summand : f.summands) f.freeNumbers.set(summand);
  f.freeVariables |= f.freeNumbers;
  if (f.kind == Kind::Reserved || f.kind == Kind::Claimed)
    f.anchor = f.cars[0].named ? 0 : f.cars[0].variable + 1;
  if (f.kind == Kind::Reserved || f.kind == Kind::Claimed || f.kind == Kind::Free)
    f.minHeight = f.maxHeight = 1;
}

void mergeOperandBounds(Mlsl& f, const Mlsl& operand) {
  const bool isFirst = &operand == f.operands.data();
  if (f.kind == Kind::Or && !isFirst) {
    f.minHeight = std::min(f.minHeight, operand.minHeight);
    f.maxHeight = std::max(f.maxHeight, operand.maxHeight);
    f.anchor = std::max(f.anchor, operand.anchor);
    return;
  }
  const bool isAdditive = f.kind == Kind::VerticalChop && !isFirst;
  f.minHeight = isAdditive ? std::min(f.minHeight + operand.minHeight, kUnboundedHeight)
                           : std::max(f.minHeight, operand.minHeight);
  f.maxHeight = isAdditive ? std::min(f.maxHeight + operand.maxHeight, kUnboundedHeight)
                           : std::min(f.maxHeight, operand.maxHeight);
  f.anchor = std::min(f.anchor, operand.anchor);
}

// Tests that do not access the road come first, then those anchored at a car, then `free`.
auto getEvaluationRank(const Mlsl& f) {
  const Mlsl& unnegated = f.kind == Kind::Not ? f.operands[0] : f;
  const bool isLocal = f.minHeight == 1 && f.maxHeight == 1;
  return std::tuple(unnegated.kind > Kind::Compare, f.anchor, f.kind != Kind::Free, !isLocal,
                    !unnegated.operands.empty());
}

// In `cl(c) ; true ; free ; true`, the operands after the car are independent of it. As a separate
// chop they can be memoized.
void groupIndependentOperands(Mlsl& chop, bool isAfter) {
  std::vector<Mlsl>& operands = chop.operands;
  if (!isAfter) std::reverse(operands.begin(), operands.end());
  const auto firstClosed = std::find_if(operands.rbegin(), operands.rend(), [](const Mlsl& part) {
                             return part.freeVariables.any();
                           }).base();
  const auto firstTrue = std::find_if(firstClosed, operands.end(),
                                      [](const Mlsl& part) { return part.kind == Kind::True; });
  if (firstClosed != operands.begin() && operands.end() - firstTrue > 1) {
    Mlsl group{Kind::Chop,
               {std::make_move_iterator(firstTrue), std::make_move_iterator(operands.end())}};
    if (!isAfter) std::reverse(group.operands.begin(), group.operands.end());
    for (const Mlsl& part : group.operands) mergeOperandBounds(group, part);
    operands.erase(firstTrue, operands.end());
    operands.push_back(std::move(group));
  }
  if (!isAfter) std::reverse(operands.begin(), operands.end());
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth
void analyseMlsl(Mlsl& f) {
  analyseAtom(f);
  for (Mlsl& operand : f.operands) {
    analyseMlsl(operand);
    f.freeVariables |= operand.freeVariables;
    f.freeNumbers |= operand.freeNumbers;
    f.mentionsClaims = f.mentionsClaims || operand.mentionsClaims;
    if (f.kind != Kind::Not && f.kind != Kind::Iff) mergeOperandBounds(f, operand);
  }
  if (f.kind == Kind::Chop) {
    groupIndependentOperands(f, true);
    groupIndependentOperands(f, false);
  }
  if (f.kind == Kind::Exists) {
    f.freeVariables.reset(f.variable);
    f.freeNumbers.reset(f.variable);
    if (f.anchor > f.variable) f.anchor = kNoAnchor;
  }
  for (Mlsl& operand : f.operands) {
    const bool isInLoop = f.freeVariables.any() || f.kind == Kind::Exists;
    const Mlsl& unnegated = operand.kind == Kind::Not ? operand.operands[0] : operand;
    // With a free numeric variable, only a single unnested loop over the cars is cheap enough.
    const bool isSimpleCarLoop =
        unnegated.kind == Kind::Exists && unnegated.sort == Mlsl::Sort::Cars &&
        operand.freeNumbers.count() == 1 && !hasQuantifier(unnegated.operands[0]);
    operand.isMemoized = isInLoop && !unnegated.operands.empty() &&
                         (operand.freeVariables.none() ||
                          (isSimpleCarLoop && operand.freeVariables == operand.freeNumbers));
  }
  f.order.resize(f.operands.size());
  std::iota(f.order.begin(), f.order.end(), 0);
  std::stable_sort(f.order.begin(), f.order.end(), [&](std::size_t a, std::size_t b) {
    return getEvaluationRank(f.operands[a]) < getEvaluationRank(f.operands[b]);
  });
}

}  // namespace tactus::detail::traffic
