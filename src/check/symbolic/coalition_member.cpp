#include "check/symbolic/coalition_member.hpp"

#include <algorithm>
#include <iterator>

namespace tactus::detail::check {

std::vector<CoalitionMember> listMembers(const models::SymbolicModel& model,
                                         std::span<const logic::AgentId> agents,
                                         bool observesState) {
  const models::Encoding& encoding = model.getEncoding();
  std::vector<CoalitionMember> members;
  members.reserve(agents.size());
  for (const logic::AgentId id : agents) {
    const models::TransitionSystem::Agent& agent = model.getSystem().agents[id];
    const std::vector<models::VariableId>& observables =
        observesState ? model.getVisibleVariables() : agent.observables;
    std::vector<models::VariableId> hidden;
    std::ranges::set_difference(model.getVisibleVariables(), observables,
                                std::back_inserter(hidden));
    members.push_back({id, agent.action, agent.protocol, observables, hidden,
                       encoding.buildVariableCube(hidden),
                       encoding.buildVariableCube({&agent.action, 1})});
  }
  return members;
}

}  // namespace tactus::detail::check
