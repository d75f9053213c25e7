#include "aig/graph.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::aig {

Literal Graph::makeAnd(Literal left, Literal right) {
  if (left < right) std::swap(left, right);
  if (right == Literal::False || left == ~right) return Literal::False;
  if (right == Literal::True || left == right) return left;
  const std::uint64_t key = (std::uint64_t{base::toIndex(left)} << 32U) | base::toIndex(right);
  if (const auto entry = gatesByFanins_.find(key); entry != gatesByFanins_.end())
    return makeLiteral(entry->second);
  const NodeId gate = nodes_.add({left, right});
  gatesByFanins_.emplace(key, gate);
  return makeLiteral(gate);
}

Literal Graph::makeIte(Literal condition, Literal ifTrue, Literal ifFalse) {
  if (ifTrue == ifFalse) return ifTrue;
  if (ifTrue == Literal::True) return makeOr(condition, ifFalse);
  if (ifFalse == Literal::True) return makeOr(~condition, ifTrue);
  const Literal positive = makeAnd(condition, ifTrue);
  return makeOr(positive, makeAnd(~condition, ifFalse));
}

std::vector<NodeId> Graph::listGates(std::span<const Literal> roots) const {
  std::vector<NodeId> gates;
  base::HashSet<NodeId> visited;
  const auto visit = [&](Literal literal) {
    const NodeId node = getNode(literal);
    if (isGate(node) && visited.insert(node).second) gates.push_back(node);
  };
  std::ranges::for_each(roots, visit);
  for (std::size_t i = 0; i < gates.size(); ++i) std::ranges::for_each(nodes_[gates[i]], visit);
  std::ranges::sort(gates);
  return gates;
}

void NodeMap::copyGates(const Graph& source, std::span<const Literal> roots, Graph& target) {
  for (const NodeId gate : source.listGates(roots)) {
    const auto [left, right] = source.getFanins(gate);
    images_[gate] = target.makeAnd((*this)[left], (*this)[right]);
  }
}

}  // namespace tactus::detail::aig
