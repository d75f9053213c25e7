// Reduces a Büchi automaton by merging states, given an automaton for its complement. A merge can
// only add words, so it preserves the language iff the intersection with the complement stays
// empty. This subsumes the merges of delayed and backward simulation.
#pragma once

#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

// Whether the languages of two Büchi automata intersect.
bool haveCommonWord(const SymbolicAutomaton& left, const SymbolicAutomaton& right,
                    base::Budget& budget);

// Greedily merges pairs of states, up to a fixed work limit.
SymbolicAutomaton mergeStates(SymbolicAutomaton automaton, const SymbolicAutomaton& complement,
                              base::Budget& budget);

}  // namespace tactus::detail::automata
