// Reduces LTL over finite traces to LTL over infinite ones, after De Giacomo and Vardi, "Linear
// temporal logic and linear dynamic logic on finite traces". The finite trace ends at the first
// step at which a new atom holds. Every operator becomes weak, so that reaching that step is the
// only eventuality.
#pragma once

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// `f` is in extended normal form for finite traces, without bounds. The result is in that for
// infinite traces, and requires that the atom `last` holds at some step.
FormulaId lowerFiniteTraces(FormulaManager& formulas, FormulaId f, FormulaId last,
                            base::Budget& budget);

}  // namespace tactus::detail::logic
