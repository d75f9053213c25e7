#include "check/symbolic/hidden_dependency.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace tactus::detail::check {
namespace {

// `others` has a state that differs from `state` only in hidden variables.
std::string describeDifference(const models::SymbolicModel& model, const CoalitionMember& member,
                               const bdd::BddValuation& state, const bdd::Bdd& others) {
  const models::Encoding& encoding = model.getEncoding();
  const bdd::Bdd indistinguishable = others & member.encodeObservation(encoding, state);
  const auto values = encoding.decodeValues(state, member.hiddenVariables);
  const auto otherValues =
      encoding.decodeValues(model.pickState(indistinguishable, state), member.hiddenVariables);
  const models::VariableId variable = std::ranges::mismatch(values, otherValues).in1->variable;
  return formatHiddenDependency(model.getSource().names.agents[member.agent],
                                "it depends on " + encoding.getVariable(variable).name);
}

const models::VariableValue* findOwnAction(const DecisionList::Rule& rule,
                                           const CoalitionMember& member) {
  const auto found =
      std::ranges::find(rule.agentActions, member.action, &models::VariableValue::variable);
  return found == rule.agentActions.end() ? nullptr : &*found;
}

}  // namespace

std::string describeDependencyOnPlays(const models::SymbolicModel& model,
                                      const CoalitionMember& member,
                                      const ExtractedStrategy& strategy) {
  // By memory, action and next memory.
  std::map<std::tuple<std::size_t, std::uint64_t, std::size_t>, bdd::Bdd> statesByMove;
  std::set<std::uint64_t> playedActions;
  for (std::size_t i = 0; i < strategy.list.rules.size(); ++i) {
    const DecisionList::Rule& rule = strategy.list.rules[i];
    if (const models::VariableValue* action = findOwnAction(rule, member)) {
      statesByMove[{rule.memory, action->value, rule.nextMemory}] |= strategy.visitedByRule[i];
      playedActions.insert(action->value);
    }
  }
  if (playedActions.size() < 2) return "";
  std::map<std::size_t, bdd::Bdd> earlierStates;
  for (const auto& [move, states] : statesByMove) {
    bdd::Bdd& earlier = earlierStates[std::get<0>(move)];
    if (const bdd::Bdd conflicting = earlier & states.exists(member.hiddenCube);
        !conflicting.isFalse())
      return describeDifference(model, member, model.pickState(conflicting), states);
    earlier |= states;
  }
  return "";
}

std::string describeHiddenCondition(const models::SymbolicModel& model,
                                    const std::vector<CoalitionMember>& members,
                                    const DecisionList& list) {
  for (const DecisionList::Rule& rule : list.rules) {
    for (const models::VariableValue tested : rule.condition) {
      const auto isObserver = [&](const CoalitionMember& member) {
        return base::setContains(member.observables, tested.variable);
      };
      if (std::ranges::any_of(members, isObserver)) continue;
      return formatHiddenDependency(
          model.getSource().names.agents[members[0].agent],
          "a rule tests " + model.getEncoding().getVariable(tested.variable).name);
    }
  }
  return "";
}

std::string describeDependencyAtStart(models::SymbolicModel& model, ControllablePredecessor& cpre,
                                      const CoalitionMember& member,
                                      const DecisionList::Rule& firstRule,
                                      const bdd::BddValuation& start,
                                      const std::vector<StrategyStage>& stages) {
  const models::VariableValue* action = findOwnAction(firstRule, member);
  if (action == nullptr) return "";
  const bdd::Bdd others =
      (member.encodeObservation(model.getEncoding(), start) & model.getReachableStates()) -
      model.getDeadlockStates() - model.encodeState(start);
  for (const StrategyStage& stage : stages) {
    const bdd::Bdd sources = stage.sources & others;
    if (sources.isFalse()) continue;
    const bdd::Bdd conflicting =
        sources - cpre.computeForcingMoves(stage.targets,
                                           sources & model.getEncoding().encodeValues({action, 1}))
                      .exists(cpre.getActionCube());
    if (!conflicting.isFalse()) return describeDifference(model, member, start, conflicting);
  }
  return "";
}

}  // namespace tactus::detail::check
