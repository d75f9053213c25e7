#include "automata/unfolding.hpp"

#include <utility>

#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

logic::FormulaId unfoldFixpoint(logic::FormulaManager& formulas, logic::FormulaId fixpoint) {
  const logic::Op op = formulas.getOp(fixpoint);
  const logic::FormulaId deferred =
      formulas.make(logic::isLeastFixpoint(op) ? logic::Op::Postpone : logic::Op::Next, {fixpoint});
  const bool isUntilLike = logic::hasDisjunctiveUnfolding(op);
  const logic::Op outer = isUntilLike ? logic::Op::Or : logic::Op::And;
  const logic::FormulaId continuation =
      formulas.getOperands(fixpoint).size() == 1
          ? deferred
          : logic::makeJunction(formulas, logic::getDual(outer),
                                {formulas.getFirstOperand(fixpoint), deferred});
  return logic::makeJunction(formulas, outer, {formulas.getLastOperand(fixpoint), continuation});
}

void listCurrentOperands(logic::FormulaManager& formulas, logic::FormulaId f,
                         std::vector<logic::FormulaId>& parts) {
  if (formulas.getTraits(f).isStateFormula) return;
  switch (formulas.getOp(f)) {
    case logic::Op::Next:
    case logic::Op::Postpone: return;
    case logic::Op::And:
    case logic::Op::Or: return base::append(parts, formulas.getOperands(f));
    case logic::Op::Always: {
      const logic::FormulaId body = formulas.getFirstOperand(f);
      return base::append(parts, logic::getJunctionOperands(formulas, logic::Op::And, body));
    }
    case logic::Op::Eventually:
    case logic::Op::Until:
    case logic::Op::Release:
    case logic::Op::WeakUntil:
    case logic::Op::StrongRelease: return parts.push_back(unfoldFixpoint(formulas, f));
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom:
    case logic::Op::Not:
    case logic::Op::Xor:
    case logic::Op::Implies:
    case logic::Op::Iff:
    case logic::Op::Strategic:
    case logic::Op::DualStrategic:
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
  std::unreachable();
}

}  // namespace tactus::detail::automata
