// The minimal Mealy machine of a circuit, with explicit states and with BDDs over the inputs.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "aig/circuit.hpp"
#include "bdd/manager.hpp"

namespace tactus::detail::aig {

// BDD variable i is input i of the circuit.
struct MealyMachine {
  struct Transition {
    bdd::Bdd guard;
    std::size_t target;
  };
  struct State {
    std::vector<bdd::Bdd> outputs;        // by output of the circuit
    std::vector<Transition> transitions;  // the guards partition the inputs; targets are distinct
  };

  std::vector<State> states;  // the first is the initial state
};

// Returns nullopt if more than `maxStateCount` valuations of the latches are reachable. Each latch
// must have a reset value. Creates the variables that `manager` lacks.
std::optional<MealyMachine> extractMealyMachine(const Circuit& circuit, bdd::Manager& manager,
                                                std::size_t maxStateCount);

}  // namespace tactus::detail::aig
