#include "traffic/region.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/ids.hpp"

namespace tactus::detail::traffic {

CellIndex::CellIndex(const Region& region) : region_(region) {
  if (region.size() <= kLeafSize) return;
  groupBySize();
  const std::size_t leaves = std::bit_ceil((region.size() + kLeafSize - 1) / kLeafSize);
  hulls_.resize(2 * leaves);
  const auto extendHull = [&](std::size_t node, const Zone& zone) {
    std::optional<Zone>& hull = hulls_[node];
    hull ? hull->widenTo(zone) : static_cast<void>(hull = zone);
  };
  for (std::size_t i = 0; i < region.size(); ++i)
    extendHull(leaves + i / kLeafSize, getCell(i).getHull());
  for (std::size_t node = hulls_.size() - 1; node > 1; --node) {
    if (const std::optional<Zone>& hull = hulls_[node]) extendHull(node / 2, *hull);
  }
}

// One large cell would widen the hulls of all its small neighbours in the tree.
void CellIndex::groupBySize() {
  constexpr Coord kBaseGroupCells = 64;
  constexpr Coord kGroupGrowthFactor = 4;
  if (region_.size() <= kBaseGroupCells) return;
  const Coord span = region_.back().getHull().getExtremum(Zone::kMaxEnd) -
                     region_.front().getHull().getExtremum(Zone::kMinStart);
  const Coord baseExtent =
      std::max(span / static_cast<Coord>(region_.size()), Coord{1}) * kBaseGroupCells;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < region_.size(); ++i) {
    std::size_t group = 0;
    for (Coord size = baseExtent; size < region_[i].getHull().getExtent();
         size *= kGroupGrowthFactor)
      ++group;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(i);
  }
  if (groups[0].size() == region_.size()) return;
  for (const std::vector<std::size_t>& group : groups) base::append(order_, group);
}

void normalizeRegion(Region& region, base::Budget& budget) {
  if (region.size() < 2) return;
  const auto getMidpointKey = [](const Cell& cell) {
    const auto& bounds = cell.getHull().bounds;
    return bounds[Zone::kMaxStart] - bounds[Zone::kMinStart] + bounds[Zone::kMaxEnd] -
           bounds[Zone::kMinEnd];
  };
  const auto precedes = [&](const Cell& a, const Cell& b) {
    return getMidpointKey(a) < getMidpointKey(b);
  };
  if (!std::is_sorted(region.begin(), region.end(), precedes))
    std::sort(region.begin(), region.end(), precedes);
  region.erase(std::unique(region.begin(), region.end()), region.end());
  const CellIndex index(region);
  std::vector<bool> isSubsumed(region.size());
  // The index cannot tell cells apart that differ only in the values of variables.
  std::optional<std::size_t> lastContainer;
  for (std::size_t i = region.size(); i-- > 0;) {
    budget.poll();
    const auto testSubsumption = [&](const Cell& other) {
      const auto j = static_cast<std::size_t>(&other - region.data());
      // One of several equal cells must remain. A larger cell that was removed is itself subsumed.
      const bool isEligible = j != i && (!isSubsumed[j] || other.getHull() != region[i].getHull());
      isSubsumed[i] = isEligible && other.contains(region[i]);
      if (isSubsumed[i]) lastContainer = j;
      return !isSubsumed[i];
    };
    if (!lastContainer || testSubsumption(region[*lastContainer]))
      index.search([&](const Zone& hull) { return hull.contains(region[i].getHull()); },
                   testSubsumption);
  }
  std::size_t keptCount = 0;
  for (std::size_t i = 0; i < region.size(); ++i) {
    if (!isSubsumed[i] && keptCount++ != i) region[keptCount - 1] = std::move(region[i]);
  }
  region.erase(region.begin() + static_cast<std::ptrdiff_t>(keptCount), region.end());
}

Region intersectRegions(const Region& region, const CellIndex& other, base::Budget& budget) {
  Region common;
  for (const Cell& cell : region) {
    other.search([&](const Zone& hull) { return hull.overlaps(cell.getHull()); },
                 [&](const Cell& second) {
                   budget.poll();
                   if (!common.emplace_back(cell).intersect(second)) common.pop_back();
                   return !second.contains(cell);
                 });
  }
  normalizeRegion(common, budget);
  return common;
}

// Splits at the median overlapping cell of `other`, as a binary space partition does.
Region subtractRegions(const Region& region, const Region& other, base::Budget& budget) {
  if (other.empty()) return region;
  const CellIndex index(other);
  Region rest;
  std::vector<std::pair<Cell, std::vector<const Cell*>>> worklist;
  std::vector<Cell> pieces;
  for (const Cell& cell : region) {
    std::vector<const Cell*>& overlapping =
        worklist.emplace_back(cell, std::vector<const Cell*>()).second;
    index.search([&](const Zone& hull) { return hull.overlaps(cell.getHull()); },
                 [&](const Cell& second) { return overlapping.emplace_back(&second) != nullptr; });
    while (!worklist.empty()) {
      budget.poll();
      auto [piece, subtrahends] = std::move(worklist.back());
      worklist.pop_back();
      if (subtrahends.empty()) {
        rest.push_back(std::move(piece));
        continue;
      }
      const Cell* const median = subtrahends[subtrahends.size() / 2];
      pieces.clear();
      piece.subtract(*median, pieces);
      for (Cell& smaller : pieces) {
        auto& [next, left] = worklist.emplace_back(std::move(smaller), std::vector<const Cell*>());
        std::copy_if(subtrahends.begin(), subtrahends.end(), std::back_inserter(left),
                     [&, &hull = next.getHull()](const Cell* subtrahend) {
                       return subtrahend != median && subtrahend->getHull().overlaps(hull);
                     });
      }
    }
  }
  normalizeRegion(rest, budget);
  return rest;
}

Region composeRegions(const Region& left, const Region& right, base::Budget& budget) {
  const CellIndex index(right);
  Region joined;
  for (const Cell& first : left) {
    index.search([&](const Zone& hull) { return first.getHull().canPrecede(hull); },
                 [&](const Cell& second) {
                   budget.poll();
                   if (std::optional<Cell> composed = first.compose(second))
                     joined.push_back(std::move(*composed));
                   return true;
                 });
  }
  return joined;
}

}  // namespace tactus::detail::traffic
