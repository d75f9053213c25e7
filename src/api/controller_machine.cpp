#include "api/controller_machine.hpp"

#include <format>
#include <optional>
#include <vector>

#include "aig/mealy_machine.hpp"
#include "automata/public_automaton.hpp"
#include "base/evidence_too_large.hpp"

namespace tactus::detail::api {

render::ControllerMachine describeMachine(const aig::Circuit& circuit, std::size_t maxStateCount,
                                          base::Budget& budget) {
  bdd::Manager manager(budget);
  const std::optional<aig::MealyMachine> machine =
      aig::extractMealyMachine(circuit, manager, maxStateCount);
  if (!machine) {
    throw base::EvidenceTooLarge(
        std::format("it has more than {} states, so it is available only as AIGER", maxStateCount));
  }
  const auto buildCondition = [](const bdd::Bdd& function, const bdd::Bdd& dontCares) {
    return automata::buildCondition(function, dontCares, base::toIndex<bdd::BddVariable>);
  };
  render::ControllerMachine described;
  for (const aig::Signal& input : circuit.inputs) described.inputs.push_back(input.name);
  for (const aig::Signal& output : circuit.outputs) described.outputs.push_back(output.name);
  for (const aig::MealyMachine::State& state : machine->states) {
    std::vector<render::ControllerMachine::Edge>& edges = described.edges.emplace_back();
    for (const auto& [guard, target] : state.transitions) {
      edges.push_back({target, buildCondition(guard, {}), {}});
      for (const bdd::Bdd& output : state.outputs)
        edges.back().outputs.push_back(buildCondition(output, ~guard));
    }
  }
  return described;
}

}  // namespace tactus::detail::api
