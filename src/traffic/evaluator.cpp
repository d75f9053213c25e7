#include "traffic/evaluator.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "base/ids.hpp"
#include "traffic/quantifier_bounds.hpp"

namespace tactus::detail::traffic {
namespace {

using Kind = Mlsl::Kind;

// A memoized subformula is evaluated on the whole road once it has cost this much for each car and
// each call.
constexpr std::size_t kWorkPerCar = 1;
constexpr std::size_t kWorkPerCall = 100;
// If more than one car in this many is an exception, enumerating all cars is faster.
constexpr std::size_t kCarsPerException = 8;
constexpr std::size_t kBaseExceptionCount = 64;
// Cells that cover their hull more often than this are evaluated as that hull.
constexpr Coord kMaxCoverage = 8;
constexpr Coord kWindowGrowthFactor = 8;

// Adds the intervals of `cell` that have positive length and lie inside [from, to].
void addSubintervals(Region& found, const Cell& cell, Coord from, Coord to) {
  Zone zone = cell.getHull();
  if (!zone.constrain(Zone::kMinStart, makeWeakBound(-from)) ||
      !zone.constrain(Zone::kMaxEnd, makeWeakBound(to)) ||
      !zone.constrain(Zone::kMinLength, makeStrictBound(0)))
    return;
  if (!found.emplace_back(cell).intersect(zone)) found.pop_back();
}

// Adds `more` to `found`. Returns true if a quick test shows that it covers all of `domain`.
bool unite(Region& found, Region more, const Region& domain) {
  const bool coversDomain = more.size() == domain.size() &&
                            std::equal(more.begin(), more.end(), domain.begin(),
                                       [](const Cell& a, const Cell& b) { return a.contains(b); });
  if (coversDomain || found.empty()) {
    found = std::move(more);
  } else {
    std::move(more.begin(), more.end(), std::back_inserter(found));
  }
  return coversDomain;
}

// The intervals in `extent` that start where one of `region` ends if `isAfter`, or else end where
// one starts.
Region buildAdjacentRegion(const Region& region, bool isAfter, const Zone& extent,
                           base::Budget& budget) {
  const auto [own, next] = isAfter ? std::pair(Zone::kMinEnd, Zone::kMinStart)
                                   : std::pair(Zone::kMinStart, Zone::kMinEnd);
  Region found;
  for (const Cell& cell : region) {
    Zone zone = extent;
    if (zone.constrain(next, cell.getHull().bounds[own]) &&
        zone.constrain(next + 1, cell.getHull().bounds[own + 1]))
      found.push_back(cell.replaceZone(zone));
  }
  normalizeRegion(found, budget);
  return found;
}

// The zone of consecutive operands of a chop whose whole interval lies in `domain`. `hasFirst` and
// `hasLast` say whether they include its first and last operand.
Zone computeOperandZone(bool hasFirst, bool hasLast, const Zone& domain) {
  Zone extent = Zone::makeSubintervals(domain.getExtremum(Zone::kMinStart),
                                       domain.getExtremum(Zone::kMaxEnd));
  extent.bounds[Zone::kMaxLength] = domain.bounds[Zone::kMaxLength];
  if (hasFirst) extent.bounds[Zone::kMaxStart] = domain.bounds[Zone::kMaxStart];
  if (hasLast) extent.bounds[Zone::kMinEnd] = domain.bounds[Zone::kMinEnd];
  extent.canonicalize();
  return extent;
}

// All intervals of `view`, except that an endpoint that is constant in `zone` keeps its value.
Zone widenFreeEndpoints(const Zone& zone, const View& view) {
  Zone widened = Zone::makeSubintervals(view.from, view.to);
  for (const auto& [minSide, maxSide] :
       {std::pair(Zone::kMinStart, Zone::kMaxStart), std::pair(Zone::kMinEnd, Zone::kMaxEnd)}) {
    if (zone.getExtremum(minSide) != zone.getExtremum(maxSide)) continue;
    widened.constrain(minSide, zone.bounds[minSide]);
    widened.constrain(maxSide, zone.bounds[maxSide]);
  }
  return widened;
}

}  // namespace

RoadEvaluator::RoadEvaluator(const Mlsl& formula, const Road& road, base::Budget& budget)
    : road_(road),
      budget_(budget),
      quantifierBounds_(computeQuantifierBounds(formula, road.getView(), budget)) {}

bool RoadEvaluator::isSatisfied(const Mlsl& f, const View& view) {
  return !evaluate(f, view.lanes, {Cell(Zone::makeSingleton(view.from, view.to))}).empty();
}

bool RoadEvaluator::hasBoundNumber(const Mlsl& f) const {
  for (VariableLevel variable = 0; f.freeNumbers.any() && variable < kMaxVariableLevels;
       ++variable) {
    if (f.freeNumbers[variable] && bindings_[variable].number) return true;
  }
  return false;
}

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth

Region RoadEvaluator::evaluate(const Mlsl& f, Lanes lanes, const Region& domain) {
  if (domain.empty() || lanes.getHeight() < f.minHeight || lanes.getHeight() > f.maxHeight)
    return {};
  budget_.poll();
  Region found = f.isMemoized && !hasBoundNumber(f) ? evaluateMemoized(f, lanes, domain)
                                                    : evaluateOperator(f, lanes, domain);
  work_ += domain.size() + found.size();
  return found;
}

Region RoadEvaluator::evaluateMemoized(const Mlsl& f, Lanes lanes, const Region& domain) {
  MemoEntry& memo = memoTable_[{&f, lanes.low, lanes.high}];
  if (!memo.index && memo.domain == domain) return memo.result;
  Zone queried = domain[0].getHull();
  for (const Cell& cell : domain) queried.widenTo(cell.getHull());
  if (memo.callCount == 0) memo.scope = queried;
  const bool isCovered = memo.index && memo.scope.contains(queried);
  memo.scope.widenTo(queried);
  if (!isCovered && memo.callCount > 2 &&
      memo.work > kWorkPerCar * road_.getCarCount() + kWorkPerCall * memo.callCount) {
    memo.scope = widenFreeEndpoints(memo.scope, road_.getView());
    memo.result = evaluateOperator(f, lanes, {Cell(memo.scope)});
    memo.index = std::make_unique<CellIndex>(memo.result);
  }
  if (memo.index) return intersectRegions(domain, *memo.index, budget_);
  const std::size_t before = work_;
  memo.result = evaluateOperator(f, lanes, domain);
  memo.domain = domain;
  memo.work += work_ - before;
  ++memo.callCount;
  return memo.result;
}

Region RoadEvaluator::evaluateOperator(const Mlsl& f, Lanes lanes, const Region& domain) {
  Region found;
  switch (f.kind) {
    case Kind::True: return domain;
    case Kind::SameCar:
      return compareCars(resolveCar(f.cars[0]), resolveCar(f.cars[1])) ? domain : found;
    case Kind::Compare: return evaluateComparison(f, lanes, domain);
    case Kind::Reserved:
    case Kind::Claimed: return evaluateOccupation(f, lanes.low, domain);
    case Kind::Free: return evaluateFree(lanes.low, domain);
    case Kind::Not: return subtractRegions(domain, evaluate(f.operands[0], lanes, domain), budget_);
    case Kind::And:
      found = evaluate(f.operands[f.order[0]], lanes, domain);
      for (const std::size_t i : std::span(f.order).subspan(1))
        found = evaluate(f.operands[i], lanes, found);
      return found;
    case Kind::Or:
      for (const std::size_t i : f.order) {
        if (unite(found, evaluate(f.operands[i], lanes, domain), domain)) break;
      }
      break;
    case Kind::Iff: {
      const Region left = evaluate(f.operands[0], lanes, domain);
      const Region right = evaluate(f.operands[1], lanes, domain);
      found = intersectRegions(left, CellIndex(right), budget_);
      base::append(found, subtractRegions(subtractRegions(domain, left, budget_), right, budget_));
      break;
    }
    case Kind::Chop:
      return evaluatePerCell(domain, [&](const Cell& cell) {
        return isSatisfiedNearAnchor(f, lanes, cell) ? Region{cell}
                                                     : evaluateChop(f.operands, lanes, cell);
      });
    case Kind::VerticalChop: return evaluateVerticalChop(f, lanes, domain);
    case Kind::Exists:
      if (f.sort != Mlsl::Sort::Cars) return evaluateNumericQuantifier(f, lanes, domain);
      if (domain.size() == 1) return evaluateCarQuantifier(f, lanes, domain);
      return evaluatePerCell(
          domain, [&](const Cell& cell) { return evaluateCarQuantifier(f, lanes, {cell}); });
  }
  normalizeRegion(found, budget_);
  return found;
}

// Evaluates each cell separately, so that only nearby cars are visited.
template <class CellFunction>
Region RoadEvaluator::evaluatePerCell(const Region& domain, CellFunction evaluateCell) {
  Zone hull = domain[0].getHull();
  Coord covered = 0;
  for (const Cell& cell : domain) {
    hull.widenTo(cell.getHull());
    covered = std::min(covered + cell.getHull().getExtent(), kInfiniteCoord);
  }
  if (covered > kMaxCoverage * hull.getExtent()) {
    const Region hullResult = evaluateCell(Cell(hull));
    return intersectRegions(domain, CellIndex(hullResult), budget_);
  }
  Region found;
  for (const Cell& cell : domain) {
    for (Cell& part : evaluateCell(cell)) found.push_back(std::move(part));
  }
  normalizeRegion(found, budget_);
  return found;
}

Region RoadEvaluator::evaluateComparison(const Mlsl& f, Lanes lanes, Region domain) const {
  using Relation = Mlsl::Relation;
  Inequality upper;  // the length or height is at most the sum
  Coord constant = f.comparesLength ? f.constant : f.constant - lanes.getHeight() * kUnit;
  if (f.comparesLength) upper.coefficients = {-1, 1};
  for (const VariableLevel summand : f.summands) {
    const Binding& binding = bindings_[summand];
    constant += binding.number.value_or(0);
    if (!binding.number) --upper.coefficients[binding.axis];
  }
  Inequality lower = upper.negate();
  upper.bound = f.relation == Relation::Less ? makeStrictBound(constant) : makeWeakBound(constant);
  lower.bound =
      f.relation == Relation::Greater ? makeStrictBound(-constant) : makeWeakBound(-constant);
  Region found;
  for (Cell& cell : domain) {
    if ((f.relation > Relation::Equal || cell.constrain(upper)) &&
        (f.relation < Relation::Equal || cell.constrain(lower)))
      found.emplace_back(std::move(cell)).tighten();
  }
  return found;
}

Region RoadEvaluator::evaluateOccupation(const Mlsl& f, int lane, const Region& domain) {
  const bool isClaim = f.kind == Kind::Claimed;
  const CarId car = resolveCar(f.cars[0]);
  Region found;
  if (GenericCar* generic = findGenericCar(car)) {
    for (std::size_t i = 0; i < domain.size() && !generic->areAllCarsExceptions; ++i) {
      const Zone& zone = domain[i].getHull();
      const std::span<const Road::LaneInterval> nearby = road_.findNearbyOccupations(lane, zone);
      const std::size_t exceptionCount = generic->exceptions.size() + nearby.size();
      generic->areAllCarsExceptions =
          exceptionCount > kBaseExceptionCount + road_.getCarCount() / kCarsPerException;
      for (const Road::LaneInterval& interval :
           nearby.first(generic->areAllCarsExceptions ? 0 : nearby.size())) {
        if (interval.occupation->isClaim == isClaim &&
            interval.to >= zone.getExtremum(Zone::kMinEnd))
          generic->exceptions.push_back(interval.occupation->car);
      }
    }
    return found;
  }
  for (const Occupation& occupation : road_.getCarOccupations(car)) {
    if (occupation.lane != lane || occupation.isClaim != isClaim) continue;
    for (const Cell& cell : domain) addSubintervals(found, cell, occupation.from, occupation.to);
    break;
  }
  return found;
}

Region RoadEvaluator::evaluateFree(int lane, const Region& domain) const {
  Region found;
  for (const Cell& cell : domain) {
    budget_.poll();
    for (const Road::LaneInterval& gap : road_.findNearbyGaps(lane, cell.getHull()))
      addSubintervals(found, cell, gap.from, gap.to);
  }
  return found;
}

bool RoadEvaluator::compareCars(CarId first, CarId second) {
  // A generic car has a greater id than any real car, and than those of outer quantifiers.
  if (GenericCar* generic = findGenericCar(std::max(first, second));
      generic != nullptr && first != second)
    generic->exceptions.push_back(std::min(first, second));
  return first == second;
}

Region RoadEvaluator::evaluateVerticalChop(const Mlsl& f, Lanes lanes, const Region& domain) {
  Region found;
  forEachSplit(f.operands, lanes, [&](std::span<const Lanes> split) {
    budget_.poll();
    std::optional<Region> left;
    for (const std::size_t i : f.order) {
      if (f.operands[i].kind != Kind::True)
        left = evaluate(f.operands[i], split[i], left ? *left : domain);
    }
    if (!left) left = domain;
    return !unite(found, std::move(*left), domain);
  });
  normalizeRegion(found, budget_);
  return found;
}

// The most selective operand is one anchored at a bound car, or else one at a fixed endpoint of
// `domain`.
std::size_t RoadEvaluator::selectFirstOperand(std::span<const Mlsl> operands,
                                              const Zone& domain) const {
  const auto isFixed = [&](Zone::Side minSide, Zone::Side maxSide) {
    return 2 * (domain.getExtremum(maxSide) - domain.getExtremum(minSide)) < domain.getExtent();
  };
  const bool isStartFixed = isFixed(Zone::kMinStart, Zone::kMaxStart);
  const bool isEndFixed = isFixed(Zone::kMinEnd, Zone::kMaxEnd);
  const auto getRank = [&](const Mlsl& part) {
    const bool isAtCar =
        part.anchor == 0 || (part.anchor <= kMaxVariableLevels &&
                             base::toIndex(bindings_[part.anchor - 1].car) < road_.getCarCount());
    const bool isAtEnd =
        (&part == &operands.front() && isStartFixed) || (&part == &operands.back() && isEndFixed);
    // With neither endpoint fixed, the result can have a cell for each pair of cars.
    const std::ptrdiff_t fromFixedEnd =
        isEndFixed && !isStartFixed ? &operands.back() - &part : &part - operands.data();
    return std::tuple(part.kind == Kind::True, !isAtCar, !isAtCar && !isAtEnd, part.anchor,
                      part.maxHeight, part.kind == Kind::Compare, fromFixedEnd);
  };
  return static_cast<std::size_t>(
      std::min_element(operands.begin(), operands.end(),
                       [&](const Mlsl& a, const Mlsl& b) { return getRank(a) < getRank(b); }) -
      operands.begin());
}

// A chop between two `true`s holds on an interval if it holds on a subinterval. If it can extend
// far from its anchor, growing windows around that car are tried first.
bool RoadEvaluator::isSatisfiedNearAnchor(const Mlsl& chop, Lanes lanes, const Cell& domain) {
  const auto isTrue = [](const Mlsl& part) { return part.kind == Kind::True; };
  const std::vector<Mlsl>& operands = chop.operands;
  if (chop.anchor == 0 || chop.anchor > kMaxVariableLevels || !isTrue(operands.front()) ||
      !isTrue(operands.back()) || std::count_if(operands.begin(), operands.end(), isTrue) < 3 ||
      findGenericCar(bindings_[chop.anchor - 1].car) != nullptr) {
    return false;
  }
  const Occupation& car = road_.getCarOccupations(bindings_[chop.anchor - 1].car)[0];
  const Coord from = domain.getHull().getExtremum(Zone::kMaxStart);
  const Coord to = domain.getHull().getExtremum(Zone::kMinEnd);
  for (Coord radius = kWindowGrowthFactor * (car.to - car.from);
       radius > 0 && kWindowGrowthFactor * radius < to - from && car.to > from && car.from < to;
       radius *= kWindowGrowthFactor) {
    const Cell window = domain.replaceZone(
        Zone::makeSingleton(std::max(from, car.from - radius), std::min(to, car.to + radius)));
    if (subtractRegions({window}, evaluateChop(operands, lanes, window), budget_).empty())
      return true;
  }
  return false;
}

// Composes the operands outwards from the most selective one.
Region RoadEvaluator::evaluateChop(std::span<const Mlsl> operands, Lanes lanes,
                                   const Cell& domain) {
  std::size_t first = selectFirstOperand(operands, domain.getHull());
  std::size_t end = first + 1;
  Region composed = evaluate(operands[first], lanes,
                             {domain.replaceZone(computeOperandZone(
                                 first == 0, end == operands.size(), domain.getHull()))});
  while (!composed.empty() && (first > 0 || end < operands.size())) {
    // An outermost `true` projects out an endpoint, which shrinks the region; an inner one enlarges
    // it.
    const auto getPriority = [&](std::size_t i) {
      if (operands[i].kind != Kind::True) return 1;
      return i == 0 || i + 1 == operands.size() ? 2 : 0;
    };
    const bool isAfter =
        first == 0 || (end < operands.size() && getPriority(end) >= getPriority(first - 1));
    const std::size_t next = isAfter ? end++ : --first;
    const Zone extent =
        computeOperandZone(next == 0, next + 1 == operands.size(), domain.getHull());
    const Region added = operands[next].kind == Kind::True
                             ? Region{Cell(extent)}
                             : evaluate(operands[next], lanes,
                                        buildAdjacentRegion(composed, isAfter, extent, budget_));
    composed = isAfter ? composeRegions(composed, added, budget_)
                       : composeRegions(added, composed, budget_);
    normalizeRegion(composed, budget_);
  }
  Region found;
  for (Cell& cell : composed) {
    if (cell.intersect(domain)) found.push_back(std::move(cell));
  }
  return found;
}

std::optional<Region> RoadEvaluator::evaluateGenericCar(const Mlsl& quantifier, Lanes lanes,
                                                        const Region& domain,
                                                        std::vector<CarId>& exceptions) {
  GenericCar& generic = genericCars_[quantifier.variable] = {};
  bindings_[quantifier.variable].car = base::toId<CarId>(road_.getCarCount() + quantifier.variable);
  Region found = evaluate(quantifier.operands[0], lanes, domain);
  exceptions = std::move(generic.exceptions);
  base::makeSet(exceptions);
  if (!generic.areAllCarsExceptions && exceptions.size() < road_.getCarCount()) return found;
  exceptions.clear();
  for (const CarId car : base::makeIdRange<CarId>(road_.getCarCount())) exceptions.push_back(car);
  return std::nullopt;
}

Region RoadEvaluator::evaluateCarQuantifier(const Mlsl& f, Lanes lanes, const Region& domain) {
  std::vector<CarId> exceptions;
  Region found;
  if (unite(found, evaluateGenericCar(f, lanes, domain, exceptions).value_or(Region()), domain))
    return found;
  for (const CarId car : exceptions) {
    bindings_[f.variable].car = car;
    if (unite(found, evaluate(f.operands[0], lanes, domain), domain)) break;
  }
  normalizeRegion(found, budget_);
  return found;
}

Region RoadEvaluator::evaluateWithAxis(const Mlsl& quantifier, Lanes lanes, Region domain) {
  bindings_[quantifier.variable] = {.car = {}, .number = {}, .axis = quantifier.axis};
  if (const auto bound = quantifierBounds_.find(&quantifier); bound != quantifierBounds_.end()) {
    for (const std::int32_t sign : {1, -1}) {
      Inequality inRange{{}, makeWeakBound(bound->second * kUnit)};
      inRange.coefficients[quantifier.axis] = sign;
      for (Cell& cell : domain) cell.constrain(inRange);
    }
  }
  return evaluate(quantifier.operands[0], lanes, domain);
}

Region RoadEvaluator::evaluateNumericQuantifier(const Mlsl& f, Lanes lanes, const Region& domain) {
  Region found;
  if (f.sort == Mlsl::Sort::Exts) {
    found = evaluateWithAxis(f, lanes, domain);
    for (Cell& cell : found) cell.projectOut(f.axis);
  }
  for (Coord i = 0; f.sort == Mlsl::Sort::Lanes && i <= 2 * getQuantifierBound(f); ++i) {
    bindings_[f.variable].number = enumerateInteger(i) * kUnit;
    if (unite(found, evaluate(f.operands[0], lanes, domain), domain)) break;
  }
  normalizeRegion(found, budget_);
  return found;
}

// NOLINTEND(misc-no-recursion)

std::vector<CarId> RoadEvaluator::findCandidateCars(const Mlsl& quantifier, const View& view) {
  std::vector<CarId> exceptions;
  const std::optional<Region> genericResult = evaluateGenericCar(
      quantifier, view.lanes, {Cell(Zone::makeSingleton(view.from, view.to))}, exceptions);
  if (!genericResult || genericResult->empty()) return exceptions;
  std::vector<CarId> all;
  for (const CarId car : base::makeIdRange<CarId>(road_.getCarCount())) all.push_back(car);
  return all;
}

Region RoadEvaluator::findSatisfyingValues(const Mlsl& quantifier, const View& view) {
  return evaluateWithAxis(quantifier, view.lanes, {Cell(Zone::makeSingleton(view.from, view.to))});
}

}  // namespace tactus::detail::traffic
