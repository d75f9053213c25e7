#include "aig/bmc.hpp"

#include <cstddef>

namespace tactus::detail::aig {
namespace {

constexpr int kBmcConflictsPerCall = 1000;
constexpr std::uint64_t kBytesPerUnrolledNode = 64;
constexpr std::uint64_t kBytesPerSatVariable = 600;

}  // namespace

Bmc::Bmc(const SafetyProblem& problem, base::Budget& budget)
    : problem_(problem), solver_(unrolling_, budget), images_(problem.circuit.graph) {
  steps_.emplace_back();
  for (const Latch& latch : problem.circuit.latches) {
    const Literal image = latch.reset == ResetValue::Uninitialized
                              ? unrolling_.createVariable()
                              : complementIf(Literal::False, latch.reset == ResetValue::One);
    images_.setImage(latch.literal, image);
    steps_[0].emplace_back(getNode(latch.literal), image);
  }
  unrollStep();
  solver_.assertLiteral(images_[problem.initial]);
}

void Bmc::unrollStep() {
  const Graph& graph = problem_.circuit.graph;
  for (const Signal& input : problem_.circuit.inputs) {
    images_.setImage(input.literal, unrolling_.createVariable());
    steps_.back().emplace_back(getNode(input.literal), images_[input.literal]);
  }
  for (const NodeId node : base::makeIdRange<NodeId>(graph.getNodeCount())) {
    if (!graph.isGate(node)) continue;
    const auto [left, right] = graph.getFanins(node);
    images_.setImage(makeLiteral(node), unrolling_.makeAnd(images_[left], images_[right]));
  }
  tickCount_ += graph.getNodeCount();
}

SafetyEvidence Bmc::advance() {
  const Literal bad = images_[problem_.bad];
  const CircuitSolver::Answer answer = solver_.solve({&bad, 1}, kBmcConflictsPerCall);
  tickCount_ += solver_.takeTicks();
  if (answer == CircuitSolver::Answer::Undecided) return {};
  if (answer == CircuitSolver::Answer::Satisfiable) {
    Trace trace(steps_.size());
    for (std::size_t step = 0; step < trace.size(); ++step) {
      for (const auto& [variable, image] : steps_[step]) {
        if (image == Literal::True || (image != Literal::False && solver_.isTrue(getNode(image))))
          trace[step].push_back(variable);
      }
    }
    return trace;
  }
  solver_.assertLiteral(~bad);
  solver_.assertLiteral(images_[problem_.transition]);
  const NodeMap previous = images_;
  for (const Latch& latch : problem_.circuit.latches)
    images_.setImage(latch.literal, previous[latch.next]);
  steps_.emplace_back();
  unrollStep();
  return {};
}

std::uint64_t Bmc::estimateBytes() const {
  return (kBytesPerUnrolledNode * (unrolling_.getNodeCount() + steps_.size())) +
         (kBytesPerSatVariable * solver_.getVariableCount());
}

}  // namespace tactus::detail::aig
