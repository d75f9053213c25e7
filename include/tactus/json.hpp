// Results as JSON: one object on one line, without a line end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tactus/automaton.hpp"
#include "tactus/check.hpp"
#include "tactus/english.hpp"
#include "tactus/hyper.hpp"
#include "tactus/monitor.hpp"
#include "tactus/outcome.hpp"
#include "tactus/sat.hpp"
#include "tactus/synth.hpp"
#include "tactus/traffic.hpp"

namespace tactus {

// `line` is that of the problem in a batch file.
std::string toJson(const Outcome& outcome, std::optional<std::size_t> line = {});
std::string toJson(const SatResult& result, std::optional<std::size_t> line = {});
std::string toJson(const SynthResult& result, std::optional<std::size_t> line = {});
std::string toJson(const CheckResult& result, std::optional<std::size_t> line = {});
std::string toJson(const AutomatonResult& result, std::optional<std::size_t> line = {});
std::string toJson(const EnglishResult& result, std::optional<std::size_t> line = {});
std::string toJson(const ExplainResult& result, std::optional<std::size_t> line = {});
std::string toJson(const HyperResult& result, std::optional<std::size_t> line = {});
std::string toJson(const MonitorResult& result, std::optional<std::size_t> line = {});
std::string toJson(const TrafficResult& result, std::optional<std::size_t> line = {});
std::string toJson(const Violation& violation);
std::string toJson(const RecordingResult& result);

}  // namespace tactus
