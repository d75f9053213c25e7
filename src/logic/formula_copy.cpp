#include "logic/formula_copy.hpp"

#include <vector>

#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {

void copyFormulas(const FormulaManager& formulas, std::size_t formulaCount, FormulaManager& target,
                  base::Budget& budget) {
  for (const AgentId agent : base::makeIdRange<AgentId>(formulas.getAgentCount()))
    target.internAgent(formulas.getName(agent));
  for (const FormulaId f : base::makeIdRange<FormulaId>(formulaCount)) {
    budget.poll();
    if (formulas.getOp(f) == Op::Atom) {
      target.makeAtom(formulas.getName(formulas.getAtom(f)));
    } else if (formulas.hasOwnBounds(f)) {
      target.makeBounded(formulas.getOp(f), formulas.getBounds(f), formulas.getOperands(f));
    } else {
      const auto members = formulas.getMembers(formulas.getCoalition(f));
      target.make(formulas.getOp(f), formulas.getOperands(f),
                  target.internCoalition({members.begin(), members.end()}));
    }
  }
}

FormulaId copyFormula(const FormulaManager& source, FormulaId root, FormulaManager& target,
                      FormulaMap& copies, base::Budget& budget) {
  return rewriteBottomUp(
      source, root, copies, budget, [](FormulaId) { return true; },
      [&](FormulaId f, std::vector<FormulaId> operands) {
        const Op op = source.getOp(f);
        if (op == Op::Atom) return target.makeAtom(source.getName(source.getAtom(f)));
        if (isJunction(op)) base::makeSet(operands);
        if (isJunction(op) && operands.size() == 1) return operands[0];
        return isTemporal(op) ? target.makeBounded(op, source.getBounds(f), operands)
                              : target.make(op, operands);
      });
}

FormulaManager copyAtoms(const FormulaManager& source) {
  FormulaManager target;
  for (const AtomId atom : base::makeIdRange<AtomId>(source.getAtomCount()))
    target.makeAtom(source.getName(atom));
  return target;
}

}  // namespace tactus::detail::logic
