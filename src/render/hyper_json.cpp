// The JSON of `hyper`.
#include <string_view>
#include <utility>

#include "render/hyper_text.hpp"
#include "render/result_json.hpp"

namespace tactus::detail::render {
namespace {

std::string_view getStepKey(HyperPlay::Step::Kind kind) {
  using enum HyperPlay::Step::Kind;
  switch (kind) {
    case Assign: return "assign";
    case Read: return "read";
    case Output: return "output";
    case Test: return "test";
    case Choose: return "choose";
    case Finished: return "finished";
    case Shift: return "shift";
    case Held: return "held";
    case Declassify: return "declassify";
    case Call: return "call";
    case Cycle: return "cycle";
  }
  std::unreachable();
}

void writeRun(text::JsonWriter& json, const HyperPlay& play, const HyperPlay::Run& run) {
  json.writeMember("path", run.path);
  json.writeKey("steps").writeObjects(run.steps, [&](const HyperPlay::Step& step) {
    json.writeMember("kind", getStepKey(step.kind));
    if (step.line > 0) {
      json.writeMember("line", step.line);
      json.writeMember("statement", step.statement);
    }
    json.writeMemberUnlessEmpty("variable", step.variable);
    if (!step.value.empty()) json.writeMember("value", formatBits(step.value));
    if (step.kind != HyperPlay::Step::Kind::Cycle) return;
    json.writeKey("signals").beginObject();
    for (const HyperPlay::SignalValue& signal : step.signals)
      json.writeMember(signal.name, formatSignalValue(signal));
    json.endObject();
  });
  if (!run.observed.empty()) {
    json.writeKey("observed").beginObject();
    for (const auto& [variable, value] : listObservations(play, run))
      json.writeMember(variable, value);
    json.endObject();
  }
  if (run.isSeenEarlier) json.writeMember("seen_earlier", true);
}

void writePlay(text::JsonWriter& json, const HyperPlay& play) {
  json.beginObject();
  json.writeMember("one_of_many", play.isOneOfMany);
  json.writeMember("settled", play.isSettled);
  if (play.wrongAt) json.writeMember("wrong_at", *play.wrongAt);
  if (play.loopStart) json.writeMember("loop", *play.loopStart);
  json.writeKey("runs").writeObjects(play.runs,
                                     [&](const HyperPlay::Run& run) { writeRun(json, play, run); });
  json.endObject();
}

}  // namespace

void writeDetails(text::JsonWriter& json, const HyperResult& result) {
  if (result.verdict == Verdict::Error && result.play)
    writePlay(json.writeKey("play"), *result.play);
  if (!isAnswered(result)) return;
  json.writeMemberUnlessEmpty("formula", result.formula);
  json.writeMember("locations", result.locations);
  writeSeconds(json, "seconds", result.time);
  if (result.leak) {
    json.writeKey("leak").beginObject();
    json.writeMember(
        "kind",
        std::string_view(result.leak->kind == TimingLeak::Kind::Index ? "index" : "branch"));
    json.writeMember("line", result.leak->line);
    json.writeMember("statement", result.leak->statement);
    json.endObject();
  }
  if (result.play) writePlay(json.writeKey("play"), *result.play);
  json.writeMemberUnlessEmpty("notes", result.notes);
}

}  // namespace tactus::detail::render
