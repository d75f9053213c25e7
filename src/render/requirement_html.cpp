// Sentences with their LTL and their automaton.
#include <algorithm>
#include <array>
#include <format>

#include "render/automaton_formats.hpp"
#include "render/outcome_text.hpp"
#include "render/requirement_text.hpp"
#include "render/result_html.hpp"

namespace tactus::detail::render {
namespace {

std::vector<Html> renderFindings(const EnglishResult& result) {
  std::vector<Html> remarks(result.requirements.size());
  for (std::size_t index = 0; index < result.conflicts.size(); ++index) {
    for (const std::size_t i : result.conflicts[index].requirements) {
      remarks[i] += makeElement("p.why", result.conflicts.size() == 1
                                             ? std::string("Part of the conflict")
                                             : std::format("Part of conflict {}", index + 1));
    }
  }
  for (const Findings::Finding& finding : result.findings.redundant)
    remarks[finding.requirement] +=
        makeElement("p.why", "Redundant: " + formatRedundancy(finding, result.requirements));
  for (const Findings::Finding& finding : result.findings.vacuous)
    remarks[finding.requirement] += makeElement(
        "p.why", "Its trigger never occurs: " + formatVacuity(finding, result.requirements));
  return remarks;
}

}  // namespace

Html renderTraceSteps(std::span<const std::vector<std::string>> steps) {
  return makeElement("ol.trace", renderItems(steps.size(), "li", [&](std::size_t i) {
                       return makeElement("li", steps[i].empty()
                                                    ? makeElement("span.aside", "nothing")
                                                    : renderChips(steps[i]));
                     }));
}

Html renderEnglishHtml(const EnglishResult& result) {
  const std::vector<Html> remarks = renderFindings(result);
  const Html rows = renderItems(result.requirements.size(), "tr", [&](std::size_t i) {
    const NamedRequirement& requirement = result.requirements[i];
    return makeElement(remarks[i].empty() ? "tr" : "tr.wrong",
                       makeElement("th", {{"scope", "row"}}, requirement.name) +
                           makeElement("td", requirement.sentence + remarks[i]) +
                           makeElement("td", renderFormula(requirement.ltl) +
                                                 makeElement("p.aside", result.meanings[i])));
  });
  const std::vector<std::string> headings{"Name", "Sentence", "LTL"};
  const Html example =
      result.example.steps.empty()
          ? Html()
          : makeElement("details",
                        makeElement("summary", "A run that meets them all") +
                            renderTraceSteps(result.example.steps) +
                            makeElement("p", std::format("And so on from step {}, for ever.",
                                                         result.example.loopStart + 1)));
  Html table = renderNotes(listEnglishNotes(result)) +
               renderCard("Requirements", "",
                          makeElement("div.stacking", renderTable(headings, rows)) + example);
  if (result.verdict == Verdict::Done) return table;
  std::string summary = formatFindingsSummary(result);
  if (!result.conflicts.empty()) {
    summary = result.verdict == Verdict::Unsat
                  ? "The marked requirements cannot hold together, and none can be left out."
                  : "No controller can meet the marked requirements, and none can be left out.";
  }
  if (!result.period.empty()) summary += std::format(" (One step is {}.)", result.period);
  for (const RequirementConflict& conflict : result.conflicts) {
    if (!conflict.play) continue;
    table += renderCard(
        "Inputs that defeat " + formatRequirementNames(conflict.requirements, result.requirements),
        "", renderCounterPlay(*conflict.play));
  }
  std::string headline = formatHeadline(result);
  if (result.verdict == Verdict::Sat) headline = "Consistent";
  if (result.verdict == Verdict::Unsat) headline = "In conflict";
  return renderBanner(result.verdict, headline, "", summary) + table;
}

Html renderExplanationHtml(const ExplainResult& result) {
  return renderCard(
      "In English", "",
      makeElement("ul.plain", renderItems(result.sentences.size(), "li", [&](std::size_t i) {
                    return makeElement("li", result.sentences[i]);
                  })));
}

Html renderAutomatonHtml(const AutomatonResult& result, std::span<const std::size_t> current) {
  const Automaton& automaton = result.automaton;
  DotGraph graph = buildAutomatonGraph(automaton);
  std::string summary =
      std::format("{} and {}{}. {}", formatCount(graph.nodes.size(), "state"),
                  formatCount(graph.edges.size(), "edge"),
                  automaton.isDeterministic ? ", deterministic" : "", graph.caption.back());
  if (!current.empty()) summary += " The steps so far lead to the blue states.";
  std::string highlightedNodes;
  for (const std::size_t state : current) highlightedNodes += getNodeName(state) + " ";
  constexpr auto kTitles =
      std::to_array<std::string_view>({"Büchi automaton", "Parity automaton", "DFA"});
  return renderCard(kTitles.at(std::to_underlying(automaton.acceptance)), summary,
                    makeElement("p", renderFormula(automaton.formula)) +
                        makeElement("div", {{"data-lit", highlightedNodes}},
                                    renderFigure(std::move(graph), "automaton", kInPage)) +
                        makeElement("p", renderDownloadLink("Download as HOA", "automaton.hoa",
                                                            renderHoa(automaton) + "\n")));
}

}  // namespace tactus::detail::render
