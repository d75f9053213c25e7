// Converts Büchi automata to complete deterministic parity automata by Safra's construction
// (safra.hpp), and reduces the result.
#pragma once

#include <cstddef>
#include <optional>

#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

// Returns nullopt if the unreduced automaton has more than about `maxEdges` edges.
std::optional<SymbolicAutomaton> determinise(const SymbolicAutomaton& buchi, std::size_t maxEdges,
                                             base::Budget& budget);

// Minimises the number of priorities (Carton and Maceiras, "Computing the Rabin index of a parity
// automaton"), and merges bisimilar states.
SymbolicAutomaton reduceParityAutomaton(SymbolicAutomaton parity, base::Budget& budget);

SymbolicAutomaton complementParityAutomaton(SymbolicAutomaton parity);

}  // namespace tactus::detail::automata
