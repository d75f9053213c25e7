// The results of `traffic` as plain text. No string ends with a line end.
#pragma once

#include <string>

#include "tactus/traffic.hpp"

namespace tactus::detail::render {

// The text of `fact` without its subject.
std::string formatFactPredicate(const RoadFact& fact);
std::string formatRoadFact(const RoadFact& fact);
std::string formatSanityViolation(const std::string& breach);
std::string formatTrafficSummary(const TrafficResult& result);
std::string formatTrafficResult(const TrafficResult& result);
// One line.
std::string formatRecordingViolation(const Violation& violation);
std::string formatRecordingResult(const RecordingResult& result);

}  // namespace tactus::detail::render
