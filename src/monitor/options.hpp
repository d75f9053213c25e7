// The tuning constants of the monitor.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::monitor {

// Name, default, minimum, maximum, description.
inline constexpr auto kMonitorOptionTable = std::to_array<OptionInfo>({
    {"monitor.compaction-steps", 4096, 1, 1'000'000'000,
     "Stored steps of a log from which the old ones are summarised"},
});

}  // namespace tactus::detail::monitor
