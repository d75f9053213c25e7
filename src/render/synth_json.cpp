// The JSON of `synth`.
#include "render/result_json.hpp"
#include "render/signal_values.hpp"
#include "render/synth_text.hpp"

namespace tactus::detail::render {

void writeCounterPlay(text::JsonWriter& json, const CounterPlay& play) {
  json.beginObject();
  json.writeMember("steps", play.stepCount);
  if (play.loopStart) json.writeMember("loop_start", *play.loopStart);
  json.writeKey("signals").writeObjects(play.signals, [&](const CounterPlay::Signal& signal) {
    json.writeMember("name", signal.name);
    json.writeMember("input", signal.isInput);
    json.writeKey("values").writeArray(signal.values, [&](bool value) { json.writeBool(value); });
  });
  if (!play.inputValues.empty()) writeSignalValues(json.writeKey("input_values"), play.inputValues);
  json.endObject();
}

void writeDetails(text::JsonWriter& json, const SynthResult& result) {
  if (!isAnswered(result)) return json.writeMemberUnlessEmpty("notes", result.notes);
  json.writeMember("inputs", result.inputs);
  json.writeMember("outputs", result.outputs);
  json.writeMember("moore", result.isMoore);
  writeSeconds(json, "seconds", result.time);
  if (result.controller) {
    json.writeKey("controller").beginObject();
    json.writeMember("latches", result.controller->latchCount);
    json.writeMember("gates", result.controller->gateCount);
    json.writeMemberUnlessEmpty("text", result.controller->text);
    json.endObject();
  }
  if (result.play) writeCounterPlay(json.writeKey("play"), *result.play);
  if (!result.core.empty()) {
    json.writeKey("core").writeObjects(result.core, [&](const Guarantee& guarantee) {
      json.writeMember("text", guarantee.text);
      if (guarantee.line > 0) json.writeMember("line", guarantee.line);
    });
  }
  json.writeMemberUnlessEmpty("notes", result.notes);
}

}  // namespace tactus::detail::render
