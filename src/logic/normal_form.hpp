// Negation normal form: constants, literals, & and |, the temporal operators, <<A>> and [[A]].
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// `f` must have no epistemic operator. Box and Diamond become <<>>X and [[]]X, which is sound if
// every state has a successor. Bounds are expanded, wX becomes X, and past operators are
// eliminated, so the result is equivalent to `f` at the first step of an infinite trace.
FormulaId toNegationNormalForm(FormulaManager& formulas, FormulaId f, base::Budget& budget);

// Negation normal form that keeps past operators and bounds, and wX if traces are finite. It is
// equivalent to `f` at every step.
FormulaId toExtendedNormalForm(FormulaManager& formulas, FormulaId f, bool isFinite,
                               base::Budget& budget);

// The conjunction or disjunction `op` of `operands`, sorted and without duplicates or constants.
FormulaId makeJunction(FormulaManager& formulas, Op op, std::vector<FormulaId> operands);

// The operands of `f` if it is the junction `op`, and otherwise `f` alone. `f` is taken by
// reference since the span may point at it.
std::span<const FormulaId> getJunctionOperands(const FormulaManager& formulas, Op op,
                                               const FormulaId& f);

// Negates formulas in negation normal form, also the extended one for infinite traces. Negating
// twice gives the same id back.
class Negator {
 public:
  Negator(FormulaManager& formulas, base::Budget& budget) : formulas_(formulas), budget_(budget) {}

  FormulaId operator()(FormulaId f);
  // Whether X is the only temporal operator of `f`.
  bool isBounded(FormulaId f) {
    return formulas_.getTraits(f).isGuarantee && formulas_.getTraits((*this)(f)).isGuarantee;
  }

 private:
  FormulaId negateNode(FormulaId f);

  FormulaManager& formulas_;
  base::Budget& budget_;
  base::HashMap<FormulaId, FormulaId> negations_;
};

}  // namespace tactus::detail::logic
