#include "check/explicit/uniform_solver.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <utility>

#include "check/explicit/strategy_check.hpp"

namespace tactus::detail::check {

ExplicitUniformSolver::ExplicitUniformSolver(
    const models::ExplicitModel& model, logic::FormulaManager& formulas, logic::Coalition coalition,
    std::vector<logic::AgentId> members, Strategies strategies,
    const SearchObjective<StateSet>& objective,
    const std::function<StrategyTable(const StateSet&)>& listPerfectRules, base::Budget& budget)
    : model_(model),
      formulas_(formulas),
      budget_(budget),
      isSubjective_(strategies == Strategies::UniformSubjective),
      violation_(objective.violation),
      game_(model, std::move(members), strategies != Strategies::Memoryless, objective, budget),
      automaton_(formulas, coalition, violation_.formula, budget),
      upperBound_(game_.getRegion(automaton_.getBounds(violation_.formula).canWin)) {
  game_.preferActions(listPerfectRules(upperBound_));
}

std::vector<models::ModelState> ExplicitUniformSolver::listStarts(models::ModelState state) const {
  std::vector<models::ModelState> starts;
  for (std::size_t i = 0; isSubjective_ && i < game_.getMembers().size(); ++i)
    base::append(starts, game_.getStates(game_.getObservation(i, state)));
  base::makeSet(starts);
  std::erase(starts, state);
  starts.insert(starts.begin(), state);
  return starts;
}

std::vector<models::ModelState> ExplicitUniformSolver::filterByStarts(
    std::vector<models::ModelState> states) const {
  if (!isSubjective_) return states;
  const std::size_t memberCount = game_.getMembers().size();
  base::HashMap<ObservationId, std::size_t> stateCounts;
  for (const models::ModelState state : states) {
    budget_.poll();
    for (std::size_t i = 0; i < memberCount; ++i) ++stateCounts[game_.getObservation(i, state)];
  }
  for (std::size_t i = 0; i < memberCount; ++i) {
    std::erase_if(states, [&](models::ModelState state) {
      const ObservationId observation = game_.getObservation(i, state);
      return stateCounts.at(observation) < game_.getStates(observation).size();
    });
  }
  return states;
}

StateSet ExplicitUniformSolver::filterByStarts(const StateSet& region) const {
  StateSet filtered(model_.size());
  for (const models::ModelState state : filterByStarts(listStates(region)))
    filtered.set(base::toIndex(state));
  return filtered;
}

StateSet ExplicitUniformSolver::computeWinningStates(const StateSet& care) {
  StateSet winning =
      filterByStarts(~game_.getRegion(automaton_.getBounds(violation_.formula).canLose));
  StateSet undecided = (filterByStarts(upperBound_) & care) - winning;
  // Along a chain of states, either direction takes quadratic time for some objective. A
  // strategy for an initial state tends to visit many others.
  std::vector<models::ModelState> states = listStates(undecided);
  std::shuffle(states.begin(), states.end(), std::minstd_rand());
  states.insert(states.begin(), model_.initial.front());
  for (const models::ModelState state : states) {
    if (undecided[base::toIndex(state)] && upperBound_[base::toIndex(state)])
      decideState(state, undecided, winning);
  }
  return winning;
}

std::optional<std::vector<models::ModelState>> ExplicitUniformSolver::searchFrom(
    const std::vector<models::ModelState>& starts) {
  for (const bool isExtension : {true, false}) {
    if (isExtension && latestStrategy_.wonNodes.empty()) continue;
    StrategySearch search(game_, automaton_, budget_, &latestStrategy_);
    for (const models::ModelState start : starts) search.addStart(start);
    if (!(isExtension ? search.tryExtension() : search.findStrategy())) continue;
    if (!isExtension) latestStrategy_ = {};
    search.mergeInto(latestStrategy_);
    return search.listVisitedStates(true);
  }
  return std::nullopt;
}

void ExplicitUniformSolver::decideState(models::ModelState state, StateSet& undecided,
                                        StateSet& winning) {
  std::vector<models::ModelState> starts = listStarts(state);
  if (const auto visited = searchFrom(starts)) {
    base::append(starts, *visited);
    base::makeSet(starts);
    for (const models::ModelState won : filterByStarts(std::move(starts))) {
      winning.set(base::toIndex(won));
      undecided.reset(base::toIndex(won));
    }
    return;
  }
  if (starts.size() == 1)
    game_.excludeState(automaton_.getBounds(violation_.formula).canWin, state);
  for (std::size_t i = 0; i < game_.getMembers().size(); ++i) {
    std::erase_if(starts, [&](models::ModelState start) {
      return game_.getObservation(i, start) != game_.getObservation(i, state);
    });
  }
  for (const models::ModelState lost : starts) undecided.reset(base::toIndex(lost));
}

ClassTable ExplicitUniformSolver::extractTable(models::ModelState start) {
  const std::vector<models::ModelState> starts = listStarts(start);
  StrategySearch search(game_, automaton_, budget_);
  for (const models::ModelState state : starts) search.addStart(state);
  if (!search.findStrategy()) throw std::logic_error("a winning state has no uniform strategy");
  const Decisions decisions = search.listDecisions();
  const std::vector<models::ModelState> visited = search.listVisitedStates(false);
  ClassTable table;
  table.rules.reserve(visited.size());
  for (const models::ModelState state : visited) table.rules.push_back({.state = state});
  for (std::size_t i = 0; i < game_.getMembers().size(); ++i) {
    const logic::AgentId member = game_.getMembers()[i];
    base::HashSet<ObservationId> listed;
    for (StrategyRule& rule : table.rules) {
      budget_.poll();
      const ObservationId observation = game_.getObservation(i, rule.state);
      const std::span<const ActionIndex> actions = game_.getActions(observation);
      if (actions.empty()) continue;
      const models::ActionId action{
          actions.size() == 1
              ? actions[0]
              : std::ranges::lower_bound(decisions, Decision{observation, 0})->action};
      rule.agentActions.push_back({member, action});
      if (!listed.insert(observation).second) continue;
      table.rows.push_back(
          {std::string(model_.names.agents[member]), std::string(model_.actions[action])});
      for (const models::ModelState state : game_.getStates(observation))
        table.rows.back().states.emplace_back(model_.states[state]);
    }
  }
  for (StrategyRule& rule : table.rules) rule.outcomes = listOutcomes(model_, rule);
  requireNoPlay(model_, table.rules, starts, formulas_, violation_, budget_);
  return table;
}

}  // namespace tactus::detail::check
