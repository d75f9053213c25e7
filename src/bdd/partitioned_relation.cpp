#include "bdd/partitioned_relation.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/ids.hpp"
#include "bdd/options.hpp"
#include "bdd/schedule_search.hpp"

namespace tactus::detail::bdd {
namespace {

// A merged cluster may have `bdd.cluster-nodes` nodes, or this multiple of those of its two parts.
constexpr std::size_t kGrowthFactor = 2;
constexpr std::uint64_t kStepsPerNode = 8;

}  // namespace

PartitionedRelation::Cluster::Cluster(Bdd function)
    : relation(std::move(function)),
      support(relation.computeSupport()),
      size(relation.countNodes()) {}

PartitionedRelation::PartitionedRelation(Manager& manager, const std::vector<Bdd>& parts,
                                         std::vector<BddVariable> hidden)
    : manager_(manager), hidden_(std::move(hidden)) {
  for (const Bdd& part : parts) {
    if (!part.isTrue()) updateOccurrenceCounts(clusters_.emplace_back(part), 1);
  }
  std::ranges::stable_sort(clusters_, {}, [&](const Cluster& cluster) {
    Level deepest = 0;
    for (const BddVariable variable : cluster.support)
      deepest = std::max(deepest, manager.getLevel(variable));
    return deepest;
  });
  const Cluster trueCluster{Bdd(true)};
  for (Cluster& cluster : clusters_) tryMerge(cluster, trueCluster);
  for (std::size_t previousCount = 0; previousCount != clusters_.size();) {
    previousCount = clusters_.size();
    std::vector<Cluster> round = std::exchange(clusters_, {});
    for (std::size_t i = 0; i < round.size(); ++i) {
      Cluster& cluster = clusters_.emplace_back(std::move(round[i]));
      if (i + 1 == round.size() || cluster.hasFailedMergeWithNext) continue;
      const bool isMerged = tryMerge(cluster, round[i + 1]);
      cluster.hasFailedMergeWithNext = !isMerged || round[i + 1].hasFailedMergeWithNext;
      if (isMerged) ++i;
    }
  }
}

bool PartitionedRelation::tryMerge(Cluster& cluster, const Cluster& other) {
  updateOccurrenceCounts(cluster, -1);
  updateOccurrenceCounts(other, -1);
  std::vector<BddVariable> localVariables = base::uniteSets(cluster.support, other.support);
  std::erase_if(localVariables, [&](BddVariable v) {
    return occurrenceCounts_[base::toIndex(v)] > 0 || !base::setContains(hidden_, v);
  });
  const std::size_t maxNodes =
      std::max(BddOptions(manager_.getBudget()).getValue("bdd.cluster-nodes"),
               kGrowthFactor * (cluster.size + other.size));
  const SpeculationScope speculation(manager_);
  Bdd conjunction;
  const bool isMerged = manager_.runWithStepLimit(kStepsPerNode * maxNodes, [&] {
    conjunction =
        cluster.relation.andExists(other.relation, manager_.makeVariableSet(localVariables));
  }) && conjunction.countNodes() <= maxNodes;
  if (isMerged)
    cluster = Cluster(conjunction);
  else
    updateOccurrenceCounts(other, 1);
  updateOccurrenceCounts(cluster, 1);
  return isMerged;
}

void PartitionedRelation::updateOccurrenceCounts(const Cluster& cluster, int delta) {
  for (const BddVariable variable : cluster.support) {
    if (occurrenceCounts_.size() <= base::toIndex(variable))
      occurrenceCounts_.resize(base::toIndex(variable) + 1);
    occurrenceCounts_[base::toIndex(variable)] += delta;
  }
}

std::vector<Bdd> PartitionedRelation::getClusters() const {
  return std::ranges::to<std::vector>(std::views::transform(clusters_, &Cluster::relation));
}

ImageComputation PartitionedRelation::buildImageComputation(
    const std::vector<BddVariable>& variables) const {
  std::vector<ImageComputation::Factor> factors;
  factors.reserve(clusters_.size());
  for (const Cluster& cluster : clusters_) factors.push_back({cluster.relation, cluster.support});
  return {manager_, orderBySupport(std::move(factors), variables, hidden_),
          base::uniteSets(variables, hidden_), hidden_};
}

}  // namespace tactus::detail::bdd
