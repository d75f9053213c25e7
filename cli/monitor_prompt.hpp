// `tactus monitor -i`: tentative steps.
#pragma once

#include <string>

#include "cli/console.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::cli {

// `source` names the file of the specification, if it has one.
ExitStatus runMonitorPrompt(MonitorRequest request, const std::string& source);

}  // namespace tactus::detail::cli
