// What the steps so far leave to be done, as opposed to the invariants that apply at every step.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::monitor {

// Whether `f` is a `G` without bounds.
bool isInvariant(const logic::FormulaManager& formulas, logic::FormulaId f);

// The formulas that must hold from the next step on, for a requirement with `activeStates`.
std::vector<logic::FormulaId> listObligations(logic::FormulaManager& formulas,
                                              std::span<const logic::FormulaId> activeStates,
                                              base::Budget& budget);

// The response of `G(trigger -> response)`, and otherwise the body of an invariant, or all of `f`.
logic::FormulaId findResponse(const logic::FormulaManager& formulas, logic::FormulaId f);

}  // namespace tactus::detail::monitor
