// Rewrites a formula in negation normal form to an equivalent one that is cheaper to decide. It
// folds constants, removes redundant operators and implied operands, and factors out common
// operators. The LTL rules extend those of Somenzi and Bloem, "Efficient Büchi automata from LTL
// formulae", and Etessami and Holzmann, "Optimizing Büchi automata". Each rule also implements its
// dual.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/implication.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::logic {

class Simplifier {
 public:
  // The result is equivalent in models whose agents are exactly those that `formulas` knows. It
  // writes <<all agents>> as [[]], and [[all agents]] as <<>>.
  Simplifier(FormulaManager& formulas, base::Budget& budget);

  FormulaId operator()(FormulaId f);

 private:
  FormulaId simplifyNode(FormulaId f);
  FormulaId simplifyJunction(Op op, const std::vector<FormulaId>& operands);
  bool removeImpliedOperands(Op op, std::vector<FormulaId>& operands);
  void mergeWeakFixpoints(Op op, std::vector<FormulaId>& operands);
  void factorCommonOperators(Op op, std::vector<FormulaId>& operands);
  FormulaId simplifyNext(FormulaId operand);
  FormulaId simplifyUnary(Op op, FormulaId operand);
  FormulaId simplifyRecurrenceBody(Op op, FormulaId body);
  FormulaId simplifyRecurringGoal(Op eventuallyOp, FormulaId goal);
  FormulaId simplifyBinary(Op op, FormulaId left, FormulaId right);
  FormulaId simplifyQuantifier(Op op, Coalition coalition, FormulaId path);
  [[nodiscard]] std::optional<FormulaId> findAbsorbingQuantifier(Op op, Coalition coalition,
                                                                 FormulaId path) const;
  template <class CanHoist, class Wrap>
  std::optional<FormulaId> hoistOperands(Op op, FormulaId f, CanHoist canHoist, Wrap wrap);

  [[nodiscard]] bool absorbs(Op unaryOp, FormulaId f) const;

  FormulaManager& formulas_;
  base::Budget& budget_;
  Negator negation_;
  ImplicationChecker implies_;
  base::HashMap<FormulaId, FormulaId> results_;
  std::size_t depth_ = 0;  // of nested rule applications
};

}  // namespace tactus::detail::logic
