// Finds a solution of linear constraints over the rationals or the integers, by Fourier-Motzkin
// elimination with back-substitution. It branches on violated disequalities and on fractional
// values of integer variables, and prefers values with few digits.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "logic/comparison.hpp"
#include "logic/rational.hpp"

namespace tactus::detail::logic {

// The sum of the variables' multiples and `constant` stands in `relation` to zero.
struct LinearConstraint {
  std::vector<Rational> coefficients;  // by variable
  Rational constant;
  Relation relation = Relation::Equal;

  [[nodiscard]] bool isSatisfiedBy(const std::vector<Rational>& values) const;
  [[nodiscard]] LinearConstraint negate() const;
  // The equivalent constraint whose first non-zero coefficient is 1.
  [[nodiscard]] LinearConstraint normalize() const;
};

// `isInteger` has an entry for each variable. Returns nullopt if there is no solution. Throws
// `BudgetExhausted` with the reason `Inconclusive` if branching on integers does not end soon.
std::optional<std::vector<Rational>> solveLinearConstraints(
    std::vector<LinearConstraint> constraints, const std::vector<bool>& isInteger,
    base::Budget& budget);

}  // namespace tactus::detail::logic
