// The one-step unfolding of LTL's fixpoint operators, on which all automaton constructions rest.
#pragma once

#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::automata {

// Applies the expansion law: p U q is q | p & Postpone(p U q), and G p is p & X G p. A run is
// accepting iff it postpones no eventuality forever.
logic::FormulaId unfoldFixpoint(logic::FormulaManager& formulas, logic::FormulaId fixpoint);

// Appends the formulas on which `f` depends at the current step. A letter and an X have none.
void listCurrentOperands(logic::FormulaManager& formulas, logic::FormulaId f,
                         std::vector<logic::FormulaId>& parts);

}  // namespace tactus::detail::automata
