// Also converts a model's BDDs to a circuit. Each bit that a relation determines becomes a function
// of the state, the bits before it and an input, which decides where both values are possible.
#include "models/symbolic/model_circuit.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "aig/bdd_to_aig.hpp"
#include "models/symbolic/front_end.hpp"

namespace tactus::detail::models {
namespace {

aig::Literal isAtMost(aig::Graph& graph, const aig::BitVector& bits, std::uint64_t maxValue) {
  return ~aig::makeLessThan(
      graph, aig::makeConstantVector(static_cast<std::int64_t>(maxValue), bits.size()), bits,
      aig::Signedness::Unsigned);
}

class SystemConverter {
 public:
  SystemConverter(const FrontEnd& source, const TransitionSystem& system, ModelCircuit& circuit)
      : source_(source),
        system_(system),
        encoding_(system.encoding),
        circuit_(circuit),
        graph_(circuit.problem.circuit.graph),
        literals_(2 * encoding_.getBitCount()) {}

  void convertSystem(std::span<const std::string_view> conditions) {
    circuit_.addVariables(source_.variables);
    for (const VariableId id : source_.variables.getIds()) {
      for (std::size_t bitIndex = 0; bitIndex < circuit_.bits[id].size(); ++bitIndex)
        getLiteral(id, bitIndex, TimeFrame::Current) = circuit_.bits[id][bitIndex];
    }
    circuit_.problem.initial =
        graph_.makeAnd(circuit_.problem.initial, convertBdd(system_.initialCondition));
    std::vector<ErrorCondition> errors = system_.deadlocks;
    if (source_.stuttersAtDeadlocks) {
      for (const ErrorCondition& deadlock : std::exchange(errors, {}))
        circuit_.isStuttering = graph_.makeOr(circuit_.isStuttering, convertBdd(deadlock.states));
    }
    convertTransitions();
    base::append(errors, system_.errorConditions);
    for (const std::string_view condition : conditions)
      circuit_.conditions.push_back(
          convertBdd(source_.compileCondition(condition, system_, errors)));
    for (const auto& [states, message, sourceSpan, advisedField] : errors) {
      circuit_.errors.push_back({graph_.makeAnd(convertBdd(states), ~circuit_.isStuttering),
                                 message, sourceSpan, advisedField});
    }
  }

 private:
  aig::Literal& getLiteral(VariableId variable, std::size_t bitIndex, TimeFrame frame) {
    return literals_[base::toIndex(
        encoding_.encodeBit(variable, bitIndex, frame).getTopVariable())];
  }
  aig::BitVector getLiterals(VariableId variable, TimeFrame frame) {
    aig::BitVector bits = circuit_.bits[variable];
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = getLiteral(variable, i, frame);
    return bits;
  }
  aig::Literal convertInterval(const aig::FunctionInterval& interval) {
    return aig::convertToAig({&interval, 1}, literals_, graph_)[0];
  }
  aig::Literal convertBdd(const bdd::Bdd& function) {
    return convertInterval({function, function});
  }

  void convertTransitions() {
    for (const TransitionSystem::Agent& agent : system_.agents) {
      defineBits(agent.protocol, encoding_.getBits({&agent.action, 1}));
      circuit_.bits[agent.action] = getLiterals(agent.action, TimeFrame::Current);
    }
    for (const Evolution& evolution : system_.evolutions) {
      defineBits(evolution.relation, encoding_.getBits(evolution.variables, TimeFrame::Next));
      for (const VariableId id : evolution.variables) {
        circuit_.setNextValue(id,
                              aig::makeSelection(graph_, circuit_.isStuttering, circuit_.bits[id],
                                                 getLiterals(id, TimeFrame::Next)));
      }
    }
  }

  // Where `relation` has no solution, the bits are arbitrary.
  void defineBits(const bdd::Bdd& relation, std::span<const bdd::BddVariable> bits) {
    bdd::Manager& manager = encoding_.getManager();
    for (std::size_t i = 0; i < bits.size(); ++i) {
      const bdd::Bdd bit = manager.makeLiteral(bits[i]);
      const bdd::Bdd prefix = relation.exists(manager.makeVariableSet(bits.subspan(i + 1)));
      const bdd::Bdd alone = prefix.exists(manager.makeVariableSet(bits.first(i)));
      const bdd::Bdd& basis = alone.cofactor(bit).intersects(alone.cofactor(~bit)) ? prefix : alone;
      const bdd::Bdd allowsTrue = basis.cofactor(bit);
      const bdd::Bdd allowsFalse = basis.cofactor(~bit);
      aig::Literal value = convertInterval({allowsTrue - allowsFalse, ~allowsFalse});
      if (allowsTrue.intersects(allowsFalse)) {
        const aig::Literal isFree =
            convertInterval({allowsTrue & allowsFalse, allowsTrue | ~allowsFalse});
        value = graph_.makeOr(value, graph_.makeAnd(isFree, graph_.createVariable()));
      }
      literals_[base::toIndex(bits[i])] = value;
    }
  }

  const FrontEnd& source_;
  const TransitionSystem& system_;
  const Encoding& encoding_;
  ModelCircuit& circuit_;
  aig::Graph& graph_;
  std::vector<aig::Literal> literals_;  // by BDD variable
};

}  // namespace

aig::BitVector createChoice(aig::Graph& graph, std::uint64_t maxValue) {
  aig::BitVector bits(static_cast<std::size_t>(std::bit_width(maxValue)));
  for (aig::Literal& bit : bits) bit = graph.createVariable();
  const aig::Literal isInRange = isAtMost(graph, bits, maxValue);
  for (aig::Literal& bit : bits) bit = graph.makeAnd(bit, isInRange);
  return bits;
}

void ModelCircuit::addVariables(const VariableTable& variables) {
  aig::Circuit& circuit = problem.circuit;
  for (const Variable& variable : variables) {
    if (variable.isAction) {
      bits.add(createChoice(circuit.graph, variable.domainSize - 1));
      continue;
    }
    aig::BitVector latches(variable.getBitWidth());
    for (aig::Literal& latch : latches) {
      latch = circuit.addLatch(aig::ResetValue::Uninitialized);
      circuit.latches.back().next = latch;
    }
    problem.initial = circuit.graph.makeAnd(
        problem.initial, isAtMost(circuit.graph, latches, variable.domainSize - 1));
    bits.add(std::move(latches));
  }
}

// The latches are in the order of their literals.
void ModelCircuit::setNextValue(VariableId variable, const aig::BitVector& next) {
  for (std::size_t i = 0; i < next.size(); ++i)
    std::ranges::lower_bound(problem.circuit.latches, bits[variable][i], {}, &aig::Latch::literal)
        ->next = next[i];
}

std::unique_ptr<ModelCircuit> FrontEnd::buildCircuit(std::span<const std::string_view> conditions,
                                                     std::uint64_t stepLimit,
                                                     base::Budget& budget) const {
  auto circuit = std::make_unique<ModelCircuit>();
  bdd::Manager manager(budget);
  const bool isComplete = manager.runWithStepLimit(stepLimit, [&] {
    const TransitionSystem system = buildTransitionSystem(manager);
    SystemConverter(*this, system, *circuit).convertSystem(conditions);
  });
  return isComplete ? std::move(circuit) : nullptr;
}

}  // namespace tactus::detail::models
