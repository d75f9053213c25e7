// Finds the column of a log that is its clock, and the unit of its numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace tactus::detail::monitor {

struct ClockColumn {
  std::size_t index;  // among the names of the header
  std::int64_t unit;  // in nanoseconds
};

// `requestedName` may end in a unit, as in `timestamp:ms`. Throws `InputError` if it is missing.
ClockColumn findNamedClock(std::span<const std::string> names, std::string requestedName);

// The column `time`, `timestamp` or `t`. Without one, it throws `InputError` if `isRequired`.
// `mayBeClock` gets the name of a candidate, and whether that is `t`.
std::optional<ClockColumn> findDefaultClock(
    std::span<const std::string> names, bool isRequired,
    const std::function<bool(const std::string&, bool)>& mayBeClock);

}  // namespace tactus::detail::monitor
