// An automaton with explicit states and BDD edge labels, and basic operations on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/scc.hpp"
#include "bdd/bdd.hpp"
#include "games/parity.hpp"

namespace tactus::detail::automata {

enum class AutomatonState : std::uint32_t {};
inline constexpr AutomatonState kInitialState{0};
inline constexpr AutomatonState kNoState{~std::uint32_t{0}};

struct SymbolicEdge {
  AutomatonState target;
  bdd::Bdd label;                 // never false
  games::Priority priority = {};  // in a parity automaton
};

struct SymbolicState {
  std::vector<SymbolicEdge> edges;
  bool isAccepting = false;  // in a Büchi automaton
};

using SymbolicAutomaton = base::IdVector<AutomatonState, SymbolicState>;
// Maps each state to the representative of its class, or to `kNoState`.
using StateMap = base::IdVector<AutomatonState, AutomatonState>;

// Sorts `edges` by target and priority, and merges those that agree in both.
void mergeParallelEdges(std::vector<SymbolicEdge>& edges);

std::size_t countEdges(const SymbolicAutomaton& automaton);
bool isDeterministic(const SymbolicAutomaton& automaton);
base::Digraph buildDigraph(const SymbolicAutomaton& automaton);
StateMap makeIdentityMap(const SymbolicAutomaton& automaton);

// The classes that `initial` reaches, numbered breadth first. A class has the edges of all its
// members, and accepts if one does.
SymbolicAutomaton buildQuotient(const SymbolicAutomaton& automaton, const StateMap& classes,
                                AutomatonState initial = kInitialState);

// Whether a run of a Büchi automaton can stay in the component and accept.
bool hasAcceptingCycle(const SymbolicAutomaton& automaton, const base::SccDecomposition& components,
                       std::size_t component);

// The Büchi automaton without the states that no accepting run visits.
SymbolicAutomaton trimAutomaton(const SymbolicAutomaton& automaton);

// An accepting state whose one edge is a loop on every letter, or `kNoState`.
AutomatonState findUniversalState(const SymbolicAutomaton& buchi);

// The valuations that enable the same edges.
struct LetterCell {
  bdd::Bdd label;
  std::vector<std::uint32_t> enabled;  // edge indices, in increasing order
};

// Partitions the valuations by the `edges` that they enable. Returns nullopt above `maxCells`
// cells.
std::optional<std::vector<LetterCell>> partitionLetters(std::span<const SymbolicEdge> edges,
                                                        std::size_t maxCells);

}  // namespace tactus::detail::automata
