// The truth values of a formula along a trace, as a list of intervals, and the operators on such
// lists (Maler and Nickovic, "Monitoring temporal properties of continuous signals"). The cost of
// an operator depends on the number of intervals, and not on its bounds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::logic {

// The steps from `begin` up to but excluding `end`.
struct StepInterval {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  bool operator==(const StepInterval&) const = default;
};

// Sorted, non-empty intervals, of which no two overlap or adjoin.
using Signal = std::vector<StepInterval>;

// Greater than any step or finite bound. Sums of a few do not overflow.
inline constexpr std::int64_t kInfiniteStep = std::int64_t{1} << 50U;

// The offsets from the current step that the unary temporal operator of `f` ranges over. An
// infinite bound becomes `kInfiniteStep`.
StepInterval getWindow(const FormulaManager& formulas, FormulaId f);

// Adds `interval`, which must not begin before the last one does. An empty one is ignored.
inline void appendInterval(Signal& signal, StepInterval interval) {
  if (interval.begin >= interval.end) return;
  if (signal.empty() || signal.back().end < interval.begin) {
    signal.push_back(interval);
  } else if (signal.back().end < interval.end) {
    signal.back().end = interval.end;
  }
}

// The intervals from the first that ends after `step`.
std::span<const StepInterval> skipIntervalsBefore(const Signal& signal, std::int64_t step);
bool containsStep(const Signal& signal, std::int64_t step);
Signal complementSignal(const Signal& signal, StepInterval range);
Signal uniteSignals(const Signal& a, const Signal& b, StepInterval range);
Signal intersectSignals(const Signal& a, const Signal& b, StepInterval range);

// The steps of a trace that are known, and the value that is assumed after them.
struct SignalDomain {
  std::int64_t length = 0;
  // Of the operand of a unary temporal operator, or of a binary one itself.
  bool valueAfterEnd = false;
};

// The signal of `invariant U goal`, or of `invariant S goal`.
Signal applyUntil(const Signal& invariant, const Signal& goal, bool isPastOperator,
                  SignalDomain domain);

// The signal of `f` within `range`, from those of its operands. `f` is in extended normal form, has
// bounds only on unary operators, and is no atom.
Signal applyOperator(const FormulaManager& formulas, FormulaId f,
                     std::span<const Signal* const> operands, StepInterval range,
                     SignalDomain domain);

}  // namespace tactus::detail::logic
