// The results of `monitor` as plain text. No string ends with a line end.
#pragma once

#include <string>
#include <vector>

#include "tactus/monitor.hpp"

namespace tactus::detail::render {

// One line.
std::string formatMonitorSummary(const MonitorResult& result);
std::string getViolationHeading(const MonitorResult& result);
// The requirements that failed. It starts with a line end, unless it is empty.
std::string formatViolatedRequirements(const MonitorResult& result);
// As in `step 3 (line 4, time 1.5)`, or `steps 3 to 5 (...)`.
std::string formatTraceRange(const TracePosition& first, const TracePosition& last);
std::string formatViolation(const TraceViolation& violation, const NamedRequirement& requirement);
std::string formatObligation(const PendingObligation& obligation, const MonitorResult& result);
std::string formatMonitorResult(const MonitorResult& result);
std::vector<std::string> listTraceNotes(const MonitorResult& result);
std::string formatNextSteps(const NextSteps& next,
                            const std::vector<NamedRequirement>& requirements);

}  // namespace tactus::detail::render
