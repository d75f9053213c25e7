#include "check/symbolic/sampled_game.hpp"

#include <algorithm>
#include <ranges>

#include "base/minimal_subset.hpp"

namespace tactus::detail::check {

SampledGame::SampledGame(models::SymbolicModel& model, ControllablePredecessor& cpre,
                         const std::vector<CoalitionMember>& members,
                         const UniformStrategy& preferred, SearchObjective<bdd::Bdd> objective)
    : model_(model),
      cpre_(cpre),
      members_(members),
      preferred_(preferred),
      objective_(std::move(objective)),
      options_(model.getManager().getBudget()) {}

std::vector<ObservationId> SampledGame::listObservations(models::ModelState state) {
  if (const auto cached = observationsByState_.find(state); cached != observationsByState_.end())
    return cached->second;
  const models::Encoding& encoding = model_.getEncoding();
  const bool isDeadlock = model_.getDeadlockStates().evaluate(states_[state]);
  std::vector<ObservationId> found;
  for (std::size_t i = 0; i < members_.size() && !isDeadlock; ++i) {
    Observation observation{i, members_[i].encodeObservation(encoding, states_[state])};
    const std::pair key(i, observation.states.getId());
    if (!observationIds_.contains(key)) {
      for (bdd::Bdd rest = members_[i].protocol.cofactor(observation.states); !rest.isFalse();) {
        const auto action = encoding.decodeValues(model_.pickState(rest), {&members_[i].action, 1});
        observation.actions.push_back(static_cast<ActionIndex>(action[0].value));
        rest -= encoding.encodeValues(action);
      }
      base::makeSet(observation.actions);
      observationIds_.emplace(key, observations_.add(std::move(observation)));
    }
    if (getActions(observationIds_.at(key)).size() > 1) found.push_back(observationIds_.at(key));
  }
  return observationsByState_[state] = std::move(found);
}

ActionIndex SampledGame::getPreferredAction(models::ModelState /*state*/,
                                            ObservationId observation) {
  const auto& [memberIndex, states, actions] = observations_[observation];
  const bdd::BddValuation values = model_.pickState(preferred_[memberIndex].cofactor(states));
  return static_cast<ActionIndex>(
      model_.getEncoding().decodeValues(values, {&members_[memberIndex].action, 1})[0].value);
}

const bdd::Bdd& SampledGame::getRegion(logic::FormulaId formula) {
  if (!regions_.contains(formula))
    regions_.emplace(formula, objective_.violation.evaluateProposition(formula));
  return regions_.at(formula);
}

const bdd::Bdd& SampledGame::getExits(logic::FormulaId formula) {
  if (!exits_.contains(formula))
    exits_.emplace(formula, cpre_.computeMovesInto(~getRegion(formula)));
  return exits_.at(formula);
}

std::vector<models::VariableValue> SampledGame::getActionValues(const Decisions& decisions) const {
  std::vector<models::VariableValue> values;
  values.reserve(decisions.size());
  for (const auto [observation, action] : decisions)
    values.push_back({members_[observations_[observation].memberIndex].action, action});
  return values;
}

Decisions SampledGame::minimizeGuard(models::ModelState state, const Decisions& jointAction,
                                     const bdd::Bdd& moves) {
  const bdd::Bdd stateCube = model_.encodeState(states_[state]);
  const bdd::Bdd others = cpre_.getEnabledMoves().cofactor(stateCube) - moves.cofactor(stateCube);
  return base::findMinimalSubset(
      jointAction, [&](const Decisions& part) { return !encodeActions(part).intersects(others); });
}

std::optional<Decisions> SampledGame::findExit(models::ModelState state,
                                               const Decisions& jointAction,
                                               logic::FormulaId formula) {
  const bdd::Bdd& exits = getExits(formula);
  // The members without a decision have one action, and `exits` has no other.
  if (!exits.intersects(model_.encodeState(states_[state]) & encodeActions(jointAction)))
    return std::nullopt;
  Decisions guard = minimizeGuard(state, jointAction, exits);
  sampledExits_.emplace(state, formula, guard);
  return guard;
}

std::vector<GuardedMove> SampledGame::listMoves(models::ModelState state,
                                                const Decisions& jointAction) {
  Expansion& expansion = expansions_[{state, jointAction}];
  if (expansion.isSampled || remainingQuota_ == 0) return expansion.moves;
  --remainingQuota_;
  expansion.isSampled = true;
  bdd::Bdd rest =
      cpre_.computeOutcomes(model_.encodeState(states_[state]), getActionValues(jointAction));
  for (std::size_t i = 0;
       i < options_.getValue("check.strategies.sampled-successors") && !rest.isFalse(); ++i) {
    const bdd::BddValuation successor = model_.pickState(rest);
    rest -= model_.encodeState(successor);
    addMove(state, jointAction, internState(successor));
  }
  return expansion.moves;
}

void SampledGame::addMove(models::ModelState source, const Decisions& jointAction,
                          models::ModelState target) {
  std::vector<GuardedMove>& moves = expansions_[{source, jointAction}].moves;
  if (std::ranges::contains(moves, target, &GuardedMove::target)) return;
  if (jointAction.size() < 2) {
    moves.push_back({jointAction, target});
    return;
  }
  const bdd::Bdd enabling = cpre_.computeMovesInto(model_.encodeState(states_[target]),
                                                   model_.encodeState(states_[source]));
  moves.push_back({minimizeGuard(source, jointAction, enabling), target});
}

void SampledGame::excludeState(logic::FormulaId bound, models::ModelState state) {
  const bdd::Bdd region = getRegion(bound) - model_.encodeState(states_[state]);
  regions_.at(bound) = objective_.tightenBound(region);
  exits_.erase(bound);
}

void SampledGame::clearSample() {
  states_ = {};
  observationsByState_.clear();
  expansions_.clear();
  sampledExits_.clear();
}

UniformStrategy SampledGame::buildStrategy(const Decisions& decisions) const {
  UniformStrategy strategy = preferred_;
  for (const Decision decision : decisions) {
    const Observation& observation = observations_[decision.observation];
    bdd::Bdd& relation = strategy[observation.memberIndex];
    relation = observation.states.ite(encodeActions({decision}), relation);
  }
  return strategy;
}

bdd::Bdd SampledGame::computeMatchingStates(const Decisions& guard, const bdd::Bdd& moves) {
  bdd::Bdd states(true);
  for (const Decision decision : guard) states &= observations_[decision.observation].states;
  const bdd::Bdd completions =
      states & (model_.getDeadlockStates() | (encodeActions(guard) & cpre_.getEnabledMoves()));
  return states - completions.andExists(~moves, cpre_.getActionCube());
}

base::IdVector<models::ModelState, bdd::Bdd> SampledGame::computeSimulation(
    const logic::FormulaManager& formulas) {
  base::IdVector<models::ModelState, bdd::Bdd> simulating(states_.size(), bdd::Bdd(true));
  for (const auto& [formula, region] : regions_) {
    if (!formulas.getTraits(formula).isPropositional) continue;
    for (const models::ModelState state : simulating.getIds())
      simulating[state] &= region.evaluate(states_[state]) ? region : ~region;
  }
  for (const auto& [state, formula, guard] : sampledExits_)
    simulating[state] &= computeMatchingStates(guard, getExits(formula));
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (const auto& [key, expansion] : std::views::reverse(expansions_)) {
      bdd::Bdd& states = simulating[key.first];
      for (const auto& [guard, target] : expansion.moves) {
        const bdd::Bdd removed =
            states -
            computeMatchingStates(guard, cpre_.computeMovesInto(simulating[target], states));
        if (model_.isEmpty(removed)) continue;
        states -= removed;
        hasChanged = true;
      }
    }
  }
  return simulating;
}

}  // namespace tactus::detail::check
