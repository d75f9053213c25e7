// The JSON of `sat`.
#include <algorithm>

#include "logic/frames.hpp"
#include "models/explicit/json_model.hpp"
#include "models/model.hpp"
#include "render/result_json.hpp"
#include "render/signal_values.hpp"

namespace tactus::detail::render {
namespace {

void writeTableau(text::JsonWriter& json, const TableauView& tableau) {
  json.beginObject();
  json.writeMember("open", tableau.isOpen);
  json.writeMember("whole", tableau.isWhole);
  if (tableau.isTruncated) json.writeMember("truncated", true);
  json.writeKey("prestates")
      .writeObjects(tableau.prestates, [&](const TableauView::Prestate& prestate) {
        json.writeMember("formulas", prestate.formulas);
        json.writeMember("states", prestate.states);
        json.writeMember("note", prestate.note);
      });
  json.writeKey("states").writeObjects(tableau.states, [&](const TableauView::State& state) {
    json.writeMember("formulas", state.formulas);
    json.writeMember("successors", state.successors);
  });
  json.writeKey("removals")
      .writeObjects(tableau.removals, [&](const TableauView::Removal& removal) {
        json.writeMember("state", removal.state);
        json.writeMember("rule", removal.rule);
        json.writeMember("reason", removal.reason);
      });
  json.endObject();
}

void writeStatistics(text::JsonWriter& json, const SatStatistics& statistics) {
  json.beginObject();
  json.writeMemberUnlessEmpty("decided_by", statistics.decidingEngine);
  writeSeconds(json, "preprocessing_seconds", statistics.preprocessingTime);
  json.writeKey("engines").writeObjects(statistics.engines, [&](const EngineStatistics& engine) {
    json.writeMember("name", engine.name);
    json.writeMember("ticks", engine.ticks);
    writeSeconds(json, "seconds", engine.time);
    json.writeMember("prestates", engine.prestates);
    json.writeMember("states", engine.states);
  });
  json.endObject();
}

}  // namespace

void writeDetails(text::JsonWriter& json, const SatResult& result) {
  if (result.verdict != Verdict::Error) {
    json.writeMember("agents", result.agents);
    if (result.frames) json.writeMember("frames", logic::getFrameInfo(*result.frames).name);
    json.writeMember("prestates", result.prestates);
    json.writeMember("states", result.states);
    writeSeconds(json, "seconds", result.time);
  }
  if (result.statistics) writeStatistics(json.writeKey("statistics"), *result.statistics);
  if (result.hasPremiseCore || !result.core.empty()) json.writeMember("core", result.core);
  if (std::ranges::any_of(result.coreOrigins,
                          [](const std::string& origin) { return !origin.empty(); }))
    json.writeMember("core_origins", result.coreOrigins);
  if (result.model) models::writeModel(json.writeKey("model"), result.model->getExplicit());
  if (!result.values.empty()) writeSignalValues(json.writeKey("values"), result.values);
  if (result.tableau) writeTableau(json.writeKey("tableau"), *result.tableau);
  json.writeMemberUnlessEmpty("notes", result.notes);
}

}  // namespace tactus::detail::render
