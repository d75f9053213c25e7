#include "sat/tableau/maximal_cliques.hpp"

#include <numeric>
#include <utility>

namespace tactus::detail::sat {

MaximalCliques::MaximalCliques(std::vector<Vertices> neighbours, std::size_t maxPivotCount)
    : neighbours_(std::move(neighbours)), maxPivotCount_(maxPivotCount) {
  Vertices candidates = Vertices(neighbours_.size()).set();
  Vertices excluded(neighbours_.size());
  addUniversalCandidates(candidates, excluded, candidates.size());
  isOnlyClique_ = candidates.none();
  if (!isOnlyClique_) pushFrame(std::move(candidates), std::move(excluded));
}

std::optional<MaximalCliques::Clique> MaximalCliques::getNext(base::Budget& budget) {
  if (std::exchange(isOnlyClique_, false)) return clique_;
  while (!stack_.empty()) {
    budget.poll();
    Frame& frame = stack_.back();
    const std::size_t vertex = frame.branches.find_first();
    if (vertex == Vertices::npos) {
      stack_.pop_back();
      continue;
    }
    clique_.resize(frame.cliqueSize);
    clique_.push_back(vertex);
    Vertices candidates = frame.candidates & neighbours_[vertex];
    Vertices excluded = frame.excluded & neighbours_[vertex];
    frame.branches.reset(vertex);
    frame.candidates.reset(vertex);
    frame.excluded.set(vertex);
    addUniversalCandidates(candidates, excluded, maxPivotCount_);
    if (candidates.any()) {
      pushFrame(std::move(candidates), std::move(excluded));
    } else if (excluded.none()) {
      return clique_;
    }
  }
  return std::nullopt;
}

MaximalCliques::Clique MaximalCliques::sampleClique(std::minstd_rand& random) const {
  Clique order(neighbours_.size());
  std::iota(order.begin(), order.end(), 0);
  // The result of `std::shuffle` is implementation-defined, and runs must be repeatable.
  for (std::size_t remaining = order.size(); remaining > 0; --remaining)
    std::swap(order[remaining - 1], order[random() % remaining]);
  return buildGreedyClique(order);
}

MaximalCliques::Clique MaximalCliques::buildGreedyClique(
    const std::vector<std::size_t>& order) const {
  Vertices candidates = Vertices(order.size()).set();
  Clique clique;
  for (const std::size_t vertex : order) {
    if (!candidates[vertex]) continue;
    clique.push_back(vertex);
    candidates &= neighbours_[vertex];
  }
  return clique;
}

// A candidate that is adjacent to all other candidates is in every clique of this branch.
void MaximalCliques::addUniversalCandidates(Vertices& candidates, Vertices& excluded,
                                            std::size_t maxFailureCount) {
  std::size_t failureCount = 0;
  for (auto vertex = candidates.find_first();
       vertex != Vertices::npos && failureCount < maxFailureCount;
       vertex = candidates.find_next(vertex)) {
    if (candidates.reset(vertex).is_subset_of(neighbours_[vertex])) {
      clique_.push_back(vertex);
      excluded &= neighbours_[vertex];
    } else {
      candidates.set(vertex);
      ++failureCount;
    }
  }
}

void MaximalCliques::pushFrame(Vertices candidates, Vertices excluded) {
  Vertices branches = candidates;
  Vertices remaining;
  std::size_t minBranchCount = branches.count();
  std::size_t pivotCount = 0;
  for (const Vertices* pivots : {&excluded, &candidates}) {
    for (auto pivot = pivots->find_first(); pivot != Vertices::npos && pivotCount < maxPivotCount_;
         pivot = pivots->find_next(pivot), ++pivotCount) {
      (remaining = candidates) -= neighbours_[pivot];
      if (const std::size_t count = remaining.count(); count < minBranchCount) {
        minBranchCount = count;
        branches.swap(remaining);
      }
    }
  }
  stack_.push_back(
      {std::move(candidates), std::move(excluded), std::move(branches), clique_.size()});
}

}  // namespace tactus::detail::sat
