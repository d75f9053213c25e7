#include "automata/safra.hpp"

#include <algorithm>
#include <tuple>

namespace tactus::detail::automata {
namespace {

using Node = SafraTree::Node;
using Run = SafraTree::Run;

constexpr logic::FormulaId kFirstPromise{0};

// The post-order index of each node. A parent is always older than its children.
std::vector<std::uint32_t> computePostOrder(const std::vector<Node>& parents) {
  std::vector<std::uint32_t> sizes(parents.size(), 1);
  for (std::size_t node = parents.size(); node-- > 1;) sizes[parents[node]] += sizes[node];
  std::vector<std::uint32_t> postOrderIndices(parents.size());
  std::vector<std::uint32_t> nextFree(parents.size(), 0);
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (node > 0) {
      nextFree[node] = nextFree[parents[node]];
      nextFree[parents[node]] += sizes[node];
    }
    postOrderIndices[node] = nextFree[node] + sizes[node] - 1;
  }
  return postOrderIndices;
}

// Gives every node a new youngest child, which receives the runs that have just accepted.
SafraTree moveRuns(const SafraTree& tree, std::span<const SafraEdge> edges) {
  const auto oldSize = static_cast<Node>(tree.parents.size());
  SafraTree moved{.parents = tree.parents, .runs = {}};
  for (Node node = 0; node < oldSize; ++node) moved.parents.push_back(node);

  for (const SafraEdge& edge : edges) {
    const auto sourceRun = std::ranges::partition_point(
        tree.runs, [&](const Run& run) { return run.state < edge.from; });
    const bool isTracked = sourceRun != tree.runs.end() && sourceRun->state == edge.from;
    const Run run = isTracked ? *sourceRun : Run{edge.from, 0, kFirstPromise};
    const auto firstPending = std::ranges::lower_bound(edge.promises, run.nextPromise);
    moved.runs.push_back(firstPending == edge.promises.end()
                             ? Run{edge.to, oldSize + run.node, kFirstPromise}
                             : Run{edge.to, run.node, *firstPending});
  }

  const std::vector<std::uint32_t> postOrderIndices = computePostOrder(moved.parents);
  std::ranges::sort(moved.runs, [&](const Run& a, const Run& b) {
    // Within one node, the run with the greater counter is kept, or it could be reset forever.
    return std::tie(a.state, postOrderIndices[a.node], b.nextPromise) <
           std::tie(b.state, postOrderIndices[b.node], a.nextPromise);
  });
  const auto sameState = [](const Run& a, const Run& b) { return a.state == b.state; };
  moved.runs.erase(std::unique(moved.runs.begin(), moved.runs.end(), sameState), moved.runs.end());
  return moved;
}

}  // namespace

SafraStep computeSafraStep(const SafraTree& tree, std::span<const SafraEdge> edges) {
  SafraTree moved = moveRuns(tree, edges);
  const std::size_t size = moved.parents.size();
  std::vector<bool> holdsRun(size);
  for (const Run& run : moved.runs) holdsRun[run.node] = true;
  std::vector<bool> isNonEmpty = holdsRun;
  for (std::size_t node = size; node-- > 1;) {
    if (isNonEmpty[node]) isNonEmpty[moved.parents[node]] = true;
  }

  // Vertical merge: a node whose runs are all in its descendants is marked, and absorbs them.
  SafraStep step{.tree = {}, .events = std::vector(size, NodeEvent::Unchanged)};
  std::vector<Node> renamed(size, 0);
  for (std::size_t node = 1; node < size; ++node) {
    const Node parent = moved.parents[node];
    if (!isNonEmpty[node] || step.events[parent] != NodeEvent::Unchanged) {
      step.events[node] = NodeEvent::Removed;
      renamed[node] = renamed[parent];
      continue;
    }
    if (!holdsRun[node]) step.events[node] = NodeEvent::Marked;
    renamed[node] = static_cast<Node>(step.tree.parents.size());
    step.tree.parents.push_back(renamed[parent]);
  }
  step.events.resize(tree.parents.size());
  for (Run& run : moved.runs) run.node = renamed[run.node];
  step.tree.runs = std::move(moved.runs);
  return step;
}

games::Priority computeStepPriority(std::span<const NodeEvent> events) {
  constexpr games::Priority kNoEvent{(1U << 30U) + 1};
  for (std::size_t node = 1; node < events.size(); ++node) {
    if (events[node] != NodeEvent::Unchanged)
      return base::toId<games::Priority>(events[node] == NodeEvent::Marked ? 2 * node
                                                                           : 2 * node - 1);
  }
  return kNoEvent;
}

TreeId SafraTreeTable::intern(SafraTree tree) {
  const auto [entry, isNew] =
      ids_.try_emplace(std::pair(parentLists_.intern(tree.parents), runLists_.intern(tree.runs)));
  if (isNew) entry->second = trees_.add(std::move(tree));
  return entry->second;
}

}  // namespace tactus::detail::automata
