// Random circuits, and a plain simulator that is their reference semantics.
#pragma once

#include <cstddef>
#include <vector>

#include "aig/circuit.hpp"

namespace tactus::detail::test {

// Its inputs are i0, i1, ..., and its outputs o0 and o1. Each latch has a reset value.
aig::Circuit generateCircuit(std::size_t inputCount, std::size_t latchCount);

// Valuations are bit masks, with the first signal in the lowest bit.
struct CircuitStep {
  unsigned outputs = 0;
  unsigned nextState = 0;
};
unsigned getResetState(const aig::Circuit& circuit);
CircuitStep simulateStep(const aig::Circuit& circuit, unsigned state, unsigned inputs);

// Whether both give the same outputs for every sequence of inputs.
bool areEquivalent(const aig::Circuit& left, const aig::Circuit& right);

}  // namespace tactus::detail::test
