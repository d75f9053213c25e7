// The JSON of `monitor`.
#include <span>

#include "render/result_json.hpp"

namespace tactus::detail::render {
namespace {

void writeNextSteps(text::JsonWriter& json, const NextSteps& next,
                    std::span<const NamedRequirement> requirements) {
  json.beginObject();
  json.writeMember("complete", next.isComplete);
  json.writeKey("restrictions")
      .writeObjects(next.restrictions, [&](const NextSteps::Restriction& restriction) {
        json.writeMember("forbidden", restriction.forbidden);
        writeRequirementNames(json.writeKey("by"), restriction.requirements, requirements);
      });
  if (next.allowed) json.writeMember("allowed", *next.allowed);
  json.endObject();
}

void writeTracePosition(text::JsonWriter& json, const TracePosition& position) {
  json.beginObject();
  json.writeMember("step", position.step);
  if (position.line > 0) json.writeMember("line", position.line);
  json.writeMemberUnlessEmpty("time", position.time);
  json.endObject();
}

void writeViolations(text::JsonWriter& json, const MonitorResult& result) {
  if (!result.violations.empty()) {
    json.writeKey("violations")
        .writeObjects(result.violations, [&](const TraceViolation& violation) {
          json.writeMember("name", result.requirements[violation.requirement].name);
          writeTracePosition(json.writeKey("first"), violation.first);
          writeTracePosition(json.writeKey("last"), violation.last);
        });
  }
  if (result.unlistedViolationCount > 0)
    json.writeMember("unlisted_violations", result.unlistedViolationCount);
  if (result.pending.empty()) return;
  json.writeKey("pending").writeObjects(result.pending, [&](const PendingObligation& obligation) {
    json.writeMember("name", result.requirements[obligation.requirement].name);
    json.writeMember("ltl", obligation.ltl);
    if (obligation.since) writeTracePosition(json.writeKey("since"), *obligation.since);
  });
}

}  // namespace

void writeDetails(text::JsonWriter& json, const MonitorResult& result) {
  if (!isAnswered(result)) return;
  json.writeMember("step", result.step);
  if (result.isDecidedByEnd) json.writeMember("at_end", true);
  json.writeMemberUnlessEmpty("steps", result.steps);
  if (result.verdict != Verdict::Open && result.step > 0 && !result.isDecidedByEnd)
    json.writeMember("true", result.trueAtoms);
  if (!result.values.empty()) {
    json.writeKey("values").beginObject();
    for (const auto& [signal, value] : result.values) json.writeMember(signal, value);
    json.endObject();
  }
  if (!result.failed.empty()) {
    json.writeKey("failed").writeObjects(result.failed, [&](std::size_t index) {
      writeRequirement(json, result.requirements[index]);
    });
    json.writeMember("together", result.failTogether);
  }
  // The key `line` is that of a batch.
  if (result.verdict == Verdict::Fails && result.step > 0 && result.line > 0)
    json.writeMember("trace_line", result.line);
  json.writeMemberUnlessEmpty("time", result.time);
  writeViolations(json, result);
  json.writeMemberUnlessEmpty("ignored", result.unknownNames);
  if (!result.respeltNames.empty()) {
    json.writeKey("respelt").beginObject();
    for (const auto& [written, atom] : result.respeltNames) json.writeMember(written, atom);
    json.endObject();
  }
  json.writeMemberUnlessEmpty("notes", result.notes);
  if (result.next) writeNextSteps(json.writeKey("next"), *result.next, result.requirements);
}

}  // namespace tactus::detail::render
