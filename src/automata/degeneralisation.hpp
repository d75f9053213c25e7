// Converts a transition-based generalised Büchi automaton to a state-based Büchi automaton, one SCC
// at a time, after Babiak et al., "Compositional approach to suspension and other improvements to
// LTL translation".
//
// A level counts the promises fulfilled so far, in a fixed order, and the last level is accepting.
// A run may enter an SCC at any level, so only a bottom SCC of the (state, level) graph is kept.
#pragma once

#include "automata/bdd_dictionary.hpp"
#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

SymbolicAutomaton degeneralise(const SymbolicAutomaton& generalised,
                               const BddDictionary& dictionary, base::Budget& budget);

}  // namespace tactus::detail::automata
