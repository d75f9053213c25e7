#include "logic/signal.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace tactus::detail::logic {
namespace {

constexpr std::int64_t kBeyondInfiniteStep = 4 * kInfiniteStep;

void appendClipped(Signal& signal, StepInterval interval, StepInterval range) {
  appendInterval(signal,
                 {std::max(interval.begin, range.begin), std::min(interval.end, range.end)});
}

// A balanced tree of binary operations, since there may be thousands of operands.
Signal applyJunction(Op op, std::span<const Signal* const> operands, StepInterval range) {
  const auto combine = op == Op::And ? intersectSignals : uniteSignals;
  std::vector<Signal> parts;
  for (std::size_t i = 0; i < operands.size(); i += 2)
    parts.push_back(combine(*operands[i], *operands[std::min(i + 1, operands.size() - 1)], range));
  for (std::size_t gap = 1; gap < parts.size(); gap *= 2) {
    for (std::size_t i = 0; i + gap < parts.size(); i += 2 * gap)
      parts[i] = combine(parts[i], std::exchange(parts[i + gap], {}), range);
  }
  return std::move(parts[0]);
}

// The steps from which some step of `window` is in `operand`, or with `isUniversal` every step.
Signal applyWindow(const Signal& operand, StepInterval window, bool isUniversal, StepInterval range,
                   SignalDomain domain) {
  const std::int64_t beginShift = isUniversal ? window.begin : window.end - 1;
  const std::int64_t endShift = isUniversal ? window.end - 1 : window.begin;
  Signal result;
  const auto add = [&](StepInterval interval) {
    if (isUniversal && interval.begin <= 0) interval.begin = -kBeyondInfiniteStep;
    if (domain.valueAfterEnd && interval.end >= domain.length) interval.end = kBeyondInfiniteStep;
    appendClipped(result, {interval.begin - beginShift, interval.end - endShift}, range);
  };
  if (isUniversal) add({0, 0});
  for (const StepInterval interval : skipIntervalsBefore(operand, range.begin + window.begin - 1)) {
    if (interval.begin > 0 && interval.begin - beginShift >= range.end) break;
    if (!result.empty() && result.back().end == range.end) return result;
    add(interval);
  }
  if (domain.valueAfterEnd) add({domain.length, domain.length});
  return result;
}

}  // namespace

StepInterval getWindow(const FormulaManager& formulas, FormulaId f) {
  const StepBounds bounds = formulas.getBounds(f);
  const std::int64_t first = bounds.first;
  const std::int64_t last = bounds.last == StepBounds::kInfinite ? kInfiniteStep : bounds.last;
  return isPast(formulas.getOp(f)) ? StepInterval{-last, 1 - first} : StepInterval{first, last + 1};
}

std::span<const StepInterval> skipIntervalsBefore(const Signal& signal, std::int64_t step) {
  return {std::ranges::upper_bound(signal, step, {}, &StepInterval::end), signal.end()};
}

bool containsStep(const Signal& signal, std::int64_t step) {
  const auto intervals = skipIntervalsBefore(signal, step);
  return !intervals.empty() && intervals[0].begin <= step;
}

Signal complementSignal(const Signal& signal, StepInterval range) {
  Signal result;
  for (const StepInterval interval : skipIntervalsBefore(signal, range.begin)) {
    if (interval.begin >= range.end) break;
    appendInterval(result, {range.begin, interval.begin});
    range.begin = interval.end;
  }
  appendInterval(result, range);
  return result;
}

Signal uniteSignals(const Signal& a, const Signal& b, StepInterval range) {
  Signal result;
  auto left = skipIntervalsBefore(a, range.begin);
  auto right = skipIntervalsBefore(b, range.begin);
  while (!left.empty() || !right.empty()) {
    if (left.empty() || (!right.empty() && right[0].begin < left[0].begin)) std::swap(left, right);
    if (left[0].begin >= range.end) break;
    appendClipped(result, left[0], range);
    left = left.subspan(1);
  }
  return result;
}

Signal intersectSignals(const Signal& a, const Signal& b, StepInterval range) {
  Signal result;
  auto left = skipIntervalsBefore(a, range.begin);
  auto right = skipIntervalsBefore(b, range.begin);
  while (!left.empty() && !right.empty()) {
    if (right[0].end < left[0].end) std::swap(left, right);
    const std::int64_t begin = std::max(left[0].begin, right[0].begin);
    if (begin >= range.end) break;
    appendClipped(result, {begin, left[0].end}, range);
    left = left.subspan(1);
  }
  return result;
}

// Each interval of `invariant` holds up to the last goal in it or directly after it, or for a past
// operator from the first goal in it or directly before it.
Signal applyUntil(const Signal& invariant, const Signal& goal, bool isPastOperator,
                  SignalDomain domain) {
  Signal reaching;
  std::span<const StepInterval> goals = goal;
  for (const auto [begin, end] : invariant) {
    if (isPastOperator) {
      while (!goals.empty() && goals[0].end < begin) goals = goals.subspan(1);
      if (!goals.empty()) appendInterval(reaching, {std::max(begin, goals[0].begin), end});
    } else if (end == domain.length && domain.valueAfterEnd) {
      appendInterval(reaching, {begin, end});
    } else {
      while (goals.size() > 1 && goals[1].begin <= end) goals = goals.subspan(1);
      if (!goals.empty() && goals[0].begin <= end)
        appendInterval(reaching, {begin, std::min(end, goals[0].end)});
    }
  }
  return uniteSignals(reaching, goal, {0, domain.length});
}

Signal applyOperator(const FormulaManager& formulas, FormulaId f,
                     std::span<const Signal* const> operands, StepInterval range,
                     SignalDomain domain) {
  if (operands.empty()) return f == kTrue ? Signal{range} : Signal{};
  const Op op = formulas.getOp(f);
  if (op == Op::Not) return complementSignal(*operands[0], range);
  if (isJunction(op)) return applyJunction(op, operands, range);
  if (!isInfix(op))
    return applyWindow(*operands[0], getWindow(formulas, f), !isStrong(op), range, domain);
  if (isPast(op) ? isStrong(op) : hasDisjunctiveUnfolding(op))
    return intersectSignals(applyUntil(*operands[0], *operands[1], isPast(op), domain), {range},
                            range);
  const StepInterval all{0, domain.length};
  return complementSignal(
      applyUntil(complementSignal(*operands[0], all), complementSignal(*operands[1], all),
                 isPast(op), {domain.length, !domain.valueAfterEnd}),
      range);
}

}  // namespace tactus::detail::logic
