// The view of `synth`: a controller with the transition table that the page simulates, or else a
// core and a play of the environment.
#include <format>
#include <vector>

#include "render/outcome_text.hpp"
#include "render/result_html.hpp"
#include "render/signal_values.hpp"
#include "render/synth_text.hpp"
#include "text/json_writer.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

void writeTableCondition(text::JsonWriter& json, const Condition& condition) {
  json.beginObject();
  json.writeMember("isConjunctive", condition.isConjunctive);
  json.writeKey("parts").writeArray(condition.parts, [&](const auto& part) {
    json.writeArray(part, [&](const Condition::Literal& literal) {
      json.write(2 * literal.atom + (literal.value ? 0U : 1U));
    });
  });
  json.endObject();
}

// web/src/result/controller-table.ts reads this format.
std::string formatControllerTable(const ControllerMachine& machine, bool isMoore) {
  text::JsonWriter json;
  json.beginObject();
  json.writeMember("inputs", machine.inputs);
  json.writeMember("outputs", machine.outputs);
  json.writeMember("isMoore", isMoore);
  json.writeKey("edges").writeArray(machine.edges, [&](const auto& edges) {
    json.writeObjects(edges, [&](const ControllerMachine::Edge& edge) {
      json.writeMember("target", edge.target);
      writeTableCondition(json.writeKey("guard"), edge.guard);
      json.writeKey("outputs").writeArray(
          edge.outputs, [&](const Condition& output) { writeTableCondition(json, output); });
    });
  });
  json.endObject();
  return json.takeText();
}

Html renderControllerCards(const Controller& controller,
                           const std::optional<ControllerMachine>& machine, bool isMoore) {
  Html simulation;
  Html links = renderDownloadLink("Download as AIGER", "controller.aag", controller.text);
  std::string summary = formatControllerSize(controller);
  if (machine) {
    const Html legend = makeElement("p.aside",
                                    "An edge has a condition on the inputs, and then the outputs: "
                                    "“/ x” sets x, and “/ x if c” sets it when c holds.");
    simulation = renderCard(
        "Play the environment", "",
        makeElement("div.walk",
                    makeElement("div.simulator",
                                {{"data-table", formatControllerTable(*machine, isMoore)}}, "") +
                        renderFigure(buildControllerGraph(*machine), "controller", kInPage)) +
            legend);
    links += renderDownloadLink("Download as HOA", "controller.hoa", renderHoa(*machine) + "\n");
    summary +=
        std::format(" Its minimal machine has {}.", formatCount(machine->edges.size(), "state"));
  }
  return simulation + renderCard("The controller", summary, makeElement("div.row", links));
}

Html renderUnrealizableCore(const std::vector<Guarantee>& core) {
  const Html items = renderItems(core.size(), "li", [&](std::size_t i) {
    const Html source = makeElement("code", text::makePrintable(core[i].text));
    if (core[i].line == 0) return makeElement("li", source);
    return makeElement("li",
                       source + makeElement("span.aside", std::format(" line {}", core[i].line)));
  });
  return renderCard(
      core.size() == 1 ? "This guarantee cannot be met" : "These guarantees cannot be met together",
      core.size() == 1 ? "" : "Without any one of them, the others can.",
      makeElement("ul.plain", items));
}

Html renderSignalRow(const CounterPlay::Signal& signal) {
  const Html name = makeElement("span.aside", signal.isInput ? "input " : "output ") +
                    text::makePrintable(signal.name);
  return makeElement("tr", makeElement("th", {{"scope", "row"}}, name) +
                               joinHtml(signal.values, "", [](bool value) {
                                 return makeElement(value ? "td.high" : "td", value ? "1" : "0");
                               }));
}

}  // namespace

Html renderCounterPlay(const CounterPlay& play) {
  std::vector<std::string> headings{"Step"};
  headings.reserve(play.stepCount + 1);
  for (std::size_t step = 0; step < play.stepCount; ++step)
    headings.push_back(std::to_string(step));
  const Html rows = renderItems(play.signals.size(), "tr",
                                [&](std::size_t i) { return renderSignalRow(play.signals[i]); });
  const Html values = renderItems(play.inputValues.size(), "li", [&](std::size_t step) {
    return makeElement(
        "li", std::format("At step {}: {}", step, formatValuation(play.inputValues[step])));
  });
  return makeElement("div.signals", renderTable(headings, rows)) +
         (values.empty() ? Html() : makeElement("ul.plain", values)) +
         makeElement("p", formatCounterPlayEnding(play));
}

Html renderSynthHtml(const SynthResult& result, const std::optional<ControllerMachine>& machine) {
  Html view = renderBanner(result.verdict, formatHeadline(result), {}, formatSynthSummary(result)) +
              renderNotes(result.notes);
  if (result.controller) view += renderControllerCards(*result.controller, machine, result.isMoore);
  if (!result.core.empty()) view += renderUnrealizableCore(result.core);
  if (result.play && !result.play->signals.empty()) {
    view += renderCard("The environment wins",
                       "One play of its strategy, against a controller that delays its loss. "
                       "Signals that do not matter are left out.",
                       renderCounterPlay(*result.play));
  }
  return view;
}

}  // namespace tactus::detail::render
