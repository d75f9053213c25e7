// The question whether a circuit can reach a bad step, and the evidence for each answer.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "aig/circuit.hpp"
#include "base/budget.hpp"

namespace tactus::detail::aig {

// A variable of the graph that is not a latch is an input. The circuit's own lists of inputs,
// outputs and properties are ignored. A constraint of AIGER belongs in `transition` and in `bad`.
struct SafetyProblem {
  Circuit circuit;
  Literal initial = Literal::True;     // over the latches; it holds besides their reset values
  Literal transition = Literal::True;  // it holds in each step that has a successor
  Literal bad = Literal::False;
};

// For each step, the inputs that are true. The first also has the latches that are true.
using Trace = std::vector<std::vector<NodeId>>;
// A conjunction of literals of latches, sorted.
using Cube = std::vector<Literal>;
// The cubes that an inductive invariant excludes.
using Invariant = std::vector<Cube>;
// `std::monostate` while the problem is undecided.
using SafetyEvidence = std::variant<std::monostate, Trace, Invariant>;

// The value of each node in one step.
class Valuation {
 public:
  explicit Valuation(const Graph& graph) : graph_(graph), values_(graph.getNodeCount()) {}

  bool operator[](Literal literal) const {
    return (values_[getNode(literal)] != 0) != isComplemented(literal);
  }
  void setValue(NodeId variable, bool value) { values_[variable] = value ? 1 : 0; }
  void evaluateGates();

 private:
  const Graph& graph_;
  base::IdVector<NodeId, std::uint8_t> values_;
};

// The values of `observed` in each step of `trace`. Throws `std::logic_error` unless `trace` leads
// from an initial state to a bad step.
std::vector<std::vector<bool>> replayTrace(const SafetyProblem& problem, const Trace& trace,
                                           std::span<const Literal> observed, base::Budget& budget);

// Throws `std::logic_error` unless `invariant` holds initially, is inductive, and excludes the bad
// steps. It uses solvers of its own.
void verifyInvariant(const SafetyProblem& problem, const Invariant& invariant,
                     base::Budget& budget);

// Makes a step bad only if it closes a loop that began in or after a step that was bad before, so
// that a trace stands for an infinite run (Biere, Artho and Schuppan, "Liveness checking as safety
// checking"). Returns for each of `conditions` whether it has held in the loop.
std::vector<Literal> requireLasso(SafetyProblem& problem, std::span<const Literal> conditions);

}  // namespace tactus::detail::aig
