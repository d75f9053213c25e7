#include "logic/linear_solver.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <utility>

#include "base/ids.hpp"

namespace tactus::detail::logic {
namespace {

using Constraints = std::vector<LinearConstraint>;

constexpr std::size_t kMaxIntegerBranches = 1000;

Relation mirrorRelation(Relation relation) {
  using enum Relation;
  constexpr std::array kMirrored{Greater, GreaterOrEqual, Equal, NotEqual, LessOrEqual, Less};
  return kMirrored.at(std::to_underlying(relation));
}

bool isStrict(Relation relation) {
  return relation == Relation::Less || relation == Relation::Greater;
}

Rational evaluateLeftSide(const LinearConstraint& constraint, const std::vector<Rational>& values) {
  Rational sum = constraint.constant;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (constraint.coefficients[i] != 0) sum += constraint.coefficients[i] * values[i];
  }
  return sum;
}

LinearConstraint divideConstraint(LinearConstraint constraint, const Rational& divisor) {
  for (Rational& coefficient : constraint.coefficients) coefficient /= divisor;
  constraint.constant /= divisor;
  if (divisor < 0) constraint.relation = mirrorRelation(constraint.relation);
  return constraint;
}

LinearConstraint subtractConstraint(LinearConstraint left, const LinearConstraint& right) {
  for (std::size_t i = 0; i < left.coefficients.size(); ++i)
    left.coefficients[i] -= right.coefficients[i];
  left.constant -= right.constant;
  if (isStrict(right.relation)) left.relation = mirrorRelation(right.relation);
  return left;
}

// Keeps the tightest of parallel inequalities, and drops disequalities and constant constraints.
// Returns false if one of the latter is false.
bool simplifyConstraints(Constraints& constraints, base::Budget& budget) {
  std::map<std::pair<std::vector<Rational>, bool>, std::size_t> indicesByDirection;
  for (const LinearConstraint& original : std::exchange(constraints, {})) {
    budget.poll();
    if (std::ranges::all_of(original.coefficients, &Rational::is_zero)) {
      if (satisfiesRelation(original.constant.sign(), original.relation)) continue;
      return false;
    }
    if (original.relation == Relation::NotEqual) continue;
    LinearConstraint constraint = original.normalize();
    if (constraint.relation != Relation::Equal) {
      const auto [entry, isNew] = indicesByDirection.try_emplace(
          {constraint.coefficients, constraint.relation < Relation::Equal}, constraints.size());
      if (!isNew) {
        LinearConstraint& kept = constraints[entry->second];
        if (!satisfiesRelation(constraint.constant.compare(kept.constant), constraint.relation))
          kept = std::move(constraint);
        continue;
      }
    }
    constraints.push_back(std::move(constraint));
  }
  return true;
}

// A variable of an equality, or else one with the fewest constraints.
std::size_t selectVariable(const Constraints& constraints) {
  std::map<std::size_t, std::size_t> counts;
  for (const LinearConstraint& constraint : constraints) {
    for (std::size_t variable = 0; variable < constraint.coefficients.size(); ++variable) {
      if (constraint.coefficients[variable] == 0) continue;
      if (constraint.relation == Relation::Equal) return variable;
      ++counts[variable];
    }
  }
  return std::ranges::min_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

// Returns the constraints that determine `variable`, each with the coefficient 1 for it.
Constraints eliminateVariable(Constraints& constraints, std::size_t variable,
                              base::Budget& budget) {
  Constraints bounds;
  for (LinearConstraint& constraint : std::exchange(constraints, {})) {
    const Rational coefficient = constraint.coefficients[variable];
    if (coefficient == 0) {
      constraints.push_back(std::move(constraint));
    } else {
      bounds.push_back(divideConstraint(std::move(constraint), coefficient));
    }
  }
  const auto equality = std::ranges::find(bounds, Relation::Equal, &LinearConstraint::relation);
  if (equality != bounds.end()) {
    for (const LinearConstraint& bound : bounds)
      constraints.push_back(subtractConstraint(bound, *equality));
    return {*equality};
  }
  for (const LinearConstraint& upper : bounds) {
    for (const LinearConstraint& lower : bounds) {
      budget.poll();
      if (upper.relation < Relation::Equal && lower.relation > Relation::Equal)
        constraints.push_back(subtractConstraint(upper, lower));
    }
  }
  return bounds;
}

// Sets `values[variable]`, which is 0, to a value that satisfies `bounds`. There must be one.
void assignVariable(std::vector<Rational>& values, std::size_t variable,
                    const Constraints& bounds) {
  std::vector<Rational> limits;
  limits.reserve(bounds.size());
  for (const LinearConstraint& bound : bounds) limits.push_back(-evaluateLeftSide(bound, values));
  const auto tryValue = [&](const Rational& value) {
    values[variable] = value;
    return std::ranges::equal(bounds, limits, [&](const auto& bound, const Rational& limit) {
      return satisfiesRelation(value.compare(limit), bound.relation);
    });
  };
  if (tryValue(0)) return;
  // The interval has a decimal near one of its ends, unless it is a point.
  constexpr int kDigitsBeforeLimit = 3;
  Rational step = 1;
  for (int digitCount = 0;; ++digitCount, step /= 10) {
    for (const Rational& limit : limits) {
      const Rational rounded = roundDown(limit / step) * step;
      if (tryValue(rounded) || tryValue(rounded + step) || tryValue(rounded - step) ||
          (digitCount == kDigitsBeforeLimit && tryValue(limit)))
        return;
    }
  }
}

// Ignores disequalities.
std::optional<std::vector<Rational>> solveRelaxation(Constraints constraints,
                                                     std::size_t variableCount,
                                                     base::Budget& budget) {
  std::vector<std::pair<std::size_t, Constraints>> stages;
  while (true) {
    if (!simplifyConstraints(constraints, budget)) return std::nullopt;
    if (constraints.empty()) break;
    const std::size_t variable = selectVariable(constraints);
    stages.emplace_back(variable, eliminateVariable(constraints, variable, budget));
  }
  std::vector<Rational> values(variableCount);
  for (; !stages.empty(); stages.pop_back())
    assignVariable(values, stages.back().first, stages.back().second);
  return values;
}

// Two constraints that exclude `values`, and of which each solution satisfies one.
Constraints findBranches(const Constraints& constraints, const std::vector<Rational>& values,
                         const std::vector<bool>& isInteger) {
  for (std::size_t variable = 0; variable < values.size(); ++variable) {
    if (!isInteger[variable] || denominator(values[variable]) == 1) continue;
    std::vector<Rational> unit(values.size());
    unit[variable] = 1;
    const Rational floor = roundDown(values[variable]);
    return {{unit, -floor, Relation::LessOrEqual}, {unit, -floor - 1, Relation::GreaterOrEqual}};
  }
  for (const LinearConstraint& constraint : constraints) {
    if (constraint.isSatisfiedBy(values)) continue;
    return {{constraint.coefficients, constraint.constant, Relation::Less},
            {constraint.coefficients, constraint.constant, Relation::Greater}};
  }
  return {};
}

}  // namespace

bool LinearConstraint::isSatisfiedBy(const std::vector<Rational>& values) const {
  return satisfiesRelation(evaluateLeftSide(*this, values).sign(), relation);
}

LinearConstraint LinearConstraint::negate() const {
  using enum Relation;
  constexpr std::array kNegated{GreaterOrEqual, Greater, NotEqual, Equal, Less, LessOrEqual};
  return {coefficients, constant, kNegated.at(std::to_underlying(relation))};
}

LinearConstraint LinearConstraint::normalize() const {
  return divideConstraint(*this, *std::ranges::find_if_not(coefficients, &Rational::is_zero));
}

std::optional<std::vector<Rational>> solveLinearConstraints(Constraints constraints,
                                                            const std::vector<bool>& isInteger,
                                                            base::Budget& budget) {
  const bool hasIntegers = std::ranges::contains(isInteger, true);
  std::size_t remainingBranches = kMaxIntegerBranches + 2 * constraints.size();
  std::vector<Constraints> stack;
  stack.push_back(std::move(constraints));
  while (!stack.empty()) {
    const Constraints current = std::move(stack.back());
    stack.pop_back();
    auto values = solveRelaxation(current, isInteger.size(), budget);
    if (!values) continue;
    const Constraints branches = findBranches(current, *values, isInteger);
    if (branches.empty()) return values;
    // An open half of a polyhedron spans the same affine space, so over the rationals it avoids
    // the other hyperplanes if the whole does.
    if (!hasIntegers) stack.clear();
    if (remainingBranches-- == 0) throw base::BudgetExhausted(StopReason::Inconclusive);
    for (const LinearConstraint& branch : branches) stack.emplace_back(current).push_back(branch);
  }
  return std::nullopt;
}

}  // namespace tactus::detail::logic
