// A static BDD variable order, computed from a weighted graph of the variables that occur together.
// Hubs (variables of very high degree) come first. The others are ordered greedily, so that few
// bits cross each cut of the order.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::bdd {

class StaticOrdering {
 public:
  // The caller should split a constraint that has more variables.
  static constexpr std::size_t kMaxHyperedgeSize = 8;

  // Adds a variable of `bitCount` bits. Variables are numbered from 0.
  void addVariable(std::size_t bitCount);
  // Connects `variables` pairwise. `weightFactor` is below 1 for a part of a split constraint.
  void addHyperedge(std::span<const std::size_t> variables, double weightFactor = 1);
  // Modifies the graph, so at most one call is allowed.
  std::vector<std::size_t> computeOrder(base::Budget& budget);

 private:
  [[nodiscard]] std::vector<std::size_t> findHubs() const;
  [[nodiscard]] std::vector<double> computeTotalWeights() const;

  std::vector<double> bitCounts_;
  std::vector<std::map<std::size_t, double>> edgeWeights_;  // by variable and neighbour
};

}  // namespace tactus::detail::bdd
