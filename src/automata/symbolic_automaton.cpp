#include "automata/symbolic_automaton.hpp"

#include <algorithm>

#include <utility>

namespace tactus::detail::automata {

void mergeParallelEdges(std::vector<SymbolicEdge>& edges) {
  const auto key = [](const SymbolicEdge& edge) { return std::pair(edge.target, edge.priority); };
  std::ranges::sort(edges,
                    [&](const SymbolicEdge& a, const SymbolicEdge& b) { return key(a) < key(b); });
  std::size_t kept = 0;
  for (SymbolicEdge& edge : edges) {
    if (kept > 0 && key(edges[kept - 1]) == key(edge)) {
      edges[kept - 1].label |= edge.label;
    } else if (!edge.label.isFalse()) {
      std::swap(edges[kept++], edge);
    }
  }
  edges.resize(kept);
}

std::size_t countEdges(const SymbolicAutomaton& automaton) {
  std::size_t count = 0;
  for (const SymbolicState& state : automaton) count += state.edges.size();
  return count;
}

bool isDeterministic(const SymbolicAutomaton& automaton) {
  for (const SymbolicState& state : automaton) {
    bdd::Bdd covered;
    for (const SymbolicEdge& edge : state.edges) {
      if (covered.intersects(edge.label)) return false;
      if (&edge != &state.edges.back()) covered |= edge.label;
    }
  }
  return true;
}

base::Digraph buildDigraph(const SymbolicAutomaton& automaton) {
  base::Digraph graph;
  graph.reserve(automaton.size(), countEdges(automaton));
  for (const SymbolicState& state : automaton) {
    for (const SymbolicEdge& edge : state.edges) graph.addEdge(base::toIndex(edge.target));
    graph.finishVertex();
  }
  return graph;
}

StateMap makeIdentityMap(const SymbolicAutomaton& automaton) {
  StateMap identity(automaton.size());
  for (const AutomatonState state : automaton.getIds()) identity[state] = state;
  return identity;
}

SymbolicAutomaton buildQuotient(const SymbolicAutomaton& automaton, const StateMap& classes,
                                AutomatonState initial) {
  if (classes[initial] == kNoState) return SymbolicAutomaton(1);
  StateMap firstMember(automaton.size(), kNoState);
  StateMap nextMember(automaton.size(), kNoState);
  for (const AutomatonState state : automaton.getIds()) {
    if (classes[state] != kNoState)
      nextMember[state] = std::exchange(firstMember[classes[state]], state);
  }
  StateMap stateIds(automaton.size(), kNoState);
  StateMap queue;
  queue.reserve(automaton.size());
  stateIds[classes[initial]] = queue.add(classes[initial]);
  SymbolicAutomaton result;
  result.reserve(automaton.size());
  while (result.size() < queue.size()) {
    SymbolicState merged;
    for (AutomatonState member = firstMember[queue[base::toId<AutomatonState>(result.size())]];
         member != kNoState; member = nextMember[member]) {
      merged.isAccepting = merged.isAccepting || automaton[member].isAccepting;
      merged.edges.reserve(merged.edges.size() + automaton[member].edges.size());
      for (const SymbolicEdge& edge : automaton[member].edges) {
        const AutomatonState target = classes[edge.target];
        if (target == kNoState || edge.label.isFalse()) continue;
        if (stateIds[target] == kNoState) stateIds[target] = queue.add(target);
        merged.edges.push_back({stateIds[target], edge.label, edge.priority});
      }
    }
    mergeParallelEdges(merged.edges);
    result.add(std::move(merged));
  }
  return result;
}

bool hasAcceptingCycle(const SymbolicAutomaton& automaton, const base::SccDecomposition& components,
                       std::size_t component) {
  const auto members = components.getMembers(component);
  return components.isCyclic(component) && std::ranges::any_of(members, [&](std::size_t member) {
           return automaton[base::toId<AutomatonState>(member)].isAccepting;
         });
}

SymbolicAutomaton trimAutomaton(const SymbolicAutomaton& automaton) {
  const base::Digraph graph = buildDigraph(automaton);
  const base::SccDecomposition components(graph);
  const std::vector<bool> isUseful = components.findComponentsReaching(
      graph, [&](std::size_t c) { return hasAcceptingCycle(automaton, components, c); });
  StateMap kept = makeIdentityMap(automaton);
  for (const AutomatonState state : automaton.getIds()) {
    if (!isUseful[components.getComponent(base::toIndex(state))]) kept[state] = kNoState;
  }
  return buildQuotient(automaton, kept);
}

AutomatonState findUniversalState(const SymbolicAutomaton& buchi) {
  for (const AutomatonState state : buchi.getIds()) {
    const auto& edges = buchi[state].edges;
    if (buchi[state].isAccepting && edges.size() == 1 && edges[0].target == state &&
        edges[0].label.isTrue()) {
      return state;
    }
  }
  return kNoState;
}

std::optional<std::vector<LetterCell>> partitionLetters(std::span<const SymbolicEdge> edges,
                                                        std::size_t maxCells) {
  std::vector<LetterCell> cells{{bdd::Bdd(true), {}}};
  for (std::uint32_t edgeIndex = 0; edgeIndex < edges.size(); ++edgeIndex) {
    const bdd::Bdd& label = edges[edgeIndex].label;
    for (std::size_t i = cells.size(); i-- > 0;) {
      const bdd::Bdd inside = cells[i].label & label;
      if (inside.isFalse()) continue;
      if (inside != cells[i].label) {
        cells.push_back({cells[i].label - label, cells[i].enabled});
        cells[i].label = inside;
      }
      cells[i].enabled.push_back(edgeIndex);
      if (inside == label) break;
    }
    if (cells.size() > maxCells) return std::nullopt;
  }
  return cells;
}

}  // namespace tactus::detail::automata
