// The view of a trace that is built step by step.
#include <algorithm>

#include "render/monitor_text.hpp"
#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/result_html.hpp"

namespace tactus::detail::render {
namespace {

Html renderViolatedRequirements(const MonitorResult& result) {
  const Html items = renderItems(result.failed.size(), "li", [&](std::size_t i) {
    const NamedRequirement& requirement = result.requirements[result.failed[i]];
    return makeElement("li", makeElement("b", requirement.name) + " " +
                                 (requirement.sentence.empty() ? renderFormula(requirement.ltl)
                                                               : requirement.sentence));
  });
  return result.failed.empty()
             ? Html()
             : " " + Html(getViolationHeading(result)) + makeElement("ul.plain", items);
}

Html renderRestrictions(const NextSteps& next, std::span<const NamedRequirement> requirements) {
  if (next.restrictions.empty() && next.isComplete)
    return makeElement("p", "Any step is allowed next.");
  Html items = renderItems(next.restrictions.size(), "li", [&](std::size_t i) {
    const auto& [forbidden, indices] = next.restrictions[i];
    return makeElement("li", renderFormula(forbidden) +
                                 makeElement("span.aside", " by " + formatRequirementNames(
                                                                        indices, requirements)));
  });
  if (!next.isComplete) items += makeElement("li.aside", "and perhaps other combinations");
  return makeElement(
      "details", makeElement("summary", "What is ruled out next") + makeElement("ul.plain", items));
}

Html renderViolationsAndObligations(const MonitorResult& result) {
  const Html items =
      renderItems(result.violations.size(), "li",
                  [&](std::size_t i) {
                    const TraceViolation& violation = result.violations[i];
                    return makeElement(
                        "li",
                        "Violation of " +
                            formatViolation(violation, result.requirements[violation.requirement]));
                  }) +
      renderItems(result.pending.size(), "li", [&](std::size_t i) {
        return makeElement("li", "Pending for " + formatObligation(result.pending[i], result));
      });
  return (items.empty() ? Html() : makeElement("ul.plain", items)) +
         (result.svg.empty()
              ? Html()
              : makeElement("figure", {{"data-name", "plot"}},
                            makeElement("div.canvas", Html::fromMarkup(result.svg))));
}

Html renderStepButtons(const MonitorResult& result, const MonitorResult* refused) {
  const Html atoms = renderItems(result.atoms.size(), "span", [&](std::size_t i) {
    const std::string& atom = result.atoms[i];
    const bool isPressed = refused != nullptr && std::count(refused->trueAtoms.begin(),
                                                            refused->trueAtoms.end(), atom) > 0;
    return makeElement("button.toggle",
                       {{"data-atom", atom}, {"aria-pressed", isPressed ? "true" : "false"}}, atom);
  });
  const std::string_view isEmpty = result.step == 0 ? "disabled" : "";
  const Html back =
      makeElement("button", {{"data-action", "one"}, {"disabled", isEmpty}}, "Undo") +
      makeElement("button", {{"data-action", "all"}, {"disabled", isEmpty}}, "Start again");
  if (result.format != TraceFormat::Text) return makeElement("div.row", back);
  return makeElement("div.row", {{"role", "group"}, {"aria-label", "True at the next step"}},
                     atoms) +
         makeElement("div.row",
                     makeElement("button.primary",
                                 {{"data-action", "step"},
                                  {"disabled", result.verdict == Verdict::Open ? "" : "disabled"}},
                                 "Take this step") +
                         back);
}

Html renderMonitorStatus(const MonitorResult& result, const MonitorResult* refused) {
  if (refused != nullptr)
    return makeElement("div.outcome.no",
                       makeElement("strong", "Refused.") + renderViolatedRequirements(*refused));
  if (result.verdict == Verdict::Open) return {};
  const bool holds = result.verdict == Verdict::Holds;
  return makeElement(
      holds ? "div.outcome.yes" : "div.outcome.no",
      makeElement("strong", "It " + formatMonitorSummary(result) + ".") +
          (holds ? " No later step can break it." : renderViolatedRequirements(result)));
}

}  // namespace

Html renderMonitorHtml(const MonitorResult& result, const MonitorResult* refused) {
  const Html trace = result.steps.size() == result.step
                         ? renderTraceSteps(result.steps)
                         : makeElement("p", formatCount(result.step, "step") + " were read.");
  return renderCard(
      "Try actions",
      result.format != TraceFormat::Text
          ? "To add a step, add a row to the table."
          : "Choose what is true at the next step. A step that violates a requirement is refused.",
      renderNotes(listTraceNotes(result)) + renderStepButtons(result, refused) + trace +
          makeElement("div", {{"role", "status"}}, renderMonitorStatus(result, refused)) +
          renderViolationsAndObligations(result) +
          (result.next ? renderRestrictions(*result.next, result.requirements) : Html()));
}

}  // namespace tactus::detail::render
