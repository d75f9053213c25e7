// Strongly connected components against the transitive closure.
#include <gtest/gtest.h>

#include "base/scc.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

TEST(SccDecomposition, ComponentsAreTheClassesOfMutualReachability) {
  checkProperty(500, [] {
    const std::size_t size = 1 + generateBelow(8);
    std::vector<std::vector<bool>> reaches(size, std::vector<bool>(size));
    base::Digraph graph;
    for (std::size_t from = 0; from < size; ++from, graph.finishVertex()) {
      for (std::size_t edgeCount = generateBelow(3); edgeCount > 0; --edgeCount) {
        const std::size_t to = generateBelow(size);
        graph.addEdge(to);
        reaches[from][to] = true;
      }
    }
    for (std::size_t i = 0; i < size * size * size; ++i) {
      const std::size_t via = i / size / size;
      if (reaches[i / size % size][via] && reaches[via][i % size])
        reaches[i / size % size][i % size] = true;
    }
    const base::SccDecomposition components(graph);
    for (std::size_t i = 0; i < size * size; ++i) {
      const std::size_t a = i / size;
      const std::size_t b = i % size;
      require((components.getComponent(a) == components.getComponent(b)) ==
                  (a == b || (reaches[a][b] && reaches[b][a])),
              "classes");
      require(!reaches[a][b] || components.getComponent(b) <= components.getComponent(a), "order");
      require(components.isCyclic(components.getComponent(a)) == reaches[a][a], "cycles");
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
