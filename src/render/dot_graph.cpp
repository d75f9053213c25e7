#include "render/dot_graph.hpp"

#include <algorithm>
#include <format>
#include <string_view>

#include "render/html.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kLineWidth = 56;
constexpr std::size_t kMaxLabelLines = 24;
constexpr std::string_view kMarked = R"(, color="#c2410c", penwidth=2.2)";

// Graphviz reads backslash sequences and HTML entities in a quoted label.
std::string escapeLabel(std::string_view text) {
  std::string result;
  for (const char c : text::makePrintable(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '&' ? std::string_view("&amp;") : std::string_view(&c, 1);
  }
  return result;
}

// Each line ends with `ending`, which also says how it is aligned.
std::string formatLabel(const std::vector<std::string>& lines, std::string_view ending) {
  std::string label;
  std::size_t count = 0;
  for (std::string_view rest : lines) {
    for (std::string_view indent; !rest.empty(); indent = "    ") {
      if (++count > kMaxLabelLines) return label.append("...").append(ending);
      std::string_view part = text::getFirstCharacters(rest, kLineWidth);
      const std::size_t space = part.rfind(' ');
      if (part.size() < rest.size() && space != std::string_view::npos)
        part = part.substr(0, space + 1);
      label.append(indent).append(escapeLabel(part)).append(ending);
      rest.remove_prefix(part.size());
    }
  }
  return label;
}

std::string_view getFillColour(DotGraph::Fill fill) {
  switch (fill) {
    case DotGraph::Fill::Holds: return "#d1fadf";
    case DotGraph::Fill::Removed: return "#fee4e2";
    case DotGraph::Fill::Plain: break;
  }
  return "white";
}

}  // namespace

bool isDrawable(const DotGraph& graph) {
  return graph.nodes.size() <= kMaxSvgNodes && graph.edges.size() <= kMaxSvgEdges;
}

std::string getNodeName(std::size_t index) {
  return std::format("n{}", index);
}

std::string renderDot(const DotGraph& graph) {
  std::string dot = std::format(
      "digraph {{\n"
      "  graph [fontname=\"Helvetica\", fontsize=12, labelloc=t, pad=0.2, label=\"{}\"{}];\n"
      "  node [fontname=\"Helvetica\", fontsize=11, shape={}, color=\"#475467\"];\n"
      "  edge [fontname=\"Helvetica\", fontsize=10, color=\"#475467\", arrowsize=0.8];\n",
      formatLabel(graph.caption, "\\n"), graph.isAutomaton ? ", rankdir=LR" : "",
      graph.isAutomaton ? "circle" : "box");
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const DotGraph::Node& node = graph.nodes[i];
    dot += std::format("  n{} [label=\"{}{}\", style=\"filled,{}\", fillcolor=\"{}\"{}{}{}];\n", i,
                       formatLabel({node.title}, "\\n"),
                       formatLabel(node.lines, node.lines.size() > 1 ? "\\l" : "\\n"),
                       node.isDashed ? "dashed" : "rounded", getFillColour(node.fill),
                       node.isMarked ? kMarked : "", node.isAccepting ? ", peripheries=2" : "",
                       node.link.empty() ? ""
                                         : std::format(R"(, href="#{}", tooltip="{}")", node.link,
                                                       escapeLabel(node.title)));
    if (node.isInitial) dot += std::format("  start{0} [shape=point];\n  start{0} -> n{0};\n", i);
  }
  for (const DotGraph::Edge& edge : graph.edges) {
    dot += std::format("  n{} -> n{} [label=\"{}\"{}{}{}];\n", edge.from, edge.to,
                       formatLabel(edge.lines, " \\n"), edge.isDashed ? ", style=dashed" : "",
                       edge.isDirected ? "" : ", dir=none", edge.isMarked ? kMarked : "");
  }
  return dot + "}";
}

std::string renderTextSvg(const std::vector<std::string>& lines) {
  constexpr std::size_t kLineHeight = 20;
  constexpr std::size_t kCharacterWidth = 8;
  std::string elements;
  std::size_t columnCount = 0;
  std::size_t baseline = 0;
  for (const std::string& line : lines) {
    columnCount = std::max(columnCount, text::countCharacters(line));
    baseline += kLineHeight;
    elements += std::format("<text x=\"{}\" y=\"{}\">{}</text>\n", kCharacterWidth, baseline,
                            escapeMarkup(line));
  }
  return std::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" "
      "font-family=\"monospace\" font-size=\"13\">\n{}</svg>",
      (columnCount + 2) * kCharacterWidth, baseline + kLineHeight / 2, elements);
}

}  // namespace tactus::detail::render
