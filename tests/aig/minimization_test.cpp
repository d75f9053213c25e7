// Conversions between BDDs and circuits, Mealy machines and minimisation, against simulation.
#include "aig/minimization.hpp"

#include <gtest/gtest.h>

#include "aig/aig_to_bdd.hpp"
#include "aig/bdd_to_aig.hpp"
#include "aig/mealy_machine.hpp"
#include "bdd/truth_tables.hpp"
#include "helpers/circuits.hpp"

namespace tactus::detail::test {
namespace {

TEST_F(SmallBdd, AConvertedFunctionLiesBetweenItsBounds) {
  checkProperty(100, [&] {
    aig::Graph graph;
    std::vector<aig::Literal> variables(kVariableCount);
    for (aig::Literal& variable : variables) variable = graph.createVariable();
    std::vector<aig::FunctionInterval> intervals(2);
    for (auto& [lower, upper] : intervals) {
      lower = buildFromTruthTable(generateTruthTable());
      upper = lower | buildFromTruthTable(generateTruthTable());
    }
    const std::vector<bdd::Bdd> functions =
        buildBdds(graph, convertToAig(intervals, variables, graph), [&](aig::NodeId node) {
          return manager.makeLiteral(bdd::BddVariable{base::toIndex(node) - 1});
        });
    for (std::size_t i = 0; i < intervals.size(); ++i) {
      require(intervals[i].lower.implies(functions[i]) && functions[i].implies(intervals[i].upper),
              "the bounds");
    }
  });
}

TEST(Minimization, KeepsTheBehaviourAndAddsNoGate) {
  checkProperty(150, [] {
    base::Budget budget;
    const aig::Circuit circuit = generateCircuit(3, generateBelow(5));
    const aig::Circuit minimized = minimizeCircuit(circuit, budget);
    require(areEquivalent(circuit, minimized), "the behaviour");
    require(minimized.countGates() <= circuit.countGates(), "the gate count");
  });
}

// A one-hot counter modulo 4, whose output is high in every second step in which the input is.
aig::Circuit buildRedundantCounter() {
  aig::Circuit circuit;
  const aig::Literal input = circuit.addInput("in");
  for (std::size_t i = 0; i < 4; ++i)
    circuit.addLatch(i == 0 ? aig::ResetValue::One : aig::ResetValue::Zero);
  std::vector<aig::Latch>& latches = circuit.latches;
  for (std::size_t i = 0; i < 4; ++i) latches[(i + 1) % 4].next = latches[i].literal;
  const aig::Literal isOdd = circuit.graph.makeOr(latches[1].literal, latches[3].literal);
  circuit.outputs.push_back({circuit.graph.makeAnd(input, isOdd), "out"});
  return circuit;
}

TEST(Minimization, MergesEquivalentStates) {
  base::Budget budget;
  const aig::Circuit minimized = minimizeCircuit(buildRedundantCounter(), budget);
  EXPECT_EQ(minimized.latches.size(), 1);
  EXPECT_EQ(minimized.countGates(), 1);
}

TEST(MealyMachine, IsMinimalAndRespectsTheStateLimit) {
  base::Budget budget;
  bdd::Manager manager(budget);
  EXPECT_FALSE(extractMealyMachine(buildRedundantCounter(), manager, 3));
  const aig::MealyMachine machine =
      extractMealyMachine(buildRedundantCounter(), manager, 4).value_or(aig::MealyMachine{});
  ASSERT_EQ(machine.states.size(), 2);
  EXPECT_TRUE(machine.states[0].outputs[0].isFalse());
  EXPECT_EQ(machine.states[0].transitions[0].target, 1);
}

}  // namespace
}  // namespace tactus::detail::test
