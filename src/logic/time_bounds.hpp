// Bounds with units of time, as in `F[0,2s]`. Durations are in nanoseconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

inline constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;
inline constexpr std::int64_t kMaxDuration = 1'000'000'000 * kNanosecondsPerSecond;

// The duration of a unit such as `ms`, `sec` or `minutes`.
std::optional<std::int64_t> findTimeUnit(std::string_view word);

// Removes a number and a unit from the start of `text`, if it has them. The duration is rounded,
// and is greater than `kMaxDuration` if the written one is.
std::optional<std::int64_t> takeDuration(std::string_view& text);

// As in `2s` and `1500ms`.
std::string formatTimeSpan(std::int64_t duration);

// Without `last` there is no upper bound. Returns nullopt if a bound exceeds `kMaxDuration`, or a
// billion times the greatest common divisor of both.
std::optional<StepBounds> makeTimeBounds(std::int64_t first, std::optional<std::int64_t> last);

// The greatest duration that divides each bound with a unit in `f`, or 0 if there is no such bound.
std::int64_t computeTimeStep(const FormulaManager& formulas, FormulaId f, base::Budget& budget);

// The formula for traces that have a step every `period`. Throws `InputError` unless `period`
// divides each bound with a unit, with a quotient of at most a billion.
FormulaId convertTimeBounds(FormulaManager& formulas, FormulaId f, std::int64_t period,
                            base::Budget& budget);

}  // namespace tactus::detail::logic
