// Results as JSON. Each function writes members of an object that the caller has opened.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "tactus/automaton.hpp"
#include "tactus/check.hpp"
#include "tactus/english.hpp"
#include "tactus/hyper.hpp"
#include "tactus/limits.hpp"
#include "tactus/monitor.hpp"
#include "tactus/outcome.hpp"
#include "tactus/sat.hpp"
#include "tactus/synth.hpp"
#include "tactus/traffic.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::render {

// `line` is that of the problem in a batch, and replaces that of an error.
void writeOutcome(text::JsonWriter& json, const Outcome& outcome, std::optional<std::size_t> line);

// The members that follow those of the outcome.
void writeDetails(text::JsonWriter& json, const SatResult& result);
void writeDetails(text::JsonWriter& json, const SynthResult& result);
void writeDetails(text::JsonWriter& json, const CheckResult& result);
void writeDetails(text::JsonWriter& json, const AutomatonResult& result);
void writeDetails(text::JsonWriter& json, const EnglishResult& result);
void writeDetails(text::JsonWriter& json, const ExplainResult& result);
void writeDetails(text::JsonWriter& json, const MonitorResult& result);
void writeDetails(text::JsonWriter& json, const HyperResult& result);
void writeDetails(text::JsonWriter& json, const TrafficResult& result);
void writeDetails(text::JsonWriter& json, const RecordingResult& result);
inline void writeDetails(text::JsonWriter& /*json*/, const Outcome& /*outcome*/) {}

void writeViolation(text::JsonWriter& json, const Violation& violation);

// The value of `"verdict"`.
std::string_view getVerdictKey(Verdict verdict);
// Rounded to the microsecond.
void writeSeconds(text::JsonWriter& json, std::string_view key, Seconds time);

// The members of one requirement.
void writeRequirement(text::JsonWriter& json, const NamedRequirement& requirement);
void writeRequirementNames(text::JsonWriter& json, std::span<const std::size_t> indices,
                           std::span<const NamedRequirement> requirements);

}  // namespace tactus::detail::render
