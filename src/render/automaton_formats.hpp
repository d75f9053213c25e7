// An automaton in the Hanoi format, as a never claim for Spin, and as a picture; and a controller
// in the first and last of those.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "render/dot_graph.hpp"
#include "tactus/automaton.hpp"

namespace tactus::detail::render {

// In the syntax of formulas, as in "p & ~q | r".
std::string formatCondition(const Condition& condition, std::span<const std::string> atoms);

std::vector<std::string> formatLabels(const Automaton& automaton);

std::string renderHoa(const Automaton& automaton);
// For a Büchi automaton. Throws `InputError` if an atom is no expression of Promela.
std::string renderNeverClaim(const Automaton& automaton);
DotGraph buildAutomatonGraph(const Automaton& automaton);

// A Mealy machine, whose state 0 is initial. The atoms of its conditions are the inputs.
struct ControllerMachine {
  struct Edge {
    std::size_t target;
    Condition guard;
    std::vector<Condition> outputs;  // when each output is true, given the guard
  };

  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::vector<Edge>> edges;  // by state
};

std::string renderHoa(const ControllerMachine& machine);
DotGraph buildControllerGraph(const ControllerMachine& machine);

}  // namespace tactus::detail::render
