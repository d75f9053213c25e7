// Builds the transition-based generalised Büchi automaton of a formula, by exploring its
// `Expansion`. Labels are BDDs over atoms and promises. A run is accepting iff each promise
// variable is false infinitely often.
#pragma once

#include <cstddef>
#include <optional>

#include "automata/bdd_dictionary.hpp"
#include "automata/symbolic_automaton.hpp"

namespace tactus::detail::automata {

// `formula` must be registered in `dictionary`. Returns nullopt if the expansion exceeds
// `maxSteps`. Only states with an accepting run are kept, and all have `isAccepting` set.
std::optional<SymbolicAutomaton> buildGeneralisedAutomaton(logic::FormulaManager& formulas,
                                                           logic::FormulaId formula,
                                                           BddDictionary& dictionary,
                                                           std::size_t maxSteps,
                                                           base::Budget& budget);

// Removes the states without an accepting run. Edges outside the accepting SCCs get all promises.
SymbolicAutomaton trimGeneralisedAutomaton(SymbolicAutomaton automaton,
                                           const BddDictionary& dictionary);

// The promises on the edges inside one SCC, and whether a cycle in it can fulfil them all.
struct SccAcceptance {
  SccAcceptance(const SymbolicAutomaton& automaton, const base::SccDecomposition& components,
                std::size_t component, const BddDictionary& dictionary);

  std::vector<bdd::BddVariable> promises;
  bool canAccept = false;
};

}  // namespace tactus::detail::automata
