// Bit-parallel simulation: each bit of a machine word is a lane with a run of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "aig/circuit_solver.hpp"
#include "aig/safety_problem.hpp"

namespace tactus::detail::aig {

// The values of the sequential cone of influence of some literals, in 64 lanes.
class LaneValuation {
 public:
  LaneValuation(const Circuit& circuit, std::vector<Literal> roots);

  std::uint64_t operator[](Literal literal) const {
    return values_[getNode(literal)] ^ (isComplemented(literal) ? ~std::uint64_t{0} : 0);
  }
  void setValue(NodeId variable, std::uint64_t lanes) { values_[variable] = lanes; }
  void evaluateGates();
  [[nodiscard]] std::size_t getGateCount() const { return gates_.size(); }

  std::vector<NodeId> inputs;
  std::vector<const Latch*> latches;

 private:
  struct Gate {
    NodeId output;
    Fanins fanins;
  };

  std::vector<Gate> gates_;
  base::IdVector<NodeId, std::uint64_t> values_;
};

// Searches for a bad step with random inputs. In each lane an input is constant, changes rarely or
// is uniform, so that some lanes stay out of reset and wait for a long operation. Random inputs
// seldom match an opcode, so half the lanes start with a seed: input values, found by a SAT solver,
// that change a latch which no earlier run has changed.
class RandomSimulation {
 public:
  RandomSimulation(const SafetyProblem& problem, base::Budget& budget);

  // Simulates 64 runs, which are twice as long as those of the last call, up to a limit.
  std::optional<Trace> simulateRuns();
  [[nodiscard]] std::uint64_t getTickCount() const { return tickCount_; }

 private:
  using Seed = std::vector<Literal>;  // of inputs

  void findSeeds();
  // Sets the inputs of the seeds in `values_`. Returns for each such input the lanes that have it.
  base::HashMap<NodeId, std::uint64_t> applySeeds();
  void initializeLatches(std::mt19937_64& random, std::uint64_t recordedLane, Trace& trace);
  // Returns the lanes of the first bad step, or 0. Appends the inputs of `recordedLane` to `trace`.
  std::uint64_t simulate(std::size_t stepCount, std::uint64_t recordedLane, Trace& trace);

  const SafetyProblem& problem_;
  base::Budget& budget_;
  LaneValuation values_;
  CircuitSolver solver_;  // of the first step
  std::vector<Seed> seeds_;
  // By index in `values_.latches`, not 0 once a run has changed it or a seed has been sought.
  std::vector<std::uint64_t> changedLanes_;
  // The initial value of each latch that has a reset, or that the initial constraint mentions.
  base::HashMap<NodeId, bool> initialValues_;
  bool hasInitialState_ = true;
  std::uint64_t roundCount_ = 0;
  std::uint64_t tickCount_ = 0;
};

}  // namespace tactus::detail::aig
