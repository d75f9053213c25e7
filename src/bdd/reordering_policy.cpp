#include "bdd/reordering_policy.hpp"

#include <algorithm>

#include "bdd/options.hpp"

namespace tactus::detail::bdd {
namespace {

// The cost of one pass.
constexpr std::uint64_t kTicksPerNodeAndVariable = 2;
// A smaller sample says little about the order.
constexpr std::size_t kMinSampleNodes = 1000;
constexpr std::size_t kSampleGrowthFactor = 4;
// If two samples in a row grow by this factor, so will the steps, and the quota anticipates that.
constexpr std::size_t kExponentialGrowthFactor = 8;
// Successful sifting extends its own quota, so after a success a larger sample is affordable.
constexpr std::uint64_t kSampleFactorAfterSuccess = 4;

}  // namespace

ReorderingPolicy::ReorderingPolicy(Manager& manager)
    : manager_(manager),
      nextSiftingStep_(BddOptions(manager.getBudget()).getValue("bdd.reorder.first-step")),
      listener_(manager, nextSiftingStep_, [this] { reorderIfDue(); }) {}

void ReorderingPolicy::addPermanentRoot(const Bdd& root) {
  permanentRoots_.push_back(root);
  permanentNodeCount_ += root.countNodes();
}

void ReorderingPolicy::offerSample(const Bdd& sample) {
  const std::uint64_t stepCount = manager_.getNonSpeculativeStepCount();
  if (stepCount < nextSampleStep_) return;
  const std::size_t nodeCount = sample.countNodes();
  // This bounds the share of the time that counting takes.
  nextSampleStep_ = stepCount + (4 * nodeCount) + (stepCount / 64);
  const bool hasGrownRapidly = !samples_.empty() && nodeCount >= kMinSampleNodes &&
                               nodeCount / kExponentialGrowthFactor > samples_.back().nodeCount;
  rapidGrowthCount_ = hasGrownRapidly ? rapidGrowthCount_ + 1 : 0;
  if (samples_.empty() || nodeCount > samples_.back().nodeCount + (samples_.back().nodeCount / 4))
    samples_.push_back({sample, nodeCount});
  reorderIfDue();
}

void ReorderingPolicy::reorderIfDue() {
  const BddOptions options(manager_.getBudget());
  if (!options.isEnabled("bdd.reorder")) return;
  const std::uint64_t stepCount = manager_.getNonSpeculativeStepCount();
  const bool isExponential = rapidGrowthCount_ > 1;
  const std::uint64_t tickLimit = options.getValue("bdd.reorder.ticks-per-step") * stepCount *
                                  (isExponential ? kExponentialGrowthFactor : 1) /
                                  (lastOutcome_ == Outcome::Failure ? 2 : 1);
  // A sample that is no larger than the permanent roots at most doubles the cost.
  const std::uint64_t maxNodeCount = std::max<std::uint64_t>(
      permanentNodeCount_, (lastOutcome_ == Outcome::Success ? kSampleFactorAfterSuccess : 1) *
                               tickLimit /
                               (kTicksPerNodeAndVariable * (manager_.getVariableCount() + 1)));
  while (samples_.size() > 1 && samples_[1].nodeCount <= maxNodeCount)
    samples_.erase(samples_.begin());
  const std::size_t sampleSize = samples_.empty() ? 0 : samples_[0].nodeCount;
  if (stepCount < nextSiftingStep_ && sampleSize < growthThreshold_ && !isExponential) return;
  rapidGrowthCount_ = 0;
  nextSiftingStep_ = options.getValue("bdd.reorder.growth") * stepCount;
  growthThreshold_ = kSampleGrowthFactor * std::max(sampleSize, kMinSampleNodes);
  lastOutcome_ = reorder(tickLimit) ? Outcome::Success : Outcome::Failure;
  if (lastOutcome_ == Outcome::Failure || samples_.empty()) return;
  if (samples_.size() > 1) samples_.erase(samples_.begin());
  for (Sample& sample : samples_) sample.nodeCount = sample.bdd.countNodes();
  std::ranges::stable_sort(samples_, {}, &Sample::nodeCount);
  growthThreshold_ = kSampleGrowthFactor * std::max(samples_.back().nodeCount, kMinSampleNodes);
}

// If the samples are all small, the steps go to intermediate results, which are among the live
// nodes.
bool ReorderingPolicy::reorder(std::uint64_t tickLimit) {
  if (samples_.empty() || samples_.back().nodeCount < kMinSampleNodes ||
      !BddOptions(manager_.getBudget()).isEnabled("bdd.reorder.samples"))
    return manager_.reorder(tickLimit);
  std::vector<Bdd> roots = permanentRoots_;
  roots.push_back(samples_[0].bdd);
  return manager_.reorderFor(roots, tickLimit);
}

}  // namespace tactus::detail::bdd
