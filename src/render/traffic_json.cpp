// The JSON of `traffic`, for a snapshot and for a recording.
#include <array>
#include <vector>

#include "render/result_json.hpp"

namespace tactus::detail::render {
namespace {

void writeRoadFacts(text::JsonWriter& json, const std::vector<RoadFact>& facts) {
  json.writeKey("evidence").writeObjects(facts, [&](const RoadFact& fact) {
    json.writeMember("depth", fact.depth);
    if (fact.from.empty()) {
      json.writeMember("variable", fact.subject);
      json.writeMember(fact.kind == RoadFact::Kind::Car ? "car" : "number", fact.value);
    } else {
      json.writeMember("formula", fact.subject);
      json.writeMember("holds", fact.kind == RoadFact::Kind::Holds);
      json.writeMember("lanes", std::array{fact.lowLane, fact.highLane});
      json.writeMember("from", fact.from);
      json.writeMember("to", fact.to);
    }
  });
}

}  // namespace

void writeDetails(text::JsonWriter& json, const TrafficResult& result) {
  if (!isAnswered(result)) return;
  json.writeMember("cars", result.cars);
  writeSeconds(json, "seconds", result.time);
  writeRoadFacts(json, result.evidence);
  json.writeMember("breaches", result.breaches);
  json.writeMemberUnlessEmpty("notes", result.notes);
}

void writeDetails(text::JsonWriter& json, const RecordingResult& result) {
  json.writeMember("time_steps", result.timeSteps);
  json.writeMember("positions", result.positions);
  json.writeMember("count", result.violations);
  if (isAnswered(result))
    json.writeKey("scope").writeString(result.hasNetwork ? "network" : "each road alone");
  json.writeMemberUnlessEmpty("notes", result.notes);
}

void writeViolation(text::JsonWriter& json, const Violation& violation) {
  json.writeMember("time", violation.time);
  json.writeMember("road", violation.road);
  json.writeMember("cars", violation.cars);
  writeRoadFacts(json, violation.evidence);
}

}  // namespace tactus::detail::render
