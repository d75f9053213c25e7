// A SAT solver over the literals of an and-inverter graph. It encodes a literal's cone at its first
// use, with one variable for a whole multiplexer or tree of conjunctions.
//
// Work is measured in ticks, a deterministic estimate of the time, in units of about one BDD step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "aig/safety_problem.hpp"
#include "sat_solver/sat_solver.hpp"

namespace tactus::detail::aig {

class CircuitSolver {
 public:
  using Answer = sat_solver::SatSolver::Answer;

  // `graph` may grow later.
  CircuitSolver(const Graph& graph, base::Budget& budget) : graph_(graph), solver_(budget) {}

  void assertLiteral(Literal literal);
  // `problem` must have this solver's graph.
  void assertInitialState(const SafetyProblem& problem);
  void excludeCube(std::span<const Literal> cube);

  // `excludedCube`, unless it is empty, is excluded in this call only.
  Answer solve(std::span<const Literal> assumptions, int maxConflicts,
               std::span<const Literal> excludedCube = {});
  bool isSatisfiable(std::span<const Literal> assumptions) {
    return solve(assumptions, -1) == Answer::Satisfiable;
  }
  // These two query the last result. A variable that has not been encoded is false.
  [[nodiscard]] bool isTrue(NodeId variable) const;
  [[nodiscard]] bool isInCore(Literal assumption) const;

  [[nodiscard]] std::size_t getVariableCount() const { return solver_.getVariableCount(); }
  // The ticks since the last call.
  std::uint64_t takeTicks();

 private:
  struct Node {
    sat_solver::Literal variable = {};  // 0 until it is encoded
    std::uint32_t fanoutCount = 0;
  };

  void addNewNodes();
  // Schedules the node's clauses if its variable is new.
  sat_solver::Literal getSatLiteral(Literal literal);
  // The complements of `cube`, with their cones encoded.
  std::vector<sat_solver::Literal> encodeComplements(std::span<const Literal> cube);
  void encodeGate(NodeId gate);
  [[nodiscard]] std::vector<Literal> listConjuncts(NodeId gate) const;

  const Graph& graph_;
  sat_solver::SatSolver solver_;
  base::IdVector<NodeId, Node> nodes_;
  std::vector<NodeId> pendingGates_;
  std::uint64_t tickCount_ = 0;
};

}  // namespace tactus::detail::aig
