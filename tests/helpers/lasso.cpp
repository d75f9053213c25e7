#include "helpers/lasso.hpp"

#include <algorithm>
#include <stdexcept>

#include "helpers/property.hpp"

namespace tactus::detail::test {

Lasso generateLasso() {
  Lasso lasso;
  lasso.letters.resize(1 + generateBelow(5));
  for (auto& letter : lasso.letters) {
    if (generateBelow(2) == 1) letter.insert("p");
    if (generateBelow(2) == 1) letter.insert("q");
  }
  lasso.loopStart = generateBelow(lasso.letters.size());
  return lasso;
}

// NOLINTBEGIN(misc-no-recursion): test formulas are shallow
bool evaluateOnLasso(const Lasso& lasso, const logic::FormulaManager& formulas,
                     logic::FormulaId formula, std::size_t step) {
  const auto operands = formulas.getOperands(formula);
  const auto evaluateAt = [&](logic::FormulaId f, std::size_t position) {
    return evaluateOnLasso(lasso, formulas, f, position);
  };
  const auto evaluateNow = [&](logic::FormulaId f) { return evaluateAt(f, step); };
  // Whether `goal` equals `polarity` before `invariant` differs from it, or `defaultValue` if
  // neither happens.
  const auto evaluateUntil = [&](logic::FormulaId invariant, logic::FormulaId goal, bool polarity,
                                 bool defaultValue) {
    std::size_t position = step;
    for (std::size_t i = 0; i < lasso.letters.size(); ++i, position = lasso.getNextStep(position)) {
      if (evaluateAt(goal, position) == polarity) return true;
      if (evaluateAt(invariant, position) != polarity) return false;
    }
    return defaultValue;
  };
  switch (formulas.getOp(formula)) {
    case logic::Op::True: return true;
    case logic::Op::False: return false;
    case logic::Op::Atom:
      return lasso.letters[step].contains(std::string(formulas.getName(formulas.getAtom(formula))));
    case logic::Op::Not: return !evaluateNow(operands[0]);
    case logic::Op::And: return std::ranges::all_of(operands, evaluateNow);
    case logic::Op::Or: return std::ranges::any_of(operands, evaluateNow);
    case logic::Op::Xor: return evaluateNow(operands[0]) != evaluateNow(operands[1]);
    case logic::Op::Iff: return evaluateNow(operands[0]) == evaluateNow(operands[1]);
    case logic::Op::Implies: return !evaluateNow(operands[0]) || evaluateNow(operands[1]);
    case logic::Op::Next:
    case logic::Op::Postpone: return evaluateAt(operands[0], lasso.getNextStep(step));
    case logic::Op::Eventually: return evaluateUntil(logic::kTrue, operands[0], true, false);
    case logic::Op::Always: return !evaluateUntil(logic::kFalse, operands[0], false, false);
    case logic::Op::Until: return evaluateUntil(operands[0], operands[1], true, false);
    case logic::Op::WeakUntil: return evaluateUntil(operands[0], operands[1], true, true);
    case logic::Op::Release: return !evaluateUntil(operands[0], operands[1], false, false);
    case logic::Op::StrongRelease: return !evaluateUntil(operands[0], operands[1], false, true);
    case logic::Op::Strategic:
    case logic::Op::DualStrategic: return evaluateNow(operands[0]);
    case logic::Op::AllPaths:
    case logic::Op::SomePath:
    case logic::Op::Box:
    case logic::Op::Diamond:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: break;
  }
  throw std::invalid_argument("`formula` has an operator that lassos do not support");
}
// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::test
