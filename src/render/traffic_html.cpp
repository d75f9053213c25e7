// The result of `traffic` as HTML.
#include "render/result_html.hpp"
#include "render/traffic_text.hpp"

#include <cstddef>
#include <format>
#include <string>
#include <vector>

namespace tactus::detail::render {

Html renderTrafficHtml(const TrafficResult& result) {
  std::vector<std::string> notes = result.notes;
  for (const std::string& breach : result.breaches) notes.push_back(formatSanityViolation(breach));
  const Html facts = renderItems(result.evidence.size(), "li", [&](std::size_t i) {
    const RoadFact& fact = result.evidence[i];
    return makeElement("li", {{"style", std::format("margin-left: {}rem", fact.depth)}},
                       makeElement("code", fact.subject) + " " + formatFactPredicate(fact));
  });
  const Html road = makeElement("figure", {{"data-name", "road"}},
                                makeElement("div.canvas", Html::fromMarkup(result.svg)));
  return renderBanner(result.verdict, formatHeadline(result), "", formatTrafficSummary(result)) +
         renderCard("The road", "", road) +
         (facts.empty() ? Html()
                        : renderCard(result.verdict == Verdict::Holds ? "Witness" : "Violation", "",
                                     makeElement("ul.plain", facts))) +
         renderNotes(notes);
}

}  // namespace tactus::detail::render
