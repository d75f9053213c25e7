// A static BDD variable order for the circuit of an `EmersonLeiAutomaton`.
#pragma once

#include <vector>

#include "automata/emerson_lei_automaton.hpp"

namespace tactus::detail::automata {

// Variables that should stay adjacent.
using VariableBlock = std::vector<logic::FormulaId>;

// The atoms and latches on which `automaton` depends. Those that meet in a gate, and each latch and
// its inputs, tend to be close. A variable that meets only one other is in the block of that one.
std::vector<VariableBlock> computeCircuitOrder(const EmersonLeiAutomaton& automaton,
                                               const logic::FormulaManager& formulas,
                                               base::Budget& budget);

}  // namespace tactus::detail::automata
