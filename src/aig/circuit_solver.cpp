#include "aig/circuit_solver.hpp"

#include <optional>
#include <utility>

namespace tactus::detail::aig {
namespace {

// CaDiCaL reports only conflicts, so the rest of its work is estimated from the number of
// variables.
constexpr std::uint64_t kTicksPerCall = 25;
constexpr std::uint64_t kTicksPerGate = 8;
constexpr std::uint64_t kTicksPerConflict = 80;
constexpr std::uint64_t kVariablesPerConflictTick = 48;
constexpr std::uint64_t kVariablesPerModelTick = 3;
constexpr std::uint64_t kVariablesPerRefutationTick = 12;

struct Multiplexer {
  Literal condition;
  Literal ifTrue;
  Literal ifFalse;
};

std::optional<Multiplexer> matchMultiplexer(const Graph& graph, NodeId gate) {
  const auto [left, right] = graph.getFanins(gate);
  if (!isComplemented(left) || !isComplemented(right) || !graph.isGate(getNode(left)) ||
      !graph.isGate(getNode(right)))
    return std::nullopt;
  const Fanins first = graph.getFanins(getNode(left));
  const Fanins second = graph.getFanins(getNode(right));
  for (const std::size_t i : {0U, 1U}) {
    for (const std::size_t j : {0U, 1U}) {
      if (first[i] == ~second[j]) return Multiplexer{first[i], ~first[1 - i], ~second[1 - j]};
    }
  }
  return std::nullopt;
}

}  // namespace

void CircuitSolver::addNewNodes() {
  while (nodes_.size() < graph_.getNodeCount()) {
    const NodeId node = nodes_.add({});
    if (!graph_.isGate(node)) continue;
    for (const Literal fanin : graph_.getFanins(node)) ++nodes_[getNode(fanin)].fanoutCount;
  }
}

sat_solver::Literal CircuitSolver::getSatLiteral(Literal literal) {
  const NodeId node = getNode(literal);
  sat_solver::Literal& variable = nodes_[node].variable;
  if (variable == sat_solver::Literal{}) {
    variable = solver_.createVariable();
    if (graph_.isGate(node)) pendingGates_.push_back(node);
    if (node == NodeId{0}) solver_.addClause({~variable});
  }
  return isComplemented(literal) ? ~variable : variable;
}

std::vector<Literal> CircuitSolver::listConjuncts(NodeId gate) const {
  std::vector<Literal> conjuncts;
  std::vector<Literal> pending;
  for (base::append(pending, graph_.getFanins(gate)); !pending.empty();) {
    const Literal literal = pending.back();
    pending.pop_back();
    const NodeId node = getNode(literal);
    if (!isComplemented(literal) && graph_.isGate(node) && nodes_[node].fanoutCount == 1 &&
        nodes_[node].variable == sat_solver::Literal{} && !matchMultiplexer(graph_, node)) {
      base::append(pending, graph_.getFanins(node));
    } else {
      conjuncts.push_back(literal);
    }
  }
  return conjuncts;
}

void CircuitSolver::encodeGate(NodeId gate) {
  tickCount_ += kTicksPerGate;
  const sat_solver::Literal output = nodes_[gate].variable;
  if (const std::optional<Multiplexer> multiplexer = matchMultiplexer(graph_, gate)) {
    const sat_solver::Literal condition = getSatLiteral(multiplexer->condition);
    const sat_solver::Literal ifTrue = getSatLiteral(multiplexer->ifTrue);
    const sat_solver::Literal ifFalse = getSatLiteral(multiplexer->ifFalse);
    solver_.addClause({~condition, ~ifTrue, output});
    solver_.addClause({~condition, ifTrue, ~output});
    solver_.addClause({condition, ~ifFalse, output});
    solver_.addClause({condition, ifFalse, ~output});
    return;
  }
  std::vector clause{output};
  for (const Literal conjunct : listConjuncts(gate)) {
    clause.push_back(~getSatLiteral(conjunct));
    solver_.addClause({~output, ~clause.back()});
  }
  solver_.addClause(clause);
}

std::vector<sat_solver::Literal> CircuitSolver::encodeComplements(std::span<const Literal> cube) {
  addNewNodes();
  std::vector<sat_solver::Literal> literals;
  literals.reserve(cube.size());
  for (const Literal literal : cube) literals.push_back(~getSatLiteral(literal));
  while (!pendingGates_.empty()) {
    const NodeId gate = pendingGates_.back();
    pendingGates_.pop_back();
    encodeGate(gate);
  }
  return literals;
}

void CircuitSolver::excludeCube(std::span<const Literal> cube) {
  tickCount_ += 1 + (cube.size() / kVariablesPerModelTick);
  solver_.addClause(encodeComplements(cube));
}

void CircuitSolver::assertLiteral(Literal literal) {
  excludeCube({{~literal}});
}

void CircuitSolver::assertInitialState(const SafetyProblem& problem) {
  assertLiteral(problem.initial);
  for (const Latch& latch : problem.circuit.latches) {
    if (latch.reset != ResetValue::Uninitialized)
      assertLiteral(complementIf(latch.literal, latch.reset == ResetValue::Zero));
  }
}

CircuitSolver::Answer CircuitSolver::solve(std::span<const Literal> assumptions, int maxConflicts,
                                           std::span<const Literal> excludedCube) {
  std::vector<sat_solver::Literal> literals = encodeComplements(assumptions);
  for (sat_solver::Literal& literal : literals) literal = ~literal;
  if (!excludedCube.empty()) solver_.assumeClause(encodeComplements(excludedCube));
  const std::size_t conflictCount = solver_.getConflictCount();
  const Answer answer = solver_.solve(literals, maxConflicts);
  const std::uint64_t variableCount = getVariableCount();
  tickCount_ += kTicksPerCall +
                (variableCount / (answer == Answer::Satisfiable ? kVariablesPerModelTick
                                                                : kVariablesPerRefutationTick)) +
                ((solver_.getConflictCount() - conflictCount) *
                 (kTicksPerConflict + (variableCount / kVariablesPerConflictTick)));
  return answer;
}

bool CircuitSolver::isTrue(NodeId variable) const {
  return nodes_.contains(variable) && nodes_[variable].variable != sat_solver::Literal{} &&
         solver_.isTrue(nodes_[variable].variable);
}

bool CircuitSolver::isInCore(Literal assumption) const {
  const sat_solver::Literal variable = nodes_[getNode(assumption)].variable;
  return solver_.isInCore(isComplemented(assumption) ? ~variable : variable);
}

std::uint64_t CircuitSolver::takeTicks() {
  return std::exchange(tickCount_, 0);
}

}  // namespace tactus::detail::aig
