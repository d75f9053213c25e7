// Naive searches in small directed graphs, as reference implementations.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

namespace tactus::detail::test {

struct LabelledEdge {
  std::size_t from;
  std::size_t to;
  std::set<std::size_t> labels;
};

using Graph = std::vector<LabelledEdge>;

// The vertices reachable from `start`, including itself.
std::set<std::size_t> computeReachable(const Graph& graph, std::size_t start);

// Whether some infinite path from `start` has, for each label, infinitely many edges without it.
bool hasFairPath(const Graph& graph, std::size_t start);

// Whether `start` reaches a cycle whose least label has the given parity. Each edge has one label.
bool reachesCycleOfParity(const Graph& graph, std::size_t start, std::size_t parity);

}  // namespace tactus::detail::test
