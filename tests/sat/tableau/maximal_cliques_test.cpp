#include "sat/tableau/maximal_cliques.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <random>
#include <set>
#include <vector>

#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

using Vertices = sat::MaximalCliques::Vertices;

std::multiset<Vertices> enumerateByBruteForce(const std::vector<Vertices>& neighbours) {
  std::multiset<Vertices> found;
  for (unsigned long mask = 1; mask < (1UL << neighbours.size()); ++mask) {
    const Vertices subset(neighbours.size(), mask);
    Vertices adjacentToAll(neighbours.size());
    for (std::size_t vertex = 0; vertex < neighbours.size(); ++vertex) {
      adjacentToAll[vertex] = Vertices(subset).reset(vertex).is_subset_of(neighbours[vertex]);
    }
    if (adjacentToAll == subset) found.insert(subset);
  }
  return found;
}

TEST(MaximalCliques, EachComesOnceAndEverySampleIsOne) {
  checkProperty(1000, [] {
    const std::size_t size = 1 + generateBelow(8);
    std::vector<Vertices> neighbours(size, Vertices(size));
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        neighbours[i][j] = neighbours[j][i] = generateBelow(3) > 0;
    }
    const auto toSet = [&](const sat::MaximalCliques::Clique& clique) {
      Vertices set(size);
      for (const std::size_t vertex : clique) set.set(vertex);
      return set;
    };
    base::Budget budget;
    sat::MaximalCliques cliques(neighbours, generateBelow(10));
    std::multiset<Vertices> enumerated;
    while (const auto clique = cliques.getNext(budget)) enumerated.insert(toSet(*clique));
    require(enumerated == enumerateByBruteForce(neighbours), "the cliques differ");
    std::minstd_rand random(generateBelow(1000));
    require(enumerated.contains(toSet(cliques.sampleClique(random))), "the sample is not maximal");
  });
}

}  // namespace
}  // namespace tactus::detail::test
