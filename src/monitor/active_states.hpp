// Simulates the automaton of each requirement's negation on a trace. The requirement is satisfied
// iff the rest of the trace satisfies none of the automaton's active states.
//
// The simulation is bit-parallel, with 64 steps to a machine word. A self-loop is the carry chain
// of one addition, so the cost hardly depends on the trace.
#pragma once

#include <cstddef>
#include <vector>

#include "monitor/step_guards.hpp"

namespace tactus::detail::monitor {

// For each requirement, a set of formulas in negation normal form, or else one in the extended
// form.
using ActiveStates = std::vector<std::vector<logic::FormulaId>>;

// Advances `activeStates` over `range`, which must not be empty. Past operators, bounds and finite
// traces need `progressFormula` in place of the automaton.
void advanceActiveStates(ActiveStates& activeStates, StepRange range, bool isFinite,
                         logic::FormulaManager& formulas, base::Budget& budget);

}  // namespace tactus::detail::monitor
