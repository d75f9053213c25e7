#include "sat/evidence/action_mdd.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace tactus::detail::sat {

ActionMdd::Node ActionMdd::makeLeaf(std::size_t outcome) {
  return nodes_.intern(std::array{base::toIndex(kNoAgent), static_cast<std::uint32_t>(outcome)});
}

ActionMdd::Node ActionMdd::makeBranch(logic::AgentId agent, std::span<const Node> children) {
  if (std::ranges::adjacent_find(children, std::not_equal_to()) == children.end())
    return children.front();
  std::vector<std::uint32_t> words{base::toIndex(agent)};
  for (const Node child : children) words.push_back(base::toIndex(child));
  return nodes_.intern(words);
}

std::vector<ActionMdd::Node> ActionMdd::advanceFrontier(
    std::span<const Node> frontier, logic::AgentId agent,
    std::span<const std::size_t> actions) const {
  std::vector<Node> next;
  for (const Node node : frontier) {
    if (getAgent(node) != agent) {
      next.push_back(node);
      continue;
    }
    for (const std::size_t action : actions) next.push_back(getChild(node, action));
  }
  base::makeSet(next);
  return next;
}

// A frontier is the set of nodes that the other agents can reach, given the coalition's actions so
// far. The coalition's next action must suit all of them.
std::optional<bool> ActionMdd::canForce(Node root, const ActionSets& actions,
                                        std::span<const logic::AgentId> coalition,
                                        const OutcomeSet& target, std::size_t& stepQuota) const {
  const auto missesTarget = [&](Node node) { return isLeaf(node) && !target[getOutcome(node)]; };
  base::HashSet<std::vector<Node>> visited;
  for (std::vector<std::vector<Node>> stack{{root}}; !stack.empty();) {
    budget_.poll();
    std::vector<Node> frontier = std::move(stack.back());
    stack.pop_back();
    stepQuota -= std::min(stepQuota, frontier.size());
    if (stepQuota == 0) return std::nullopt;
    if (std::ranges::any_of(frontier, missesTarget)) continue;
    std::erase_if(frontier, [&](Node node) { return isLeaf(node); });
    if (frontier.empty()) return true;
    if (!visited.insert(frontier).second) continue;
    logic::AgentId agent = kNoAgent;
    for (const Node node : frontier) agent = std::min(agent, getAgent(node));
    if (!base::setContains(coalition, agent)) {
      stack.push_back(advanceFrontier(frontier, agent, actions[agent]));
      continue;
    }
    for (const std::size_t& action : actions[agent])
      stack.push_back(advanceFrontier(frontier, agent, std::span(&action, 1)));
  }
  return false;
}

ActionMdd::Node ActionMdd::restrictActions(Node root, const ActionSets& actions) {
  base::IdVector<Node, Node> results;
  for (const Node node : base::makeIdRange<Node>(std::size_t{base::toIndex(root)} + 1)) {
    budget_.poll();
    if (isLeaf(node)) {
      results.add(node);
      continue;
    }
    std::vector<Node> children;
    for (const std::size_t action : actions[getAgent(node)])
      children.push_back(results[getChild(node, action)]);
    results.add(makeBranch(getAgent(node), children));
  }
  return results[root];
}

std::vector<ActionMdd::Rule> ActionMdd::listRules(Node root, const ActionSets& actions) {
  std::vector<Rule> rules;
  std::vector<std::pair<Node, std::vector<Choice>>> stack(1);
  stack[0].first = restrictActions(root, actions);
  while (!stack.empty()) {
    budget_.poll();
    auto [node, guard] = std::move(stack.back());
    stack.pop_back();
    if (isLeaf(node)) {
      rules.push_back({std::move(guard), getOutcome(node)});
      continue;
    }
    const logic::AgentId agent = getAgent(node);
    for (std::size_t index = actions[agent].size(); index-- > 0;) {
      stack.emplace_back(getChild(node, index), guard)
          .second.push_back({agent, actions[agent][index]});
    }
  }
  return rules;
}

}  // namespace tactus::detail::sat
