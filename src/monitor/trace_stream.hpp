// Streams a trace into a monitor, until it ends or the verdict is conclusive.
#pragma once

#include <string_view>

#include "io/files.hpp"
#include "monitor/ambiguity_tracker.hpp"
#include "monitor/keyed_reader.hpp"
#include "monitor/specification_monitor.hpp"
#include "monitor/trace_reader.hpp"

namespace tactus::detail::monitor {

// Returns a conclusive verdict without blocking on further input, unless that input could void it.
void monitorFile(io::InputFile& file, TraceReader& reader, SpecificationMonitor& monitor,
                 const AmbiguityTracker& ambiguity, base::Budget& budget);
void monitorString(std::string_view text, TraceReader& reader, SpecificationMonitor& monitor,
                   const AmbiguityTracker& ambiguity, base::Budget& budget);
void monitorStep(const StepValues& values, KeyedReader& reader, SpecificationMonitor& monitor,
                 const AmbiguityTracker& ambiguity, base::Budget& budget);

}  // namespace tactus::detail::monitor
