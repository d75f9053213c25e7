// The finite-memory winning strategy of an `EmersonLeiSolution`, for either player.
//
// The objectives of a subgame form a queue, and the player pursues the first that applies to the
// current vertex. An objective whose target is visited moves to the back. Those that are visited
// only finitely often therefore gather at the front, and the play ends up in the trap of each.
// There it follows an inner solution, or satisfies the implication that the solver has learned.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "games/emerson_lei.hpp"

namespace tactus::detail::games {

// For each solution that the last step descended through: its id, the number of its objectives, and
// their queue, unless that is sorted. The initial memory is empty.
using StrategyMemory = std::vector<std::uint32_t>;

template <EmersonLeiArena Arena>
struct StrategyStep {
  // The player moves closer to its target or, if it is null, stays in `subgame`.
  const EmersonLeiSolution<Arena>::Attractor* attractor = nullptr;
  const Arena::Subgame* subgame = nullptr;
  StrategyMemory memory;
};

inline std::vector<std::uint32_t> findObjectiveQueue(const StrategyMemory& memory,
                                                     std::uint32_t solutionId,
                                                     std::size_t objectiveCount) {
  std::vector<std::uint32_t> queue(objectiveCount);
  std::iota(queue.begin(), queue.end(), 0U);
  for (std::size_t start = 0; start < memory.size(); start += 2 + memory[start + 1]) {
    if (memory[start] == solutionId) std::copy_n(&memory[start + 2], objectiveCount, queue.begin());
  }
  return queue;
}

// The first applicable objective of `solution`, or null. Appends the new queue to `nextMemory`.
// The result is also null once `maxVisitCount` objectives have moved to the back.
template <EmersonLeiArena Arena, class Contains>
const EmersonLeiSolution<Arena>::Attractor* selectObjective(
    const EmersonLeiSolution<Arena>& solution, const StrategyMemory& memory,
    StrategyMemory& nextMemory, Contains& contains, std::size_t maxVisitCount) {
  std::vector<std::uint32_t> queue =
      findObjectiveQueue(memory, solution.id, solution.objectives.size());
  const typename EmersonLeiSolution<Arena>::Attractor* selected = nullptr;
  auto next = queue.begin();
  for (std::size_t count = 0; count < queue.size() && selected == nullptr; ++count) {
    const auto& objective = solution.objectives[*next];
    if (contains(objective.target)) {
      std::rotate(next, next + 1, queue.end());
      if (--maxVisitCount == 0) break;
    } else if (objective.inner || contains(objective.region)) {
      selected = &objective;
    } else {
      ++next;
    }
  }
  if (!std::ranges::is_sorted(queue)) {
    nextMemory.insert(nextMemory.end(), {solution.id, static_cast<std::uint32_t>(queue.size())});
    base::append(nextMemory, queue);
  }
  return selected;
}

// The move of the player who wins the current vertex. `contains(region)` says whether that vertex
// is in `region`. The sequence of calls depends only on `memory` and their earlier results.
// A low `maxVisitCount`, of the objectives that one step completes, simplifies the memory's
// updates.
template <EmersonLeiArena Arena, class Contains>
StrategyStep<Arena> computeStrategyStep(const EmersonLeiSolution<Arena>& root,
                                        const StrategyMemory& memory, Contains contains,
                                        std::size_t maxVisitCount = ~std::size_t{0}) {
  StrategyStep<Arena> step;
  for (const EmersonLeiSolution<Arena>* solution = &root; solution != nullptr;) {
    const auto dominion = std::ranges::find_if(
        solution->dominions, [&](const auto& attractor) { return contains(attractor.region); });
    const bool isInDominion = dominion != solution->dominions.end();
    const auto* attractor =
        isInDominion ? &*dominion
                     : selectObjective(*solution, memory, step.memory, contains, maxVisitCount);
    if (attractor == nullptr) {
      step.subgame = &solution->remainder;
      break;
    }
    if (isInDominion ? !contains(attractor->target) : contains(attractor->region)) {
      step.attractor = attractor;
      break;
    }
    solution = attractor->inner.get();
  }
  return step;
}

}  // namespace tactus::detail::games
