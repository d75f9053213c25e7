// A zone is a set of intervals [a, b] with bounds on a, on b and on b - a: a difference-bound
// matrix of three points (Dill, "Timing assumptions and verification of finite-state concurrent
// systems").
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>

#include "traffic/number.hpp"

namespace tactus::detail::traffic {

// An upper bound, encoded as twice its constant, plus 1 unless it is strict. A smaller code is a
// tighter bound.
using Bound = Coord;

constexpr Bound makeWeakBound(Coord constant) {
  return 2 * constant + 1;
}
constexpr Bound makeStrictBound(Coord constant) {
  return 2 * constant;
}
constexpr Coord getBoundConstant(Bound bound) {
  return bound >> 1;
}
constexpr bool isStrict(Bound bound) {
  return (bound & 1) == 0;
}
constexpr Bound addBounds(Bound first, Bound second) {
  return first + second - ((first | second) & 1);
}
// The bound on -x that holds where `bound` on x does not.
constexpr Bound negateBound(Bound bound) {
  return 1 - bound;
}

// Invariant: a stored zone is non-empty and canonical, so each bound is as tight as the others
// imply.
struct Zone {
  // The bounded terms: -a, a, -b, b, a - b and b - a. Flipping the lowest bit of an index negates
  // its term.
  enum Side : std::size_t {
    kMinStart,
    kMaxStart,
    kMinEnd,
    kMaxEnd,
    kMinLength,
    kMaxLength,
    kSideCount
  };

  // All subintervals of [from, to].
  static Zone makeSubintervals(Coord from, Coord to) {
    return {{makeWeakBound(-from), makeWeakBound(to), makeWeakBound(-from), makeWeakBound(to),
             makeWeakBound(0), makeWeakBound(to - from)}};
  }
  static Zone makeSingleton(Coord from, Coord to) {
    return {{makeWeakBound(-from), makeWeakBound(from), makeWeakBound(-to), makeWeakBound(to),
             makeWeakBound(from - to), makeWeakBound(to - from)}};
  }

  // The infimum or supremum on that side.
  [[nodiscard]] Coord getExtremum(Side side) const {
    return side % 2 == 0 ? -getBoundConstant(bounds[side]) : getBoundConstant(bounds[side]);
  }
  [[nodiscard]] Coord getExtent() const { return getExtremum(kMaxEnd) - getExtremum(kMinStart); }

  // These return false if the zone becomes empty.
  bool canonicalize() {
    const auto tighten = [&](Side side, Side first, Side second) {
      bounds[side] = std::min(bounds[side], addBounds(bounds[first], bounds[second]));
    };
    tighten(kMaxStart, kMaxEnd, kMinLength);
    tighten(kMinStart, kMinEnd, kMaxLength);
    tighten(kMaxEnd, kMaxStart, kMaxLength);
    tighten(kMinEnd, kMinStart, kMinLength);
    tighten(kMaxLength, kMaxEnd, kMinStart);
    tighten(kMinLength, kMaxStart, kMinEnd);
    return overlaps(*this);
  }
  bool constrain(std::size_t side, Bound bound) {
    if (bound >= bounds[side]) return true;
    if (addBounds(bound, bounds[side ^ 1U]) < makeWeakBound(0)) return false;
    bounds[side] = bound;
    return canonicalize();
  }
  bool intersect(const Zone& second) {
    if (!overlaps(second)) return false;
    for (std::size_t side = 0; side < kSideCount; ++side)
      bounds[side] = std::min(bounds[side], second.bounds[side]);
    return canonicalize();
  }

  // Whether the ranges of a, b and b - a all overlap, which is necessary for a non-empty
  // intersection.
  [[nodiscard]] bool overlaps(const Zone& second) const {
    for (std::size_t side = 0; side < kSideCount; ++side) {
      if (addBounds(bounds[side], second.bounds[side ^ 1U]) < makeWeakBound(0)) return false;
    }
    return true;
  }
  [[nodiscard]] bool contains(const Zone& second) const {
    return std::equal(bounds.begin(), bounds.end(), second.bounds.begin(), std::greater_equal<>());
  }
  void widenTo(const Zone& second) {
    for (std::size_t side = 0; side < kSideCount; ++side)
      bounds[side] = std::max(bounds[side], second.bounds[side]);
  }
  // Whether an interval of this zone may end where one of `next` starts.
  [[nodiscard]] bool canPrecede(const Zone& next) const {
    return addBounds(bounds[kMaxEnd], next.bounds[kMinStart]) >= makeWeakBound(0) &&
           addBounds(bounds[kMinEnd], next.bounds[kMaxStart]) >= makeWeakBound(0);
  }

  // Relational composition: the intervals that can be chopped into one of this zone and one of
  // `next`.
  [[nodiscard]] std::optional<Zone> compose(const Zone& next) const {
    if (!canPrecede(next)) return std::nullopt;
    const Bound lowerBound = std::min(bounds[kMinEnd], next.bounds[kMinStart]);
    const Bound upperBound = std::min(bounds[kMaxEnd], next.bounds[kMaxStart]);
    Zone composed{{std::min(bounds[kMinStart], addBounds(lowerBound, bounds[kMaxLength])),
                   std::min(bounds[kMaxStart], addBounds(upperBound, bounds[kMinLength])),
                   std::min(next.bounds[kMinEnd], addBounds(lowerBound, next.bounds[kMinLength])),
                   std::min(next.bounds[kMaxEnd], addBounds(upperBound, next.bounds[kMaxLength])),
                   addBounds(bounds[kMinLength], next.bounds[kMinLength]),
                   addBounds(bounds[kMaxLength], next.bounds[kMaxLength])}};
    return composed.canonicalize() ? std::optional(composed) : std::nullopt;
  }

  bool operator==(const Zone&) const = default;

  std::array<Bound, kSideCount> bounds;
};

}  // namespace tactus::detail::traffic
