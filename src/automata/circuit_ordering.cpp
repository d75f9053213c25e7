#include "automata/circuit_ordering.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <set>
#include <utility>

#include "base/bottom_up.hpp"
#include "bdd/static_ordering.hpp"

namespace tactus::detail::automata {
namespace {

struct CircuitHypergraph {
  using Hyperedge = std::vector<std::size_t>;  // a set of indices into `blocks`

  std::vector<VariableBlock> blocks;
  std::vector<Hyperedge> hyperedges;
};

// One block for each variable, and a hyperedge for each small support of a gate or a latch.
CircuitHypergraph buildHypergraph(const EmersonLeiAutomaton& automaton,
                                  const logic::FormulaManager& formulas, base::Budget& budget) {
  using Support = CircuitHypergraph::Hyperedge;  // truncated if it is too large
  constexpr std::size_t kMaxSize = bdd::StaticOrdering::kMaxHyperedgeSize;
  CircuitHypergraph graph;
  const auto addHyperedge = [&](const Support& support) {
    if (support.size() > 1 && support.size() <= kMaxSize) graph.hyperedges.push_back(support);
  };
  base::HashMap<logic::FormulaId, Support> supports;
  const auto visitGate = [&](logic::FormulaId f) {
    Support support;
    if (formulas.getOp(f) == logic::Op::Atom) {
      support.push_back(graph.blocks.size());
      graph.blocks.push_back({f});
    }
    for (const logic::FormulaId operand : formulas.getOperands(f))
      base::append(support, supports.at(operand));
    base::makeSet(support);
    addHyperedge(support);
    support.resize(std::min(support.size(), kMaxSize + 1));
    return support;
  };
  const auto computeSupport = [&](logic::FormulaId root) -> Support {
    return base::computeBottomUp(
        root, supports, budget,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
          base::append(dependencies, formulas.getOperands(f));
        },
        visitGate);
  };
  for (const Latch& latch : automaton.latches) {
    const Support own = computeSupport(latch.atom);
    addHyperedge(base::uniteSets(own, computeSupport(latch.next)));
  }
  std::ranges::for_each(automaton.colours, computeSupport);
  // A latch that stores an atom shares its block, so that the substitution keeps the order.
  std::vector<std::size_t> owners(graph.blocks.size());
  std::iota(owners.begin(), owners.end(), std::size_t{0});
  base::HashSet<logic::FormulaId> latchAtoms;
  for (const Latch& latch : automaton.latches) latchAtoms.insert(latch.atom);
  for (const Latch& latch : automaton.latches) {
    if (formulas.getOp(latch.next) != logic::Op::Atom || latchAtoms.contains(latch.next)) continue;
    const std::size_t block = supports.at(latch.atom)[0];
    VariableBlock& target = graph.blocks[owners[block] = supports.at(latch.next)[0]];
    target.insert(target.begin(), latch.atom);
    graph.blocks[block].clear();
  }
  for (Support& hyperedge : graph.hyperedges) {
    for (std::size_t& block : hyperedge) block = owners[block];
    base::makeSet(hyperedge);
  }
  return graph;
}

// Moves each block with one neighbour into that neighbour, and leaves it empty.
void contractLeaves(CircuitHypergraph& graph) {
  std::vector<std::set<std::size_t>> neighbours(graph.blocks.size());
  for (const CircuitHypergraph::Hyperedge& hyperedge : graph.hyperedges) {
    for (const std::size_t block : hyperedge) {
      neighbours[block].insert(hyperedge.begin(), hyperedge.end());
      neighbours[block].erase(block);
    }
  }
  std::vector<std::size_t> queue;
  for (std::size_t block = 0; block < neighbours.size(); ++block) {
    if (neighbours[block].size() == 1) queue.push_back(block);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t leaf = queue[next];
    if (neighbours[leaf].empty()) continue;
    const std::size_t parent = *neighbours[leaf].begin();
    neighbours[parent].erase(leaf);
    base::append(graph.blocks[parent], std::exchange(graph.blocks[leaf], {}));
    if (neighbours[parent].size() == 1) queue.push_back(parent);
  }
}

}  // namespace

std::vector<VariableBlock> computeCircuitOrder(const EmersonLeiAutomaton& automaton,
                                               const logic::FormulaManager& formulas,
                                               base::Budget& budget) {
  CircuitHypergraph graph = buildHypergraph(automaton, formulas, budget);
  contractLeaves(graph);
  bdd::StaticOrdering ordering;
  for (std::size_t block = 0; block < graph.blocks.size(); ++block) ordering.addVariable(1);
  for (CircuitHypergraph::Hyperedge& hyperedge : graph.hyperedges) {
    std::erase_if(hyperedge, [&](std::size_t block) { return graph.blocks[block].empty(); });
    ordering.addHyperedge(hyperedge);
  }
  std::vector<VariableBlock> order;
  for (const std::size_t block : ordering.computeOrder(budget)) {
    if (!graph.blocks[block].empty()) order.push_back(std::move(graph.blocks[block]));
  }
  return order;
}

}  // namespace tactus::detail::automata
