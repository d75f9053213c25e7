// What all engines share: the preprocessed formula, its variants, and the exact tableau.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

// What a caller requires of one solver, in addition to the job's `SatOptions`. A technique is used
// only if both enable it.
struct SolverConfig {
  bool rewrite = true;  // simplify, and fix the pure literals
  bool split = true;    // decide components that share no atom separately
  bool abstractCompatibility = true;
  std::optional<std::size_t> warmupTicks = {};  // replaces the option `portfolio.warmup-ticks`
  std::string engine = {};                      // the only engine to run, or empty for all
};

// Whether `f`, in negation normal form, is about one path: it is LTL, or there are no agents.
inline bool hasSinglePathModels(const logic::FormulaManager& formulas, logic::FormulaId f) {
  return formulas.getAgentCount() == 0 || !formulas.getTraits(f).isStateFormula;
}

class DecisionProblem {
 public:
  // `formula` is a state formula, or LTL. The agents are those that `formulas` knows; with none, a
  // model is a single path. Throws `BudgetExhausted`.
  DecisionProblem(logic::FormulaManager& formulas, logic::FormulaId formula, base::Budget& budget,
                  SolverConfig config = {});
  // The problem `original` for another thread, with a new exact tableau. `formulas` is a copy of
  // its formulas. `original` may be advancing meanwhile.
  DecisionProblem(const DecisionProblem& original, logic::FormulaManager& formulas,
                  base::Budget& budget);

  // In negation normal form, and satisfiable iff the original is.
  [[nodiscard]] logic::FormulaId getFormula() const { return formula_; }
  // Whether that formula is LTL, so that eager disjunctions are exact.
  [[nodiscard]] bool isSinglePath() const { return isSinglePath_; }
  // The literals that rewriting has assumed. A model must make them true in every state.
  [[nodiscard]] const std::vector<logic::FormulaId>& getPureLiterals() const {
    return pureLiterals_;
  }
  // The LTL formula that holds on a path iff the formula holds in the model with only that path.
  logic::FormulaId buildSinglePathFormula();
  // An equivalent formula of which eager disjunctions lose fewer models.
  logic::FormulaId buildDeferredFormula();

  // A solver that has started on `formula`.
  std::unique_ptr<OnTheFlySolver> createSolver(logic::FormulaId formula, GameOptions gameOptions);
  [[nodiscard]] OnTheFlySolver& getExactSolver() const { return *exactSolver_; }
  // Whether the exact tableau has had a path disjunction so far.
  [[nodiscard]] bool hasPathDisjunctions() const {
    return exactSolver_->getTableau().getObligations().hasPathDisjunctions();
  }
  // Whether some temporal operator has a path formula as an operand, which ATL does not allow.
  [[nodiscard]] bool hasNestedTemporalOperators() const;

  [[nodiscard]] bool allowsAbstraction() const {
    return config_.abstractCompatibility && options_.isEnabled("abstraction");
  }
  void disableAbstraction() { config_.abstractCompatibility = false; }
  // Whether one engine runs alone, so that it cannot leave work to the others.
  [[nodiscard]] bool isStandalone() const { return !config_.engine.empty(); }
  [[nodiscard]] std::size_t getWarmupTicks() const {
    return config_.warmupTicks.value_or(options_.getValue("portfolio.warmup-ticks"));
  }
  [[nodiscard]] const SatOptions& getOptions() const { return options_; }
  [[nodiscard]] logic::FormulaManager& getFormulas() const { return formulas_; }
  [[nodiscard]] base::Budget& getBudget() const { return budget_; }

 private:
  [[nodiscard]] bool allowsRewriting() const {
    return config_.rewrite && options_.isEnabled("rewrite");
  }
  void rewriteFormula();

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  SolverConfig config_;
  SatOptions options_;
  logic::FormulaId formula_;
  bool isSinglePath_;
  std::vector<logic::FormulaId> pureLiterals_;
  std::unique_ptr<OnTheFlySolver> exactSolver_;
  mutable std::optional<bool> hasNestedTemporalOperators_;  // computed on first use
};

}  // namespace tactus::detail::sat
