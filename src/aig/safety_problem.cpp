#include "aig/safety_problem.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#include "aig/circuit_solver.hpp"

namespace tactus::detail::aig {
namespace {

void requireEvidence(bool isValid, const char* message) {
  if (!isValid) throw std::logic_error(message);
}

}  // namespace

void Valuation::evaluateGates() {
  for (const NodeId node : values_.getIds()) {
    if (!graph_.isGate(node)) continue;
    const auto [left, right] = graph_.getFanins(node);
    values_[node] =
        static_cast<std::uint8_t>((values_[getNode(left)] ^ base::toIndex(left)) &
                                  (values_[getNode(right)] ^ base::toIndex(right)) & 1U);
  }
}

std::vector<std::vector<bool>> replayTrace(const SafetyProblem& problem, const Trace& trace,
                                           std::span<const Literal> observed,
                                           base::Budget& budget) {
  const std::vector<Latch>& latches = problem.circuit.latches;
  std::vector<std::vector<bool>> observations;
  std::vector<bool> state(latches.size());
  for (const std::vector<NodeId>& trueVariables : trace) {
    budget.check();
    Valuation values(problem.circuit.graph);
    for (const NodeId variable : trueVariables) values.setValue(variable, true);
    for (std::size_t i = 0; i < latches.size() && !observations.empty(); ++i)
      values.setValue(getNode(latches[i].literal), state[i]);
    values.evaluateGates();
    const auto isReset = [&](const Latch& latch) {
      return latch.reset != (values[latch.literal] ? ResetValue::Zero : ResetValue::One);
    };
    requireEvidence(
        !observations.empty() || (values[problem.initial] && std::ranges::all_of(latches, isReset)),
        "a counterexample does not start in an initial state");
    std::vector<bool>& row = observations.emplace_back(observed.size());
    for (std::size_t i = 0; i < observed.size(); ++i) row[i] = values[observed[i]];
    requireEvidence(values[observations.size() == trace.size() ? problem.bad : problem.transition],
                    "a counterexample is not a run to a bad step");
    for (std::size_t i = 0; i < latches.size(); ++i) state[i] = values[latches[i].next];
  }
  requireEvidence(!trace.empty(), "a counterexample is empty");
  return observations;
}

void verifyInvariant(const SafetyProblem& problem, const Invariant& invariant,
                     base::Budget& budget) {
  CircuitSolver initialSolver(problem.circuit.graph, budget);
  CircuitSolver stepSolver(problem.circuit.graph, budget);
  NodeMap nextValues(problem.circuit.graph);
  initialSolver.assertInitialState(problem);
  for (const Latch& latch : problem.circuit.latches) nextValues.setImage(latch.literal, latch.next);
  for (const Cube& cube : invariant) {
    requireEvidence(!initialSolver.isSatisfiable(cube), "an invariant excludes an initial state");
    stepSolver.excludeCube(cube);
  }
  requireEvidence(!stepSolver.isSatisfiable({&problem.bad, 1}), "an invariant allows a bad step");
  stepSolver.assertLiteral(problem.transition);
  for (Cube cube : invariant) {
    for (Literal& literal : cube) literal = nextValues[literal];
    requireEvidence(!stepSolver.isSatisfiable(cube), "an invariant is not inductive");
  }
}

// The latches on which neither `transition` nor `conditions` depend need not repeat.
std::vector<Literal> requireLasso(SafetyProblem& problem, std::span<const Literal> conditions) {
  Circuit& circuit = problem.circuit;
  Graph& graph = circuit.graph;
  std::vector roots{problem.transition};
  base::append(roots, conditions);
  std::vector<NodeId> cone = computeConeOfInfluence(circuit, roots);
  base::makeSet(cone);
  const std::size_t latchCount = circuit.latches.size();
  const auto addStickyLatch = [&](Literal trigger) {
    const Literal latch = circuit.addLatch();
    circuit.latches.back().next = graph.makeOr(latch, trigger);
    return latch;
  };
  const Literal hasBeenBad = graph.makeOr(addStickyLatch(problem.bad), problem.bad);
  const Literal wasInLoop = addStickyLatch(graph.makeAnd(hasBeenBad, graph.createVariable()));
  const Literal isInLoop = circuit.latches.back().next;
  problem.bad = wasInLoop;
  for (std::size_t i = 0; i < latchCount; ++i) {
    const Literal latch = circuit.latches[i].literal;
    if (!base::setContains(cone, getNode(latch))) continue;
    const Literal saved = circuit.addLatch();
    circuit.latches.back().next = graph.makeIte(wasInLoop, saved, latch);
    problem.bad = graph.makeAnd(problem.bad, ~graph.makeXor(saved, latch));
  }
  std::vector<Literal> recurrences;
  recurrences.reserve(conditions.size());
  for (const Literal condition : conditions)
    recurrences.push_back(addStickyLatch(graph.makeAnd(isInLoop, condition)));
  return recurrences;
}

}  // namespace tactus::detail::aig
