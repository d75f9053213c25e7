// The deterministic parity automaton of a formula, with circuits as its edge labels, for the
// engines that use a SAT solver.
//
// A violation must enter a state whose component has an odd priority. If none is reachable, which
// is a safety problem, the formula holds. Unless that state is the rejecting sink, a violation
// also needs a lasso.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "aig/safety_problem.hpp"
#include "automata/symbolic_automaton.hpp"
#include "hyper/hyper_formula.hpp"

namespace tactus::detail::hyper {

using LiteralPair = std::pair<aig::Literal, aig::Literal>;

struct FormulaMonitor {
  enum class StateKind : std::uint8_t { Neutral, OddComponent, AcceptingSink, RejectingSink };
  struct Edge {
    automata::AutomatonState target;
    games::Priority priority;
    aig::Literal condition;
  };
  struct State {
    std::vector<Edge> edges;
    std::size_t component;
    StateKind kind;
  };

  // `body` is in `formula.formulas`.
  FormulaMonitor(HyperFormula& formula, logic::FormulaId body, base::Budget& budget);

  // Its inputs are `signals`, and its latches hold their earlier values.
  aig::Circuit circuit;
  std::vector<Signal> signals;
  base::IdVector<automata::AutomatonState, State> states;
};

// Runs a monitor on concrete values.
class MonitorRun {
 public:
  explicit MonitorRun(const FormulaMonitor& monitor)
      : monitor_(monitor),
        values_(monitor.circuit.graph),
        latches_(monitor.circuit.latches.size()) {}

  // Reads the next state of the runs. Without `getValue`, no signal has changed since the last.
  void readState(const std::function<bool(Signal)>& getValue);

  [[nodiscard]] FormulaMonitor::StateKind getKind() const { return monitor_.states[state_].kind; }
  // Appends the automaton's state and the latches.
  void appendConfiguration(std::vector<bool>& bits) const;
  // Whether repeating all states from the index `first` on violates the formula.
  [[nodiscard]] bool rejectsLoop(std::size_t first) const;
  // The index of the last state on which the automaton chose to leave a component.
  [[nodiscard]] std::optional<std::size_t> getViolationIndex() const { return violationIndex_; }

 private:
  const FormulaMonitor& monitor_;
  aig::Valuation values_;
  std::vector<bool> latches_;
  automata::AutomatonState state_ = automata::kInitialState;
  std::vector<games::Priority> priorities_;  // by state of the runs
  std::optional<std::size_t> violationIndex_;
};

// A number in binary, in latches that reset to zero.
class StateCode {
 public:
  // Adds latches to `circuit` until they can hold the numbers below `count`.
  void reserveCodes(std::size_t count, aig::Circuit& circuit);
  aig::Literal makeTest(std::size_t code, aig::Circuit& circuit) const;
  // Allows a transition under `guard`, and gives it the next number `code`. The guards of all calls
  // must exclude each other.
  void addTransition(aig::Literal guard, std::size_t code, aig::SafetyProblem& problem) const;

 private:
  std::vector<std::size_t> latchIndices_;
};

// Pairs of literals that are equal if `condition` holds, as far as its conjuncts show.
std::vector<LiteralPair> listImpliedEqualities(const aig::Graph& graph, aig::Literal condition);

// Also makes a step bad if it closes a fair loop whose least priority is odd. `priorities` says for
// each when a step has it. In a fair loop, the second of a pair in `fairness` recurs if the first
// does. At least the latches in `repeated` have the same values at both ends of the loop.
void addRejectingLassos(aig::SafetyProblem& problem,
                        const std::map<games::Priority, aig::Literal>& priorities,
                        std::span<const LiteralPair> fairness,
                        std::span<const aig::Literal> repeated);

}  // namespace tactus::detail::hyper
