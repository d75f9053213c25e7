// A transition relation as a conjunction of clusters, for image computation with early
// quantification (Burch, Clarke and Long, "Symbolic model checking with partitioned transition
// relations").
#pragma once

#include <vector>

#include "bdd/image_computation.hpp"

namespace tactus::detail::bdd {

class PartitionedRelation {
 public:
  // The sorted variables `hidden` are existentially quantified. Adjacent parts are merged into
  // clusters while these stay small.
  PartitionedRelation(Manager& manager, const std::vector<Bdd>& parts,
                      std::vector<BddVariable> hidden);

  [[nodiscard]] std::vector<Bdd> getClusters() const;

  // The result conjoins its argument with the relation and quantifies the sorted `variables`. The
  // argument must not depend on a hidden variable.
  [[nodiscard]] ImageComputation buildImageComputation(
      const std::vector<BddVariable>& variables) const;

 private:
  struct Cluster {
    explicit Cluster(Bdd function);

    Bdd relation;
    std::vector<BddVariable> support;
    std::size_t size;
    bool hasFailedMergeWithNext = false;
  };

  bool tryMerge(Cluster& cluster, const Cluster& other);
  void updateOccurrenceCounts(const Cluster& cluster, int delta);

  Manager& manager_;
  std::vector<BddVariable> hidden_;
  std::vector<Cluster> clusters_;
  std::vector<int> occurrenceCounts_;  // by variable, in the clusters' supports
};

}  // namespace tactus::detail::bdd
