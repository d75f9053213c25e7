// A function from joint actions to outcomes, as a reduced multi-valued decision diagram in which
// agents are tested in the order of their ids. Actions and outcomes are indices.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::sat {

using OutcomeSet = boost::dynamic_bitset<>;

class ActionMdd {
 public:
  enum class Node : std::uint32_t {};
  // The actions that each agent may play. An agent that a node tests has at least one.
  using ActionSets = base::IdVector<logic::AgentId, std::vector<std::size_t>>;
  struct Choice {
    logic::AgentId agent;
    std::size_t action;
  };
  struct Rule {
    std::vector<Choice> guard;  // sorted by agent; the other agents may play any action
    std::size_t outcome;
  };

  explicit ActionMdd(base::Budget& budget) : budget_(budget) {}

  Node makeLeaf(std::size_t outcome);
  // `children` has an entry for each action of `agent`.
  Node makeBranch(logic::AgentId agent, std::span<const Node> children);

  // Whether the sorted `coalition` has a joint action whose outcomes are all in `target`. It
  // subtracts its work from `stepQuota`, and returns nothing once that is 0.
  std::optional<bool> canForce(Node root, const ActionSets& actions,
                               std::span<const logic::AgentId> coalition, const OutcomeSet& target,
                               std::size_t& stepQuota) const;
  // One rule for each path, without the tests that `actions` makes redundant.
  std::vector<Rule> listRules(Node root, const ActionSets& actions);

 private:
  static constexpr logic::AgentId kNoAgent{~std::uint32_t{0}};

  [[nodiscard]] logic::AgentId getAgent(Node node) const { return logic::AgentId{nodes_[node][0]}; }
  [[nodiscard]] bool isLeaf(Node node) const { return getAgent(node) == kNoAgent; }
  [[nodiscard]] std::size_t getOutcome(Node leaf) const { return nodes_[leaf][1]; }
  [[nodiscard]] Node getChild(Node node, std::size_t action) const {
    return Node{nodes_[node][action + 1]};
  }
  // The set of nodes that `frontier` leads to if `agent` plays one of `actions`.
  [[nodiscard]] std::vector<Node> advanceFrontier(std::span<const Node> frontier,
                                                  logic::AgentId agent,
                                                  std::span<const std::size_t> actions) const;
  // In the result, a node has a child for each entry of its agent's set in `actions`.
  Node restrictActions(Node root, const ActionSets& actions);

  base::Budget& budget_;
  // An agent and its children, or `kNoAgent` and an outcome. Children have lower ids.
  base::SequenceTable<Node, std::uint32_t> nodes_;
};

}  // namespace tactus::detail::sat
