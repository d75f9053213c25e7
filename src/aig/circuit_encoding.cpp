#include "aig/circuit_encoding.hpp"

#include <utility>

#include "aig/aig_to_bdd.hpp"
#include "bdd/partitioned_relation.hpp"

namespace tactus::detail::aig {

CircuitEncoding::CircuitEncoding(const Circuit& circuit, bdd::Manager& manager)
    : manager_(manager) {
  std::vector<Literal> roots;
  roots.reserve(circuit.outputs.size() + circuit.latches.size());
  for (const Signal& output : circuit.outputs) roots.push_back(output.literal);
  for (const Latch& latch : circuit.latches) roots.push_back(latch.literal);
  for (const NodeId node : computeConeOfInfluence(circuit, roots)) {
    variables_.emplace(node, manager.createVariable());
    manager.createVariable();
    literals_.insert(literals_.end(), 2, makeLiteral(node));
  }
}

std::vector<bdd::Bdd> CircuitEncoding::encodeLiterals(const Graph& graph,
                                                      std::span<const Literal> literals) const {
  return buildBdds(graph, literals,
                   [&](NodeId node) { return manager_.makeLiteral(variables_.at(node)); });
}

bdd::Bdd CircuitEncoding::computeReachableStates(const Circuit& circuit) const {
  const std::vector<bdd::Bdd> functions = encodeLiterals(circuit.graph, circuit.listRoots());
  std::vector<bdd::Bdd> parts;
  std::vector<bdd::BddLiteral> initialValues;
  bdd::BddAssignments renaming;
  for (std::size_t i = 0; i < circuit.latches.size(); ++i) {
    const bdd::BddVariable current = variables_.at(getNode(circuit.latches[i].literal));
    const bdd::BddVariable next{base::toIndex(current) + 1};
    parts.push_back(~(manager_.makeLiteral(next) ^ functions[i]));
    initialValues.push_back({current, false});
    renaming.emplace_back(next, manager_.makeLiteral(current));
  }
  std::vector<bdd::BddVariable> quantified;
  for (std::size_t i = 0; i < literals_.size(); i += 2)
    quantified.push_back(base::toId<bdd::BddVariable>(i));
  bdd::ImageComputation computeImage =
      bdd::PartitionedRelation(manager_, parts, {}).buildImageComputation(quantified);
  const bdd::BddSubstitution renameToCurrent(manager_, std::move(renaming));
  bdd::Bdd reachable = manager_.makeCube(std::move(initialValues));
  for (bdd::Bdd frontier = reachable; !frontier.isFalse(); reachable |= frontier)
    frontier = renameToCurrent(computeImage(frontier)) - reachable;
  return reachable;
}

}  // namespace tactus::detail::aig
