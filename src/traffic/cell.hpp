// A cell is a convex polyhedron over the endpoints of an interval and the variables over `exts`.
// Without such variables it is a zone.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "traffic/inequalities.hpp"
#include "traffic/zone.hpp"

namespace tactus::detail::traffic {

// The bounds on -x and on x.
struct AxisRange {
  Bound lower = makeWeakBound(kInfiniteCoord);
  Bound upper = makeWeakBound(kInfiniteCoord);
};

// Invariant: a cell is non-empty. An operation that returns false has made it empty, and it must
// then be discarded.
class Cell {
 public:
  explicit Cell(const Zone& zone) : zone_(zone) {}

  // A zone that over-approximates the cell.
  [[nodiscard]] const Zone& getHull() const { return zone_; }

  bool intersect(const Zone& zone) {
    return zone_.intersect(zone) && (inequalities_.empty() || isFeasible());
  }
  bool intersect(const Cell& other);
  bool constrain(const Inequality& inequality) { return add(inequality) && isFeasible(); }
  // Tightens the hull with the bounds that the other inequalities imply.
  void tighten();
  // The product of `zone` with the projection of this cell onto its variables.
  [[nodiscard]] Cell replaceZone(const Zone& zone) const;
  // Existentially quantifies the variable on `axis`.
  void projectOut(std::size_t axis);

  [[nodiscard]] bool contains(const Cell& other) const;
  // Appends disjoint cells that make up the difference.
  void subtract(const Cell& other, std::vector<Cell>& pieces) const;
  [[nodiscard]] std::optional<Cell> compose(const Cell& next) const;
  // The projection onto `axis`, rounded inwards to values that a `Coord` can represent.
  [[nodiscard]] AxisRange computeRange(std::size_t axis) const;

  bool operator==(const Cell&) const = default;

 private:
  [[nodiscard]] InequalitySystem buildSystem() const;
  [[nodiscard]] bool isFeasible() const {
    return inequalities_.empty() || isSystemFeasible(buildSystem());
  }
  bool add(const Inequality& inequality);
  void assignSystem(const InequalitySystem& system);

  Zone zone_;
  InequalitySystem inequalities_;  // inequalities that a zone cannot express
};

}  // namespace tactus::detail::traffic
