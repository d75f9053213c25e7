#include "logic/lowering/finite_traces.hpp"

#include <utility>
#include <vector>

#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {

FormulaId lowerFiniteTraces(FormulaManager& formulas, FormulaId f, FormulaId last,
                            base::Budget& budget) {
  const FormulaId hasNext = makeNot(formulas, last);
  const auto lowerNode = [&](FormulaId g, std::vector<FormulaId> operands) {
    const Op op = formulas.getOp(g);
    if (!isTemporal(op) || isPast(op)) return rebuildFormula(formulas, g, std::move(operands));
    if (op == Op::Next) return makeAnd(formulas, hasNext, formulas.make(Op::Next, operands));
    if (op == Op::WeakNext) return makeOr(formulas, last, formulas.make(Op::Next, operands));
    // a M b is b U (a & b), and a W b is b R (a | b).
    const Op junction = isStrong(op) ? Op::And : Op::Or;
    const bool isSwapped = op == Op::StrongRelease || op == Op::WeakUntil;
    const FormulaId right =
        isSwapped ? makeJunction(formulas, junction, operands) : operands.back();
    std::vector<FormulaId> left{isStrong(op) ? hasNext : last};
    if (isInfix(op)) left.push_back(isSwapped ? operands.back() : operands.front());
    return formulas.make(isStrong(op) ? Op::WeakUntil : Op::Release,
                         {makeJunction(formulas, junction, std::move(left)), right});
  };
  FormulaMap results;
  const FormulaId lowered = rewriteBottomUp(
      formulas, f, results, budget,
      [&](FormulaId g) { return !formulas.getTraits(g).isPropositional; }, lowerNode);
  return makeAnd(formulas, lowered, formulas.make(Op::Eventually, {last}));
}

}  // namespace tactus::detail::logic
