// Checks formulas on a symbolic model with BDDs, and explains their values.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/explainer.hpp"
#include "check/symbolic/model_arena.hpp"
#include "check/symbolic/uniform_solver.hpp"
#include "check/symbolic/witness_paths.hpp"

namespace tactus::detail::check {

// Assigns ids to the states that occur in evidence.
class StateTable {
 public:
  models::ModelState internState(const bdd::BddValuation& state);
  Path internPath(const SymbolicPath& path);
  const bdd::BddValuation& operator[](models::ModelState state) const { return *states_[state]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

 private:
  std::unordered_map<bdd::BddValuation, models::ModelState> ids_;
  base::IdVector<models::ModelState, const bdd::BddValuation*> states_;
};

class SymbolicChecker : public Explainer {
 public:
  SymbolicChecker(models::SymbolicModel& model, base::HashMap<logic::AtomId, bdd::Bdd> atoms,
                  std::span<const logic::FormulaId> fairness, logic::FormulaManager& formulas,
                  Strategies strategies = Strategies::Perfect);

  bdd::Bdd evaluateFormula(logic::FormulaId formula) { return evaluator_(formula); }
  // The result is exact only within `care`.
  bdd::Bdd evaluateWithin(logic::FormulaId formula, const bdd::Bdd& care) {
    return evaluator_.evaluateWithin(formula, care);
  }
  [[nodiscard]] const bdd::Bdd& getFairStates() const { return evaluator_.getFairStates(); }

  // Extra BDD steps for the breadth-first witness search, if the verdicts relied on chaining.
  [[nodiscard]] std::uint64_t getExtraEvidenceSteps() const;

  StateTable states;
  MoveLister listMoves;  // of the last strategy that was explained

 private:
  bool holdsAt(logic::FormulaId formula, models::ModelState state) override;
  const Goal& getGoal(logic::FormulaId quantified) override {
    return evaluator_.getGoal(quantified);
  }
  std::vector<EpistemicLink> findEpistemicChain(logic::Op kind, logic::Coalition group,
                                                logic::FormulaId operand,
                                                models::ModelState state) override;
  Path findWitnessPath(const Goal& goal, models::ModelState start) override;
  void explainCoalition(logic::Coalition coalition, Explanation& explanation) override;
  // A strategy of `player` with perfect information, which covers the plays from `starts`.
  // `winning` has the states that the coalition wins.
  StageProvider buildStages(logic::FormulaId quantified, games::Player player,
                            const bdd::Bdd& winning, const bdd::Bdd& starts);
  SymbolicUniformSolver& getUniformSolver(logic::FormulaId quantified);
  std::string findHiddenDependency(const Explanation& explanation,
                                   const ExtractedStrategy& strategy);

  models::SymbolicModel& model_;
  logic::FormulaManager& formulas_;
  Strategies strategies_;
  SymbolicModelArena arena_;
  Evaluator<SymbolicModelArena> evaluator_;
  std::map<logic::FormulaId, std::unique_ptr<SymbolicUniformSolver>> uniformSolvers_;
};

}  // namespace tactus::detail::check
