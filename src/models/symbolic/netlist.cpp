#include "models/symbolic/netlist.hpp"

#include "aig/aig_to_bdd.hpp"

namespace tactus::detail::models {

std::vector<bdd::Bdd> Netlist::buildBdds(std::span<const aig::Literal> roots,
                                         const Encoding& encoding) const {
  return aig::buildBdds(graph, roots, [&](aig::NodeId node) {
    const Leaf& leaf = leaves.at(node);
    return encoding.encodeBit(leaf.variable, leaf.bitIndex, leaf.frame);
  });
}

}  // namespace tactus::detail::models
