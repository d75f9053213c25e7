// The states of an explicit model from which a coalition wins with a memoryless or uniform
// strategy. Each state that the bounds leave open gets a `StrategySearch`. A success decides the
// states that the strategy visits, the next search first tries to extend that strategy, and a
// failure tightens the bound for later searches.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "check/explicit/uniform_game.hpp"
#include "check/search/strategy_search.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

class ExplicitUniformSolver {
 public:
  // `listPerfectRules` gives the first move of a
  // strategy with perfect information in each of some winning states.
  ExplicitUniformSolver(const models::ExplicitModel& model, logic::FormulaManager& formulas,
                        logic::Coalition coalition, std::vector<logic::AgentId> members,
                        Strategies strategies, const SearchObjective<StateSet>& objective,
                        const std::function<StrategyTable(const StateSet&)>& listPerfectRules,
                        base::Budget& budget);

  // The winning states among `care`.
  StateSet computeWinningStates(const StateSet& care);
  // `start` must be winning. The table is checked.
  ClassTable extractTable(models::ModelState start);

 private:
  // The states from which one strategy must win, for `state` to be winning. `state` is the first.
  [[nodiscard]] std::vector<models::ModelState> listStarts(models::ModelState state) const;
  // The states among `states` whose starts are all among them.
  [[nodiscard]] std::vector<models::ModelState> filterByStarts(
      std::vector<models::ModelState> states) const;
  [[nodiscard]] StateSet filterByStarts(const StateSet& region) const;
  // The states that the strategy is then known to win from, or nullopt if none wins from `starts`.
  std::optional<std::vector<models::ModelState>> searchFrom(
      const std::vector<models::ModelState>& starts);
  void decideState(models::ModelState state, StateSet& undecided, StateSet& winning);

  const models::ExplicitModel& model_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  bool isSubjective_;
  PathFormula<StateSet> violation_;
  ExplicitUniformGame game_;
  ViolationAutomaton automaton_;
  const StateSet& upperBound_;  // which the game tightens
  PartialStrategy latestStrategy_;
};

}  // namespace tactus::detail::check
