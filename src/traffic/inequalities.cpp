#include "traffic/inequalities.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#include "text/input_error.hpp"

namespace tactus::detail::traffic {
namespace {

[[noreturn]] void throwOverflow() {
  throw text::InputError(
      "arithmetic overflow while eliminating a variable over exts; use smaller constants or fewer "
      "repeated variables in sums");
}

Bound scaleBound(Bound bound, std::int32_t factor) {
  Coord constant = 0;
  if (__builtin_mul_overflow(getBoundConstant(bound), Coord{factor}, &constant) ||
      constant > 16 * kInfiniteCoord || constant < -16 * kInfiniteCoord)
    throwOverflow();
  return isStrict(bound) ? makeStrictBound(constant) : makeWeakBound(constant);
}

std::int32_t computeCoefficientGcd(const Inequality& inequality) {
  return std::accumulate(inequality.coefficients.begin(), inequality.coefficients.end(), 0,
                         std::gcd<std::int32_t, std::int32_t>);
}

// `upper` has a positive coefficient on `axis`, and `lower` a negative one.
Inequality combineInequalities(const Inequality& upper, const Inequality& lower, std::size_t axis) {
  const std::int32_t divisor = std::gcd(upper.coefficients[axis], lower.coefficients[axis]);
  const std::int32_t upperMultiplier = -lower.coefficients[axis] / divisor;
  const std::int32_t lowerMultiplier = upper.coefficients[axis] / divisor;
  Inequality sum{{},
                 addBounds(scaleBound(upper.bound, upperMultiplier),
                           scaleBound(lower.bound, lowerMultiplier))};
  for (std::size_t i = 0; i < kAxisCount; ++i) {
    const std::int64_t factor = std::int64_t{upperMultiplier} * upper.coefficients[i] +
                                std::int64_t{lowerMultiplier} * lower.coefficients[i];
    if (std::abs(factor) > std::numeric_limits<std::int16_t>::max()) throwOverflow();
    sum.coefficients[i] = static_cast<std::int32_t>(factor);
  }
  return sum;
}

}  // namespace

Inequality Inequality::negate() const {
  Inequality opposite{coefficients, negateBound(bound)};
  for (std::int32_t& factor : opposite.coefficients) factor = -factor;
  return opposite;
}

bool addInequality(InequalitySystem& system, Inequality inequality) {
  const std::int32_t divisor = computeCoefficientGcd(inequality);
  if (divisor == 0) return inequality.bound >= makeWeakBound(0);
  if (const Coord constant = getBoundConstant(inequality.bound);
      divisor > 1 && constant % divisor == 0) {
    inequality.bound = isStrict(inequality.bound) ? makeStrictBound(constant / divisor)
                                                  : makeWeakBound(constant / divisor);
    for (std::int32_t& factor : inequality.coefficients) factor /= divisor;
  }
  for (Inequality& existing : system) {
    if (existing.coefficients != inequality.coefficients) continue;
    existing.bound = std::min(existing.bound, inequality.bound);
    return true;
  }
  system.push_back(inequality);
  return true;
}

bool eliminateAxis(InequalitySystem& system, std::size_t axis) {
  const auto firstOnAxis = std::partition(
      system.begin(), system.end(),
      [&](const Inequality& inequality) { return inequality.coefficients[axis] == 0; });
  const InequalitySystem bounds(firstOnAxis, system.end());
  system.erase(firstOnAxis, system.end());
  for (const Inequality& upper : bounds) {
    for (const Inequality& lower : bounds) {
      if (upper.coefficients[axis] > 0 && lower.coefficients[axis] < 0 &&
          !addInequality(system, combineInequalities(upper, lower, axis)))
        return false;
    }
  }
  return true;
}

bool isSystemFeasible(InequalitySystem system) {
  for (std::size_t axis = kAxisCount; axis-- > 0;) {
    if (!eliminateAxis(system, axis)) return false;
  }
  return true;
}

}  // namespace tactus::detail::traffic
