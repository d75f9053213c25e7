#include "traffic/cell.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace tactus::detail::traffic {
namespace {

// Up to this many inequalities are stored without a redundancy check.
constexpr std::size_t kMaxUncheckedInequalities = 3;

Inequality makeSideInequality(std::size_t side, Bound bound) {
  constexpr std::array<std::pair<std::int32_t, std::int32_t>, Zone::kSideCount> kCoefficients{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}}};
  return {{kCoefficients[side].first, kCoefficients[side].second}, bound};
}

std::optional<std::size_t> findZoneSide(const Inequality& inequality) {
  for (std::size_t side = 0; side < Zone::kSideCount; ++side) {
    if (inequality.coefficients == makeSideInequality(side, 0).coefficients) return side;
  }
  return std::nullopt;
}

bool isImplied(InequalitySystem system, const Inequality& inequality) {
  return std::find(system.begin(), system.end(), inequality) != system.end() ||
         !addInequality(system, inequality.negate()) || !isSystemFeasible(std::move(system));
}

}  // namespace

InequalitySystem Cell::buildSystem() const {
  InequalitySystem all;
  all.reserve(2 * Zone::kSideCount + inequalities_.size());
  for (std::size_t side = 0; side < Zone::kSideCount; ++side)
    all.push_back(makeSideInequality(side, zone_.bounds[side]));
  all.insert(all.end(), inequalities_.begin(), inequalities_.end());
  return all;
}

bool Cell::add(const Inequality& inequality) {
  const std::optional<std::size_t> side = findZoneSide(inequality);
  return side ? zone_.constrain(*side, inequality.bound) : addInequality(inequalities_, inequality);
}

// Precondition: `system` has a solution in the zone.
void Cell::assignSystem(const InequalitySystem& system) {
  inequalities_.clear();
  for (const Inequality& inequality : system) add(inequality);
  for (std::size_t i = inequalities_.size();
       i-- > 0 && inequalities_.size() > kMaxUncheckedInequalities;) {
    const Inequality candidate = inequalities_[i];
    inequalities_.erase(inequalities_.begin() + static_cast<std::ptrdiff_t>(i));
    if (!isImplied(this->buildSystem(), candidate)) inequalities_.push_back(candidate);
  }
}

bool Cell::intersect(const Cell& other) {
  return zone_.intersect(other.zone_) &&
         std::all_of(
             other.inequalities_.begin(), other.inequalities_.end(),
             [&](const Inequality& entry) { return addInequality(inequalities_, entry); }) &&
         isFeasible();
}

void Cell::tighten() {
  if (inequalities_.empty()) return;
  InequalitySystem projection = buildSystem();
  for (std::size_t axis = kFirstVariableAxis; axis < kAxisCount; ++axis)
    eliminateAxis(projection, axis);
  for (const Inequality& inequality : projection) {
    if (const std::optional<std::size_t> side = findZoneSide(inequality))
      zone_.constrain(*side, inequality.bound);
  }
}

Cell Cell::replaceZone(const Zone& zone) const {
  Cell result(zone);
  if (inequalities_.empty()) return result;
  result.inequalities_ = buildSystem();
  for (const std::size_t axis : {kStartAxis, kEndAxis}) eliminateAxis(result.inequalities_, axis);
  return result;
}

void Cell::projectOut(std::size_t axis) {
  if (inequalities_.empty()) return;
  InequalitySystem projected = inequalities_;
  eliminateAxis(projected, axis);
  assignSystem(projected);
}

bool Cell::contains(const Cell& other) const {
  return zone_.contains(other.zone_) &&
         std::all_of(inequalities_.begin(), inequalities_.end(), [&](const Inequality& entry) {
           return isImplied(other.buildSystem(), entry);
         });
}

void Cell::subtract(const Cell& other, std::vector<Cell>& pieces) const {
  if (Cell common = *this; !common.intersect(other)) return pieces.push_back(*this);
  Cell remainder = *this;
  for (std::size_t side = 0; side < Zone::kSideCount; ++side) {
    const Bound bound = other.zone_.bounds[side];
    if (bound >= remainder.zone_.bounds[side]) continue;
    if (Cell piece = remainder;
        piece.zone_.constrain(side ^ 1U, negateBound(bound)) && piece.isFeasible())
      pieces.push_back(std::move(piece));
    remainder.zone_.constrain(side, bound);
  }
  for (const Inequality& inequality : other.inequalities_) {
    if (Cell piece = remainder; piece.constrain(inequality.negate())) {
      pieces.push_back(std::move(piece));
      remainder.add(inequality);
    }
  }
}

std::optional<Cell> Cell::compose(const Cell& next) const {
  const std::optional<Zone> zone = zone_.compose(next.zone_);
  if (!zone) return std::nullopt;
  Cell joined(*zone);
  if (inequalities_.empty() && next.inequalities_.empty()) return joined;
  InequalitySystem combined = buildSystem();
  for (Inequality& entry : combined)
    std::swap(entry.coefficients[kEndAxis], entry.coefficients[kChopAxis]);
  for (Inequality entry : next.buildSystem()) {
    std::swap(entry.coefficients[kStartAxis], entry.coefficients[kChopAxis]);
    combined.push_back(entry);
  }
  if (!eliminateAxis(combined, kChopAxis) || !isSystemFeasible(combined)) return std::nullopt;
  joined.assignSystem(combined);
  return joined;
}

AxisRange Cell::computeRange(std::size_t axis) const {
  InequalitySystem projection = buildSystem();
  for (std::size_t other = 0; other < kAxisCount; ++other) {
    if (other != axis) eliminateAxis(projection, other);
  }
  AxisRange range;
  for (const auto& [coefficients, bound] : projection) {
    const Coord limit = getBoundConstant(bound);
    const std::int32_t size = std::abs(coefficients[axis]);
    const Coord residue = ((limit % size) + size) % size;
    const Coord quotient = (limit - residue) / size;
    Bound& side = coefficients[axis] > 0 ? range.upper : range.lower;
    side = std::min(side, residue == 0 && isStrict(bound) ? makeStrictBound(quotient)
                                                          : makeWeakBound(quotient));
  }
  return range;
}

}  // namespace tactus::detail::traffic
