#include "aig/aig_to_bdd.hpp"

#include <algorithm>

namespace tactus::detail::aig {

std::vector<bdd::Bdd> buildBdds(const Graph& graph, std::span<const Literal> roots,
                                const std::function<bdd::Bdd(NodeId)>& getVariableBdd) {
  struct Entry {
    bdd::Bdd function;
    std::size_t fanoutCount = 0;
  };
  const std::vector<NodeId> gates = graph.listGates(roots);
  base::HashMap<NodeId, Entry> entries;
  const auto addFanout = [&](Literal literal) {
    const NodeId node = getNode(literal);
    Entry& entry = entries[node];
    if (entry.fanoutCount++ == 0 && node != NodeId{0} && !graph.isGate(node))
      entry.function = getVariableBdd(node);
  };
  const auto takeBdd = [&](Literal literal) {
    Entry& entry = entries[getNode(literal)];
    bdd::Bdd function = isComplemented(literal) ? ~entry.function : entry.function;
    if (--entry.fanoutCount == 0) entry.function = {};
    return function;
  };
  std::ranges::for_each(roots, addFanout);
  for (const NodeId gate : gates) std::ranges::for_each(graph.getFanins(gate), addFanout);
  for (const NodeId gate : gates) {
    const auto [left, right] = graph.getFanins(gate);
    entries[gate].function = takeBdd(left) & takeBdd(right);
  }
  std::vector<bdd::Bdd> functions;
  functions.reserve(roots.size());
  for (const Literal root : roots) functions.push_back(takeBdd(root));
  return functions;
}

}  // namespace tactus::detail::aig
