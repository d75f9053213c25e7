// On a lasso, each past operator delays the step from which values are periodic by at most its
// bound and one period. All signals cover one period beyond the latest such step, and the operands
// of a future operator are unrolled further.
#include "logic/trace.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/bottom_up.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/normal_form.hpp"
#include "logic/signal.hpp"

namespace tactus::detail::logic {
namespace {

class TraceEvaluator {
 public:
  TraceEvaluator(FormulaManager& formulas, const Trace& trace, base::Budget& budget)
      : formulas_(formulas), budget_(budget), atomSignals_(formulas.getAtomCount()) {
    for (std::size_t index = 0; index < trace.segments.size(); ++index) {
      const Trace::Segment& segment = trace.segments[index];
      for (const AtomId atom : segment.atoms)
        appendInterval(atomSignals_[atom], {traceLength_, traceLength_ + segment.length});
      traceLength_ += segment.length;
      if (trace.loopStart && index >= *trace.loopStart) period_ += segment.length;
    }
  }

  bool evaluate(FormulaId root) {
    const auto listOperands = [&](FormulaId f, std::vector<FormulaId>& dependencies) {
      base::append(dependencies, formulas_.getOperands(f));
    };
    base::HashMap<FormulaId, std::int64_t> delays;
    const auto computeDelay = [&](FormulaId f) {
      std::int64_t delay = 0;
      for (const FormulaId operand : formulas_.getOperands(f))
        delay = std::max(delay, delays.at(operand));
      if (!isPast(formulas_.getOp(f))) return delay;
      const StepBounds bounds = formulas_.getBounds(f);
      return delay + (bounds.last == StepBounds::kInfinite ? bounds.first + period_ : bounds.last);
    };
    length_ = traceLength_;
    if (period_ > 0)
      length_ += base::computeBottomUp(root, delays, budget_, listOperands, computeDelay);
    return containsStep(base::computeBottomUp(root, signals_, budget_, listOperands,
                                              [&](FormulaId f) { return computeSignal(f); }),
                        0);
  }

 private:
  // Continues `signal`, which is known for `length` steps, up to `newLength`.
  Signal unroll(Signal signal, std::int64_t length, std::int64_t newLength) {
    const StepInterval loop{length - period_, length};
    const Signal repeated = intersectSignals(signal, {loop}, loop);
    if (repeated == Signal{loop}) signal.back().end = newLength;
    if (repeated.empty() || repeated == Signal{loop}) return signal;
    for (std::int64_t shift = period_; loop.begin + shift < newLength; shift += period_) {
      budget_.poll();
      for (const auto [begin, end] : repeated)
        appendInterval(signal, {begin + shift, std::min(end + shift, newLength)});
    }
    return signal;
  }

  // A window of `f` that starts within one more period and is at most `length_` wide sees the same
  // values.
  FormulaId shortenWindow(FormulaId f) {
    const StepInterval window = getWindow(formulas_, f);
    const std::int64_t first =
        window.begin > length_ ? length_ + ((window.begin - length_) % period_) : window.begin;
    const std::int64_t last = std::min(window.end - 1 - window.begin, length_) + first;
    return formulas_.makeBounded(
        formulas_.getOp(f),
        {static_cast<std::uint32_t>(first),
         static_cast<std::uint32_t>(std::min<std::int64_t>(last, StepBounds::kInfinite))},
        formulas_.getOperands(f));
  }

  Signal computeSignal(FormulaId f) {
    const Op op = formulas_.getOp(f);
    if (op == Op::Atom) return unroll(atomSignals_[formulas_.getAtom(f)], traceLength_, length_);
    SignalDomain domain{length_, !isStrong(op)};
    const bool looksAhead = period_ > 0 && isTemporal(op) && !isPast(op);
    if (looksAhead && formulas_.hasOwnBounds(f)) f = shortenWindow(f);
    if (looksAhead) {
      const StepBounds bounds = formulas_.getBounds(f);
      domain.length +=
          period_ + (bounds.last == StepBounds::kInfinite ? bounds.first : bounds.last);
    }
    std::vector<Signal> unrolled;
    unrolled.reserve(2);
    std::vector<const Signal*> operands;
    for (const FormulaId operand : formulas_.getOperands(f)) {
      const Signal& signal = signals_.at(operand);
      operands.push_back(looksAhead ? &unrolled.emplace_back(unroll(signal, length_, domain.length))
                                    : &signal);
    }
    return applyOperator(formulas_, f, operands, {0, length_}, domain);
  }

  FormulaManager& formulas_;
  base::Budget& budget_;
  base::IdVector<AtomId, Signal> atomSignals_;
  std::int64_t traceLength_ = 0;
  std::int64_t period_ = 0;  // 0 for a finite trace
  std::int64_t length_ = 0;  // of each signal
  base::HashMap<FormulaId, Signal> signals_;
};

}  // namespace

bool evaluateOnTrace(FormulaManager& formulas, FormulaId f, const Trace& trace,
                     base::Budget& budget) {
  f = reduceToWindows(formulas, toExtendedNormalForm(formulas, f, !trace.loopStart, budget),
                      budget);
  return TraceEvaluator(formulas, trace, budget).evaluate(f);
}

}  // namespace tactus::detail::logic
