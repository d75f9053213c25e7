// The three-valued truth of each subformula at the steps of a trace that may continue.
#pragma once

#include <cstdint>
#include <optional>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/signal.hpp"
#include "monitor/step_guards.hpp"

namespace tactus::detail::monitor {

// Steps count from the start of `range`.
logic::Signal readAtomSignal(StepRange range, logic::AtomId atom);

class PrefixSignals {
 public:
  // `root` is as for `progressFormula`. Steps count from the start of `range`.
  PrefixSignals(const logic::FormulaManager& formulas, logic::FormulaId root, StepRange range,
                base::Budget& budget);

  // Whether `f` is under no temporal operator, so that it matters only at the first step.
  [[nodiscard]] bool isOutermost(logic::FormulaId f) const { return !nested_.contains(f); }
  // The value of `f`, unless it depends on later steps.
  [[nodiscard]] std::optional<bool> findValue(logic::FormulaId f, std::int64_t step) const;
  // The first step from `step` on at which `f` has no value, or `kInfiniteStep`.
  [[nodiscard]] std::int64_t findUnknownStep(logic::FormulaId f, std::int64_t step) const;
  // The later steps at which known values already make the past window `f` true, if it is strong,
  // or else false.
  [[nodiscard]] logic::Signal computeDecidedSuffixSteps(logic::FormulaId f) const;

 private:
  struct Values {
    logic::Signal certain;
    logic::Signal unknown = {};
    logic::Signal possible = {};  // the union of both, unless `unknown` is empty

    [[nodiscard]] const logic::Signal& getPossible() const {
      return unknown.empty() ? certain : possible;
    }
  };

  [[nodiscard]] Values computeValues(logic::FormulaId f) const;

  const logic::FormulaManager& formulas_;
  StepRange range_;
  std::int64_t length_;
  base::HashSet<logic::FormulaId> nested_;
  base::HashMap<logic::FormulaId, Values> values_;
};

}  // namespace tactus::detail::monitor
