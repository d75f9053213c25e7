#include "aig/circuit.hpp"

namespace tactus::detail::aig {

std::vector<Literal> Circuit::listRoots() const {
  std::vector<Literal> roots;
  roots.reserve(latches.size() + outputs.size());
  for (const Latch& latch : latches) roots.push_back(latch.next);
  for (const std::vector<Signal>* signals : {&outputs, &badStates, &constraints, &fairness}) {
    for (const Signal& signal : *signals) roots.push_back(signal.literal);
  }
  for (const JusticeProperty& property : justice) base::append(roots, property.literals);
  return roots;
}

std::vector<NodeId> computeConeOfInfluence(const Circuit& circuit, std::span<const Literal> roots) {
  base::HashMap<NodeId, Literal> nextValues;
  for (const Latch& latch : circuit.latches) nextValues.emplace(getNode(latch.literal), latch.next);
  std::vector<NodeId> variables;
  std::vector<bool> isVisited(circuit.graph.getNodeCount());
  isVisited[0] = true;
  std::vector<Literal> stack(roots.rbegin(), roots.rend());
  while (!stack.empty()) {
    const NodeId node = getNode(stack.back());
    stack.pop_back();
    if (isVisited[base::toIndex(node)]) continue;
    isVisited[base::toIndex(node)] = true;
    if (circuit.graph.isGate(node)) {
      base::append(stack, circuit.graph.getFanins(node));
      continue;
    }
    variables.push_back(node);
    if (const auto latch = nextValues.find(node); latch != nextValues.end())
      stack.push_back(latch->second);
  }
  return variables;
}

Circuit sweepCircuit(const Circuit& circuit, UnusedLatches unusedLatches) {
  std::vector<Literal> roots;
  roots.reserve(circuit.outputs.size() + circuit.latches.size());
  for (const Signal& output : circuit.outputs) roots.push_back(output.literal);
  std::vector<NodeId> cone = computeConeOfInfluence(circuit, roots);
  base::makeSet(cone);
  Circuit swept;
  NodeMap images(circuit.graph);
  for (const Signal& input : circuit.inputs)
    images.setImage(input.literal, swept.addInput(input.name));
  for (const Latch& latch : circuit.latches) {
    const bool isUsed = base::setContains(cone, getNode(latch.literal));
    if (!isUsed && unusedLatches == UnusedLatches::Removed) continue;
    const bool isInverted = latch.reset == ResetValue::One;
    images.setImage(complementIf(latch.literal, isInverted),
                    swept.addLatch(isInverted ? ResetValue::Zero : latch.reset));
    roots.push_back(isUsed ? complementIf(latch.next, isInverted) : Literal::False);
  }
  images.copyGates(circuit.graph, roots, swept.graph);
  auto root = roots.begin();
  for (const Signal& output : circuit.outputs)
    swept.outputs.push_back({images[*root++], output.name});
  for (Latch& latch : swept.latches) latch.next = images[*root++];
  return swept;
}

}  // namespace tactus::detail::aig
