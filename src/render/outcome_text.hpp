// Results as plain text. No string ends with a line end.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::render {

// As in "1 state" and "2 states".
std::string formatCount(std::uint64_t count, std::string_view noun);
std::string formatDuration(Seconds time);
std::string_view formatStopReason(StopReason reason);

// One line: the verdict, with the reason or the error if it has one.
std::string formatVerdict(const Outcome& outcome);

// The message with its location, then the line and a caret. `source` names the input, if it is a
// file.
std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view source);

std::string formatAgents(std::span<const std::string> agents);
// The frames and agents that the verdict is about.
std::string formatModelClass(const SatResult& result);
// One line with the agents, the size of the search and its duration.
std::string formatSatSummary(const SatResult& result);
// As in "mutex(1, 2): ". Empty for a conjunct that was written out.
std::string formatOriginLabel(const SatResult& result, std::size_t coreIndex);
std::string formatCore(const SatResult& result, std::string_view separator);
// The verdict, the summary, and the evidence that the result has. A model that was written to
// `modelFile` is not listed.
std::string formatSatResult(const SatResult& result, std::string_view modelFile);

std::string formatProgress(const Progress& progress, std::string_view unit);

}  // namespace tactus::detail::render
