#include "monitor/network_compactor.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>
#include <utility>

namespace tactus::detail::monitor {
namespace {

void appendInterval(ResidualSignal& signal, std::int64_t begin, TernaryId residual) {
  if (!signal.empty() && signal.back().begin == begin) signal.pop_back();
  if (signal.empty() || signal.back().residual != residual) signal.push_back({begin, residual});
}

// It is false at the other steps.
ResidualSignal makeResidualSignal(const logic::Signal& steps, TernaryId residual) {
  ResidualSignal signal{{0, TernaryId::False}};
  if (residual == TernaryId::False) return signal;
  for (const auto [begin, end] : steps) {
    appendInterval(signal, begin, residual);
    appendInterval(signal, end, TernaryId::False);
  }
  return signal;
}

// It is false before step 0.
TernaryId findResidual(const ResidualSignal& signal, std::int64_t step) {
  const auto next = std::ranges::upper_bound(signal, step, {}, &ResidualInterval::begin);
  return next == signal.begin() ? TernaryId::False : std::prev(next)->residual;
}

// Calls `visit(begin, left, right)` for each interval on which both signals are constant.
template <class Visit>
void visitCommonIntervals(std::span<const ResidualInterval> a, std::span<const ResidualInterval> b,
                          Visit visit) {
  for (std::int64_t begin = 0; begin != logic::kInfiniteStep;) {
    visit(begin, a[0].residual, b[0].residual);
    const std::int64_t aEnd = a.size() > 1 ? a[1].begin : logic::kInfiniteStep;
    const std::int64_t bEnd = b.size() > 1 ? b[1].begin : logic::kInfiniteStep;
    begin = std::min(aEnd, bEnd);
    if (aEnd == begin) a = a.subspan(1);
    if (bEnd == begin) b = b.subspan(1);
  }
}

logic::Signal clipSignal(const logic::Signal& signal, logic::StepInterval range) {
  return logic::uniteSignals(signal, {}, range);
}

}  // namespace

NetworkCompactor::NetworkCompactor(SignalNetwork& network)
    : network_(network),
      mdd_(*network.mdd_),
      residuals_(network.nodes_.size()),
      replacements_(network.nodes_.size()) {}

void NetworkCompactor::compactNetwork() {
  computeHorizons();
  computeFirstRetainedSteps();
  for (std::size_t index = 0; index < network_.nodes_.size(); ++index) compactNode(index);
}

std::int64_t NetworkCompactor::findEarlierStep(const Node& window, std::int64_t step,
                                               std::int64_t distance) const {
  return std::max(network_.history_->getFirstStep(),
                  network_.findFirstStep(window, network_.getTime(window, step) - distance));
}

// Nothing is unknown before the first stored step, so no horizon needs to precede it.
void NetworkCompactor::computeHorizons() {
  horizons_.reserve(network_.nodes_.size());
  for (const Node& node : network_.nodes_) {
    std::int64_t horizon = network_.newSteps_.end - 1;
    for (const SignalNetwork::Edge operand : node.operands)
      horizon = std::min(horizon, horizons_[operand.node]);
    if (node.kind == SignalNetwork::Kind::Window && !node.isPast) {
      // An unbounded window must begin no later than the horizon of its operand.
      const std::int64_t step = node.isUnbounded()
                                    ? findEarlierStep(node, horizon, node.distances.first - 1) - 1
                                    : findEarlierStep(node, horizon, node.distances.last);
      horizon = std::clamp(step, network_.history_->getFirstStep(), horizon);
    }
    horizons_.push_back(horizon);
  }
}

void NetworkCompactor::computeFirstRetainedSteps() {
  firstRetainedSteps_ = horizons_;
  for (std::size_t index = firstRetainedSteps_.size(); index-- > 0;) {
    const Node& node = network_.nodes_[index];
    std::int64_t firstNeededStep = firstRetainedSteps_[index];
    if (node.kind == SignalNetwork::Kind::Window && node.isPast) {
      firstNeededStep = findEarlierStep(
          node, firstNeededStep, node.isUnbounded() ? node.distances.first : node.distances.last);
    }
    for (const SignalNetwork::Edge operand : node.operands)
      firstRetainedSteps_[operand.node] =
          std::min(firstRetainedSteps_[operand.node], firstNeededStep);
  }
}

TernaryId NetworkCompactor::updateResidual(TernaryId residual) {
  return mdd_.substitute(residual, replacements_, cache_);
}

ResidualSignal NetworkCompactor::getResiduals(SignalNetwork::Edge edge, TernaryId otherwise) {
  ResidualSignal signal = residuals_[edge.node];
  for (ResidualInterval& interval : signal) {
    if (interval.residual == TernaryId::False) {
      interval.residual = otherwise;
    } else if (edge.isNegated) {
      interval.residual = mdd_.negate(interval.residual);
    }
  }
  return signal;
}

void NetworkCompactor::compactNode(std::size_t index) {
  network_.budget_->poll();
  Node& node = network_.nodes_[index];
  const std::int64_t horizon = horizons_[index];
  const bool hasVariable =
      node.isUnbounded() && !node.isPast && logic::containsStep(node.unknown, horizon);
  const TernaryId tail = hasVariable ? mdd_.makeVariable(index) : TernaryId::False;
  node.pastResidual = updateResidual(node.pastResidual);
  const ResidualSignal mask =
      makeResidualSignal(clipSignal(node.unknown, {0, horizon}), TernaryId::True);
  if (node.kind == SignalNetwork::Kind::Until) {
    residuals_[index] = conjoinSignals(expandUntil(index, mask, tail), mask);
  } else {
    const bool isWindow = node.kind == SignalNetwork::Kind::Window;
    residuals_[index] = conjoinSignals(isWindow ? expandWindow(node, tail) : expandAnd(node), mask);
  }
  replacements_[index] = node.valueAtHorizon;
  if (node.valueAtHorizon == TernaryId::Unknown) {
    replacements_[index] =
        node.horizon < horizon ? findResidual(residuals_[index], node.horizon) : tail;
  }
  node.valueAtHorizon = hasVariable ? TernaryId::Unknown : TernaryId::False;
  node.horizon = horizon;
  node.firstRetainedStep = firstRetainedSteps_[index];
  auto& [invariant, goal] = node.operandValues;
  for (logic::Signal* signal :
       {&node.unknown, &invariant.certain, &invariant.possible, &goal.certain, &goal.possible})
    *signal = clipSignal(*signal, {node.firstRetainedStep, logic::kInfiniteStep});
}

// Where a conjunction is unknown, its decided operands are true.
ResidualSignal NetworkCompactor::expandAnd(const Node& node) {
  ResidualSignal signal{{0, TernaryId::True}};
  for (const SignalNetwork::Edge operand : node.operands)
    signal = conjoinSignals(signal, getResiduals(operand, TernaryId::True));
  return signal;
}

// Where a window is unknown, its operand is false at the decided steps within it.
ResidualSignal NetworkCompactor::expandWindow(Node& node, TernaryId tail) {
  const ResidualSignal operand = getResiduals(node.operands[0], TernaryId::False);
  std::map<TernaryId, logic::Signal> stepsByResidual;
  for (std::size_t i = 0; i + 1 < operand.size(); ++i) {
    if (operand[i].residual != TernaryId::False)
      stepsByResidual[operand[i].residual].push_back({operand[i].begin, operand[i + 1].begin});
  }
  std::vector<ResidualSignal> parts{{{0, node.isPast ? node.pastResidual : tail}}};
  parts.reserve(stepsByResidual.size() + 1);
  for (const auto& [residual, steps] : stepsByResidual) {
    parts.push_back(makeResidualSignal(network_.findCoveredSteps(node, steps, nullptr), residual));
    if (node.isPast && node.isUnbounded() &&
        steps[0].begin < getFirstRetainedStep(node.operands[0]))
      node.pastResidual = mdd_.disjoin(node.pastResidual, residual);
  }
  for (std::size_t gap = 1; gap < parts.size(); gap *= 2) {
    for (std::size_t i = 0; i + gap < parts.size(); i += 2 * gap)
      parts[i] = disjoinSignals(parts[i], std::exchange(parts[i + gap], {}));
  }
  return std::move(parts[0]);
}

// Where both operands are constant, one unfolding gives the value at every step.
ResidualSignal NetworkCompactor::expandUntil(std::size_t index, const ResidualSignal& mask,
                                             TernaryId tail) {
  Node& node = network_.nodes_[index];
  const auto expandOperand = [&](std::size_t side) {
    return disjoinSignals(conjoinSignals(getResiduals(node.operands[side], TernaryId::False), mask),
                          makeResidualSignal(node.operandValues[side].certain, TernaryId::True));
  };
  const std::int64_t boundary = node.isPast ? node.firstRetainedStep - 1 : horizons_[index];
  const ResidualSignal boundaryValue =
      makeResidualSignal({{boundary, boundary + 1}}, node.isPast ? node.pastResidual : tail);
  ResidualSignal intervals;
  std::vector<TernaryId> invariants;
  visitCommonIntervals(conjoinSignals(expandOperand(0), mask),
                       disjoinSignals(expandOperand(1), boundaryValue),
                       [&](std::int64_t begin, TernaryId invariant, TernaryId goal) {
                         intervals.push_back({begin, goal});
                         invariants.push_back(invariant);
                       });
  TernaryId value = TernaryId::False;
  for (std::size_t count = 0; count < intervals.size(); ++count) {
    const std::size_t i = node.isPast ? count : intervals.size() - 1 - count;
    value = mdd_.disjoin(intervals[i].residual, mdd_.conjoin(invariants[i], value));
    intervals[i].residual = value;
  }
  if (node.isPast) node.pastResidual = findResidual(intervals, firstRetainedSteps_[index] - 1);
  return intervals;
}

ResidualSignal NetworkCompactor::conjoinSignals(const ResidualSignal& a, const ResidualSignal& b) {
  ResidualSignal result;
  visitCommonIntervals(a, b, [&](std::int64_t begin, TernaryId left, TernaryId right) {
    appendInterval(result, begin, mdd_.conjoin(left, right));
  });
  return result;
}

ResidualSignal NetworkCompactor::disjoinSignals(const ResidualSignal& a, const ResidualSignal& b) {
  ResidualSignal result;
  visitCommonIntervals(a, b, [&](std::int64_t begin, TernaryId left, TernaryId right) {
    appendInterval(result, begin, mdd_.disjoin(left, right));
  });
  return result;
}

}  // namespace tactus::detail::monitor
