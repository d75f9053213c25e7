// Approximates a formula whose bounds have many steps, since a game grows with its bounds.
#pragma once

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::english {

struct BoundApproximation {
  logic::FormulaId stronger;  // implies the formula
  logic::FormulaId weaker;    // is implied by it
};

// Both members are `f` if it has no long bound. `f` has bounds in steps only.
BoundApproximation approximateLongBounds(logic::FormulaManager& formulas, logic::FormulaId f,
                                         base::Budget& budget);

}  // namespace tactus::detail::english
