// Simulation-guided resubstitution (Lee, Riener, Mishchenko, Brayton and De Micheli, "A
// simulation-guided paradigm for logic synthesis and verification").
//
// Each gate is re-expressed by other nodes, with no more gates than its removal frees, and each
// latch by one other node. Candidates need to agree only on simulated patterns in which the node is
// observable and the state is reachable. BDDs then confirm a candidate or give another pattern.
// Replacements that save nothing are made too, since they leave local minima.
//
// Invariant: in each reachable state, the outputs, and the next values of the latches that they
// depend on, stay the same.
#pragma once

#include <cstdint>

#include "aig/circuit.hpp"
#include "aig/circuit_encoding.hpp"

namespace tactus::detail::aig {

// `circuit` must be a result of `sweepCircuit`. Stops after
// `maxIdlePasses` consecutive passes that save no gate, or after about `tickLimit` node visits.
// Latches that become unused stay in the circuit.
void resubstituteNodes(Circuit& circuit, const CircuitEncoding& encoding,
                       const bdd::Bdd& reachableStates, std::size_t maxIdlePasses,
                       std::uint64_t tickLimit);

}  // namespace tactus::detail::aig
