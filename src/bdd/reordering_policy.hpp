// Decides when a manager reorders its variables, and on which BDDs.
//
// Sifting gets a quota of ticks in proportion to the steps so far. Under a bad order the live nodes
// grow as fast as the steps, so the quota never covers a pass over all of them. The caller
// therefore offers its iterates as samples, and the largest affordable one is sifted instead.
// Without samples, all live nodes are sifted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bdd/manager.hpp"

namespace tactus::detail::bdd {

class ReorderingPolicy {
 public:
  explicit ReorderingPolicy(Manager& manager);

  // Includes `root` with every sample, so that new orders keep it small.
  void addPermanentRoot(const Bdd& root);
  // May reorder.
  void offerSample(const Bdd& sample);
  // For when the samples so far no longer resemble what comes next.
  void clearSamples() { samples_.clear(); }

 private:
  enum class Outcome : std::uint8_t { None, Success, Failure };
  struct Sample {
    Bdd bdd;
    std::size_t nodeCount;
  };

  void reorderIfDue();
  bool reorder(std::uint64_t tickLimit);

  Manager& manager_;
  std::vector<Bdd> permanentRoots_;
  std::size_t permanentNodeCount_ = 0;
  std::vector<Sample> samples_;  // by increasing node count
  std::uint64_t nextSampleStep_ = 0;
  std::uint64_t nextSiftingStep_;
  std::size_t growthThreshold_ = ~std::size_t{0};  // a sample size that triggers sifting early
  unsigned rapidGrowthCount_ = 0;  // of the latest samples, each far larger than the one before
  Outcome lastOutcome_ = Outcome::None;
  StepListener listener_;
};

}  // namespace tactus::detail::bdd
