#include "check/witness.hpp"

#include <algorithm>
#include <format>
#include <span>

namespace tactus::detail::check {

std::string formatHiddenDependency(std::string_view agent, std::string_view reason) {
  return std::format("the strategy uses what {} cannot observe, so it is not uniform: {}", agent,
                     reason);
}

std::vector<models::ModelState> listStates(const StateSet& set) {
  std::vector<models::ModelState> states;
  states.reserve(set.count());
  for (auto index = set.find_first(); index != StateSet::npos; index = set.find_next(index))
    states.push_back(base::toId<models::ModelState>(index));
  return states;
}

std::optional<models::ActionId> findAgentAction(std::span<const models::AgentAction> agentActions,
                                                logic::AgentId agent) {
  const auto found = std::ranges::lower_bound(agentActions, agent, {}, &models::AgentAction::agent);
  if (found == agentActions.end() || found->agent != agent) return std::nullopt;
  return found->action;
}

Path minimizeLasso(Path lasso) {
  if (!lasso.loopStart) return lasso;
  std::vector<models::ModelState>& states = lasso.states;
  std::size_t& start = *lasso.loopStart;
  const auto loop = std::span(states).subspan(start);
  std::size_t period = 1;
  while (
      loop.size() % period != 0 ||
      !std::equal(loop.begin() + static_cast<std::ptrdiff_t>(period), loop.end(), loop.begin())) {
    ++period;
  }
  states.resize(start + period);
  for (; start > 0 && states[start - 1] == states.back(); --start) states.pop_back();
  return lasso;
}

}  // namespace tactus::detail::check
