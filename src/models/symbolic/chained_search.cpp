#include "models/symbolic/chained_search.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::models {
namespace {

// On Petri nets that are modelled as one agent, chaining only doubles the time.
constexpr std::size_t kMinScheduledAgents = 4;
// Chaining starts only after this many layers and BDD steps of breadth-first search.
constexpr std::size_t kWarmupLayers = 6;
constexpr std::uint64_t kWarmupSteps = 400'000;
constexpr std::uint64_t kMinLayerSteps = 5000;
// Charged for each image, because cache hits take time but count no steps.
constexpr std::uint64_t kImageOverheadSteps = 100;
// Both searches get equal time if the BDD of chaining is smaller by this factor.
constexpr double kBreakEvenSizeRatio = 8;

// A greedy lower bound on the number of actions that one state enables.
std::size_t countSimultaneousActions(const TransitionSystem& system, logic::AgentId agent) {
  bdd::Bdd states(true);
  std::size_t count = 0;
  for (std::size_t action = 0; action < system.getActionCount(agent); ++action) {
    const bdd::Bdd enabled = system.agents[agent].protocol.cofactor(
        system.encoding.encodeValues({{{system.agents[agent].action, action}}}));
    if (!states.intersects(enabled)) continue;
    states &= enabled;
    ++count;
  }
  return count;
}

}  // namespace

std::optional<logic::AgentId> findScheduler(const TransitionSystem& system) {
  if (system.scheduler && system.getActionCount(*system.scheduler) >= kMinScheduledAgents)
    return system.scheduler;
  if (system.agents.size() <= kMinScheduledAgents) return std::nullopt;
  std::optional<logic::AgentId> scheduler;
  std::size_t minCount = std::max(kMinScheduledAgents, system.agents.size() / 2);
  for (const logic::AgentId agent : system.agents.getIds()) {
    if (system.getActionCount(agent) < minCount) continue;
    const std::size_t count = countSimultaneousActions(system, agent);
    if (count < minCount) continue;
    scheduler = agent;
    minCount = count + 1;
  }
  return scheduler;
}

ChainedSearch::ChainedSearch(bdd::Manager& manager, bdd::Bdd start, std::size_t partitionCount,
                             ImageFunction computeImage)
    : manager_(&manager),
      computeImage_(std::move(computeImage)),
      reached_(std::move(start)),
      frontier_(reached_),
      saturated_(partitionCount),
      nextSliceStep_(manager_->getStepCount() + kWarmupSteps) {}

bool ChainedSearch::advance() {
  frontier_ = computeImage_(partition_, frontier_) - reached_;
  reached_ |= frontier_;
  if (!frontier_.isFalse()) return false;
  saturated_[partition_] = reached_;
  partition_ = (partition_ + 1) % saturated_.size();
  frontier_ = reached_ - saturated_[partition_];
  // If that partition has no new states to process, neither has any that ran after it.
  return frontier_.isFalse();
}

// Chaining needs at least as many images as there are layers, so it gains only by smaller BDDs.
// Cheap layers therefore add nothing to its quota, and it pauses while its BDD is the larger one.
bool ChainedSearch::runTimeSlice(const bdd::Bdd& bfsReached) {
  nextSliceStep_ = std::max(nextSliceStep_, lastSliceStep_ + kMinLayerSteps);
  if (++layerCount_ > kWarmupLayers && manager_->getStepCount() >= nextSliceStep_) {
    const bdd::SpeculationScope trial(*manager_);
    const std::size_t maxNodeCount = bfsReached.countNodes();
    while (manager_->getStepCount() >= nextSliceStep_ && nodeCount_ <= maxNodeCount) {
      const std::uint64_t start = manager_->getStepCount();
      const std::size_t partition = partition_;
      if (advance()) return true;
      if (partition != partition_) nodeCount_ = reached_.countNodes();
      nextSliceStep_ += kImageOverheadSteps +
                        static_cast<std::uint64_t>(
                            static_cast<double>(manager_->getStepCount() - start) *
                            std::clamp(kBreakEvenSizeRatio * static_cast<double>(nodeCount_) /
                                           static_cast<double>(maxNodeCount + 1),
                                       0.5, 2.0));
    }
  }
  lastSliceStep_ = manager_->getStepCount();
  return false;
}

}  // namespace tactus::detail::models
