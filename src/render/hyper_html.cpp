// The runs of a play side by side, with the steps marked at which they differ.
#include <algorithm>
#include <format>

#include "render/hyper_text.hpp"
#include "render/outcome_text.hpp"
#include "render/result_html.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

using Step = HyperPlay::Step;

Html renderStepCell(const Step& step, const Step& first) {
  if (step.line == 0) return makeElement("td.aside", formatIdleStep(step));
  const bool isOtherStatement = first.line != 0 && step.statement != first.statement;
  const bool isInput = step.kind == Step::Kind::Read || step.kind == Step::Kind::Choose;
  Html cell =
      makeElement("span.line", std::to_string(step.line)) + makeElement("code", step.statement);
  if (!step.value.empty()) {
    cell += " " + makeElement(
                      std::format("span.chip{}{}", isInput ? ".input" : "",
                                  !isOtherStatement && first.line != 0 && step.value != first.value
                                      ? ".differs"
                                      : ""),
                      formatEffect(step));
  }
  return makeElement(isOtherStatement ? "td.differs" : "td", cell);
}

// A signal is shown where it changes.
Html renderCycleCell(const HyperPlay::Run& run, const HyperPlay::Run& first, std::size_t index) {
  const std::vector<std::string> changes = listSignalChanges(run, index);
  return makeElement(changes == listSignalChanges(first, index) ? "td" : "td.differs",
                     renderChips(changes));
}

Html renderRuns(const HyperPlay& play) {
  const std::size_t stepCount = countDisplayedSteps(play);
  std::vector<std::string> headings{"Step"};
  for (const HyperPlay::Run& run : play.runs) headings.push_back("Run " + run.path);
  const Html rows = renderItems(stepCount, "tr", [&](std::size_t i) {
    Html cells = makeElement("th", {{"scope", "row"}}, std::to_string(i + 1));
    for (const HyperPlay::Run& run : play.runs) {
      const HyperPlay::Run& first = run.steps[0].kind == Step::Kind::Shift ? run : play.runs[0];
      cells += run.steps[i].kind == Step::Kind::Cycle
                   ? renderCycleCell(run, first, i)
                   : renderStepCell(run.steps[i], first.steps[i]);
    }
    return makeElement(i + 1 == play.wrongAt ? "tr.wrong" : "tr", cells);
  });
  return stepCount == 0 ? Html() : makeElement("div.runs", renderTable(headings, rows));
}

Html renderObservations(const HyperPlay& play) {
  if (!play.wrongAt) return {};
  const Html items = joinHtml(play.runs, "", [&](const HyperPlay::Run& run) {
    std::vector<std::string> values;
    values.reserve(run.observed.size());
    for (const auto& [variable, value] : listObservations(play, run))
      values.push_back(formatAssignment(variable, value));
    if (values.empty()) return Html();
    return makeElement("li", makeElement("b", "Run " + run.path) +
                                 (run.isSeenEarlier ? ", a step earlier " : " ") +
                                 renderChips(values));
  });
  return renderCard(formatViolationStep(*play.wrongAt), "", makeElement("ul.plain", items));
}

std::string_view getPropertyTitle(FlowProperty::Kind kind) {
  switch (kind) {
    case FlowProperty::Kind::NonInterference: return "Non-interference";
    case FlowProperty::Kind::GeneralisedNonInterference: return "Generalised non-interference";
    case FlowProperty::Kind::SimulationSecurity: return "Simulation security";
    case FlowProperty::Kind::ObservationalDeterminism: return "Observational determinism";
    case FlowProperty::Kind::ConstantTime: return "Constant time";
    case FlowProperty::Kind::AsynchronousDeterminism: break;
  }
  return "Observational determinism without a clock";
}

Html renderHyperBanner(const HyperRequest& request, const HyperResult& result) {
  constexpr std::size_t kMaxFormulaLength = 400;
  if (!request.property)
    return renderBanner(
        result.verdict, formatHeadline(result),
        makeElement("code", text::formatOnOneLine(request.formula, kMaxFormulaLength)),
        formatHyperSummary(result));
  const Html verdictPrefix =
      std::format("{} {}: ", getPropertyTitle(request.property->kind), formatVerdict(result));
  return renderBanner(result.verdict, result.verdict == Verdict::Holds ? "No leak" : "It leaks",
                      verdictPrefix + makeElement("code", result.briefFormula),
                      formatHyperSummary(result));
}

}  // namespace

Html renderHyperHtml(const HyperRequest& request, const HyperResult& result) {
  Html view = renderHyperBanner(request, result) + renderNotes(result.notes);
  if (result.leak) view += makeElement("p", formatLeak(*result.leak));
  if (!result.play) return view;
  const HyperPlay& play = *result.play;
  const bool holds = result.verdict == Verdict::Holds;
  return view + renderObservations(play) +
         renderCard(
             "The runs side by side", getPlayIntroduction(play, holds),
             renderRuns(play) + makeElement("p", formatPlayEnding(play, holds)) +
                 makeElement("p.aside",
                             "Inputs are outlined. What differs from the first run is orange."));
}

}  // namespace tactus::detail::render
