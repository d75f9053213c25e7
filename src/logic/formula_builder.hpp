// Builds formulas with constant folding, and rewrites them bottom-up.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::logic {

using FormulaMap = base::HashMap<FormulaId, FormulaId>;

constexpr FormulaId makeConstant(bool value) {
  return value ? kTrue : kFalse;
}
constexpr bool isConstant(FormulaId f) {
  return f == kTrue || f == kFalse;
}

inline FormulaId makeAnd(FormulaManager& formulas, FormulaId a, FormulaId b) {
  return makeJunction(formulas, Op::And, {a, b});
}
inline FormulaId makeOr(FormulaManager& formulas, FormulaId a, FormulaId b) {
  return makeJunction(formulas, Op::Or, {a, b});
}
inline FormulaId makeNot(FormulaManager& formulas, FormulaId f) {
  if (isConstant(f)) return makeConstant(f == kFalse);
  return formulas.getOp(f) == Op::Not ? formulas.getFirstOperand(f) : formulas.make(Op::Not, {f});
}

// `f` with other operands. Constants are folded in a junction or a negation.
inline FormulaId rebuildFormula(FormulaManager& formulas, FormulaId f,
                                std::vector<FormulaId> operands) {
  const Op op = formulas.getOp(f);
  if (isJunction(op)) return makeJunction(formulas, op, std::move(operands));
  return op == Op::Not ? makeNot(formulas, operands[0]) : formulas.replaceOperands(f, operands);
}

// `f` with other operands. G is distributed over a conjunction, and F over a disjunction.
inline FormulaId distributeOverJunction(FormulaManager& formulas, FormulaId f,
                                        std::span<const FormulaId> operands) {
  const Op op = formulas.getOp(f);
  if (op != Op::Always && op != Op::Eventually) return formulas.replaceOperands(f, operands);
  const Op junction = op == Op::Always ? Op::And : Op::Or;
  std::vector<FormulaId> parts;
  for (const FormulaId& part : getJunctionOperands(formulas, junction, operands[0]))
    parts.push_back(formulas.replaceOperands(f, {&part, 1}));
  return makeJunction(formulas, junction, std::move(parts));
}

// Replaces each subformula `f` for which `isAffected(f)` holds by `rewrite(f, operands)`, where the
// operands are already rewritten. It does not descend into the other subformulas.
template <class IsAffected, class Rewrite>
FormulaId rewriteBottomUp(const FormulaManager& formulas, FormulaId root, FormulaMap& results,
                          base::Budget& budget, IsAffected isAffected, Rewrite rewrite) {
  return base::computeBottomUp(
      root, results, budget,
      [&](FormulaId f, std::vector<FormulaId>& dependencies) {
        if (isAffected(f)) base::append(dependencies, formulas.getOperands(f));
      },
      [&](FormulaId f) {
        if (!isAffected(f)) return f;
        std::vector<FormulaId> operands;
        operands.reserve(formulas.getOperands(f).size());
        for (const FormulaId operand : formulas.getOperands(f))
          operands.push_back(results.at(operand));
        return rewrite(f, std::move(operands));
      });
}

}  // namespace tactus::detail::logic
