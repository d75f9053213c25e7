// Translates LTL over finite traces, with past operators and bounds, to its minimal DFA.
//
// The outermost junctions are products, smallest first, and each result is minimised. Their
// operands are translated by formula progression on BDDs. A state is a BDD whose variables say that
// a subformula holds some steps later, that such a step exists, and that a subformula held at the
// previous step. One substitution gives all its transitions.
#pragma once

#include <span>
#include <vector>

#include "automata/dfa.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::automata {

// The atoms of `formula`, in the order of a depth-first traversal.
std::vector<logic::FormulaId> listAtomsInOrder(const logic::FormulaManager& formulas,
                                               logic::FormulaId formula, base::Budget& budget);

// `atoms` has all those of `formula`. They become the first variables of `manager`, which has none.
Dfa translateToDfa(logic::FormulaManager& formulas, logic::FormulaId formula,
                   std::span<const logic::FormulaId> atoms, bdd::Manager& manager);

}  // namespace tactus::detail::automata
