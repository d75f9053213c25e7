#include "automata/bisimulation.hpp"

#include <algorithm>
#include <utility>

#include "base/interning.hpp"

namespace tactus::detail::automata {
namespace {

// There are at most as many blocks as states, so they share the id type.
using Block = AutomatonState;

// The states of one block that have one signature.
struct Group {
  Block block;
  std::vector<AutomatonState> members;
};

std::vector<Group> groupBySignature(const SymbolicAutomaton& automaton,
                                    const std::vector<AutomatonState>& states,
                                    const StateMap& blocks, base::Budget& budget) {
  enum class Signature : std::uint32_t {};
  base::SequenceTable<Signature, std::uint32_t> signatures;
  std::vector<bdd::Bdd> retainedLabels;  // keeps their BDD ids valid
  std::vector<SymbolicEdge> edges;
  std::vector<std::uint32_t> signature;
  std::vector<Group> groups;
  for (const AutomatonState state : states) {
    budget.poll();
    edges.clear();
    for (const SymbolicEdge& edge : automaton[state].edges)
      edges.push_back({blocks[edge.target], edge.label, edge.priority});
    mergeParallelEdges(edges);
    signature = {base::toIndex(blocks[state]), automaton[state].isAccepting ? 1U : 0U};
    for (SymbolicEdge& edge : edges) {
      signature.insert(signature.end(), {base::toIndex(edge.target), base::toIndex(edge.priority),
                                         base::toIndex(edge.label.getId())});
      retainedLabels.push_back(std::move(edge.label));
    }
    const std::size_t group = base::toIndex(signatures.intern(signature));
    if (group == groups.size()) groups.push_back({blocks[state], {}});
    groups[group].members.push_back(state);
  }
  return groups;
}

}  // namespace

SymbolicAutomaton reduceByBisimulation(const SymbolicAutomaton& automaton, base::Budget& budget) {
  base::IdVector<AutomatonState, std::vector<AutomatonState>> predecessors(automaton.size());
  std::vector<AutomatonState> stale;
  for (const AutomatonState state : automaton.getIds()) {
    for (const SymbolicEdge& edge : automaton[state].edges)
      predecessors[edge.target].push_back(state);
    stale.push_back(state);
  }
  StateMap blocks(automaton.size(), Block{0});
  base::IdVector<Block, std::size_t> sizes(1, automaton.size());
  while (!stale.empty() && sizes.size() < automaton.size()) {
    std::vector<Group> groups =
        groupBySignature(automaton, std::exchange(stale, {}), blocks, budget);
    // If all states of a block are stale, its largest group keeps the block's id.
    std::ranges::sort(
        groups, [](const Group& a, const Group& b) { return a.members.size() < b.members.size(); });
    for (const Group& group : groups) {
      if (group.members.size() == sizes[group.block]) continue;
      sizes[group.block] -= group.members.size();
      const Block block = sizes.add(group.members.size());
      for (const AutomatonState member : group.members) {
        blocks[member] = block;
        base::append(stale, predecessors[member]);
      }
    }
    base::makeSet(stale);
  }
  return buildQuotient(automaton, blocks);
}

}  // namespace tactus::detail::automata
