// Turns the winning strategies of the components into one circuit.
//
// The outputs of a `StrategyRelation` are fixed one at a time, each to a function of few variables
// (Bloem et al., "Specify, compile, run: hardware from PSL"). Only the latches that they need are
// kept. Unreachable states, and steps after the game is won, are don't-cares.
#pragma once

#include "aig/circuit.hpp"
#include "synth/solver.hpp"

namespace tactus::detail::synth {

// `realizability` must have the games of a realizable problem, which are released one by one. The
// circuit's signals are those of `interface`, in order. Throws `EvidenceTooLarge`.
aig::Circuit buildController(const logic::FormulaManager& formulas, const Interface& interface,
                             Realizability realizability, base::Budget& budget);

}  // namespace tactus::detail::synth
