// Removes the old unknown steps from a `SignalNetwork`, so that its size does not depend on the
// length of the trace.
//
// Each node has a horizon, before which no bounded window is still open. There, its value is a
// function of one variable for each unbounded future operator: that operator's value at its own
// horizon. This function is the residual of the step, and a formula has finitely many. The steps
// that no remaining step of a parent needs are then removed. An unbounded past operator keeps one
// residual for all of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "monitor/signal_network.hpp"
#include "monitor/ternary_mdd.hpp"

namespace tactus::detail::monitor {

// The steps from `begin` up to the next interval.
struct ResidualInterval {
  std::int64_t begin;
  TernaryId residual;
};

// The first interval begins at step 0, and adjacent intervals differ.
using ResidualSignal = std::vector<ResidualInterval>;

class NetworkCompactor {
 public:
  // `network` must have a step and be incomplete.
  explicit NetworkCompactor(SignalNetwork& network);

  // Call this once, before the functions below.
  void compactNetwork();
  // Expresses a residual from before the compaction in the new variables.
  TernaryId updateResidual(TernaryId residual);
  // The residuals of the steps before the horizon at which `edge` was unknown, and `otherwise` at
  // the other steps.
  ResidualSignal getResiduals(SignalNetwork::Edge edge, TernaryId otherwise);
  [[nodiscard]] std::int64_t getFirstRetainedStep(SignalNetwork::Edge edge) const {
    return firstRetainedSteps_[edge.node];
  }

 private:
  using Node = SignalNetwork::Node;

  void computeHorizons();
  void computeFirstRetainedSteps();
  // The first stored step that is at most `distance` before `step`, in the unit of `window`.
  [[nodiscard]] std::int64_t findEarlierStep(const Node& window, std::int64_t step,
                                             std::int64_t distance) const;
  void compactNode(std::size_t index);
  // Each is correct at the unknown steps before the horizon. `tail` is the value at the horizon.
  ResidualSignal expandAnd(const Node& node);
  ResidualSignal expandWindow(Node& node, TernaryId tail);
  ResidualSignal expandUntil(std::size_t index, const ResidualSignal& mask, TernaryId tail);

  ResidualSignal conjoinSignals(const ResidualSignal& a, const ResidualSignal& b);
  ResidualSignal disjoinSignals(const ResidualSignal& a, const ResidualSignal& b);

  SignalNetwork& network_;
  TernaryMdd& mdd_;
  // By node.
  std::vector<std::int64_t> horizons_;
  std::vector<std::int64_t> firstRetainedSteps_;
  std::vector<ResidualSignal> residuals_;  // false at the other steps
  std::vector<TernaryId> replacements_;    // for the previous variable
  TernaryMdd::SubstitutionCache cache_;
};

}  // namespace tactus::detail::monitor
