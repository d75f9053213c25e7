// Removes past operators without new atoms, so that the result can be negated and determinised.
//
// Y and Z are removed together, by unrolling the first steps and shifting the rest of the formula
// into the future. `a S b` is a two-state reset automaton, which b sets and ~a & ~b resets. The
// formula gets a version for each state, and an until that crosses changes of state checks each
// segment from the step that starts it, as in the translation of reset cascades (Boker, Lehtinen
// and Sickert, "On the translation of automata to linear temporal logic").
//
// The result is exponential in the number of S, T, O and H under one temporal operator, but G and F
// are first distributed over junctions.
#pragma once

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// `f` is in extended normal form, without bounds. The result is equivalent at the first step of an
// infinite trace, and is not in normal form. The past of a quantified path starts at its
// quantifier.
FormulaId eliminatePast(FormulaManager& formulas, FormulaId f, base::Budget& budget);

}  // namespace tactus::detail::logic
