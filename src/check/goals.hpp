// Normalises a quantified formula to an existential goal: some path satisfies a path formula, or a
// coalition enforces it. A universal formula is the negation of its dual. Goals in the CTL and ATL
// fragments are recognised, because fixpoints solve them without an automaton.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/simplifier.hpp"

namespace tactus::detail::check {

// A coalition, against which all other choices are adversarial, or nothing for the quantifier E.
using PathQuantifier = std::optional<logic::Coalition>;

struct Goal {
  enum class Shape : std::uint8_t { State, Next, Until, WeakUntil, Automaton };

  PathQuantifier quantifier;
  bool isNegated = false;  // the formula holds iff the goal does not
  Shape shape = Shape::State;
  logic::FormulaId invariant = logic::kTrue;  // the left operand of U or W
  // A state formula; for `Automaton`, LTL in negation normal form, with fairness. Without a
  // coalition it may have past operators, for `LatchedFormula`.
  logic::FormulaId target = logic::kTrue;
  bool needsFairTarget = false;  // `target` counts only where a fair path starts
  // For `Automaton`: pairs of a fresh atom and the quantified or epistemic subformula that it
  // replaces.
  std::vector<std::pair<logic::FormulaId, logic::FormulaId>> freshAtoms = {};
};

class GoalBuilder {
 public:
  GoalBuilder(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget), simplify_(formulas, budget) {}

  // Restricts the quantifiers of later goals to the paths that satisfy the LTL formula `fairPath`.
  void assumeFairness(logic::FormulaId fairPath) { fairPath_ = fairPath; }
  Goal buildGoal(logic::FormulaId quantified, bool ignoresFairness = false);
  // The goal of shape `Automaton` that some path violates the path formula of a coalition's `goal`.
  Goal buildViolation(const Goal& goal);
  // A new atom, distinct from all that the parser can produce.
  logic::FormulaId makeFreshAtom();

 private:
  bool matchFixpoint(logic::FormulaId path, Goal& goal);
  logic::FormulaId abstractStateSubformulas(logic::FormulaId path, Goal& goal);
  logic::FormulaId normalizePath(logic::FormulaId path, bool allowsPast);
  logic::FormulaId negateFormula(logic::FormulaId formula);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Simplifier simplify_;
  logic::FormulaId fairPath_ = logic::kTrue;
};

// Returns `formula` if it is a state formula, and otherwise A `formula`.
logic::FormulaId toStateFormula(logic::FormulaManager& formulas, logic::FormulaId formula);

}  // namespace tactus::detail::check
