// A sample of the states and transitions of a symbolic model, as the `ObservationGame` of a
// coalition. It has a few successors of the states that candidates visit, up to a quota, and the
// paths that refuted earlier candidates. Its bounds are those of the whole model.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "base/value_table.hpp"
#include "check/evaluator.hpp"
#include "check/options.hpp"
#include "check/search/observation_game.hpp"
#include "check/symbolic/coalition_member.hpp"
#include "check/symbolic/controllable_predecessor.hpp"

namespace tactus::detail::check {

class SampledGame final : public ObservationGame {
 public:
  // `members` and `preferred` must outlive the game.
  SampledGame(models::SymbolicModel& model, ControllablePredecessor& cpre,
              const std::vector<CoalitionMember>& members, const UniformStrategy& preferred,
              SearchObjective<bdd::Bdd> objective);

  std::vector<ObservationId> listObservations(models::ModelState state) override;
  std::span<const ActionIndex> getActions(ObservationId observation) override {
    return observations_[observation].actions;
  }
  ActionIndex getPreferredAction(models::ModelState state, ObservationId observation) override;
  bool holdsAt(logic::FormulaId formula, models::ModelState state) override {
    return getRegion(formula).evaluate(states_[state]);
  }
  std::optional<Decisions> findExit(models::ModelState state, const Decisions& jointAction,
                                    logic::FormulaId formula) override;
  std::vector<GuardedMove> listMoves(models::ModelState state,
                                     const Decisions& jointAction) override;
  void excludeState(logic::FormulaId bound, models::ModelState state) override;

  const bdd::Bdd& getRegion(logic::FormulaId formula);
  void clearSample();
  void renewQuota() { remainingQuota_ = options_.getValue("check.strategies.sampled-states"); }
  models::ModelState internState(const bdd::BddValuation& state) { return states_.intern(state); }
  // The transition must exist in the model.
  void addMove(models::ModelState source, const Decisions& jointAction, models::ModelState target);
  // The preferred strategy, except for `decisions`.
  [[nodiscard]] UniformStrategy buildStrategy(const Decisions& decisions) const;
  // For each sampled state, the states that simulate it: the opponents can copy each of its sampled
  // plays from them, with the same letters and under the same decisions.
  base::IdVector<models::ModelState, bdd::Bdd> computeSimulation(
      const logic::FormulaManager& formulas);

 private:
  struct Observation {
    std::size_t memberIndex;
    bdd::Bdd states;
    std::vector<ActionIndex> actions = {};
  };
  struct Expansion {
    std::vector<GuardedMove> moves;
    bool isSampled = false;
  };

  [[nodiscard]] std::vector<models::VariableValue> getActionValues(
      const Decisions& decisions) const;
  [[nodiscard]] bdd::Bdd encodeActions(const Decisions& decisions) const {
    return model_.getEncoding().encodeValues(getActionValues(decisions));
  }
  // The pairs of a state and a joint action under which a successor may falsify `formula`.
  const bdd::Bdd& getExits(logic::FormulaId formula);
  // A minimal part of `jointAction` whose enabled completions in `state` are all in `moves`.
  Decisions minimizeGuard(models::ModelState state, const Decisions& jointAction,
                          const bdd::Bdd& moves);
  // The states with the observations of `guard`, in which its completions are all in `moves`.
  bdd::Bdd computeMatchingStates(const Decisions& guard, const bdd::Bdd& moves);

  models::SymbolicModel& model_;
  ControllablePredecessor& cpre_;
  const std::vector<CoalitionMember>& members_;
  const UniformStrategy& preferred_;
  SearchObjective<bdd::Bdd> objective_;
  CheckOptions options_;
  std::map<logic::FormulaId, bdd::Bdd> regions_;
  std::map<logic::FormulaId, bdd::Bdd> exits_;
  base::IdVector<ObservationId, Observation> observations_;
  base::HashMap<std::pair<std::size_t, bdd::BddId>, ObservationId> observationIds_;

  base::ValueTable<models::ModelState, bdd::BddValuation> states_;
  base::HashMap<models::ModelState, std::vector<ObservationId>> observationsByState_;
  std::map<std::pair<models::ModelState, Decisions>, Expansion> expansions_;
  std::set<std::tuple<models::ModelState, logic::FormulaId, Decisions>> sampledExits_;
  std::size_t remainingQuota_ = 0;
};

}  // namespace tactus::detail::check
