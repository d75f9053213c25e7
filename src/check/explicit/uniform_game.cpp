#include "check/explicit/uniform_game.hpp"

#include <algorithm>
#include <format>
#include <string>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::check {

ExplicitUniformGame::ExplicitUniformGame(const models::ExplicitModel& model,
                                         std::vector<logic::AgentId> members, bool usesClasses,
                                         SearchObjective<StateSet> objective, base::Budget& budget)
    : model_(model), members_(std::move(members)), objective_(std::move(objective)) {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    addEntries(members_[i], budget);
    for (const models::ExplicitModel::StateList& states : model.indistinguishable[members_[i]]) {
      budget.poll();
      if (usesClasses && !states.empty()) mergeClass(i, states);
    }
  }
}

void ExplicitUniformGame::addEntries(logic::AgentId member, base::Budget& budget) {
  std::vector<ActionIndex> actions;
  for (const models::ModelState state : base::makeIdRange<models::ModelState>(model_.size())) {
    budget.poll();
    actions.clear();
    for (const models::GuardId guard : model_.transitions.getGuards(state)) {
      if (const auto action = findAgentAction(model_.guards[guard], member))
        actions.push_back(base::toIndex(*action));
    }
    base::makeSet(actions);
    entries_.add({base::toId<ObservationId>(entries_.size()), state, actionLists_.intern(actions),
                  actions.empty() ? 0 : actions.front()});
  }
}

// The one action that no transition names counts as equal to any single action.
void ExplicitUniformGame::mergeClass(std::size_t memberIndex,
                                     const models::ExplicitModel::StateList& states) {
  const auto countActions = [&](models::ModelState state) {
    return getActions(getEntryId(memberIndex, state)).size();
  };
  const ObservationId observation =
      getEntryId(memberIndex, std::ranges::max(states, {}, countActions));
  Entry& representative = entries_[observation];
  representative.equivalenceClass = &states;
  for (const models::ModelState state : states) {
    Entry& entry = entries_[getEntryId(memberIndex, state)];
    entry.observation = observation;
    if (entry.actions == representative.actions ||
        (countActions(state) == 0 && getActions(observation).size() == 1))
      continue;
    throw text::InputError(std::format(
        "the agent '{}' has {} but {}, and cannot distinguish these states; a uniform strategy "
        "needs the same actions in both",
        text::abbreviateText(model_.names.agents[members_[memberIndex]]),
        describeActions(representative), describeActions(entry)));
  }
}

std::string ExplicitUniformGame::describeActions(const Entry& entry) const {
  std::vector<std::string_view> names;
  for (const ActionIndex action : actionLists_[entry.actions])
    names.push_back(model_.actions[models::ActionId{action}]);
  return std::format(
      "{} at '{}'",
      names.empty() ? "no named action"
                    : "the actions {" + text::abbreviateText(text::joinStrings(names, ", ")) + "}",
      text::abbreviateText(model_.states[entry.state]));
}

std::vector<ObservationId> ExplicitUniformGame::listObservations(models::ModelState state) {
  ++visitCount_;
  std::vector<ObservationId> observations;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const ObservationId observation = getObservation(i, state);
    if (getActions(observation).size() > 1) observations.push_back(observation);
  }
  return observations;
}

ActionIndex ExplicitUniformGame::getPreferredAction(models::ModelState state,
                                                    ObservationId observation) {
  return entries_[getEntryId(getMemberIndex(observation), state)].preferredAction;
}

std::optional<Decisions> ExplicitUniformGame::matchGuard(models::GuardId guard,
                                                         const Decisions& jointAction) const {
  const auto findTestedAction = [&](Decision decision) {
    return findAgentAction(model_.guards[guard], members_[getMemberIndex(decision.observation)]);
  };
  for (const Decision decision : jointAction) {
    const auto action = findTestedAction(decision);
    if (action && base::toIndex(*action) != decision.action) return std::nullopt;
  }
  Decisions tested = jointAction;
  std::erase_if(tested, [&](Decision decision) { return !findTestedAction(decision); });
  return tested;
}

std::optional<Decisions> ExplicitUniformGame::findExit(models::ModelState state,
                                                       const Decisions& jointAction,
                                                       logic::FormulaId formula) {
  const StateSet& region = getRegion(formula);
  const auto targets = model_.transitions.getTargets(state);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (region[base::toIndex(targets[i])]) continue;
    if (auto guard = matchGuard(model_.transitions.getGuards(state)[i], jointAction)) return guard;
  }
  return std::nullopt;
}

std::vector<GuardedMove> ExplicitUniformGame::listMoves(models::ModelState state,
                                                        const Decisions& jointAction) {
  std::vector<GuardedMove> moves;
  const auto targets = model_.transitions.getTargets(state);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (auto guard = matchGuard(model_.transitions.getGuards(state)[i], jointAction))
      moves.push_back({std::move(*guard), targets[i]});
  }
  return moves;
}

// The fixpoint takes linear time, so it waits until the searches have taken as much.
void ExplicitUniformGame::excludeState(logic::FormulaId bound, models::ModelState state) {
  StateSet& region = getRegion(bound).reset(base::toIndex(state));
  if (visitCount_ < model_.size()) return;
  visitCount_ = 0;
  region = objective_.tightenBound(region);
}

StateSet& ExplicitUniformGame::getRegion(logic::FormulaId formula) {
  if (const auto cached = regions_.find(formula); cached != regions_.end()) return cached->second;
  return regions_.emplace(formula, objective_.violation.evaluateProposition(formula)).first->second;
}

void ExplicitUniformGame::preferActions(const StrategyTable& rules) {
  for (const StrategyRule& rule : rules) {
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (const auto action = findAgentAction(rule.agentActions, members_[i]))
        entries_[getEntryId(i, rule.state)].preferredAction = base::toIndex(*action);
    }
  }
}

std::span<const models::ModelState> ExplicitUniformGame::getStates(
    ObservationId observation) const {
  const Entry& entry = entries_[observation];
  if (entry.equivalenceClass != nullptr) return *entry.equivalenceClass;
  return {&entry.state, 1};
}

}  // namespace tactus::detail::check
