#include "models/symbolic/front_end.hpp"

#include <functional>

namespace tactus::detail::models {

std::vector<logic::AgentId> FrontEnd::getMembers(std::string_view name) const {
  const logic::AgentId id = names.agents.find(name).value_or(logic::AgentId{});
  const std::size_t agentCount = names.agents.size() - groups.size();
  return base::toIndex(id) < agentCount ? std::vector{id} : groups[base::toIndex(id) - agentCount];
}

bool FrontEnd::containsSpan(std::string_view sourceSpan) const {
  return std::less_equal()(text.data(), sourceSpan.data()) &&
         std::less()(sourceSpan.data(), text.data() + text.size());
}

}  // namespace tactus::detail::models
