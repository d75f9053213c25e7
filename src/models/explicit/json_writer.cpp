// Writes an explicit model in the JSON format of docs/check.md.
#include <algorithm>
#include <string>
#include <vector>

#include "models/explicit/json_model.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::models {
namespace {

template <class Id, class Ids>
void writeNames(text::JsonWriter& json, const base::NameTable<Id>& names, const Ids& ids) {
  json.writeInline([&](text::JsonWriter& line) {
    line.beginArray();
    for (const Id id : ids) line.writeString(names[id]);
    line.endArray();
  });
}

template <class Id>
void writeAllNames(text::JsonWriter& json, const base::NameTable<Id>& names) {
  writeNames(json, names, base::makeIdRange<Id>(names.size()));
}

void writeLabels(text::JsonWriter& json, const ExplicitModel& model) {
  const auto atoms = model.computeAtomsByState();
  json.beginObject();
  for (const ModelState state : base::makeIdRange<ModelState>(model.size())) {
    if (!atoms[state].empty())
      writeNames(json.writeKey(model.states[state]), model.names.atoms, atoms[state]);
  }
  json.endObject();
}

void writeTransition(text::JsonWriter& json, const ExplicitModel& model,
                     const Transition& transition) {
  json.beginArray();
  json.writeString(model.states[transition.from]);
  json.writeString(model.states[transition.to]);
  if (transition.guard != kAnyActions) {
    json.beginObject();
    for (const auto [agent, action] : model.guards[transition.guard])
      json.writeMember(model.names.agents[agent], model.actions[action]);
    json.endObject();
  }
  json.endArray();
}

void writeTransitions(text::JsonWriter& json, const ExplicitModel& model) {
  json.beginArray();
  for (const ModelState state : base::makeIdRange<ModelState>(model.size())) {
    const auto targets = model.transitions.getTargets(state);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Transition transition{state, targets[i], model.transitions.getGuards(state)[i]};
      json.writeInline([&](text::JsonWriter& line) { writeTransition(line, model, transition); });
    }
  }
  json.endArray();
}

void writeIndistinguishability(text::JsonWriter& json, const ExplicitModel& model) {
  const auto& classes = model.indistinguishable;
  if (std::all_of(classes.begin(), classes.end(), [](const auto& some) { return some.empty(); }))
    return;
  json.writeKey("indistinguishable").beginObject();
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(model.names.agents.size())) {
    if (classes[agent].empty()) continue;
    json.writeKey(model.names.agents[agent])
        .writeArray(classes[agent], [&](const ExplicitModel::StateList& states) {
          writeNames(json, model.states, states);
        });
  }
  json.endObject();
}

}  // namespace

void writeModel(text::JsonWriter& json, const ExplicitModel& model) {
  json.beginObject();
  json.writeMember("version", 1);
  writeAllNames(json.writeKey("states"), model.states);
  writeNames(json.writeKey("initial"), model.states, model.initial);
  writeAllNames(json.writeKey("atoms"), model.names.atoms);
  writeAllNames(json.writeKey("agents"), model.names.agents);
  writeLabels(json.writeKey("labels"), model);
  writeTransitions(json.writeKey("transitions"), model);
  writeIndistinguishability(json, model);
  json.writeMemberUnlessEmpty("fairness", model.fairness);
  json.endObject();
}

std::string writeJsonModel(const ExplicitModel& model) {
  text::JsonWriter json(text::JsonWriter::Layout::Indented);
  writeModel(json, model);
  return json.takeText() + "\n";
}

}  // namespace tactus::detail::models
