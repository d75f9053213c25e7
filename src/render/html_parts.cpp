#include "render/html_parts.hpp"

#include <cctype>
#include <format>

#include "render/outcome_text.hpp"
#include "render/typesetting.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxTypesetFormulaLength = 2000;
// Of larger graphs, the page draws only the names at first.
constexpr std::size_t kMaxLabelledNodes = 24;
constexpr std::size_t kMaxEmbeddedEdges = 20'000;

std::string_view getVerdictClass(Verdict verdict) {
  if (verdict == Verdict::Sat || verdict == Verdict::Holds || verdict == Verdict::Realizable)
    return "yes";
  return verdict == Verdict::Unsat || verdict == Verdict::Fails || verdict == Verdict::Unrealizable
             ? "no"
             : "neutral";
}

DotGraph removeLabels(DotGraph graph) {
  for (DotGraph::Node& node : graph.nodes) node.lines.clear();
  for (DotGraph::Edge& edge : graph.edges) edge.lines.clear();
  return graph;
}

}  // namespace

Html renderBanner(Verdict verdict, std::string_view headline, const Html& subject,
                  std::string_view summary) {
  return makeElement(std::format("header.verdict.{}", getVerdictClass(verdict)),
                     makeElement("h2", headline) +
                         (subject.empty() ? Html() : makeElement("div.subject", subject)) +
                         makeElement("p", summary));
}

std::string formatHeadline(const Outcome& outcome) {
  std::string text = formatVerdict(outcome);
  text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

Html renderNotes(std::span<const std::string> notes) {
  return renderItems(notes.size(), "p",
                     [&](std::size_t i) { return makeElement("p.note", "Note: " + notes[i]); });
}

Html renderCard(std::string_view title, std::string_view summary, const Html& body,
                std::string_view id) {
  const Html header =
      makeElement("h3", title) + (summary.empty() ? Html() : makeElement("p", summary));
  return makeElement("section.card", {{"id", id}}, makeElement("header", header) + body);
}

Html renderTable(std::span<const std::string> headings, const Html& rows) {
  const Html head = joinHtml(headings, "", [](const std::string& text) {
    return makeElement("th", {{"scope", "col"}}, text);
  });
  return makeElement("div.scroll", {{"tabindex", "0"}},
                     makeElement("table", makeElement("thead", makeElement("tr", head)) +
                                              makeElement("tbody", rows)));
}

Html renderFormula(std::string_view text) {
  const std::string_view shown = text::getFirstCharacters(text, kMaxTypesetFormulaLength);
  if (shown.size() < text.size())
    return makeElement("span.formula", text::makePrintable(shown) + "...");
  const TypesetFormula set = typesetFormula(text);
  return makeElement("span.formula", {{"data-tex", set.tex}}, text::makePrintable(set.symbols));
}

Html renderChips(std::span<const std::string> names) {
  return makeElement("span.chips", renderItems(names.size(), "span", [&](std::size_t i) {
                       return makeElement("span.chip", text::makePrintable(names[i])) + " ";
                     }));
}

Html renderFigure(DotGraph graph, std::string_view name, Layout layout) {
  if (graph.nodes.empty()) return {};
  graph.caption.clear();
  Html tooLarge = makeElement(
      "p.note", std::format("The graph has {} and {}, which is too many to draw quickly.",
                            formatCount(graph.nodes.size(), "node"),
                            formatCount(graph.edges.size(), "edge")));
  if (layout.budget != nullptr) {
    try {
      const std::optional<std::string> svg = renderSvg(graph, *layout.budget);
      return svg ? makeElement("figure", makeElement("div.canvas", Html::fromMarkup(*svg)))
                 : tooLarge;
    } catch (const base::BudgetExhausted& exhausted) {
      return makeElement("p.note",
                         std::format("No picture: {}.", formatStopReason(exhausted.getReason())));
    }
  }
  if (graph.edges.size() > kMaxEmbeddedEdges) return tooLarge;
  const bool hasBrief = !graph.isAutomaton;
  const bool startsBrief = hasBrief && graph.nodes.size() > kMaxLabelledNodes;
  return makeElement("figure",
                     {{"data-name", name},
                      {"data-dot", renderDot(graph)},
                      {"data-brief-dot", hasBrief ? renderDot(removeLabels(graph)) : ""},
                      {"data-starts-brief", startsBrief ? "true" : ""}},
                     makeElement("div.canvas", isDrawable(graph) ? Html() : tooLarge));
}

Html renderDownloadLink(std::string_view label, std::string_view file, std::string_view text) {
  std::string address = "data:application/octet-stream,";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > ' ' && byte < 0x7F && c != '%' && c != '#' && c != '"') {
      address += c;
    } else {
      std::format_to(std::back_inserter(address), "%{:02X}", byte);
    }
  }
  return makeElement("a.button", {{"download", file}, {"href", address}}, label);
}

}  // namespace tactus::detail::render
