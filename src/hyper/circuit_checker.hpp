// Decides a formula with only universal quantifiers on a circuit. Bounded model checking, IC3 and
// random simulation take turns on the `CircuitProduct`. Each run of a counterexample is replayed on
// the circuit alone, and the monitor then reads the runs.
#pragma once

#include <optional>

#include "hyper/named_circuit.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::hyper {

// Throws `InputError` if `circuit` has no initial state, or can reach one of its errors.
void validateCircuit(const NamedCircuit& circuit, base::Budget& budget);

// Returns nullopt if `formula` holds. Throws `InputError` if it has an agent or a mode.
std::optional<HyperPlay> findCircuitViolation(const NamedCircuit& circuit, HyperFormula& formula,
                                              base::Budget& budget);

// Whether an infinite, fair run meets the constraints, or nullopt if a short search does not
// decide.
std::optional<bool> searchInfiniteRun(const NamedCircuit& circuit, base::Budget& budget);

}  // namespace tactus::detail::hyper
