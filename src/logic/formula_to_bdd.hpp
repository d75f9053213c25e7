// Converts propositional formulas to BDDs.
#pragma once

#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "bdd/bdd.hpp"
#include "logic/formula.hpp"
#include "logic/gate.hpp"

namespace tactus::detail::logic {

// `op` must be a constant, Not, And or Or. `getOperandBdd` returns the BDD of an operand.
template <class Operand, class GetOperandBdd>
bdd::Bdd combineBdds(Op op, std::span<const Operand> operands, GetOperandBdd getOperandBdd) {
  if (toGate(op) == Gate::Not) return ~getOperandBdd(operands[0]);
  bdd::Bdd junction(op == Op::True || op == Op::And);
  // In reverse order, so that each operation adds nodes only above the existing ones.
  for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand)
    junction =
        op == Op::And ? junction & getOperandBdd(*operand) : junction | getOperandBdd(*operand);
  return junction;
}

// `f` must consist of atoms and those operators. `getAtomBdd` returns the BDD of an atomic formula.
template <class GetAtomBdd>
const bdd::Bdd& buildBdd(const FormulaManager& formulas, FormulaId f,
                         base::HashMap<FormulaId, bdd::Bdd>& cache, base::Budget& budget,
                         GetAtomBdd getAtomBdd) {
  return base::computeBottomUp(
      f, cache, budget,
      [&](FormulaId g, std::vector<FormulaId>& dependencies) {
        base::append(dependencies, formulas.getOperands(g));
      },
      [&](FormulaId g) -> bdd::Bdd {
        if (formulas.getOp(g) == Op::Atom) return getAtomBdd(g);
        return combineBdds(formulas.getOp(g), formulas.getOperands(g),
                           [&](FormulaId operand) -> const bdd::Bdd& { return cache.at(operand); });
      });
}

}  // namespace tactus::detail::logic
