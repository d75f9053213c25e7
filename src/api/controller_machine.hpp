// The explicit Mealy machine of a controller's circuit.
#pragma once

#include <cstddef>

#include "aig/circuit.hpp"
#include "base/budget.hpp"
#include "render/automaton_formats.hpp"

namespace tactus::detail::api {

// Throws `EvidenceTooLarge` if more than `maxStateCount` valuations of the latches are reachable.
render::ControllerMachine describeMachine(const aig::Circuit& circuit, std::size_t maxStateCount,
                                          base::Budget& budget);

}  // namespace tactus::detail::api
