#include "aig/mealy_machine.hpp"

#include <map>
#include <utility>

#include "aig/aig_to_bdd.hpp"

namespace tactus::detail::aig {
namespace {

using LatchValuation = std::vector<bool>;
using GuardedValuations = std::vector<std::pair<bdd::Bdd, LatchValuation>>;

// Partitions the inputs by the values of `functions`. Stops once it has over `maxCount` parts.
GuardedValuations splitByValues(std::span<const bdd::Bdd> functions, std::size_t maxCount) {
  GuardedValuations parts{{bdd::Bdd(true), LatchValuation(functions.size())}};
  for (std::size_t i = 0; i < functions.size() && parts.size() <= maxCount; ++i) {
    for (std::size_t part = parts.size(); part-- > 0;) {
      const bdd::Bdd guard = parts[part].first;
      if (!guard.intersects(functions[i])) continue;
      if (!guard.implies(functions[i]))
        parts.emplace_back(guard - functions[i], LatchValuation(parts[part].second));
      parts[part].first &= functions[i];
      parts[part].second[i] = true;
    }
  }
  return parts;
}

std::optional<MealyMachine> exploreStates(const Circuit& circuit, bdd::Manager& manager,
                                          std::size_t maxStateCount) {
  base::HashMap<NodeId, bdd::Bdd> variables;
  while (manager.getVariableCount() < circuit.inputs.size()) manager.createVariable();
  for (std::size_t i = 0; i < circuit.inputs.size(); ++i)
    variables[getNode(circuit.inputs[i].literal)] =
        manager.makeLiteral(base::toId<bdd::BddVariable>(i));
  std::vector<LatchValuation> valuations(1);
  for (const Latch& latch : circuit.latches)
    valuations[0].push_back(latch.reset == ResetValue::One);
  std::map<LatchValuation, std::size_t> indices{{valuations[0], 0}};
  const std::vector<Literal> roots = circuit.listRoots();
  const std::size_t latchCount = circuit.latches.size();
  MealyMachine machine;
  while (machine.states.size() < valuations.size()) {
    manager.getBudget().check();
    for (std::size_t i = 0; i < latchCount; ++i)
      variables[getNode(circuit.latches[i].literal)] =
          bdd::Bdd(valuations[machine.states.size()][i]);
    const std::vector<bdd::Bdd> functions =
        buildBdds(circuit.graph, roots, [&](NodeId node) { return variables.at(node); });
    MealyMachine::State& state = machine.states.emplace_back();
    base::append(state.outputs, std::span(functions).subspan(latchCount, circuit.outputs.size()));
    for (auto& [guard, valuation] :
         splitByValues(std::span(functions).first(latchCount), maxStateCount)) {
      const auto [entry, isNew] = indices.try_emplace(valuation, valuations.size());
      if (isNew) valuations.push_back(std::move(valuation));
      state.transitions.push_back({guard, entry->second});
    }
    if (valuations.size() > maxStateCount) return std::nullopt;
  }
  return machine;
}

// `state` with each target replaced by its block.
MealyMachine::State mergeTargets(const MealyMachine::State& state,
                                 const std::vector<std::size_t>& blocks) {
  std::map<std::size_t, bdd::Bdd> guards;
  for (const auto& [guard, target] : state.transitions) guards[blocks[target]] |= guard;
  MealyMachine::State merged{state.outputs, {}};
  for (const auto& [block, guard] : guards) merged.transitions.push_back({guard, block});
  return merged;
}

// Moore's partition refinement. Blocks are numbered by their first state.
MealyMachine mergeEquivalentStates(const MealyMachine& machine, base::Budget& budget) {
  std::vector<std::size_t> blocks(machine.states.size());
  while (true) {
    MealyMachine quotient;
    std::map<std::vector<std::size_t>, std::size_t> blocksBySignature;
    std::vector<std::size_t> refinedBlocks;
    for (const MealyMachine::State& state : machine.states) {
      budget.poll();
      MealyMachine::State merged = mergeTargets(state, blocks);
      std::vector<std::size_t> signature;
      signature.reserve(merged.outputs.size() + 2 * merged.transitions.size());
      for (const bdd::Bdd& output : merged.outputs)
        signature.push_back(base::toIndex(output.getId()));
      for (const auto& [guard, target] : merged.transitions)
        signature.insert(signature.end(), {base::toIndex(guard.getId()), target});
      const auto [entry, isNew] = blocksBySignature.try_emplace(signature, quotient.states.size());
      if (isNew) quotient.states.push_back(std::move(merged));
      refinedBlocks.push_back(entry->second);
    }
    if (refinedBlocks == blocks) return quotient;
    blocks = std::move(refinedBlocks);
  }
}

}  // namespace

std::optional<MealyMachine> extractMealyMachine(const Circuit& circuit, bdd::Manager& manager,
                                                std::size_t maxStateCount) {
  const std::optional<MealyMachine> machine = exploreStates(circuit, manager, maxStateCount);
  if (!machine) return std::nullopt;
  return mergeEquivalentStates(*machine, manager.getBudget());
}

}  // namespace tactus::detail::aig
