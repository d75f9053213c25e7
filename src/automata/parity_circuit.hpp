// The explicit deterministic parity automaton of a formula, as a circuit whose latches are the bits
// of the state's number. For a short formula with many alternations of U and W, it is far smaller
// than the result of `buildEmersonLeiAutomaton`.
#pragma once

#include <cstddef>
#include <optional>

#include "automata/emerson_lei_automaton.hpp"

namespace tactus::detail::automata {

// Returns nullopt if the work exceeds about `maxSteps`.
std::optional<EmersonLeiAutomaton> buildParityCircuit(logic::FormulaManager& formulas,
                                                      logic::FormulaId formula,
                                                      std::size_t maxSteps, base::Budget& budget);

}  // namespace tactus::detail::automata
