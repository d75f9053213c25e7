// A transition-based generalised Büchi automaton for a path formula, whose guards are sets of
// states of a symbolic model. It is decomposed into SCCs.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "automata/bdd_dictionary.hpp"
#include "base/scc.hpp"
#include "check/streett_pairs.hpp"

namespace tactus::detail::check {

// Maps edge labels over atoms to sets of model states.
bdd::BddSubstitution buildAtomSubstitution(const automata::BddDictionary& alphabet,
                                           logic::FormulaManager& formulas,
                                           const PathFormula<bdd::Bdd>& path);

// A run is accepting if it eventually stays in one SCC, fulfils each promise of that SCC infinitely
// often, and satisfies `streettPairs`.
struct RegionAutomaton {
  struct Edge {
    std::size_t target;
    bdd::Bdd guard;
    std::vector<bdd::Bdd> fulfilmentGuards = {};  // within an SCC: where it fulfils each promise
  };
  struct Component {
    std::vector<std::size_t> members;
    bool canAccept = false;
    std::size_t promiseCount = 0;
  };

  // The automaton is correct on the paths within `reachable`.
  RegionAutomaton(const PathFormula<bdd::Bdd>& path, const bdd::Bdd& reachable,
                  logic::FormulaManager& formulas, bdd::Manager& bddManager, base::Budget& budget);
  // The automaton for G `set`.
  explicit RegionAutomaton(const bdd::Bdd& set)
      : edges{{{0, set}}}, components{{{0}, true}}, componentByState{0} {}

  std::vector<std::vector<Edge>> edges;  // by state; state 0 is initial
  std::vector<Component> components;     // in reverse topological order
  std::vector<std::size_t> componentByState;
  std::vector<StreettPair<bdd::Bdd>> streettPairs;
  std::optional<std::size_t> universalState;  // accepts every word
};

}  // namespace tactus::detail::check
