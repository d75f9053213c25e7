// The JSON of `automaton` and `english`.
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/automaton_formats.hpp"
#include "render/result_json.hpp"
#include "render/signal_values.hpp"
#include "render/synth_text.hpp"

namespace tactus::detail::render {
namespace {

void writeFindings(text::JsonWriter& json, std::span<const Findings::Finding> findings,
                   std::span<const NamedRequirement> requirements) {
  json.writeObjects(findings, [&](const Findings::Finding& finding) {
    json.writeMember("name", requirements[finding.requirement].name);
    writeRequirementNames(json.writeKey("because"), finding.reasons, requirements);
  });
}

}  // namespace

void writeRequirement(text::JsonWriter& json, const NamedRequirement& requirement) {
  json.writeMember("name", requirement.name);
  if (requirement.line > 0) {
    json.writeMember("line", requirement.line);
    json.writeMember("sentence", requirement.sentence);
  }
  json.writeMember("ltl", requirement.ltl);
}

void writeRequirementNames(text::JsonWriter& json, std::span<const std::size_t> indices,
                           std::span<const NamedRequirement> requirements) {
  json.writeArray(indices, [&](std::size_t index) { json.write(requirements[index].name); });
}

void writeDetails(text::JsonWriter& json, const AutomatonResult& result) {
  if (result.verdict != Verdict::Done) return;
  const Automaton& automaton = result.automaton;
  const bool isParity = automaton.acceptance == Automaton::Acceptance::Parity;
  const bool isDfa = automaton.acceptance == Automaton::Acceptance::Finite;
  const std::string_view infiniteAcceptance = isParity ? "parity" : "buchi";
  json.writeKey("ltl").writeString(automaton.formula);
  json.writeKey("acceptance").writeString(isDfa ? "finite" : infiniteAcceptance);
  json.writeMember("deterministic", automaton.isDeterministic);
  json.writeMember("atoms", automaton.atoms);
  const std::vector<std::string> labels = formatLabels(automaton);
  json.writeKey("states").writeObjects(automaton.states, [&](const Automaton::State& state) {
    if (!isParity && !isDfa) json.writeMember("accepting", state.isAccepting);
    json.writeKey("edges").writeObjects(state.edges, [&](const Automaton::Edge& edge) {
      json.writeMember("to", edge.target);
      json.writeMember("label", labels[edge.label]);
      if (isDfa) json.writeMember("accepting", edge.isAccepting);
      if (isParity) json.writeMember("priority", edge.priority);
    });
  });
  json.writeMemberUnlessEmpty("text", result.text);
}

void writeDetails(text::JsonWriter& json, const EnglishResult& result) {
  if (!isAnswered(result)) return json.writeMemberUnlessEmpty("notes", result.notes);
  const std::span requirements(result.requirements);
  json.writeMember("ltl", result.ltl);
  json.writeKey("requirements")
      .writeObjects(requirements, [&](const NamedRequirement& requirement) {
        writeRequirement(json, requirement);
        json.writeMember(
            "meaning",
            result.meanings[static_cast<std::size_t>(&requirement - requirements.data())]);
      });
  json.writeMember("atoms", result.atoms);
  json.writeKey("twins").writeArray(
      result.twins, [&](const auto& twins) { json.write(std::array{twins.first, twins.second}); });
  writeRequirementNames(json.writeKey("first_step_only"), result.firstStepOnly, requirements);
  json.writeMemberUnlessEmpty("period", result.period);
  if (result.verdict == Verdict::Realizable || result.verdict == Verdict::Unrealizable) {
    json.writeMember("inputs", result.inputs);
    json.writeMember("outputs", result.outputs);
    writeRequirementNames(json.writeKey("assumptions"), result.assumptions, requirements);
  }
  if (!result.conflicts.empty()) {
    writeRequirementNames(json.writeKey("conflict"), result.findings.conflict, requirements);
    json.writeKey("conflicts")
        .writeObjects(result.conflicts, [&](const RequirementConflict& conflict) {
          writeRequirementNames(json.writeKey("requirements"), conflict.requirements, requirements);
          if (conflict.play) writeCounterPlay(json.writeKey("play"), *conflict.play);
        });
    json.writeMember("more_conflicts", result.hasMoreConflicts);
  } else if (result.hasFindings) {
    writeFindings(json.writeKey("redundant"), result.findings.redundant, requirements);
    writeFindings(json.writeKey("vacuous"), result.findings.vacuous, requirements);
  }
  if (!result.example.steps.empty()) {
    json.writeKey("example").beginObject();
    json.writeMember("steps", result.example.steps);
    json.writeMember("loop", result.example.loopStart);
    if (!result.example.values.empty())
      writeSignalValues(json.writeKey("values"), result.example.values);
    json.endObject();
  }
  json.writeMemberUnlessEmpty("notes", result.notes);
}

void writeDetails(text::JsonWriter& json, const ExplainResult& result) {
  if (isAnswered(result)) json.writeMember("sentences", result.sentences);
}

}  // namespace tactus::detail::render
