// Formula progression over many steps at once, for past operators, bounds and finite traces.
//
// Each subformula gets two signals over the steps: where it holds whatever follows, and where it
// may hold. Only where they differ is a residual formula built. A window that reaches beyond the
// steps leaves a shorter window. A past operator keeps its history as windows over the first step
// of the suffix: O[3,7] Z false holds from 3 to 7 steps later. So the time is linear in the
// steps and in the size of the residual, whatever the bounds.
#pragma once

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "monitor/step_guards.hpp"

namespace tactus::detail::monitor {

// The formula that a suffix satisfies iff the steps of `range` followed by it satisfy `f`. Both are
// in extended normal form, with bounds only on F, G, O and H. `range` must not be empty.
logic::FormulaId progressFormula(logic::FormulaManager& formulas, logic::FormulaId f,
                                 StepRange range, base::Budget& budget);

// The value of a result of `progressFormula` if the trace ends there.
bool evaluateAtEnd(const logic::FormulaManager& formulas, logic::FormulaId residual,
                   base::Budget& budget);

}  // namespace tactus::detail::monitor
