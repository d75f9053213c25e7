// The JSON of `check`.
#include <string_view>
#include <utility>
#include <vector>

#include "render/result_json.hpp"

namespace tactus::detail::render {
namespace {

std::string_view getEvidenceKey(Evidence::Kind kind) {
  switch (kind) {
    case Evidence::Kind::Path: return "path";
    case Evidence::Kind::Lasso: return "lasso";
    case Evidence::Kind::Strategy: return "strategy";
    case Evidence::Kind::Doubt: return "doubt";
    case Evidence::Kind::GreenState: return "green state";
    case Evidence::Kind::CounterStrategy: return "counter-strategy";
  }
  std::unreachable();
}

// A word of SMV, such as 0ud8_5, stays a string.
void writeValuation(text::JsonWriter& json, const Assignments& valuation) {
  json.beginObject();
  for (const auto& [variable, value] : valuation) {
    json.writeKey(variable);
    if (value == "true" || value == "TRUE" || value == "false" || value == "FALSE") {
      json.writeBool(value == "true" || value == "TRUE");
    } else if (value.find_first_not_of("-0123456789") == std::string::npos) {
      json.writeNumber(value);
    } else {
      json.writeString(value);
    }
  }
  json.endObject();
}

void writeJointAction(text::JsonWriter& json, const Assignments& actions) {
  json.beginObject();
  for (const auto& [agent, action] : actions) json.writeMember(agent, action);
  json.endObject();
}

void writeActions(text::JsonWriter& json, const Evidence& path) {
  json.writeKey("actions").writeArray(
      path.actions, [&](const Assignments& actions) { writeJointAction(json, actions); });
  if (path.inputs.empty()) return;
  json.writeKey("inputs").writeArray(
      path.inputs, [&](const Assignments& inputs) { writeValuation(json, inputs); });
}

void writeValuations(text::JsonWriter& json, const FormulaResult& result) {
  json.writeKey("valuations").beginObject();
  for (const auto& [state, valuation] : result.valuations)
    writeValuation(json.writeKey(state), valuation);
  json.endObject();
}

void writeRule(text::JsonWriter& json, const Evidence::Rule& rule, Evidence::Kind kind,
               bool isIspl) {
  if (isIspl) {
    writeValuation(json.writeKey("if"), rule.condition);
  } else {
    json.writeMember("state", rule.state);
  }
  json.writeMember("memory", rule.memory);
  if (kind == Evidence::Kind::CounterStrategy)
    writeJointAction(json.writeKey("against"), rule.against);
  writeJointAction(json.writeKey("actions"), rule.actions);
  if (!rule.nextValues.empty()) writeValuation(json.writeKey("next_values"), rule.nextValues);
  json.writeMember("next_memory", rule.nextMemory);
  if (!isIspl) json.writeMember("outcomes", rule.outcomes);
}

void writeStrategy(text::JsonWriter& json, const Evidence& strategy, bool isIspl) {
  json.writeKey("rules").writeObjects(strategy.rules, [&](const Evidence::Rule& rule) {
    writeRule(json, rule, strategy.kind, isIspl);
  });
  if (strategy.table.empty()) return;
  json.writeKey("table").writeObjects(strategy.table, [&](const Evidence::TableRow& row) {
    json.writeMember("agent", row.agent);
    if (isIspl) {
      writeValuation(json.writeKey("if"), row.condition);
    } else {
      json.writeMember("states", row.states);
    }
    json.writeMember("action", row.action);
  });
}

// Each link of the chain holds the next under "then".
void writeEvidenceChain(text::JsonWriter& json, const std::vector<Evidence>& chain, bool isIspl) {
  for (const Evidence& evidence : chain) {
    const bool isStrategy = evidence.kind == Evidence::Kind::Strategy ||
                            evidence.kind == Evidence::Kind::CounterStrategy;
    const bool isLasso = evidence.kind == Evidence::Kind::Lasso;
    json.beginObject();
    json.writeMember("kind", getEvidenceKey(evidence.kind));
    json.writeMember("formula", evidence.formula);
    json.writeMember("holds", evidence.holds);
    if (isLasso) json.writeMember("loop", evidence.loopStart);
    json.writeMemberUnlessEmpty("agents", evidence.doubters);
    if (isIspl && isStrategy) json.writeMember("complete", evidence.isComplete);
    json.writeMember("states", evidence.states);
    if (isIspl && (isLasso || evidence.kind == Evidence::Kind::Path)) writeActions(json, evidence);
    if (isStrategy) writeStrategy(json, evidence, isIspl);
    json.writeKey("then");
  }
  json.writeNull();
  for (std::size_t i = 0; i < chain.size(); ++i) json.endObject();
}

void writeFormulaResult(text::JsonWriter& json, const FormulaResult& result, bool isIspl,
                        bool isVerdictOnly) {
  json.writeMemberUnlessEmpty("name", result.name);
  json.writeMember("formula", result.formula);
  json.writeMember("verdict", getVerdictKey(result.verdict));
  json.writeMemberUnlessEmpty("notes", result.notes);
  if (isVerdictOnly) return;
  if (isIspl) {
    json.writeMemberUnlessEmpty("state", result.decidingState);
    writeValuations(json, result);
  } else {
    json.writeMember("states", result.states);
  }
  writeEvidenceChain(json.writeKey("evidence"), result.evidence, isIspl);
}

}  // namespace

void writeDetails(text::JsonWriter& json, const CheckResult& result) {
  if (result.fault) {
    json.writeMember("path", result.fault->evidence[0].states);
    writeActions(json, result.fault->evidence[0]);
    writeValuations(json, *result.fault);
  }
  if (result.results.empty()) return;
  json.writeMemberUnlessEmpty("notes", result.notes);
  if (!result.reachableDigits.empty())
    json.writeKey("reachable").writeNumber(result.reachableDigits);
  json.writeKey("results").writeObjects(result.results, [&](const FormulaResult& formula) {
    writeFormulaResult(json, formula, result.isIspl, result.isVerdictOnly);
  });
}

}  // namespace tactus::detail::render
