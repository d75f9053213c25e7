// Reduces the gates of a circuit, and keeps its outputs for every sequence of inputs.
//
// The candidates are the circuit itself, its functions resynthesised with the unreachable states as
// don't-cares, and binary encodings of its minimal Mealy machine. Resubstitution reduces each, and
// then the best one further. Every phase has a limit on its work, so large circuits change less.
#pragma once

#include "aig/circuit.hpp"
#include "base/budget.hpp"

namespace tactus::detail::aig {

// `circuit` must have no properties, and each latch must have a reset value. The result has the
// same inputs and outputs, and unnamed latches that reset to zero.
Circuit minimizeCircuit(const Circuit& circuit, base::Budget& budget);

}  // namespace tactus::detail::aig
