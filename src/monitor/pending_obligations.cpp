#include "monitor/pending_obligations.hpp"

#include "logic/formula_builder.hpp"

namespace tactus::detail::monitor {

bool isInvariant(const logic::FormulaManager& formulas, logic::FormulaId f) {
  return formulas.getOp(f) == logic::Op::Always && !formulas.hasOwnBounds(f);
}

std::vector<logic::FormulaId> listObligations(logic::FormulaManager& formulas,
                                              std::span<const logic::FormulaId> activeStates,
                                              base::Budget& budget) {
  std::vector<logic::FormulaId> obligations;
  for (const logic::FormulaId state : activeStates) {
    const logic::FormulaId negation =
        logic::toExtendedNormalForm(formulas, logic::makeNot(formulas, state), false, budget);
    for (const logic::FormulaId f :
         logic::getJunctionOperands(formulas, logic::Op::And, negation)) {
      if (f != logic::kTrue && !isInvariant(formulas, f)) obligations.push_back(f);
    }
  }
  base::makeSet(obligations);
  return obligations;
}

logic::FormulaId findResponse(const logic::FormulaManager& formulas, logic::FormulaId f) {
  if (!isInvariant(formulas, f)) return f;
  f = formulas.getFirstOperand(f);
  const bool hasTrigger = formulas.getOp(f) == logic::Op::Implies &&
                          formulas.getTraits(formulas.getFirstOperand(f)).isPropositional;
  return hasTrigger ? formulas.getLastOperand(f) : f;
}

}  // namespace tactus::detail::monitor
