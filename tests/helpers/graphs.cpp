#include "helpers/graphs.hpp"

#include <algorithm>
#include <optional>

namespace tactus::detail::test {

std::set<std::size_t> computeReachable(const Graph& graph, std::size_t start) {
  std::set<std::size_t> reached{start};
  for (std::size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const LabelledEdge& edge : graph) {
      if (reached.contains(edge.from)) reached.insert(edge.to);
    }
  }
  return reached;
}

bool hasFairPath(const Graph& graph, std::size_t start) {
  for (const std::size_t pivot : computeReachable(graph, start)) {
    const std::set<std::size_t> descendants = computeReachable(graph, pivot);
    std::optional<std::set<std::size_t>> common;
    for (const LabelledEdge& edge : graph) {
      if (!descendants.contains(edge.from) || !computeReachable(graph, edge.to).contains(pivot))
        continue;
      if (!common) common = edge.labels;
      std::erase_if(*common, [&](std::size_t label) { return !edge.labels.contains(label); });
    }
    if (common && common->empty()) return true;
  }
  return false;
}

bool reachesCycleOfParity(const Graph& graph, std::size_t start, std::size_t parity) {
  const std::set<std::size_t> reached = computeReachable(graph, start);
  return std::ranges::any_of(graph, [&](const LabelledEdge& minEdge) {
    if (*minEdge.labels.begin() % 2 != parity || !reached.contains(minEdge.from)) return false;
    Graph higher = graph;
    std::erase_if(higher, [&](const LabelledEdge& edge) { return edge.labels < minEdge.labels; });
    return computeReachable(higher, minEdge.to).contains(minEdge.from);
  });
}

}  // namespace tactus::detail::test
