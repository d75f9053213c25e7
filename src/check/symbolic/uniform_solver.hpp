// The states of a symbolic model from which a coalition wins with a memoryless or uniform strategy.
//
// The perfect-information fixpoint is the upper bound. The first candidate plays, where it can, an
// action that is right in all states of an observation, like the lower bounds of Jamroga, Knapik
// and Kurpiewski ("Fixpoint approximation of strategic abilities under imperfect information").
// Each state that it leaves open gets a `StrategySearch` on a `SampledGame`. A candidate that wins
// on the sample is model-checked with BDDs, and a counterexample joins the sample. A success
// decides all states from which the candidate wins, and a failure all that simulate the sample.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "check/search/strategy_search.hpp"
#include "check/symbolic/decision_list.hpp"
#include "check/symbolic/sampled_game.hpp"
#include "check/symbolic/witness_paths.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

class SymbolicUniformSolver {
 public:
  // The stages of a strategy with perfect information, given its winning states.
  using StageBuilder = std::function<std::vector<StrategyStage>(const bdd::Bdd&)>;

  // The model's reachable states must be exact.
  SymbolicUniformSolver(models::SymbolicModel& model, ControllablePredecessor& cpre,
                        logic::FormulaManager& formulas, logic::Coalition coalition,
                        Strategies strategies, const SearchObjective<bdd::Bdd>& objective,
                        StageBuilder buildStages);

  [[nodiscard]] const bdd::Bdd& getPerfectWinningStates() const { return upperBound_; }
  // The result is exact within `care`.
  bdd::Bdd computeWinningStates(const bdd::Bdd& care);
  // `start` must be winning. The table covers the plays until they reach `terminals`, or with
  // `isFirstStepOnly` their first step. It is checked. `listMoves` is set to its moves.
  ObservationTable extractTable(const bdd::BddValuation& start, const bdd::Bdd& terminals,
                                bool isFirstStepOnly, MoveLister& listMoves);

 private:
  void buildPreferredStrategy();
  // The reachable states from which one strategy must win, for `state` to be winning.
  [[nodiscard]] bdd::Bdd computeStarts(const bdd::BddValuation& state) const;
  // The states whose starts are all in `region`.
  [[nodiscard]] bdd::Bdd filterByStarts(const bdd::Bdd& region) const;
  // The states from which some play of `strategy` is lost. If one of `starts` is, `counterexample`
  // is set to such a play.
  bdd::Bdd computeLosingStates(const UniformStrategy& strategy, const bdd::Bdd& starts,
                               SymbolicPath* counterexample);
  // Records the states from which `strategy` wins. Returns a lost play from `starts`, if any.
  SymbolicPath tryCandidate(UniformStrategy strategy, const bdd::Bdd& starts);
  bool searchFrom(const bdd::BddValuation& state);
  void recordFailure(const bdd::BddValuation& state, const bdd::Bdd& undecided,
                     std::uint64_t searchSteps);
  // Appends the rows of `member` for `states`. Returns the relation that they describe.
  bdd::Bdd appendRows(const CoalitionMember& member, const bdd::Bdd& relation,
                      const bdd::Bdd& states, ObservationTable& table);

  models::SymbolicModel& model_;
  ControllablePredecessor& cpre_;
  logic::FormulaManager& formulas_;
  bool isSubjective_;
  PathFormula<bdd::Bdd> violation_;
  StageBuilder buildStages_;
  std::vector<CoalitionMember> members_;
  UniformStrategy preferred_;  // empty until a state needs it
  SampledGame game_;
  ViolationAutomaton automaton_;
  std::optional<RegionAutomaton> regionAutomaton_;
  std::vector<models::ModelState> sampledStarts_;  // of the latest search
  bdd::Bdd upperBound_;
  bdd::Bdd losing_;
  bdd::Bdd winning_;
  // Each with the states from which it wins.
  std::vector<std::pair<bdd::Bdd, UniformStrategy>> strategies_;
};

}  // namespace tactus::detail::check
