// Systems of linear inequalities over the reals, by Fourier-Motzkin elimination.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traffic/zone.hpp"

namespace tactus::detail::traffic {

// The axes: the endpoints of an interval, a chop point, and the variables over `exts` that are in
// scope.
inline constexpr std::size_t kStartAxis = 0;
inline constexpr std::size_t kEndAxis = 1;
inline constexpr std::size_t kChopAxis = 2;
inline constexpr std::size_t kFirstVariableAxis = 3;
inline constexpr std::size_t kAxisCount = 12;

// A bound on a linear combination of the axes.
struct Inequality {
  std::array<std::int32_t, kAxisCount> coefficients{};
  Bound bound = makeWeakBound(0);

  [[nodiscard]] Inequality negate() const;
  bool operator==(const Inequality&) const = default;
};

// A conjunction.
using InequalitySystem = std::vector<Inequality>;

// These return false if they detect infeasibility, and throw `InputError` on overflow.
// `addInequality` keeps only the tightest of parallel inequalities.
bool addInequality(InequalitySystem& system, Inequality inequality);
bool eliminateAxis(InequalitySystem& system, std::size_t axis);
bool isSystemFeasible(InequalitySystem system);

}  // namespace tactus::detail::traffic
