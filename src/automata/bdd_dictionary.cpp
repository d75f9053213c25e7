#include "automata/bdd_dictionary.hpp"

#include "logic/formula_to_bdd.hpp"

namespace tactus::detail::automata {

void BddDictionary::registerFormula(logic::FormulaId f) {
  std::vector<bdd::BddVariable> promises;
  base::computeBottomUp(
      f, registered_, budget_,
      [&](logic::FormulaId g, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(g));
      },
      [&](logic::FormulaId g) {
        const logic::Op op = formulas_.getOp(g);
        if (op != logic::Op::Atom && !logic::isLeastFixpoint(op) && !logic::isGreatestFixpoint(op))
          return true;
        const auto [entry, isNew] =
            variables_.try_emplace(logic::isGreatestFixpoint(op) ? negation_(g) : g);
        if (!isNew) return true;
        entry->second = manager_.createVariable();
        if (op == logic::Op::Atom) {
          atoms_[entry->second] = formulas_.getAtom(g);
        } else {
          promises.push_back(entry->second);
        }
        return true;
      });
  promiseCube_ &= manager_.makeVariableSet(promises);
}

const bdd::Bdd& BddDictionary::getBdd(logic::FormulaId f) {
  return tactus::detail::logic::buildBdd(formulas_, f, bdds_, budget_, [&](logic::FormulaId atom) {
    return makeLiteral(variables_.at(atom));
  });
}

}  // namespace tactus::detail::automata
