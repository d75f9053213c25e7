// Bounded model checking and IC3, against a breadth-first search of the simulated states.
#include "aig/safety_checker.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

#include "aig/bit_vector.hpp"
#include "helpers/circuits.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

// The steps of a shortest run on which o1 holds until o0 does. There are two inputs.
std::optional<std::size_t> findShortestRunLength(const aig::Circuit& circuit) {
  std::vector queue{getResetState(circuit)};
  std::map<unsigned, std::size_t> lengths{{queue[0], 1}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (unsigned inputs = 0; inputs < 4; ++inputs) {
      const CircuitStep step = simulateStep(circuit, queue[next], inputs);
      if (step.outputs % 2 != 0) return lengths[queue[next]];
      if (step.outputs == 2 && lengths.emplace(step.nextState, lengths[queue[next]] + 1).second)
        queue.push_back(step.nextState);
    }
  }
  return std::nullopt;
}

aig::SafetyEvidence decideSafety(const aig::SafetyProblem& problem, std::int64_t bmcPercent) {
  base::Budget budget({.options = {{"aig.bmc-percent", bmcPercent}}});
  aig::SafetyChecker checker(problem, budget);
  while (std::holds_alternative<std::monostate>(checker.getEvidence())) checker.run(1);
  return checker.getEvidence();
}

// It counts from 0 to `last` while an input is true, and is bad at `badValue`.
aig::SafetyProblem buildCounterProblem(std::size_t width, std::int64_t last,
                                       std::int64_t badValue) {
  aig::SafetyProblem problem;
  aig::Graph& graph = problem.circuit.graph;
  aig::BitVector count(width);
  for (aig::Literal& bit : count) bit = problem.circuit.addLatch();
  const auto hasValue = [&](std::int64_t value) {
    return makeEquality(graph, count, aig::makeConstantVector(value, width));
  };
  const aig::Literal isCounting = graph.makeAnd(graph.createVariable(), ~hasValue(last));
  const aig::BitVector next =
      makeSum(graph, count, resizeVector({isCounting}, width, aig::Signedness::Unsigned));
  for (std::size_t i = 0; i < width; ++i) problem.circuit.latches[i].next = next[i];
  problem.bad = hasValue(badValue);
  return problem;
}

TEST(SafetyChecker, AgreesWithBreadthFirstSearch) {
  checkProperty(1000, [] {
    aig::Circuit circuit = generateCircuit(2, 6);
    for (std::size_t count = generateBelow(5); count > 0; --count) {
      circuit.outputs[0].literal = circuit.graph.makeAnd(
          circuit.outputs[0].literal,
          complementIf(circuit.latches[count].literal, generateBelow(2) == 0));
    }
    const aig::SafetyProblem problem{.circuit = circuit,
                                     .transition = circuit.outputs[1].literal,
                                     .bad = circuit.outputs[0].literal};
    const std::optional<std::size_t> length = findShortestRunLength(circuit);
    require(std::holds_alternative<aig::Trace>(decideSafety(problem, 0)) == length.has_value(),
            "IC3 has the wrong answer");
    require(!length || std::get<aig::Trace>(decideSafety(problem, 100)).size() == length,
            "the bounded counterexample is not a shortest one");
  });
}

TEST(SafetyChecker, Ic3ProvesABoundOfACounterAndReachesADeepState) {
  EXPECT_TRUE(
      std::holds_alternative<aig::Invariant>(decideSafety(buildCounterProblem(6, 20, 63), 0)));
  EXPECT_GT(std::get<aig::Trace>(decideSafety(buildCounterProblem(8, 200, 100), 0)).size(), 100);
}

TEST(SafetyChecker, FalseEvidenceIsRejected) {
  const aig::SafetyProblem problem = buildCounterProblem(2, 3, 3);
  const aig::Literal low = problem.circuit.latches[0].literal;
  const aig::Literal high = problem.circuit.latches[1].literal;
  base::Budget budget;
  for (const aig::Invariant& invariant : {aig::Invariant(), {{low, high}}, {{low}, {~low}}})
    EXPECT_THROW(verifyInvariant(problem, invariant, budget), std::logic_error);
  for (const aig::Trace& trace : {aig::Trace(3), {{getNode(low), getNode(high)}}})
    EXPECT_THROW(replayTrace(problem, trace, {}, budget), std::logic_error);
}

}  // namespace
}  // namespace tactus::detail::test
