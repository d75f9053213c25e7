#include "automata/obligation.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "automata/bisimulation.hpp"
#include "base/interning.hpp"

namespace tactus::detail::automata {
namespace {

struct Powerset {
  SymbolicAutomaton automaton;
  base::SequenceTable<AutomatonState, AutomatonState> subsets;
};

bool buildPowerset(const SymbolicAutomaton& buchi, std::size_t maxStates, Powerset& powerset,
                   base::Budget& budget) {
  // A universal state subsumes the other states of its subset.
  const AutomatonState universal = findUniversalState(buchi);
  std::vector<AutomatonState> subset{kInitialState};
  powerset.subsets.intern(subset);
  std::vector<SymbolicEdge> edges;
  while (powerset.automaton.size() < powerset.subsets.size()) {
    budget.poll();
    if (powerset.subsets.size() > maxStates) return false;
    edges.clear();
    for (const AutomatonState member :
         powerset.subsets[base::toId<AutomatonState>(powerset.automaton.size())]) {
      base::append(edges, buchi[member].edges);
    }
    mergeParallelEdges(edges);
    const std::optional<std::vector<LetterCell>> cells = partitionLetters(edges, maxStates + 1);
    if (!cells) return false;
    SymbolicState state;
    for (const LetterCell& cell : *cells) {
      subset.clear();
      for (const std::uint32_t edgeIndex : cell.enabled) subset.push_back(edges[edgeIndex].target);
      if (base::setContains(subset, universal)) subset = {universal};
      if (!subset.empty()) state.edges.push_back({powerset.subsets.intern(subset), cell.label});
    }
    mergeParallelEdges(state.edges);
    powerset.automaton.add(std::move(state));
  }
  return true;
}

// Whether some run of the Büchi automaton accepts while the subsets stay in the component.
bool canAccept(const SymbolicAutomaton& buchi, const Powerset& powerset,
               const base::SccDecomposition& components, std::size_t component) {
  SymbolicAutomaton product;
  base::HashMap<std::pair<AutomatonState, AutomatonState>, AutomatonState> stateIds;
  bool hasAccepting = false;
  for (const std::size_t index : components.getMembers(component)) {
    const auto subset = base::toId<AutomatonState>(index);
    for (const AutomatonState member : powerset.subsets[subset]) {
      stateIds[{subset, member}] = product.add({{}, buchi[member].isAccepting});
      hasAccepting = hasAccepting || buchi[member].isAccepting;
    }
  }
  if (!hasAccepting) return false;
  for (const auto& [pair, stateId] : stateIds) {
    for (const SymbolicEdge& outer : powerset.automaton[pair.first].edges) {
      if (components.getComponent(base::toIndex(outer.target)) != component) continue;
      for (const SymbolicEdge& inner : buchi[pair.second].edges) {
        const auto target = stateIds.find({outer.target, inner.target});
        if (target != stateIds.end() && outer.label.intersects(inner.label))
          product[stateId].edges.push_back({target->second, bdd::Bdd(true)});
      }
    }
  }
  const base::SccDecomposition cycles(buildDigraph(product));
  for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
    if (hasAcceptingCycle(product, cycles, cycle)) return true;
  }
  return false;
}

// Ranks each SCC by the number of acceptance alternations reachable from it. States with the same
// language get the same rank, including transient states. Even ranks are accepting.
template <class Accepts>
void markAccepting(SymbolicAutomaton& automaton, const base::SccDecomposition& components,
                   Accepts accepts) {
  std::vector<std::size_t> ranks(components.size());
  for (std::size_t component = 0; component < components.size(); ++component) {
    std::size_t& rank = ranks[component];
    for (const std::size_t member : components.getMembers(component)) {
      for (const SymbolicEdge& edge : automaton[base::toId<AutomatonState>(member)].edges)
        rank = std::max(rank, ranks[components.getComponent(base::toIndex(edge.target))]);
    }
    if (components.isCyclic(component) && accepts(component) != (rank % 2 == 0)) ++rank;
    for (const std::size_t member : components.getMembers(component))
      automaton[base::toId<AutomatonState>(member)].isAccepting = rank % 2 == 0;
  }
}

}  // namespace

SymbolicAutomaton minimiseWeakAutomaton(const SymbolicAutomaton& deterministic,
                                        base::Budget& budget) {
  SymbolicAutomaton weak = deterministic;
  const base::SccDecomposition components(buildDigraph(weak));
  markAccepting(weak, components,
                [&](std::size_t c) { return hasAcceptingCycle(deterministic, components, c); });
  return reduceByBisimulation(weak, budget);
}

std::optional<SymbolicAutomaton> buildWeakDeterministic(const SymbolicAutomaton& buchi,
                                                        std::size_t maxStates,
                                                        base::Budget& budget) {
  if (isDeterministic(buchi)) return minimiseWeakAutomaton(buchi, budget);
  Powerset powerset;
  if (!buildPowerset(buchi, maxStates, powerset, budget)) return std::nullopt;
  const base::SccDecomposition components(buildDigraph(powerset.automaton));
  markAccepting(powerset.automaton, components,
                [&](std::size_t c) { return canAccept(buchi, powerset, components, c); });
  return reduceByBisimulation(powerset.automaton, budget);
}

}  // namespace tactus::detail::automata
