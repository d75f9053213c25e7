// Miniscoping: moves the conjuncts that do not mention its variable out of a quantifier over cars.
// The remaining subformula can then be memoized, so that comparing all pairs of cars takes one
// pass.
#include <algorithm>
#include <bitset>
#include <iterator>
#include <utility>
#include <vector>

#include "traffic/mlsl.hpp"

namespace tactus::detail::traffic {
namespace {

using Kind = Mlsl::Kind;
using VariableSet = std::bitset<kMaxVariableLevels>;

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth

VariableSet collectFreeCars(const Mlsl& f) {
  VariableSet cars;
  for (const CarTerm& car : f.cars) {
    if (!car.named) cars.set(car.variable);
  }
  for (const Mlsl& operand : f.operands) cars |= collectFreeCars(operand);
  return f.kind == Kind::Exists ? cars.reset(f.variable) : cars;
}

// Miniscoping helps only inside a loop over other cars. The remaining subformula is evaluated for
// all cars, so it must contain no quantifier.
bool shouldMiniscope(const Mlsl& body, VariableLevel car) {
  if (body.kind != Kind::And) return false;
  VariableSet all;
  for (const Mlsl& conjunct : body.operands) {
    const VariableSet cars = collectFreeCars(conjunct);
    if (cars[car] && (cars.count() > 1 || hasQuantifier(conjunct))) return false;
    all |= cars;
  }
  return all[car] && all.reset(car).reset(kEgo).any();
}

// The quantifier commutes with one over `exts` that directly follows it.
void miniscopeQuantifier(Mlsl& quantifier) {
  Mlsl* body = &quantifier.operands.front();
  if (body->kind == Kind::Exists && body->sort == Mlsl::Sort::Exts) body = &body->operands.front();
  if (!shouldMiniscope(*body, quantifier.variable)) return;

  std::vector<Mlsl>& conjuncts = body->operands;
  const auto firstDependent = std::stable_partition(
      conjuncts.begin(), conjuncts.end(),
      [&](const Mlsl& conjunct) { return !collectFreeCars(conjunct)[quantifier.variable]; });
  Mlsl inner{.kind = Kind::Exists,
             .text = quantifier.text,
             .variable = quantifier.variable,
             .name = quantifier.name};
  std::move(firstDependent, conjuncts.end(),
            std::back_inserter(inner.operands.emplace_back(Mlsl{Kind::And}).operands));
  conjuncts.erase(firstDependent, conjuncts.end());
  conjuncts.push_back(std::move(inner));
  Mlsl outer = std::move(quantifier.operands[0]);
  outer.text = quantifier.text;
  quantifier = std::move(outer);
}

}  // namespace

bool hasQuantifier(const Mlsl& f) {
  return f.kind == Kind::Exists || std::any_of(f.operands.begin(), f.operands.end(), hasQuantifier);
}

void miniscopeMlsl(Mlsl& f) {
  for (Mlsl& operand : f.operands) miniscopeMlsl(operand);
  if (f.kind == Kind::Exists && f.sort == Mlsl::Sort::Cars) miniscopeQuantifier(f);
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::traffic
