// Strongly connected components (SCCs), by an iterative form of the algorithm in Tarjan,
// "Depth-first search and linear graph algorithms".
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus::detail::base {

// A graph in compressed sparse row form. For each vertex in order, call `addEdge` for its edges and
// then `finishVertex`.
class Digraph {
 public:
  using Vertex = std::uint32_t;

  void reserve(std::size_t vertexCount, std::size_t edgeCount) {
    starts_.reserve(vertexCount + 1);
    targets_.reserve(edgeCount);
  }
  void addEdge(std::size_t target) { targets_.push_back(static_cast<Vertex>(target)); }
  void finishVertex() { starts_.push_back(targets_.size()); }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t getEdgeCount() const { return targets_.size(); }
  [[nodiscard]] std::span<const Vertex> getSuccessors(std::size_t vertex) const {
    return std::span(targets_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<Vertex> targets_;
};

// Components are numbered in reverse topological order, and those reachable from vertex 0 come
// first.
class SccDecomposition {
 public:
  explicit SccDecomposition(const Digraph& graph);

  [[nodiscard]] std::size_t size() const { return isCyclic_.size(); }
  [[nodiscard]] std::size_t getComponent(std::size_t vertex) const {
    return componentByVertex_[vertex];
  }
  [[nodiscard]] bool isCyclic(std::size_t component) const { return isCyclic_[component]; }
  [[nodiscard]] std::span<const Digraph::Vertex> getMembers(std::size_t component) const {
    return members_.getSuccessors(component);
  }

  // For each component, whether it reaches one that satisfies `isGoal`, possibly itself.
  template <class IsGoal>
  [[nodiscard]] std::vector<bool> findComponentsReaching(const Digraph& graph,
                                                         IsGoal isGoal) const {
    std::vector<bool> reachesGoal(size());
    for (std::size_t component = 0; component < size(); ++component) {
      bool found = isGoal(component);
      for (const Digraph::Vertex vertex : getMembers(component)) {
        for (const Digraph::Vertex next : graph.getSuccessors(vertex))
          found = found || reachesGoal[getComponent(next)];
      }
      reachesGoal[component] = found;
    }
    return reachesGoal;
  }

 private:
  std::vector<std::uint32_t> componentByVertex_;
  std::vector<bool> isCyclic_;
  Digraph members_;
};

}  // namespace tactus::detail::base
