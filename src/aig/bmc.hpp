// Bounded model checking (Biere, Cimatti, Clarke and Zhu, "Symbolic model checking without BDDs"):
// unrolls the circuit one step at a time into a graph, which folds the constants, and asks one
// incremental solver for a bad last step. So a counterexample is a shortest one.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "aig/circuit_solver.hpp"

namespace tactus::detail::aig {

class Bmc {
 public:
  // The circuit of `problem` must list its inputs.
  Bmc(const SafetyProblem& problem, base::Budget& budget);

  // Makes one call of the solver, with a limit on its conflicts.
  SafetyEvidence advance();
  [[nodiscard]] std::uint64_t getTickCount() const { return tickCount_; }
  [[nodiscard]] std::uint64_t estimateBytes() const;

 private:
  void unrollStep();

  const SafetyProblem& problem_;
  Graph unrolling_;
  CircuitSolver solver_;
  NodeMap images_;  // in the last step
  // By step, the variables that a trace must give, with their images.
  std::vector<std::vector<std::pair<NodeId, Literal>>> steps_;
  std::uint64_t tickCount_ = 0;
};

}  // namespace tactus::detail::aig
