// Evaluates MLSL on given lanes: returns the subset of a region of intervals, the *domain*, on
// which a formula holds.
//
// The domain shrinks during the descent, and each operator starts with its most selective operand.
// A quantifier over cars first binds a *generic car*, which occupies nothing and equals no other
// car. Every car gives the same result as it, except those that occupy a queried interval or that
// it was compared with.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "traffic/mlsl.hpp"
#include "traffic/region.hpp"
#include "traffic/road.hpp"

namespace tactus::detail::traffic {

// 0, 1, -1, 2, -2 and so on.
constexpr Coord enumerateInteger(Coord n) {
  return n % 2 == 1 ? (n + 1) / 2 : -n / 2;
}

class RoadEvaluator {
 public:
  RoadEvaluator(const Mlsl& formula, const Road& road, base::Budget& budget);

  struct Binding {
    CarId car = {};
    std::optional<Coord> number;  // none while the variable is an axis
    std::size_t axis = 0;
  };
  Binding& operator[](VariableLevel variable) { return bindings_[variable]; }

  Region evaluate(const Mlsl& f, Lanes lanes, const Region& domain);
  bool isSatisfied(const Mlsl& f, const View& view);
  // For consecutive operands of a chop.
  Region evaluateChop(std::span<const Mlsl> operands, Lanes lanes, const Cell& domain);

  // Calls `visit` with the lanes of each operand, for each split that their heights allow, until it
  // returns false.
  template <class Visit>
  static void forEachSplit(std::span<const Mlsl> operands, Lanes lanes, Visit visit);
  // A superset of the cars that satisfy the body of `quantifier` on `view`.
  std::vector<CarId> findCandidateCars(const Mlsl& quantifier, const View& view);
  // The values of the variable for which the body of `quantifier` holds on `view`.
  Region findSatisfyingValues(const Mlsl& quantifier, const View& view);
  // For a quantifier over `lanes`, in whole units.
  [[nodiscard]] Coord getQuantifierBound(const Mlsl& quantifier) const {
    return quantifierBounds_.at(&quantifier);
  }

 private:
  struct GenericCar {
    std::vector<CarId> exceptions;
    bool areAllCarsExceptions = false;
  };
  // For a memoized subformula on a range of lanes.
  struct MemoEntry {
    Region domain;
    Region result;
    Zone scope{};                      // contains every domain so far
    std::unique_ptr<CellIndex> index;  // set once `result` covers all of `scope`
    std::size_t callCount = 0;
    std::size_t work = 0;
  };

  [[nodiscard]] bool hasBoundNumber(const Mlsl& f) const;
  Region evaluateOperator(const Mlsl& f, Lanes lanes, const Region& domain);
  Region evaluateMemoized(const Mlsl& f, Lanes lanes, const Region& domain);
  template <class CellFunction>
  Region evaluatePerCell(const Region& domain, CellFunction evaluateCell);

  [[nodiscard]] Region evaluateComparison(const Mlsl& f, Lanes lanes, Region domain) const;
  Region evaluateOccupation(const Mlsl& f, int lane, const Region& domain);
  [[nodiscard]] Region evaluateFree(int lane, const Region& domain) const;
  bool compareCars(CarId first, CarId second);
  Region evaluateVerticalChop(const Mlsl& f, Lanes lanes, const Region& domain);
  [[nodiscard]] std::size_t selectFirstOperand(std::span<const Mlsl> operands,
                                               const Zone& domain) const;
  bool isSatisfiedNearAnchor(const Mlsl& chop, Lanes lanes, const Cell& domain);
  Region evaluateCarQuantifier(const Mlsl& f, Lanes lanes, const Region& domain);
  Region evaluateNumericQuantifier(const Mlsl& f, Lanes lanes, const Region& domain);
  Region evaluateWithAxis(const Mlsl& quantifier, Lanes lanes, Region domain);
  // Returns where the body holds for the generic car, if at least one real car is no exception.
  std::optional<Region> evaluateGenericCar(const Mlsl& quantifier, Lanes lanes,
                                           const Region& domain, std::vector<CarId>& exceptions);

  [[nodiscard]] CarId resolveCar(CarTerm term) const {
    return term.named.value_or(bindings_[term.variable].car);
  }
  GenericCar* findGenericCar(CarId car) {
    return base::toIndex(car) < road_.getCarCount()
               ? nullptr
               : &genericCars_[base::toIndex(car) - road_.getCarCount()];
  }

  const Road& road_;
  base::Budget& budget_;
  base::HashMap<const Mlsl*, Coord> quantifierBounds_;
  std::array<Binding, kMaxVariableLevels> bindings_;
  std::array<GenericCar, kMaxVariableLevels> genericCars_;
  std::map<std::tuple<const Mlsl*, int, int>, MemoEntry> memoTable_;
  std::size_t work_ = 0;
};

template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion): through `visit`
void RoadEvaluator::forEachSplit(std::span<const Mlsl> operands, Lanes lanes, Visit visit) {
  boost::container::small_vector<Lanes, 8> split(operands.size());
  std::size_t part = 0;
  const auto startOperand = [&](int high) {
    int maxRemainingHeight = 0;  // the most that the parts below can take
    for (const Mlsl& lower : operands.subspan(part + 1))
      maxRemainingHeight = std::min(maxRemainingHeight + lower.maxHeight, kUnboundedHeight);
    split[part] = {
        high + 1 - std::max(operands[part].minHeight, high + 1 - lanes.low - maxRemainingHeight),
        high};
  };
  for (startOperand(lanes.high);;) {
    if (split[part].low < lanes.low || split[part].getHeight() > operands[part].maxHeight) {
      if (part == 0) return;
      --split[--part].low;
    } else if (part + 1 < operands.size()) {
      startOperand(split[part++].low - 1);
    } else if (visit(std::span<const Lanes>(split.data(), split.size()))) {
      --split[part].low;
    } else {
      return;
    }
  }
}

}  // namespace tactus::detail::traffic
