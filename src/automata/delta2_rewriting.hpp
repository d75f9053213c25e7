// Rewrites LTL towards a Boolean combination of recurrence and persistence formulas, the class Δ2,
// with the rules of Esparza, Rubio and Sickert, "A simple rewrite system for the normalization of
// linear temporal logic". Each rule splits cases on whether a subformula holds infinitely often.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {

// Applies the temporal operator or junction `op`, and folds constant operands.
logic::FormulaId makeFolded(logic::FormulaManager& formulas, logic::Op op,
                            std::vector<logic::FormulaId> operands);

class Delta2Rewriter {
 public:
  Delta2Rewriter(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget), negate_(formulas, budget) {}

  // An equivalent of `f`, which starts with a fixpoint operator and is neither a recurrence nor a
  // persistence formula. Repeating this on the operands of the result terminates.
  logic::FormulaId applyRule(logic::FormulaId f);

 private:
  std::optional<logic::FormulaId> extractPrefixIndependent(logic::FormulaId f);
  logic::FormulaId rewriteRecurringGoal(logic::FormulaId f);
  logic::FormulaId rewriteInvariant(logic::FormulaId f);

  // The temporal subformulas of `f`, in descending order, so that each precedes its operands.
  [[nodiscard]] std::vector<logic::FormulaId> listSubformulas(logic::FormulaId f) const;
  logic::FormulaId substitute(logic::FormulaId f, logic::FormulaId from, logic::FormulaId to);
  // U for W, M for R, false for G, and conversely W for U, R for M, true for F.
  logic::FormulaId toggleStrength(logic::FormulaId fixpoint);
  // The operand that a least fixpoint must reach, or that a greatest one may keep for ever.
  [[nodiscard]] logic::FormulaId getLimitOperand(logic::FormulaId fixpoint) const;
  // G F `operand` if `outer` is G, and F G `operand` if it is F.
  logic::FormulaId makeLimit(logic::Op outer, logic::FormulaId operand);
  logic::FormulaId makeCaseSplit(logic::FormulaId condition, logic::FormulaId ifTrue,
                                 logic::FormulaId otherwise);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negate_;
};

}  // namespace tactus::detail::automata
