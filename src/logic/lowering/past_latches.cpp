#include "logic/lowering/past_latches.hpp"

#include <string>
#include <utility>
#include <vector>

#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {
namespace {

// At the first step, Y and Z are constants, and each other past operator is its last operand.
FormulaId resolveFirstStep(FormulaManager& formulas, FormulaId root, base::Budget& budget) {
  FormulaMap results;
  return rewriteBottomUp(
      formulas, root, results, budget,
      [&](FormulaId f) {
        const Op op = formulas.getOp(f);
        return formulas.getTraits(f).hasPast && (isPast(op) || isJunction(op));
      },
      [&](FormulaId f, std::vector<FormulaId> operands) {
        const Op op = formulas.getOp(f);
        if (isJunction(op)) return makeJunction(formulas, op, std::move(operands));
        return isShift(op) ? makeConstant(!isStrong(op)) : operands.back();
      });
}

}  // namespace

FormulaId makeRememberedValue(FormulaManager& formulas, Op op, std::span<const FormulaId> operands,
                              FormulaId previous) {
  if (isShift(op)) return operands.back();
  const Op outer = isStrong(op) ? Op::Or : Op::And;
  if (isInfix(op)) previous = makeJunction(formulas, getDual(outer), {operands[0], previous});
  return makeJunction(formulas, outer, {operands.back(), previous});
}

FormulaId replacePastByLatches(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  if (!formulas.getTraits(f).hasPast) return f;
  Negator negate(formulas, budget);
  std::vector<FormulaId> conjuncts;
  std::vector<FormulaId> definitions;
  const auto lowerNode = [&](FormulaId g, std::vector<FormulaId> operands) {
    const Op op = formulas.getOp(g);
    if (!isPast(op)) return rebuildFormula(formulas, g, std::move(operands));
    // Z a is ~Y ~a, so the two share a latch.
    const FormulaId latchInput = isShift(op) ? formulas.getFirstOperand(g) : g;
    const FormulaId latch = formulas.makeAtom(
        "\nY" + std::to_string(base::toIndex(isStrong(op) ? latchInput : negate(latchInput))));
    const FormulaId previous = isStrong(op) ? latch : makeNot(formulas, latch);
    const FormulaId value = makeRememberedValue(formulas, op, operands, previous);
    if (isStrong(op)) conjuncts.push_back(makeNot(formulas, latch));
    definitions.push_back(
        makeOr(formulas, value, formulas.make(Op::Next, {makeNot(formulas, previous)})));
    return isShift(op) ? previous : value;
  };
  FormulaMap results;
  const FormulaId lowered = rewriteBottomUp(
      formulas, resolveFirstStep(formulas, f, budget), results, budget,
      [&](FormulaId g) { return formulas.getTraits(g).hasPast; }, lowerNode);
  conjuncts.push_back(lowered);
  conjuncts.push_back(
      formulas.make(Op::Always, {makeJunction(formulas, Op::And, std::move(definitions))}));
  return makeJunction(formulas, Op::And, std::move(conjuncts));
}

}  // namespace tactus::detail::logic
