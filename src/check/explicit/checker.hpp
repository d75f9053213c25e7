// Checks formulas on an explicit model, and explains their values.
#pragma once

#include <string_view>
#include <vector>

#include "check/evaluator.hpp"
#include "check/explainer.hpp"
#include "check/explicit/model_arena.hpp"
#include "check/explicit/uniform_solver.hpp"
#include "logic/syntax.hpp"

namespace tactus::detail::check {

class ExplicitChecker : public Explainer {
 public:
  ExplicitChecker(const models::ExplicitModel& model, logic::FormulaManager& formulas,
                  base::Budget& budget, Strategies strategies = Strategies::Perfect);

  // Parses a formula over the model's atoms and agents. A path formula gets an implicit A. Throws
  // `InputError`, also for a temporal formula if the model has a deadlock state.
  logic::FormulaId parse(std::string_view text, Syntax syntax = Syntax::Tactus,
                         const Parameters& parameters = {});
  StateSet evaluateFormula(logic::FormulaId formula) { return evaluator_(formula); }
  // The result is exact only within `care`.
  StateSet evaluateWithin(logic::FormulaId formula, const StateSet& care) {
    return evaluator_.evaluateWithin(formula, care);
  }

  [[nodiscard]] const StateSet& getFairStates() const { return evaluator_.getFairStates(); }

 private:
  logic::FormulaId parseWithOptions(std::string_view text, const logic::ParseOptions& options);
  std::vector<logic::FormulaId> parseFairness();
  void requireSuccessors(logic::FormulaId formula) const;
  bool holdsAt(logic::FormulaId formula, models::ModelState state) override {
    return evaluator_(formula)[base::toIndex(state)];
  }
  const Goal& getGoal(logic::FormulaId quantified) override {
    return evaluator_.getGoal(quantified);
  }
  std::vector<EpistemicLink> findEpistemicChain(logic::Op kind, logic::Coalition group,
                                                logic::FormulaId operand,
                                                models::ModelState state) override;
  Path findWitnessPath(const Goal& goal, models::ModelState start) override;
  void explainCoalition(logic::Coalition coalition, Explanation& explanation) override;
  // With perfect information.
  StrategyTable extractRules(const Goal& goal, logic::Coalition coalition,
                             const StrategyRequest& request);
  ExplicitUniformSolver buildUniformSolver(logic::FormulaId quantified);
  // `rules` is the winning strategy of `explanation`.
  std::string findHiddenDependency(logic::Coalition coalition, const Explanation& explanation,
                                   StrategyTable& rules);

  const models::ExplicitModel& model_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  Strategies strategies_;
  ExplicitModelArena arena_;
  Evaluator<ExplicitModelArena> evaluator_;
};

}  // namespace tactus::detail::check
