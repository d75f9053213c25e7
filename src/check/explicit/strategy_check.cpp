#include "check/explicit/strategy_check.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <stdexcept>
#include <utility>

#include "base/value_table.hpp"
#include "check/explicit/buchi_product.hpp"

namespace tactus::detail::check {
namespace {

using PlayPosition = std::pair<models::ModelState, std::size_t>;  // a state and a memory
using PlayPositions = base::ValueTable<models::ModelState, PlayPosition>;

constexpr std::size_t kFreeMemory = std::numeric_limits<std::size_t>::max();

// The states of the result are `positions`, which has the starts and grows to all that are reached.
models::ExplicitModel buildPlayModel(const models::ExplicitModel& model, const StrategyTable& rules,
                                     PlayPositions& positions, base::Budget& budget) {
  base::HashMap<PlayPosition, std::vector<PlayPosition>> successors;
  for (const StrategyRule& rule : rules) {
    budget.poll();
    if (rule.outcomes.empty() || !base::isSubset(rule.outcomes, listOutcomes(model, rule)))
      throw std::logic_error("the outcomes of a strategy's rule are not those of its actions");
    for (const models::ModelState outcome : rule.outcomes)
      successors[{rule.state, rule.memory}].emplace_back(outcome, rule.nextMemory);
  }
  models::ExplicitModel plays;
  std::vector<models::Transition> transitions;
  while (plays.size() < positions.size()) {
    budget.poll();
    const models::ModelState source = plays.states.intern(std::to_string(plays.size()));
    if (const auto bound = successors.find(positions[source]); bound != successors.end()) {
      for (const PlayPosition& target : bound->second)
        transitions.push_back({source, positions.intern(target)});
      continue;
    }
    for (const models::ModelState target : model.transitions.getTargets(positions[source].first))
      transitions.push_back({source, positions.intern({target, kFreeMemory})});
  }
  plays.transitions = models::TransitionRelation(plays.size(), transitions, budget);
  return plays;
}

}  // namespace

std::vector<models::ModelState> listOutcomes(const models::ExplicitModel& model,
                                             const StrategyRule& rule) {
  const std::vector<models::AgentAction> played = base::uniteSets(rule.agentActions, rule.against);
  const auto isConsistent = [&](models::AgentAction tested) {
    return findAgentAction(played, tested.agent).value_or(tested.action) == tested.action;
  };
  const auto guards = model.transitions.getGuards(rule.state);
  std::vector<models::ModelState> outcomes;
  for (std::size_t i = 0; i < guards.size(); ++i) {
    if (std::ranges::all_of(model.guards[guards[i]], isConsistent))
      outcomes.push_back(model.transitions.getTargets(rule.state)[i]);
  }
  base::makeSet(outcomes);
  return outcomes;
}

void requireNoPlay(const models::ExplicitModel& model, const StrategyTable& rules,
                   std::span<const models::ModelState> starts, logic::FormulaManager& formulas,
                   const PathFormula<StateSet>& path, base::Budget& budget) {
  PlayPositions positions;
  for (const models::ModelState start : starts) positions.intern({start, 0});
  const std::size_t startCount = positions.size();
  const models::ExplicitModel plays = buildPlayModel(model, rules, positions, budget);
  const auto evaluateOnPlays = [&](logic::FormulaId letter) {
    const StateSet states = path.evaluateProposition(letter);
    StateSet region(plays.size());
    for (const models::ModelState position : base::makeIdRange<models::ModelState>(plays.size()))
      region[base::toIndex(position)] = states[base::toIndex(positions[position].first)];
    return region;
  };
  for (const PathFormula<StateSet>& disjunct :
       splitDisjuncts(formulas, PathFormula<StateSet>{path.formula, evaluateOnPlays})) {
    BuchiProduct product(plays, formulas, disjunct, budget);
    for (const models::ModelState start : base::makeIdRange<models::ModelState>(startCount)) {
      if (product.hasAcceptingPath(start)) throw std::logic_error("a strategy loses a play");
    }
  }
}

std::string describeHiddenDependency(const models::ExplicitModel& model, logic::AgentId member,
                                     const StrategyTable& rules, base::Budget& budget) {
  if (model.indistinguishable[member].empty()) return "";
  base::HashSet<models::ActionId> playedActions;
  for (const StrategyRule& rule : rules) {
    if (const auto action = findAgentAction(rule.agentActions, member))
      playedActions.insert(*action);
  }
  if (playedActions.size() < 2) return "";
  base::HashMap<models::ModelState, models::ModelState> representatives;
  for (const models::ExplicitModel::StateList& states : model.indistinguishable[member]) {
    for (const models::ModelState state : states) representatives.emplace(state, states.front());
  }
  base::HashMap<PlayPosition, const StrategyRule*> earlierRules;
  for (const StrategyRule& rule : rules) {
    budget.poll();
    if (!representatives.contains(rule.state)) continue;
    const StrategyRule*& earlier =
        earlierRules.try_emplace({representatives.at(rule.state), rule.memory}, &rule)
            .first->second;
    const auto action = findAgentAction(rule.agentActions, member);
    const auto earlierAction = findAgentAction(earlier->agentActions, member);
    if (rule.nextMemory != earlier->nextMemory ||
        (action && earlierAction && action != earlierAction)) {
      return formatHiddenDependency(
          model.names.agents[member],
          std::format("it distinguishes {} from {}", model.states[earlier->state],
                      model.states[rule.state]));
    }
    if (action) earlier = &rule;
  }
  return "";
}

}  // namespace tactus::detail::check
