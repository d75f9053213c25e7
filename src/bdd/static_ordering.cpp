#include "bdd/static_ordering.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/interning.hpp"

namespace tactus::detail::bdd {
namespace {

constexpr std::size_t kMinHubDegree = 7;
constexpr double kHubFactor = 2.5;
constexpr double kMaxEdgeWeight = 2;

// Gains are measured in bits.
constexpr double kUnreachedGain = -1e9;
constexpr double kGainIfNoNewNeighbours = 100;

}  // namespace

void StaticOrdering::addVariable(std::size_t bitCount) {
  bitCounts_.push_back(static_cast<double>(bitCount));
  edgeWeights_.emplace_back();
}

void StaticOrdering::addHyperedge(std::span<const std::size_t> variables, double weightFactor) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    for (std::size_t j = i + 1; j < std::min(variables.size(), i + kMaxHyperedgeSize); ++j) {
      double& weight = edgeWeights_[variables[i]][variables[j]];
      weight = std::min(kMaxEdgeWeight,
                        weight + weightFactor / static_cast<double>(variables.size() - 1));
      edgeWeights_[variables[j]][variables[i]] = weight;
    }
  }
}

std::vector<std::size_t> StaticOrdering::findHubs() const {
  std::vector<std::size_t> degrees{0};
  for (const auto& edges : edgeWeights_) {
    if (!edges.empty()) degrees.push_back(edges.size());
  }
  std::ranges::sort(degrees);
  const auto medianDegree = static_cast<double>(degrees[degrees.size() / 2]);
  const auto isHighDegree = [&](std::size_t degree) {
    return degree >= kMinHubDegree && static_cast<double>(degree) > kHubFactor * medianDegree;
  };
  // The variables of a clique, as in an at-most-one constraint, are not hubs: they should stay next
  // to their other neighbours.
  const auto hasLowDegreeTarget = [&](const auto& edge) {
    return !isHighDegree(edgeWeights_[edge.first].size());
  };
  std::vector<std::size_t> hubs;
  for (std::size_t variable = 0; variable < edgeWeights_.size(); ++variable) {
    const auto& edges = edgeWeights_[variable];
    if (isHighDegree(edges.size()) &&
        2 * std::ranges::count_if(edges, hasLowDegreeTarget) >= std::ssize(edges))
      hubs.push_back(variable);
  }
  return hubs;
}

std::vector<double> StaticOrdering::computeTotalWeights() const {
  std::vector<double> totalWeights(edgeWeights_.size());
  for (std::size_t variable = 0; variable < edgeWeights_.size(); ++variable) {
    for (const auto& [neighbour, weight] : edgeWeights_[variable]) totalWeights[variable] += weight;
  }
  return totalWeights;
}

// A variable adds to the BDD's width until all its neighbours are ordered. Each iteration picks the
// variable with the greatest gain: the bits that leave the cut minus those that enter it.
std::vector<std::size_t> StaticOrdering::computeOrder(base::Budget& budget) {
  std::vector<std::size_t> sequence = findHubs();
  for (const std::size_t hub : sequence) {
    for (const auto& [neighbour, weight] : std::exchange(edgeWeights_[hub], {}))
      edgeWeights_[neighbour].erase(hub);
  }
  base::HashSet<std::size_t> ordered(sequence.begin(), sequence.end());
  const std::vector<double> totalWeights = computeTotalWeights();
  std::vector<double> remainingWeights = totalWeights;
  std::vector<double> gains(edgeWeights_.size(), kUnreachedGain);

  std::set<std::pair<double, std::size_t>> queue;
  for (std::size_t variable = 0; variable < edgeWeights_.size(); ++variable) {
    if (!ordered.contains(variable)) queue.emplace(-kUnreachedGain, variable);
  }
  const auto updateGain = [&](std::size_t variable) {
    if (queue.erase({-gains[variable], variable}) == 0) return;
    budget.poll();
    double& gain = gains[variable] =
        -bitCounts_[variable] * remainingWeights[variable] / totalWeights[variable];
    for (const auto& [neighbour, weight] : edgeWeights_[variable])
      gain += ordered.contains(neighbour)
                  ? bitCounts_[neighbour] * weight / remainingWeights[neighbour]
                  : 0;
    // Without this bonus, variables of few bits would be deferred along a chain of wide variables.
    if (std::ranges::all_of(edgeWeights_[variable], [&](const auto& edge) {
          return ordered.contains(edge.first) || edgeWeights_[edge.first].size() == 1;
        }))
      gain += kGainIfNoNewNeighbours;
    queue.emplace(-gain, variable);
  };
  while (!queue.empty()) {
    const std::size_t variable = sequence.emplace_back(queue.extract(queue.begin()).value().second);
    ordered.insert(variable);
    std::vector<std::size_t> affected;
    for (const auto& [neighbour, weight] : edgeWeights_[variable]) {
      remainingWeights[neighbour] -= weight;
      affected.push_back(neighbour);
      if (!ordered.contains(neighbour)) continue;
      for (const auto& neighbourEdge : edgeWeights_[neighbour])
        affected.push_back(neighbourEdge.first);
    }
    base::makeSet(affected);
    std::ranges::for_each(affected, updateGain);
  }
  return sequence;
}

}  // namespace tactus::detail::bdd
