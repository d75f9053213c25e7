// Converts automata, and BDDs over atoms, to the public types with two-level conditions.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "automata/bdd_dictionary.hpp"
#include "tactus/automaton.hpp"

namespace tactus::detail::automata {

std::vector<std::string> listAtomNames(const logic::FormulaManager& formulas);
std::vector<std::string> listAtomNames(const logic::FormulaManager& formulas,
                                       const std::vector<logic::AtomId>& atoms);

// It is unconstrained on `dontCares`. `getAtomIndex` is called with the variables of its support.
Condition buildCondition(const bdd::Bdd& function, const bdd::Bdd& dontCares,
                         const std::function<std::size_t(bdd::BddVariable)>& getAtomIndex);
// Its atoms are numbered as in `listAtomNames`.
Condition buildCondition(const bdd::Bdd& function, const BddDictionary& alphabet,
                         const bdd::Bdd& dontCares = {});

// Translates `formula`, with the acceptance that `automaton` names, into its states and labels.
void fillPublicAutomaton(logic::FormulaManager& formulas, logic::FormulaId formula,
                         Automaton& automaton, base::Budget& budget);

}  // namespace tactus::detail::automata
