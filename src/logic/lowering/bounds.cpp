#include "logic/lowering/bounds.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {
namespace {

template <class Rewrite>
FormulaId rewriteBoundedOperators(FormulaManager& formulas, FormulaId root, base::Budget& budget,
                                  Rewrite rewrite) {
  FormulaMap results;
  return rewriteBottomUp(
      formulas, root, results, budget, [&](FormulaId f) { return formulas.getTraits(f).hasBounds; },
      [&](FormulaId f, const std::vector<FormulaId>& operands) {
        return formulas.hasOwnBounds(f)
                   ? rewrite(formulas.getOp(f), formulas.getBounds(f), operands)
                   : formulas.replaceOperands(f, operands);
      });
}

}  // namespace

std::uint32_t computeMaxBound(const FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  std::uint32_t maxBound = 0;
  FormulaMap visited;
  rewriteBottomUp(
      formulas, f, visited, budget, [&](FormulaId g) { return formulas.getTraits(g).hasBounds; },
      [&](FormulaId g, const std::vector<FormulaId>& /*operands*/) {
        if (formulas.hasOwnBounds(g))
          maxBound = std::max(maxBound, getReach(formulas.getBounds(g)));
        return g;
      });
  return maxBound;
}

FormulaId expandBounds(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  return rewriteBoundedOperators(
      formulas, f, budget, [&](Op op, StepBounds bounds, std::span<const FormulaId> operands) {
        const Op alternatives = isStrong(op) ? Op::Or : Op::And;
        const bool hasUpperBound = bounds.last != StepBounds::kInfinite;
        FormulaId result = hasUpperBound ? operands.back() : formulas.make(op, operands);
        for (std::uint32_t step = hasUpperBound ? bounds.last : bounds.first; step > 0; --step) {
          budget.poll();
          result = formulas.make(getShift(op), {result});
          if (isInfix(op))
            result = makeJunction(formulas, getDual(alternatives), {operands.front(), result});
          if (step > bounds.first)
            result = makeJunction(formulas, alternatives, {operands.back(), result});
        }
        return result;
      });
}

FormulaId reduceToWindows(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  return rewriteBoundedOperators(
      formulas, f, budget, [&](Op op, StepBounds bounds, std::span<const FormulaId> operands) {
        const Op window = getWindowOperator(op);
        const FormulaId goal = formulas.makeBounded(window, bounds, {operands.back()});
        if (!isInfix(op)) return goal;
        const Op junction = isStrong(op) ? Op::And : Op::Or;
        const FormulaId unbounded = formulas.make(op, operands);
        if (bounds.first == 0) return makeJunction(formulas, junction, {goal, unbounded});
        return makeJunction(
            formulas, junction,
            {goal, formulas.makeBounded(window, {bounds.first, bounds.first}, {unbounded}),
             formulas.makeBounded(getDual(window), {0, bounds.first - 1}, {operands.front()})});
      });
}

}  // namespace tactus::detail::logic
