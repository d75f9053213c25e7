// Synthesis over comparisons, each of which has only inputs or only outputs as its signals.
#pragma once

#include "logic/lowering/comparisons.hpp"
#include "synth/problem.hpp"

namespace tactus::detail::synth {

// Restricts both players to feasible steps, also in the formulas of cores. `theory` must outlive
// `problem`.
void addComparisonTheory(Problem& problem, logic::ComparisonTheory& theory);

// Sets `play.inputValues`.
void addInputValues(CounterPlay& play, const logic::ComparisonTheory& theory,
                    logic::FormulaManager& formulas);

}  // namespace tactus::detail::synth
