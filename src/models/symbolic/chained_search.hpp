// Reachability by chaining (Roig, Cortadella and Pastor, "Verification of asynchronous circuits by
// BDD-based model checking of Petri nets").
//
// If a scheduler selects the agent that moves, breadth-first layers encode the number of moves, and
// their BDDs can be far larger than the fixpoint. Chaining applies one partition of the transition
// relation until it adds no state, and then the next. It is far slower on some models, so it shares
// time slices with the breadth-first search.
//
// Invariant: `saturated_[i]` is a subset of `reached_` and is closed under partition i.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "models/symbolic/transition_system.hpp"

namespace tactus::detail::models {

// The system's own scheduler, if it has at least four actions. Otherwise the agent with the widest
// choice in one state, if the model has at least five agents, and that choice has at least four
// actions and one for every two agents.
std::optional<logic::AgentId> findScheduler(const TransitionSystem& system);

class ChainedSearch {
 public:
  // The image of a set under the partition with the given index.
  using ImageFunction = std::function<bdd::Bdd(std::size_t, const bdd::Bdd&)>;

  // `partitionCount` must be at least 1.
  ChainedSearch(bdd::Manager& manager, bdd::Bdd start, std::size_t partitionCount,
                ImageFunction computeImage);

  [[nodiscard]] const bdd::Bdd& getReached() const { return reached_; }
  // Computes one image. Returns whether the fixpoint has been reached.
  bool advance();
  // Calls `advance` for about as many BDD steps as the breadth-first search has taken, and returns
  // whether the fixpoint has been reached. Call it before each breadth-first layer.
  bool runTimeSlice(const bdd::Bdd& bfsReached);

 private:
  bdd::Manager* manager_;
  ImageFunction computeImage_;
  bdd::Bdd reached_;
  bdd::Bdd frontier_;                // states whose image under `partition_` is pending
  std::vector<bdd::Bdd> saturated_;  // `reached_` when each partition last finished
  std::size_t partition_ = 0;
  std::size_t nodeCount_ = 0;  // of `reached_` when `partition_` began
  std::size_t layerCount_ = 0;
  // Both are counts of BDD steps.
  std::uint64_t lastSliceStep_ = 0;
  std::uint64_t nextSliceStep_;
};

}  // namespace tactus::detail::models
