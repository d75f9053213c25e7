// Edits of a trace's text, for the request members `back` and `step`.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tactus/monitor.hpp"

namespace tactus::detail::service {

// The longest prefix of the trace's lines with at most `stepCount` steps, so that comments and a
// table's header stay.
std::string truncateTrace(MonitorRequest request, std::uint64_t stepCount);

// The trace with one more step, at which `atoms` are true. Throws `InputError` for a table.
std::string appendStep(const MonitorRequest& request, std::span<const std::string> atoms);

}  // namespace tactus::detail::service
