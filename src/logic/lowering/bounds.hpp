// Rewrites of bounded operators. Each is an equivalence at every step of a finite or infinite
// trace.
#pragma once

#include <cstdint>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// The shift with the direction and strength of the temporal operator `op`: X, wX, Y or Z.
constexpr Op getShift(Op op) {
  if (isPast(op)) return isStrong(op) ? Op::Yesterday : Op::WeakYesterday;
  return isStrong(op) ? Op::Next : Op::WeakNext;
}

// The unary operator with the direction and strength of `op`: F, G, O or H.
constexpr Op getWindowOperator(Op op) {
  if (isPast(op)) return isStrong(op) ? Op::Once : Op::Historically;
  return isStrong(op) ? Op::Eventually : Op::Always;
}

// The greatest finite bound in `f`, or 0.
std::uint32_t computeMaxBound(const FormulaManager& formulas, FormulaId f, base::Budget& budget);

// Unrolls each bound into shifts: F[1,2] p becomes X(p | X p), and G[1,inf] p becomes wX G p. It
// preserves negation normal form.
FormulaId expandBounds(FormulaManager& formulas, FormulaId f, base::Budget& budget);

// Leaves bounds only on F, G, O and H: X[3] p becomes F[3,3] p, and p U[a,b] q becomes
// G[0,a-1] p & F[a,a](p U q) & F[a,b] q. It preserves negation normal form.
FormulaId reduceToWindows(FormulaManager& formulas, FormulaId f, base::Budget& budget);

}  // namespace tactus::detail::logic
