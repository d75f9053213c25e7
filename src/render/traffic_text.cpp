#include "render/traffic_text.hpp"

#include <format>

#include "render/outcome_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {

std::string formatFactPredicate(const RoadFact& fact) {
  if (fact.from.empty()) return text::makePrintable("= " + fact.value);
  std::string lanes = std::format("lanes {} to {}", fact.lowLane, fact.highLane);
  if (fact.highLane <= fact.lowLane)
    lanes = fact.highLane < fact.lowLane ? "no lane" : std::format("lane {}", fact.lowLane);
  return std::format("{} on {}, from {} to {}",
                     fact.kind == RoadFact::Kind::Holds ? "holds" : "fails", lanes, fact.from,
                     fact.to);
}

std::string formatRoadFact(const RoadFact& fact) {
  return text::makePrintable(fact.subject) + (fact.from.empty() ? " " : "   ") +
         formatFactPredicate(fact);
}

std::string formatSanityViolation(const std::string& breach) {
  return breach + ", against MLSL's sanity conditions";
}

std::string formatTrafficSummary(const TrafficResult& result) {
  return std::format("{} in {}", formatCount(result.cars, "car"), formatDuration(result.time));
}

std::string formatTrafficResult(const TrafficResult& result) {
  std::string text = formatVerdict(result) + "\n" + formatTrafficSummary(result);
  if (!result.evidence.empty())
    text += result.verdict == Verdict::Holds ? "\n\nA witness:" : "\n\nA violation:";
  for (const RoadFact& fact : result.evidence)
    text.append("\n").append(2 * fact.depth + 2, ' ').append(formatRoadFact(fact));
  return text;
}

std::string formatRecordingViolation(const Violation& violation) {
  std::string text =
      text::makePrintable(std::format("time {}, road {}", violation.time, violation.road));
  for (const RoadFact& fact : violation.evidence)
    text.append(&fact == violation.evidence.data() ? ": " : "; ").append(formatRoadFact(fact));
  return text;
}

std::string formatRecordingResult(const RecordingResult& result) {
  return std::format(
      "{}\n{} in {}, with {} of cars{}", formatVerdict(result),
      formatCount(result.violations, "violation"), formatCount(result.timeSteps, "time step"),
      formatCount(result.positions, "position"),
      isAnswered(result) && !result.hasNetwork
          ? "\nThe verdict is for each road alone: no network says how the roads connect."
          : "");
}

}  // namespace tactus::detail::render
