// The view of a result of `sat`.
#include <format>

#include "models/explicit/json_model.hpp"
#include "models/model.hpp"
#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "render/result_html.hpp"
#include "render/signal_values.hpp"
#include "render/tableau_html.hpp"
#include "result_style.hpp"

namespace tactus::detail::render {
namespace {

Html renderCore(const SatResult& result) {
  if (result.core.empty()) {
    return result.hasPremiseCore
               ? renderCard("Premises", "The conclusion is valid, and needs no premise.", Html())
               : Html();
  }
  const Html items = renderItems(result.core.size(), "li", [&](std::size_t i) {
    return makeElement("li", Html(formatOriginLabel(result, i)) + renderFormula(result.core[i]));
  });
  if (result.hasPremiseCore) {
    return renderCard("Premises", "These premises suffice, and none can be left out.",
                      makeElement("ul.plain", items));
  }
  const std::string_view title =
      result.verdict == Verdict::Holds ? "Conflict in the negation" : "Conflict";
  if (result.core.size() == 1)
    return renderCard(title, "This conjunct has no model by itself.",
                      makeElement("ul.plain", items));
  return renderCard(title, "These conjuncts have no model together, and none can be left out.",
                    makeElement("ul.plain", items));
}

Html renderTransitions(const models::ExplicitModel& model, models::ModelState state) {
  const auto targets = model.transitions.getTargets(state);
  return renderItems(targets.size(), "div", [&](std::size_t i) {
    const std::string guard = formatGuard(model, model.transitions.getGuards(state)[i]);
    return makeElement("div",
                       Html("→ ") + model.states[targets[i]] +
                           (guard.empty() ? Html() : makeElement("span.aside", " on " + guard)));
  });
}

Html renderIndistinguishability(const models::ExplicitModel& model) {
  const std::vector<std::string> lines = describeIndistinguishability(model);
  if (lines.empty()) return {};
  return makeElement("ul.plain", renderItems(lines.size(), "li", [&](std::size_t i) {
                       return makeElement("li", lines[i]);
                     }));
}

Html renderModelCard(const SatResult& result, Layout layout) {
  if (!result.model) return {};
  const models::ExplicitModel& model = result.model->getExplicit();
  const auto atoms = model.computeAtomsByState();
  std::size_t remainingCount = kMaxShownItems;
  const Html rows = renderItems(model.size(), "tr", [&](std::size_t i) {
    const auto state = base::toId<models::ModelState>(i);
    const std::size_t count = model.transitions.getTargets(state).size();
    const bool isListed = count <= remainingCount;
    if (isListed) remainingCount -= count;
    const Html values = result.values.empty()
                            ? Html()
                            : makeElement("div.aside", formatValuation(result.values[i]));
    return makeElement("tr", makeElement("th", {{"scope", "row"}}, model.states[state]) +
                                 makeElement("td", formatStateAtoms(model, atoms[state]) + values) +
                                 makeElement("td", isListed ? renderTransitions(model, state)
                                                            : formatCount(count, "transition")));
  });
  const std::vector<std::string> headings{"State", "True atoms", "Transitions"};
  return renderCard(result.verdict == Verdict::Fails ? "Countermodel" : "Model",
                    formatModelSize(model),
                    renderFigure(buildModelGraph(model), "model", layout) +
                        renderTable(headings, rows) + renderIndistinguishability(model) +
                        makeElement("p", renderDownloadLink("Download the model", "model.json",
                                                            models::writeJsonModel(model))),
                    "model");
}

}  // namespace

Html renderSatHtml(const SatResult& result, Layout layout) {
  std::string headline = formatHeadline(result);
  if (result.verdict == Verdict::Holds) headline = "Valid";
  if (result.verdict == Verdict::Fails) headline = "Not valid";
  const Html banner =
      renderBanner(result.verdict, headline, renderFormula(result.formula),
                   formatModelClass(result) + "; decided in " + formatDuration(result.time));
  const std::optional<TableauView>& tableau = result.tableau;
  const Html cards =
      (tableau ? renderPhaseCards(*tableau, layout) : Html()) + renderModelCard(result, layout);
  const std::string_view phase = tableau && tableau->states.empty() ? "pretableau" : "initial";
  return banner + renderNotes(result.notes) + renderCore(result) +
         (tableau ? renderNotes(listTableauNotices(*tableau)) : Html()) +
         (cards.empty()
              ? Html()
              : makeElement("div", {{"data-tabs", result.model ? "model" : phase}}, cards));
}

std::string renderSatDocument(const SatResult& result, base::Budget& budget) {
  return std::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Tactus: {}</title>\n"
      "<style>{}</style>\n<main class=\"result document\">{}</main>\n</html>",
      formatVerdict(result), kResultStyle, renderSatHtml(result, {&budget}).getMarkup());
}

}  // namespace tactus::detail::render
