// Reduction by forward and backward direct simulation, after Somenzi and Bloem, "Efficient Büchi
// automata from LTL formulae". The relation is a greatest fixpoint. States that simulate each other
// are merged, and a letter is removed from an edge if a sibling edge with that letter leads to (or
// comes from) a strictly simulating state.
#pragma once

#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

// For Büchi and generalised Büchi automata. Uses bisimulation instead if `automaton` is
// deterministic or too large.
SymbolicAutomaton reduceBySimulation(SymbolicAutomaton automaton, base::Budget& budget);

}  // namespace tactus::detail::automata
