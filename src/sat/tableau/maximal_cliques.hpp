// Lists the maximal cliques of a graph one at a time, by the algorithm of Bron and Kerbosch with
// pivoting.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::sat {

class MaximalCliques {
 public:
  using Vertices = boost::dynamic_bitset<>;
  using Clique = std::vector<std::size_t>;

  // `neighbours` is symmetric, and no vertex is its own neighbour. Each branch tries at most
  // `maxPivotCount` pivots.
  MaximalCliques(std::vector<Vertices> neighbours, std::size_t maxPivotCount);

  std::optional<Clique> getNext(base::Budget& budget);
  // A random maximal clique. Consecutive results of `getNext` differ only in their last vertices.
  Clique sampleClique(std::minstd_rand& random) const;

  // The maximal clique that adds each vertex of the permutation `order` if it is still a candidate.
  [[nodiscard]] Clique buildGreedyClique(const std::vector<std::size_t>& order) const;

 private:
  struct Frame {
    Vertices candidates;
    Vertices excluded;
    Vertices branches;
    std::size_t cliqueSize;
  };

  void addUniversalCandidates(Vertices& candidates, Vertices& excluded,
                              std::size_t maxFailureCount);
  void pushFrame(Vertices candidates, Vertices excluded);

  std::vector<Vertices> neighbours_;
  std::size_t maxPivotCount_;
  std::vector<Frame> stack_;
  Clique clique_;
  bool isOnlyClique_ = false;  // `clique_` is the whole graph, and has not been returned
};

}  // namespace tactus::detail::sat
