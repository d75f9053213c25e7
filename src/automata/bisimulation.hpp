// The quotient by bisimulation over labels, priorities and acceptance, which minimises a
// deterministic automaton. This is Moore's partition refinement, except that an iteration
// recomputes the signatures of only the states with a successor that changed its block. Invariant:
// bisimilar states are in the same block.
#pragma once

#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

SymbolicAutomaton reduceByBisimulation(const SymbolicAutomaton& automaton, base::Budget& budget);

}  // namespace tactus::detail::automata
