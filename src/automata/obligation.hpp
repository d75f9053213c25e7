// Weak deterministic automata for obligations, after Dax, Eisinger and Klaedtke, "Mechanizing the
// powerset construction for restricted classes of ω-automata", minimised as in Löding, "Efficient
// minimization of deterministic weak ω-automata".
#pragma once

#include <cstddef>
#include <optional>

#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

// The result accepts a superset of the language of the trimmed automaton `buchi`, and the same
// language if that is an obligation. Returns nullopt if the powerset construction exceeds
// `maxStates`.
std::optional<SymbolicAutomaton> buildWeakDeterministic(const SymbolicAutomaton& buchi,
                                                        std::size_t maxStates,
                                                        base::Budget& budget);

// Like `buildWeakDeterministic`, for an automaton that is already deterministic.
SymbolicAutomaton minimiseWeakAutomaton(const SymbolicAutomaton& deterministic,
                                        base::Budget& budget);

}  // namespace tactus::detail::automata
