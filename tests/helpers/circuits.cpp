#include "helpers/circuits.hpp"

#include <set>
#include <string>
#include <utility>

#include "helpers/property.hpp"

namespace tactus::detail::test {

aig::Circuit generateCircuit(std::size_t inputCount, std::size_t latchCount) {
  aig::Circuit circuit;
  std::vector<aig::Literal> literals{aig::Literal::False};
  for (std::size_t i = 0; i < inputCount; ++i)
    literals.push_back(circuit.addInput("i" + std::to_string(i)));
  for (std::size_t i = 0; i < latchCount; ++i)
    literals.push_back(
        circuit.addLatch(generateElement({aig::ResetValue::Zero, aig::ResetValue::One})));
  const auto generateLiteral = [&] {
    const aig::Literal literal = literals[literals.size() - 1 - generateBelow(literals.size())];
    return complementIf(literal, generateBelow(2) == 0);
  };
  for (std::size_t count = generateBelow(16); count > 0; --count) {
    const aig::Fanins fanins{generateLiteral(), generateLiteral()};
    literals.push_back(circuit.graph.makeIte(generateLiteral(), fanins[0], fanins[1]));
  }
  for (aig::Latch& latch : circuit.latches) latch.next = generateLiteral();
  for (const char* name : {"o0", "o1"}) circuit.outputs.push_back({generateLiteral(), name});
  return circuit;
}

unsigned getResetState(const aig::Circuit& circuit) {
  unsigned state = 0;
  for (std::size_t i = 0; i < circuit.latches.size(); ++i)
    state |= (circuit.latches[i].reset == aig::ResetValue::One ? 1U : 0U) << i;
  return state;
}

CircuitStep simulateStep(const aig::Circuit& circuit, unsigned state, unsigned inputs) {
  base::IdVector<aig::NodeId, unsigned> values(circuit.graph.getNodeCount());
  const auto getValue = [&](aig::Literal literal) {
    return values[getNode(literal)] ^ (isComplemented(literal) ? 1U : 0U);
  };
  for (std::size_t i = 0; i < circuit.inputs.size(); ++i)
    values[getNode(circuit.inputs[i].literal)] = (inputs >> i) % 2;
  for (std::size_t i = 0; i < circuit.latches.size(); ++i)
    values[getNode(circuit.latches[i].literal)] = (state >> i) % 2;
  for (const aig::NodeId node : values.getIds()) {
    const auto [left, right] = circuit.graph.getFanins(node);
    if (circuit.graph.isGate(node)) values[node] = getValue(left) & getValue(right);
  }
  CircuitStep step;
  for (std::size_t i = 0; i < circuit.outputs.size(); ++i)
    step.outputs |= getValue(circuit.outputs[i].literal) << i;
  for (std::size_t i = 0; i < circuit.latches.size(); ++i)
    step.nextState |= getValue(circuit.latches[i].next) << i;
  return step;
}

bool areEquivalent(const aig::Circuit& left, const aig::Circuit& right) {
  std::vector<std::pair<unsigned, unsigned>> queue{{getResetState(left), getResetState(right)}};
  std::set visited(queue.begin(), queue.end());
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (unsigned inputs = 0; inputs < 1U << left.inputs.size(); ++inputs) {
      const CircuitStep leftStep = simulateStep(left, queue[i].first, inputs);
      const CircuitStep rightStep = simulateStep(right, queue[i].second, inputs);
      if (leftStep.outputs != rightStep.outputs) return false;
      if (visited.emplace(leftStep.nextState, rightStep.nextState).second)
        queue.emplace_back(leftStep.nextState, rightStep.nextState);
    }
  }
  return true;
}

}  // namespace tactus::detail::test
