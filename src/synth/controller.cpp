#include "synth/controller.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "aig/bdd_to_aig.hpp"
#include "aig/minimization.hpp"
#include "synth/strategy_relation.hpp"

namespace tactus::detail::synth {
namespace {

using Variables = std::vector<bdd::BddVariable>;

// Makes `interval` independent of each of `variables` in turn, unless that would empty it.
void eliminateVariables(aig::FunctionInterval& interval, const Variables& variables,
                        bdd::Manager& manager) {
  for (std::vector blocks{std::span(variables)}; !blocks.empty();) {
    const std::span<const bdd::BddVariable> block = blocks.back();
    blocks.pop_back();
    const bdd::Bdd cube = manager.makeVariableSet(block);
    aig::FunctionInterval reduced{interval.lower.exists(cube), interval.upper.forAll(cube)};
    if (reduced.lower.implies(reduced.upper)) {
      interval = std::move(reduced);
    } else if (block.size() > 1) {
      blocks.push_back(block.subspan(block.size() / 2));
      blocks.push_back(block.first(block.size() / 2));
    }
  }
}

class CircuitBuilder {
 public:
  CircuitBuilder(StrategyRelation& strategy, bool isMoore)
      : strategy_(strategy), manager_(strategy.manager), isMoore_(isMoore) {
    for (const StrategyLatch& latch : strategy.latches) latches_.emplace(latch.variable, &latch);
  }

  // Its signals are those of the strategy, without names.
  aig::Circuit build() {
    const std::vector<bdd::Bdd> functions = determinizeOutputs();
    const bdd::Bdd reachable = computeReachableLatches();
    Variables irrelevant = listVariables(strategy_.outputs);
    if (isMoore_) base::append(irrelevant, listVariables(strategy_.inputs));
    const bdd::Bdd outputCareSet =
        reachable - strategy_.finalSteps.forAll(manager_.makeVariableSet(irrelevant));
    usedLatches_.clear();
    std::vector<aig::FunctionInterval> outputs;
    outputs.reserve(functions.size());
    for (const bdd::Bdd& function : functions)
      outputs.push_back(reduceSupport({function & outputCareSet, function | ~outputCareSet}));
    const bdd::Bdd careSet = (reachable & strategy_.moves) - strategy_.finalSteps;
    std::vector<aig::FunctionInterval> nextValues;
    while (nextValues.size() < usedLatches_.size()) {
      const bdd::Bdd& next = latches_.at(usedLatches_[nextValues.size()])->next;
      nextValues.push_back(reduceSupport({next & careSet, next | ~careSet}, next.computeSupport()));
    }
    strategy_.reordering.reset();
    return convertToCircuit(outputs, nextValues);
  }

 private:
  // Eliminates unused latches first, and the variables of `preferred` last.
  aig::FunctionInterval reduceSupport(aig::FunctionInterval interval,
                                      const Variables& preferred = {}) {
    const auto computeSupport = [&] {
      return base::uniteSets(interval.lower.computeSupport(), interval.upper.computeSupport());
    };
    const auto isUnusedLatch = [&](bdd::BddVariable variable) {
      return latches_.contains(variable) && !std::ranges::contains(usedLatches_, variable);
    };
    Variables variables = computeSupport();
    std::ranges::reverse(variables);
    std::ranges::stable_sort(variables, {}, [&](bdd::BddVariable variable) {
      return std::tuple(!isUnusedLatch(variable), base::setContains(preferred, variable),
                        !latches_.contains(variable));
    });
    eliminateVariables(interval, variables, manager_);
    for (const bdd::BddVariable variable : computeSupport()) {
      if (isUnusedLatch(variable)) usedLatches_.push_back(variable);
    }
    return interval;
  }

  // Also restricts the strategy's moves to the result.
  std::vector<bdd::Bdd> determinizeOutputs() {
    const Variables outputs = listVariables(strategy_.outputs);
    const bdd::Bdd outputCube = manager_.makeVariableSet(outputs);
    std::vector<bdd::Bdd> functions;
    for (const bdd::BddVariable variable : outputs) {
      const bdd::Bdd output = manager_.makeLiteral(variable);
      const bdd::Bdd canBeTrue = strategy_.moves.andExists(output, outputCube);
      const bdd::Bdd canBeFalse = strategy_.moves.andExists(~output, outputCube);
      const auto [lower, upper] = reduceSupport({canBeTrue - canBeFalse, canBeTrue | ~canBeFalse});
      functions.push_back(lower.restrict(lower | ~upper));
      strategy_.moves -= output ^ functions.back();
    }
    return functions;
  }

  bdd::Bdd computeReachableLatches() {
    LatchImage image(manager_, strategy_.latches);
    const bdd::Bdd steps = strategy_.moves - strategy_.finalSteps;
    bdd::Bdd reached = strategy_.buildInitialCube();
    for (bdd::Bdd frontier = reached; !frontier.isFalse(); reached |= frontier)
      frontier = image(frontier & steps) - reached;
    return reached;
  }

  aig::Circuit convertToCircuit(const std::vector<aig::FunctionInterval>& outputs,
                                const std::vector<aig::FunctionInterval>& nextValues) {
    aig::Circuit circuit;
    std::vector literals(manager_.getVariableCount(), aig::Literal::False);
    for (const SynthesisGame::Signal& input : strategy_.inputs)
      literals[base::toIndex(input.variable)] = circuit.addInput("");
    for (const bdd::BddVariable variable : usedLatches_) {
      literals[base::toIndex(variable)] = circuit.addLatch(
          latches_.at(variable)->initialValue ? aig::ResetValue::One : aig::ResetValue::Zero);
    }
    for (const aig::Literal literal : aig::convertToAig(outputs, literals, circuit.graph)) {
      literals[base::toIndex(strategy_.outputs[circuit.outputs.size()].variable)] = literal;
      circuit.outputs.push_back({literal});
    }
    const std::vector<aig::Literal> next = aig::convertToAig(nextValues, literals, circuit.graph);
    for (std::size_t index = 0; index < next.size(); ++index)
      circuit.latches[index].next = next[index];
    return circuit;
  }

  StrategyRelation& strategy_;
  bdd::Manager& manager_;
  bool isMoore_;
  base::HashMap<bdd::BddVariable, const StrategyLatch*> latches_;
  Variables usedLatches_;
};

// Adds the controller of `game` to `circuit`. `literals` has those of the inputs, by atom, and
// receives those of the outputs.
void appendController(SynthesisGame& game, aig::Circuit& circuit,
                      base::HashMap<logic::FormulaId, aig::Literal>& literals,
                      base::Budget& budget) {
  StrategyRelation strategy(game, budget);
  const aig::Circuit controller =
      aig::minimizeCircuit(CircuitBuilder(strategy, game.isMoore()).build(), budget);
  aig::NodeMap copies(controller.graph);
  for (std::size_t index = 0; index < controller.inputs.size(); ++index)
    copies.setImage(controller.inputs[index].literal, literals.at(strategy.inputs[index].atom));
  const std::size_t firstLatch = circuit.latches.size();
  for (const aig::Latch& latch : controller.latches)
    copies.setImage(latch.literal, circuit.addLatch(latch.reset));
  copies.copyGates(controller.graph, controller.listRoots(), circuit.graph);
  for (std::size_t index = 0; index < controller.latches.size(); ++index)
    circuit.latches[firstLatch + index].next = copies[controller.latches[index].next];
  for (std::size_t index = 0; index < controller.outputs.size(); ++index)
    literals[strategy.outputs[index].atom] = copies[controller.outputs[index].literal];
}

}  // namespace

aig::Circuit buildController(const logic::FormulaManager& formulas, const Interface& interface,
                             Realizability realizability, base::Budget& budget) {
  const auto getName = [&](logic::FormulaId atom) {
    return std::string(formulas.getName(formulas.getAtom(atom)));
  };
  aig::Circuit circuit;
  base::HashMap<logic::FormulaId, aig::Literal> literals;
  for (const logic::FormulaId atom : interface.inputs)
    literals[atom] = circuit.addInput(getName(atom));
  for (const logic::FormulaId atom : realizability.fixedLiterals)
    literals[atom] = aig::Literal::True;
  for (std::shared_ptr<SynthesisGame>& game : realizability.games) {
    appendController(*game, circuit, literals, budget);
    game.reset();
  }
  for (const logic::FormulaId atom : interface.outputs) {
    const aig::Literal literal = literals.try_emplace(atom, aig::Literal::False).first->second;
    circuit.outputs.push_back({literal, getName(atom)});
  }
  // Components may have gates and latches in common.
  return realizability.games.size() > 1 ? aig::minimizeCircuit(circuit, budget) : circuit;
}

}  // namespace tactus::detail::synth
