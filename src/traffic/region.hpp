// Regions are unions of cells. A long road has as many cells as cars, so each operation finds the
// pairs of cells that may intersect through a bounding volume hierarchy of their hulls.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "traffic/cell.hpp"

namespace tactus::detail::traffic {

// Cells may overlap.
using Region = std::vector<Cell>;

class CellIndex {
 public:
  // `region` must outlive the index, which is most effective if the cells are sorted by position.
  explicit CellIndex(const Region& region);

  // Calls `visit` with each cell whose hull satisfies `predicate`, until it returns false.
  // `predicate` must be monotone: true of a zone if it is true of a subset.
  template <class Predicate, class Visit>
  void search(Predicate predicate, Visit visit) const {
    for (std::size_t node = 1; node != 0;) {
      const std::size_t leaves = hulls_.size() / 2;
      const auto mayMatch = [&](const std::optional<Zone>& hull) {
        return hull && predicate(*hull);
      };
      if (hulls_.empty() || mayMatch(hulls_[node])) {
        if (node < leaves) {
          node *= 2;
          continue;
        }
        const std::size_t first = hulls_.empty() ? 0 : (node - leaves) * kLeafSize;
        for (std::size_t i = first; i < std::min(first + kLeafSize, region_.size()); ++i) {
          if (predicate(getCell(i).getHull()) && !visit(getCell(i))) return;
        }
      }
      while (node % 2 == 1) node /= 2;
      if (node != 0) ++node;
    }
  }

 private:
  static constexpr std::size_t kLeafSize = 8;

  void groupBySize();
  [[nodiscard]] const Cell& getCell(std::size_t index) const {
    return region_[order_.empty() ? index : order_[index]];
  }

  const Region& region_;
  std::vector<std::size_t> order_;  // of the cells in the leaves; empty if it is that of the region
  std::vector<std::optional<Zone>> hulls_;  // an implicit tree with root 1; empty for one leaf
};

// Removes subsumed cells, and sorts the others by position.
void normalizeRegion(Region& region, base::Budget& budget);

Region intersectRegions(const Region& region, const CellIndex& other, base::Budget& budget);
Region subtractRegions(const Region& region, const Region& other, base::Budget& budget);
// The intervals that can be chopped into one of `left` and one of `right`.
Region composeRegions(const Region& left, const Region& right, base::Budget& budget);

}  // namespace tactus::detail::traffic
