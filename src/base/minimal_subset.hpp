// Finds a subset-minimal set that satisfies a monotone predicate, as for a minimal unsatisfiable
// core. Each iteration finds the shortest prefix that conflicts together with the core, by
// exponential and binary search, and moves its last item to the core. Invariant: the remaining
// items and the core conflict.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/ids.hpp"

namespace tactus::detail::base {

// The least value in (`low`, `high`] that satisfies the monotone `predicate`, which must hold for
// `high`.
template <class Predicate>
std::size_t findFirstTrue(std::size_t low, std::size_t high, Predicate predicate) {
  while (high - low > 1) {
    const std::size_t middle = low + (high - low) / 2;
    (predicate(middle) ? high : low) = middle;
  }
  return high;
}

// A minimal subset of `items` that satisfies `conflicts`, which must hold for `items`. The order is
// preserved, and earlier items are preferred.
template <class Item, class Conflicts>
std::vector<Item> findMinimalSubset(std::vector<Item> items, Conflicts conflicts) {
  constexpr std::size_t kSparseFactor = 8;
  std::vector<Item> core;
  const auto conflictsWithPrefix = [&](std::size_t count) {
    std::vector<Item> candidate(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
    append(candidate, core);
    return conflicts(candidate);
  };
  // While core items are close together, the exponential search starts from the end.
  for (bool isCoreDense = false; !items.empty();) {
    const std::size_t size = items.size();
    std::size_t lowerBound = 0;
    std::size_t upperBound = size;
    for (std::size_t gap = 1; isCoreDense && lowerBound == 0 && gap < size; gap *= 2)
      (conflictsWithPrefix(size - gap) ? upperBound : lowerBound) = size - gap;
    if (lowerBound == 0 && conflictsWithPrefix(0)) break;
    for (std::size_t count = 1; !isCoreDense && count < upperBound; count *= 2)
      (conflictsWithPrefix(count) ? upperBound : lowerBound) = count;
    items.resize(findFirstTrue(lowerBound, upperBound, conflictsWithPrefix));
    isCoreDense = (size - items.size()) * kSparseFactor < items.size();
    core.insert(core.begin(), items.back());
    items.pop_back();
  }
  return core;
}

}  // namespace tactus::detail::base
