// Chooses the winning condition for a coalition's path formula. A parity automaton for n
// strong-fairness pairs has n! states. An Emerson-Lei automaton has one, and leaves the pairs to
// the game solver. Other formulas keep the parity automaton, whose strategies need no further
// memory.
#pragma once

#include <optional>

#include "automata/emerson_lei_automaton.hpp"

namespace tactus::detail::check {

// The automaton for the LTL formula `path`, or nullopt if a parity automaton suits it better.
std::optional<automata::EmersonLeiAutomaton> tryBuildEmersonLeiObjective(
    logic::FormulaManager& formulas, logic::FormulaId path, base::Budget& budget);

}  // namespace tactus::detail::check
