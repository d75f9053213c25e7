#include "monitor/signal_network.hpp"

#include <algorithm>
#include <limits>

#include "base/bottom_up.hpp"
#include "monitor/clock.hpp"
#include "monitor/prefix_signals.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::int64_t kInfiniteDistance = kMaxLogDuration + logic::kMaxDuration / 2;
constexpr logic::StepInterval kAllSteps{0, std::numeric_limits<std::int64_t>::max()};

logic::Signal unite(const logic::Signal& a, const logic::Signal& b) {
  return logic::uniteSignals(a, b, kAllSteps);
}
logic::Signal intersect(const logic::Signal& a, const logic::Signal& b) {
  return logic::intersectSignals(a, b, kAllSteps);
}
logic::Signal subtract(const logic::Signal& a, const logic::Signal& b) {
  return intersect(a, logic::complementSignal(b, kAllSteps));
}

}  // namespace

bool SignalNetwork::Node::isUnbounded() const {
  return kind == Kind::Until || distances.last == kInfiniteDistance;
}

SignalNetwork::Edge SignalNetwork::addNode(Node node) {
  // Its variable is its value at a later step.
  if (node.isUnbounded() && !node.isPast) node.isOutermost = false;
  nodes_.push_back(std::move(node));
  return {nodes_.size() - 1};
}

SignalNetwork::Edge SignalNetwork::addFormula(const logic::FormulaManager& formulas,
                                              logic::FormulaId f, bool isOutermost,
                                              EdgeCache& cache) {
  using Key = EdgeCache::key_type;
  const auto listOperands = [&](const Key& key, std::vector<Key>& operands) {
    for (const logic::FormulaId operand : formulas.getOperands(key.first))
      operands.emplace_back(operand, key.second && !logic::isTemporal(formulas.getOp(key.first)));
  };
  return base::computeBottomUp(
      {f, isOutermost}, cache, *budget_, listOperands, [&](const Key& key) {
        const logic::Op op = formulas.getOp(key.first);
        if (op == logic::Op::Atom)
          return addNode({.kind = Kind::Atom, .atom = formulas.getAtom(key.first)});
        // Each operator is its dual on negated operands, negated.
        const bool isBinary = logic::isInfix(op) && !logic::isPast(op);
        const bool isDual = logic::isTemporal(op) ? !(isBinary ? logic::hasDisjunctiveUnfolding(op)
                                                               : logic::isStrong(op))
                                                  : op == logic::Op::Or || op == logic::Op::False;
        std::vector<Key> keys;
        listOperands(key, keys);
        std::vector<Edge> operands;
        operands.reserve(keys.size());
        for (const Key& operand : keys)
          operands.push_back(isDual ? ~cache.at(operand) : cache.at(operand));
        if (op == logic::Op::Not) return ~operands[0];
        const Edge edge = logic::isTemporal(op)
                              ? addTemporal(formulas, key.first, std::move(operands), key.second)
                              : addNode({Kind::And, std::move(operands), key.second});
        return isDual ? ~edge : edge;
      });
}

// With a lower bound a, `p U[a,b] q` is `F[a,b] q & G[0,a)(p & X(p U q))`.
SignalNetwork::Edge SignalNetwork::addTemporal(const logic::FormulaManager& formulas,
                                               logic::FormulaId f, std::vector<Edge> operands,
                                               bool isOutermost) {
  const logic::Op op = formulas.getOp(f);
  const logic::StepBounds bounds = formulas.getBounds(f);
  const std::int64_t unit = std::max<std::int64_t>(bounds.unit, 1);
  const Distances distances{
      bounds.first * unit,
      bounds.last == logic::StepBounds::kInfinite ? kInfiniteDistance : bounds.last * unit,
      bounds.unit > 0};
  const auto addWindow = [&](Edge operand, Distances range, bool isOutermostWindow) {
    return addNode({.kind = Kind::Window,
                    .operands = {operand},
                    .isOutermost = isOutermostWindow,
                    .isPast = logic::isPast(op),
                    .distances = range});
  };
  if (!logic::isInfix(op)) return addWindow(operands[0], distances, isOutermost);
  Edge until =
      addNode({.kind = Kind::Until,
               .operands = operands,
               .isPast = logic::isPast(op),
               .holdsAfterEnd = op == logic::Op::WeakUntil || op == logic::Op::StrongRelease});
  if (!formulas.hasOwnBounds(f)) return until;
  if (distances.first > 0) {
    const Edge step = addNode({Kind::And, {operands[0], addWindow(until, {1, 1}, false)}});
    until = ~addWindow(~step, {0, distances.first - 1, distances.isTimed}, isOutermost);
  }
  return addNode({Kind::And, {until, addWindow(operands[1], distances, isOutermost)}, isOutermost});
}

void SignalNetwork::advance(StepRange range) {
  newSteps_ = {newSteps_.end, newSteps_.end + static_cast<std::int64_t>(range.length)};
  runRound(&range);
}

void SignalNetwork::finishTrace() {
  newSteps_.begin = newSteps_.end;
  isComplete_ = true;
  runRound(nullptr);
}

void SignalNetwork::runRound(const StepRange* range) {
  for (Node& node : nodes_) {
    budget_->poll();
    if (node.kind == Kind::Atom) {
      node.decided[1] = range == nullptr ? logic::Signal() : readAtomSignal(*range, node.atom);
      for (logic::StepInterval& interval : node.decided[1])
        interval = {interval.begin + newSteps_.begin, interval.end + newSteps_.begin};
      node.decided[0] = logic::complementSignal(node.decided[1], newSteps_);
      continue;
    }
    logic::appendInterval(node.unknown, {newSteps_.begin, node.isOutermost ? 1 : newSteps_.end});
    Interpretations values;
    if (node.kind == Kind::And) {
      values = evaluateAnd(node);
    } else {
      values = node.kind == Kind::Window ? evaluateWindow(node) : evaluateUntil(node);
    }
    node.decided[1] = intersect(node.unknown, values.certain);
    const logic::Signal rest = subtract(node.unknown, values.certain);
    node.decided[0] = subtract(rest, values.possible);
    node.unknown = intersect(rest, values.possible);
    if (node.kind == Kind::Until) trimUntil(node);
    if (node.valueAtHorizon == TernaryId::Unknown &&
        !logic::containsStep(node.unknown, node.horizon)) {
      node.valueAtHorizon =
          logic::containsStep(node.decided[1], node.horizon) ? TernaryId::True : TernaryId::False;
    }
  }
}

// At a step where the conjunction was unknown, no operand was false before this round.
SignalNetwork::Interpretations SignalNetwork::evaluateAnd(const Node& node) const {
  Interpretations values{{}, node.unknown};
  logic::Signal unknownOperands;
  for (const Edge operand : node.operands) {
    values.possible = subtract(values.possible, getDecided(operand, false));
    unknownOperands = unite(unknownOperands, getUnknown(operand));
  }
  values.certain = subtract(values.possible, unknownOperands);
  return values;
}

std::int64_t SignalNetwork::getTime(const Node& window, std::int64_t step) const {
  return window.distances.isTimed ? history_->getTime(step) : step;
}

std::int64_t SignalNetwork::findFirstStep(const Node& window, std::int64_t time) const {
  if (time <= 0) return 0;
  return std::min(window.distances.isTimed ? history_->findFirstStep(time) : time, newSteps_.end);
}

logic::Signal SignalNetwork::findCoveredSteps(const Node& window, const logic::Signal& sources,
                                              logic::Signal* laterTimes) const {
  const auto [nearest, farthest, isTimed] = window.distances;
  logic::Signal covered;
  const auto addRun = [&](std::int64_t first, std::int64_t last) {
    const std::int64_t firstTime = getTime(window, first);
    const std::int64_t lastTime = getTime(window, last);
    // Steps with equal times are still ordered.
    if (!window.isPast) {
      const std::int64_t end =
          nearest == 0 ? last + 1 : findFirstStep(window, lastTime - nearest + 1);
      return logic::appendInterval(covered, {findFirstStep(window, firstTime - farthest), end});
    }
    const logic::StepInterval times{firstTime + nearest, lastTime + farthest + 1};
    logic::appendInterval(covered, {nearest == 0 ? first : findFirstStep(window, times.begin),
                                    findFirstStep(window, times.end)});
    if (laterTimes != nullptr) logic::appendInterval(*laterTimes, times);
  };
  for (const auto [begin, end] : sources) {
    // With a lower bound, a window may fall between two steps of a run.
    const std::int64_t runLength = isTimed && nearest > 0 ? 1 : end - begin;
    for (std::int64_t step = begin; step < end; step += runLength)
      addRun(step, step + runLength - 1);
  }
  return covered;
}

SignalNetwork::Interpretations SignalNetwork::evaluateWindow(Node& node) {
  const Edge operand = node.operands[0];
  const std::int64_t now = getTime(node, newSteps_.end - 1);
  logic::Signal laterTimes;
  Interpretations values{findCoveredSteps(node, getDecided(operand, true), &laterTimes),
                         findCoveredSteps(node, getUnknown(operand), nullptr)};
  if (node.isPast) {
    logic::Signal carried;
    for (const auto [begin, end] : node.carry) {
      logic::appendInterval(carried, {std::max(findFirstStep(node, begin), newSteps_.begin),
                                      findFirstStep(node, end)});
    }
    values.certain = unite(values.certain, carried);
    node.carry = logic::uniteSignals(node.carry, laterTimes, {now, kAllSteps.end});
    if (const TernaryId value = evaluateResidual(node.pastResidual); value != TernaryId::False)
      (value == TernaryId::True ? values.certain : values.possible) = {kAllSteps};
  } else if (!isComplete_) {
    // A later step may have the same time.
    const std::int64_t nextTime = node.distances.isTimed ? now : now + 1;
    const std::int64_t firstOpenStep = findFirstStep(node, nextTime - node.distances.last);
    values.possible =
        unite(values.possible, logic::complementSignal({}, {firstOpenStep, newSteps_.end}));
  }
  return values;
}

SignalNetwork::Interpretations SignalNetwork::evaluateUntil(Node& node) {
  if (node.pastResidual != TernaryId::False) {
    const TernaryId value = evaluateResidual(node.pastResidual);
    const logic::Signal step{{node.firstRetainedStep - 1, node.firstRetainedStep}};
    auto& [certain, possible] = node.operandValues[1];
    possible = value == TernaryId::False ? subtract(possible, step) : unite(possible, step);
    if (value == TernaryId::True) certain = unite(certain, step);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    auto& [certain, possible] = node.operandValues[side];
    certain = unite(certain, intersect(getDecided(node.operands[side], true), node.unknown));
    logic::appendInterval(possible, newSteps_);
    possible = subtract(possible, intersect(getDecided(node.operands[side], false), node.unknown));
  }
  const auto& [invariant, goal] = node.operandValues;
  return {logic::applyUntil(invariant.certain, goal.certain, node.isPast,
                            {newSteps_.end, isComplete_ && node.holdsAfterEnd}),
          logic::applyUntil(invariant.possible, goal.possible, node.isPast,
                            {newSteps_.end, !isComplete_ || node.holdsAfterEnd})};
}

// At a decided step, the operands get values that give the same result by themselves.
void SignalNetwork::trimUntil(Node& node) const {
  logic::Signal kept;
  for (const auto [begin, end] : node.unknown)
    logic::appendInterval(kept, {std::max<std::int64_t>(begin - 1, 0), end + 1});
  logic::appendInterval(kept, {newSteps_.end - 1, newSteps_.end});
  auto& [invariant, goal] = node.operandValues;
  for (logic::Signal* signal : {&invariant.certain, &invariant.possible})
    *signal = subtract(intersect(*signal, kept), node.decided[0]);
  for (logic::Signal* signal : {&goal.certain, &goal.possible})
    *signal = intersect(unite(*signal, node.decided[1]), kept);
}

TernaryId SignalNetwork::evaluateResidual(TernaryId residual) const {
  return mdd_->evaluate(residual, [&](std::size_t node) { return nodes_[node].valueAtHorizon; });
}

std::int64_t SignalNetwork::findFirstNeededStep() const {
  std::int64_t firstStep = newSteps_.end - 1;
  for (const Node& node : nodes_) {
    if (!node.unknown.empty()) firstStep = std::min(firstStep, node.unknown[0].begin);
  }
  return firstStep;
}

}  // namespace tactus::detail::monitor
