// Builds and simplifies acceptance conditions as formulas: junctions of G F s and F G s, where s is
// propositional. A propositional operand is *weak*: its value must be eventually constant on every
// run, and that value counts.
//
// Each alternation of junctions costs the game solver a level of recursion. So weak operands are
// moved into the letters s, and G F s | G F t becomes G F (s | t), with its dual.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

class AcceptanceBuilder {
 public:
  AcceptanceBuilder(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget), negate_(formulas, budget) {}

  logic::FormulaId makeJunction(logic::Op op, const std::vector<logic::FormulaId>& operands);
  // A conjunction without weak operands. They become one F G, which the solver treats first.
  logic::FormulaId makeRoot(std::vector<logic::FormulaId> conjuncts);

  // The vertices on whose recurrence G F s or F G s depends: s, or its negation.
  logic::FormulaId getColour(logic::FormulaId fairness);
  // The colours of a result of `makeRoot`. Those that derive from one letter are adjacent.
  std::vector<logic::FormulaId> listColours(logic::FormulaId acceptance);

 private:
  [[nodiscard]] logic::FormulaId getLetter(logic::FormulaId fairness) const {
    return formulas_.getFirstOperand(formulas_.getFirstOperand(fairness));
  }
  // G F `letter` if `outer` is G, and F G `letter` if it is F.
  logic::FormulaId makeFairness(logic::Op outer, logic::FormulaId letter);
  // Joins `extra` to the letter of `fairness`.
  logic::FormulaId extendLetter(logic::FormulaId fairness, logic::Op op,
                                std::vector<logic::FormulaId> extra);
  logic::FormulaId distribute(logic::Op op, logic::FormulaId weak, logic::FormulaId acceptance);
  [[nodiscard]] logic::FormulaId getOrigin(logic::FormulaId colour) const;

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negate_;
  base::HashMap<logic::FormulaId, logic::FormulaId> origins_;  // of extended colours
};

}  // namespace tactus::detail::automata
