#include "hyper/cone_cache.hpp"

#include <algorithm>

namespace tactus::detail::hyper {

const Cone& ConeCache::getCone(std::span<const aig::Literal> roots) {
  const ConeId id = ids_.intern(roots);
  if (base::toIndex(id) < cones_.size()) return cones_[base::toIndex(id)];
  Cone& cone = cones_.emplace_back(Cone{id, ids_[id]});
  const auto mark = static_cast<std::uint32_t>(cones_.size());
  const auto visit = [&](aig::Literal literal) {
    const aig::NodeId node = aig::getNode(literal);
    if (node == aig::NodeId{0} || marks_[node] == mark) return;
    marks_[node] = mark;
    (program_.graph.isGate(node) ? cone.gates : cone.leaves).push_back(node);
  };
  std::ranges::for_each(roots, visit);
  for (std::size_t i = 0; i < cone.gates.size(); ++i) {
    budget_.poll();
    std::ranges::for_each(program_.graph.getFanins(cone.gates[i]), visit);
  }
  base::makeSet(cone.gates);
  for (const aig::NodeId node : cone.leaves) {
    const auto [bit, isChoice] = program_.leaves[node];
    cone.hasChoice |= isChoice;
    if (!isChoice) cone.words.push_back(program_.owners[bit]);
  }
  base::makeSet(cone.words);
  return cone;
}

}  // namespace tactus::detail::hyper
