#include "base/scc.hpp"

#include <algorithm>

namespace tactus::detail::base {

SccDecomposition::SccDecomposition(const Digraph& graph) : componentByVertex_(graph.size()) {
  using Vertex = Digraph::Vertex;
  constexpr std::uint32_t kUnvisited = 0;
  constexpr std::uint32_t kCompleted = ~std::uint32_t{0};
  struct Frame {
    Vertex vertex;
    std::uint32_t height;  // of `stack`, with this vertex on top
    std::uint32_t edgeIndex = 0;
    bool isOnCycle = false;
  };
  // For each vertex, the minimum stack height of a vertex that it is known to reach.
  std::vector<std::uint32_t> lowLinks(graph.size(), kUnvisited);
  std::vector<Vertex> stack;
  std::vector<Frame> path;
  stack.reserve(graph.size());
  path.reserve(graph.size());
  members_.reserve(graph.size(), graph.size());
  const auto visitVertex = [&](Vertex vertex) {
    stack.push_back(vertex);
    lowLinks[vertex] = static_cast<std::uint32_t>(stack.size());
    path.push_back({vertex, lowLinks[vertex]});
  };
  const auto popComponent = [&](const Frame& root) {
    for (; stack.size() >= root.height; stack.pop_back()) {
      lowLinks[stack.back()] = kCompleted;
      componentByVertex_[stack.back()] = static_cast<std::uint32_t>(size());
      members_.addEdge(stack.back());
    }
    members_.finishVertex();
    isCyclic_.push_back(root.isOnCycle);
  };

  for (Vertex start = 0; start < graph.size(); ++start) {
    if (lowLinks[start] == kUnvisited) visitVertex(start);
    while (!path.empty()) {
      Frame& frame = path.back();
      const auto successors = graph.getSuccessors(frame.vertex);
      if (frame.edgeIndex == successors.size()) {
        if (lowLinks[frame.vertex] == frame.height) popComponent(frame);
        path.pop_back();
      } else if (const Vertex next = successors[frame.edgeIndex]; lowLinks[next] == kUnvisited) {
        visitVertex(next);
      } else {
        frame.isOnCycle = frame.isOnCycle || lowLinks[next] != kCompleted;
        lowLinks[frame.vertex] = std::min(lowLinks[frame.vertex], lowLinks[next]);
        ++frame.edgeIndex;
      }
    }
  }
}

}  // namespace tactus::detail::base
