// Reduces comparisons to plain atoms: a constraint says which of them can hold at the same step.
//
// Signals are free at each step, so a formula is satisfiable iff it is with the constraint at every
// step. Comparisons of one linear form, such as those of a signal with constants, lie on a line and
// need only the order of their thresholds. Where forms depend on each other, a search over their
// truth values learns a lemma from each infeasible combination. If that search is cut off, the
// caller refines the constraint from its models, as in lazy SMT.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "tactus/signals.hpp"

namespace tactus::detail::logic {

class ComparisonTheory {
 public:
  // Covers the comparisons that `formulas` has now. Throws `InputError` for a type conflict.
  ComparisonTheory(FormulaManager& formulas, base::Budget& budget);
  ComparisonTheory(const ComparisonTheory&) = delete;
  ComparisonTheory& operator=(const ComparisonTheory&) = delete;
  ~ComparisonTheory();

  // Propositional formulas without common atoms, which hold at every step.
  [[nodiscard]] std::vector<FormulaId> listConstraints() const;
  // G of their conjunction, or true.
  [[nodiscard]] FormulaId buildInvariant() const;
  // Whether each step that satisfies the constraints is feasible.
  [[nodiscard]] bool isExact() const;
  // Returns whether some of `steps` are infeasible, and excludes those. A step is the set of its
  // true atoms.
  bool refine(std::span<const std::vector<AtomId>> steps);
  // The objective of a game in which each player must keep his own comparisons feasible. `inputs`
  // are the environment's atoms, and share no signal with the others. It makes the theory exact.
  FormulaId buildGameObjective(FormulaId objective, std::span<const FormulaId> inputs);

  // Values of all signals for each of `steps`, which must be feasible.
  [[nodiscard]] std::vector<Valuation> findValues(std::span<const std::vector<AtomId>> steps) const;
  // The same for only the signals of `knownAtoms`, a set. Other atoms are unconstrained.
  [[nodiscard]] std::vector<Valuation> findValues(std::span<const std::vector<AtomId>> steps,
                                                  std::span<const AtomId> knownAtoms) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tactus::detail::logic
