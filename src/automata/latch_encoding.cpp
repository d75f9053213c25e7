#include "automata/latch_encoding.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "automata/delta2_rewriting.hpp"

namespace tactus::detail::automata {

logic::FormulaId makeFreshAtom(logic::FormulaManager& formulas) {
  std::string name = '#' + std::to_string(formulas.getAtomCount());
  while (formulas.hasAtom(name)) name += '#';
  return formulas.makeAtom(name);
}

logic::FormulaId LatchEncoder::conjoin(logic::FormulaId left, logic::FormulaId right) {
  return logic::makeJunction(formulas_, logic::Op::And, {left, right});
}

logic::FormulaId LatchEncoder::disjoin(std::vector<logic::FormulaId> operands) {
  return logic::makeJunction(formulas_, logic::Op::Or, std::move(operands));
}

LatchEncoder::Graph LatchEncoder::buildGraph(std::span<const logic::FormulaId> initial,
                                             bool isRestarted) const {
  Graph graph;
  base::HashMap<logic::FormulaId, std::size_t> indices;
  const auto internState = [&](logic::FormulaId state) {
    const auto [entry, isNew] = indices.try_emplace(state, graph.states.size());
    if (isNew) {
      graph.states.push_back(state);
      graph.incoming.emplace_back();
    }
    return entry->second;
  };
  std::ranges::for_each(initial, internState);
  graph.initialCount = graph.states.size();
  for (std::size_t source = 0; source < graph.states.size(); ++source) {
    for (const CoBuchiAutomaton::Edge& edge : automaton_.getEdges(graph.states[source])) {
      budget_.poll();
      const std::size_t target = internState(edge.target);
      if (isRestarted && (target < graph.initialCount || graph.states[source] == logic::kTrue))
        continue;
      graph.incoming[target].push_back({source, edge.guard, edge.isRejecting});
      graph.allEdges.addEdge(target);
      if (!edge.isRejecting) graph.acceptingEdges.addEdge(target);
      graph.hasRejectingEdge = graph.hasRejectingEdge || edge.isRejecting;
    }
    graph.allEdges.finishVertex();
    graph.acceptingEdges.finishVertex();
  }
  graph.activity.assign(graph.states.size(), logic::kFalse);
  return graph;
}

logic::FormulaId LatchEncoder::buildEntry(const Graph& graph, std::size_t state,
                                          std::span<const logic::FormulaId> activity,
                                          bool isAcceptingOnly) {
  std::vector<logic::FormulaId> entries;
  for (const IncomingEdge& edge : graph.incoming[state]) {
    budget_.poll();
    if (!isAcceptingOnly || !edge.isRejecting)
      entries.push_back(conjoin(activity[edge.source], edge.guard));
  }
  return disjoin(std::move(entries));
}

// A latch whose next value is `entry | (latch & loop)`, or the constant that it would be.
logic::FormulaId LatchEncoder::internLatch(bool initialValue, logic::FormulaId entry,
                                           logic::FormulaId loop) {
  if (!initialValue && entry == logic::kFalse) return logic::kFalse;
  if (initialValue && (loop == logic::kTrue || entry == logic::kTrue)) return logic::kTrue;
  const auto [shared, isNew] = sharedAtoms_.try_emplace(std::tuple(initialValue, entry, loop));
  if (isNew) {
    const logic::FormulaId atom = shared->second = makeFreshAtom(formulas_);
    latches_.push_back({atom, disjoin({entry, conjoin(atom, loop)}), initialValue});
  }
  return shared->second;
}

void LatchEncoder::encodeSubsets(Graph& graph) {
  const base::SccDecomposition components(graph.allEdges);
  for (std::size_t component = components.size(); component-- > 0;) {
    const auto members = components.getMembers(component);
    if (members.size() > 1) {
      for (const std::size_t state : members) graph.activity[state] = makeFreshAtom(formulas_);
      for (const std::size_t state : members) {
        latches_.push_back({graph.activity[state], buildEntry(graph, state, graph.activity, false),
                            state < graph.initialCount});
      }
    } else if (const std::size_t state = members[0]; graph.activity[state] == logic::kFalse) {
      std::vector<logic::FormulaId> loops;
      for (const IncomingEdge& edge : graph.incoming[state]) {
        if (edge.source == state) loops.push_back(edge.guard);
      }
      const logic::FormulaId entry = buildEntry(graph, state, graph.activity, false);
      graph.activity[state] =
          internLatch(state < graph.initialCount, entry, disjoin(std::move(loops)));
    }
  }
}

// The condition that some run eventually stays on the accepting edges among `members`.
logic::FormulaId LatchEncoder::encodeAcceptingScc(const Graph& graph,
                                                  std::span<const base::Digraph::Vertex> members) {
  logic::FormulaId survives = logic::kFalse;
  if (members.size() == 1) {
    std::vector<logic::FormulaId> loops;
    for (const IncomingEdge& edge : graph.incoming[members[0]]) {
      if (edge.source == members[0] && !edge.isRejecting) loops.push_back(edge.guard);
    }
    const logic::FormulaId loop = disjoin(std::move(loops));
    if (loop == logic::kTrue) return graph.activity[members[0]];
    survives = conjoin(graph.activity[members[0]], loop);
  } else {
    // These latches follow the runs that were in the SCC at the last breakpoint.
    std::vector<logic::FormulaId> atoms(members.size());
    std::ranges::generate(atoms, [&] { return makeFreshAtom(formulas_); });
    survives = disjoin(atoms);
    std::vector<logic::FormulaId> followed(graph.states.size(), logic::kFalse);
    for (std::size_t i = 0; i < members.size(); ++i) {
      followed[members[i]] =
          disjoin({atoms[i], conjoin(negate_(survives), graph.activity[members[i]])});
    }
    for (std::size_t i = 0; i < members.size(); ++i)
      latches_.push_back({atoms[i], buildEntry(graph, members[i], followed, true), false});
  }
  return makeFolded(formulas_, logic::Op::Eventually,
                    {makeFolded(formulas_, logic::Op::Always, {survives})});
}

std::vector<logic::FormulaId> LatchEncoder::encodeUnion(std::span<const logic::FormulaId> initial) {
  Graph graph = buildGraph(initial, false);
  encodeSubsets(graph);
  const base::SccDecomposition components(graph.acceptingEdges);
  std::vector<logic::FormulaId> conditions;
  for (std::size_t component = 0; component < components.size(); ++component) {
    if (!components.isCyclic(component)) continue;
    const auto members = components.getMembers(component);
    // Without rejecting edges, it suffices that some run exists, which is a weak condition.
    if (!graph.hasRejectingEdge && graph.states[members[0]] != logic::kTrue)
      return {disjoin(graph.activity)};
    conditions.push_back(encodeAcceptingScc(graph, members));
  }
  return conditions;
}

// A run starts at each step, and the result says that one is accepted. If runs can be arbitrarily
// long, all are then dropped, so that each start is counted only once.
logic::FormulaId LatchEncoder::encodeRecurringGuarantee(logic::FormulaId goal) {
  Graph graph = buildGraph({&goal, 1}, true);
  const auto sink = static_cast<std::size_t>(std::ranges::find(graph.states, logic::kTrue) -
                                             graph.states.begin());
  if (sink == graph.states.size()) return logic::kFalse;
  if (sink == 0) return logic::kTrue;
  graph.activity[0] = graph.activity[sink] = logic::kTrue;
  if (negate_.isBounded(goal)) {
    encodeSubsets(graph);
    return buildEntry(graph, sink, graph.activity, false);
  }
  std::vector<std::size_t> inner;
  for (std::size_t state = 1; state < graph.states.size(); ++state) {
    if (state == sink) continue;
    inner.push_back(state);
    graph.activity[state] = makeFreshAtom(formulas_);
  }
  const logic::FormulaId accepts = buildEntry(graph, sink, graph.activity, false);
  for (const std::size_t state : inner) {
    const logic::FormulaId entry = buildEntry(graph, state, graph.activity, false);
    latches_.push_back({graph.activity[state], conjoin(entry, negate_(accepts)), false});
  }
  return accepts;
}

}  // namespace tactus::detail::automata
