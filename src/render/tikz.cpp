#include "render/tikz.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <locale>
#include <sstream>
#include <string_view>
#include <vector>

#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxTikzLineCount = 24;
constexpr std::size_t kMaxTikzLineLength = 120;
constexpr double kCentimetresPerInch = 2.54;

constexpr std::string_view kTikzOpening =
    R"(\begin{tikzpicture}[>=stealth, font=\footnotesize, align=center,
    state/.style={draw, rounded corners, inner sep=3pt},
    holds/.style={fill=green!15},
    evidence/.style={draw=orange!80!black, very thick}])";

// The lines that are shown: printable, not empty, and not too long or many.
std::vector<std::string> selectLines(const std::vector<std::string>& lines) {
  std::vector<std::string> selected;
  for (const std::string& line : lines) {
    if (!line.empty()) selected.push_back(text::formatOnOneLine(line, kMaxTikzLineLength));
  }
  if (selected.size() > kMaxTikzLineCount) {
    selected.resize(kMaxTikzLineCount);
    selected.emplace_back("...");
  }
  return selected;
}

std::vector<std::string> selectLines(const DotGraph::Node& node) {
  std::vector<std::string> lines = node.lines;
  lines.insert(lines.begin(), node.title);
  return selectLines(lines);
}

// Braces prevent ligatures, and keep `\\` from reading a bracket or a star.
std::string escapeForLatex(char c) {
  switch (c) {
    case '\\': return "\\textbackslash{}";
    case '^': return "\\textasciicircum{}";
    case '~': return "\\textasciitilde{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case '"': return "\\texttt{\\char34}";
    default: break;
  }
  if (std::string_view("#$%&_{}").contains(c)) return {'\\', c};
  if (std::string_view("-`'[*").contains(c)) return {'{', c, '}'};
  return {c};
}

std::string formatTikzText(const std::vector<std::string>& lines) {
  std::string latex;
  for (const std::string& line : lines) {
    if (!latex.empty()) latex += " \\\\ ";
    for (const char c : line) latex += escapeForLatex(c);
  }
  return latex;
}

// A label of the same size that is one word in Graphviz's output.
std::string makePlaceholder(const std::vector<std::string>& lines) {
  std::string label;
  for (const std::string& line : lines)
    label.append(text::countCharacters(line) + 1, 'x').append("\\n");
  return label;
}

// Each edge has its index as its colour, since the output lists edges in another order. An initial
// node has an edge from a point.
std::string buildLayoutInput(const DotGraph& graph) {
  std::string dot =
      "digraph { ranksep=0.35; node [shape=box, width=0.3, height=0.2, margin=0.05, "
      "fontname=Courier, fontsize=8]; edge [dir=none, fontname=Courier, fontsize=7];\n";
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    dot += std::format("n{} [label=\"{}\"];\n", i, makePlaceholder(selectLines(graph.nodes[i])));
    if (graph.nodes[i].isInitial)
      dot += std::format("p{0} [shape=point, width=0, height=0]; p{0} -> n{0};\n", i);
  }
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    const DotGraph::Edge& edge = graph.edges[i];
    const std::string label = makePlaceholder(selectLines(edge.lines));
    dot += std::format("n{} -> n{} [color=\"#{:06}\"{}];\n", edge.from, edge.to, i,
                       label.empty() ? "" : std::format(", label=\"{}\"", label));
  }
  return dot + "}";
}

std::string readCoordinate(std::istream& fields) {
  double x = 0;
  double y = 0;
  fields >> x >> y;
  return std::format("({:.2f}, {:.2f})", x * kCentimetresPerInch, y * kCentimetresPerInch);
}

// `fields` are "name x y width height ...".
std::string formatTikzNode(const DotGraph& graph, std::istream& fields) {
  char kind = 0;
  std::size_t index = 0;
  fields >> kind >> index;
  const std::string position = readCoordinate(fields);
  if (kind == 'p') return std::format("  \\coordinate (p{}) at {};\n", index, position);
  const DotGraph::Node& node = graph.nodes.at(index);
  return std::format("  \\node[state{}{}] (n{}) at {} {{{}}};\n",
                     node.fill == DotGraph::Fill::Holds ? ", holds" : "",
                     node.isMarked ? ", evidence" : "", index, position,
                     formatTikzText(selectLines(node)));
}

// `fields` are "tail head count points... [label x y] style colour". TikZ clips the two ends.
std::string formatTikzEdge(const DotGraph& graph, std::istream& fields, const std::string& line) {
  std::string tail;
  std::string head;
  std::size_t pointCount = 0;
  fields >> tail >> head >> pointCount;
  if (tail.starts_with('p')) return std::format("  \\draw[->] ({}) -- ({});\n", tail, head);
  std::vector<std::string> points(pointCount);
  for (std::string& point : points) point = readCoordinate(fields);
  const DotGraph::Edge& edge = graph.edges.at(std::stoul(line.substr(line.rfind('#') + 1)));
  std::string path =
      std::format("  \\draw[{}{}{}] ({})", edge.isDirected ? "->" : "-",
                  edge.isDashed ? ", dashed" : "", edge.isMarked ? ", evidence" : "", tail);
  for (std::size_t i = 3; i < pointCount; i += 3) {
    path += std::format(" .. controls {} and {} .. {}", points[i - 2], points[i - 1],
                        i + 1 == pointCount ? "(" + head + ")" : points[i]);
  }
  const std::string label = formatTikzText(selectLines(edge.lines));
  if (label.empty()) return path + ";\n";
  std::string placeholder;
  fields >> placeholder;
  return std::format("{};\n  \\node at {} {{{}}};\n", path, readCoordinate(fields), label);
}

}  // namespace

std::string renderTikz(const DotGraph& graph, base::Budget& budget) {
  const std::vector<std::string> caption = selectLines(graph.caption);
  if (graph.nodes.empty()) {
    return std::format("{}\n  \\node {{{}}};\n\\end{{tikzpicture}}", kTikzOpening,
                       formatTikzText(caption));
  }
  std::string latex;
  for (const std::string& line : caption) latex += "% " + line + "\n";
  latex.append(kTikzOpening).append("\n");
  std::string layout = runGraphviz(buildLayoutInput(graph), "plain", budget);
  // Graphviz breaks a long string with a backslash.
  for (std::size_t i = layout.find("\\\n"); i != std::string::npos; i = layout.find("\\\n", i))
    layout.erase(i, 2);
  for (std::string_view rest = layout; !rest.empty();) {
    const std::string line(text::takeLine(rest));
    std::istringstream fields(line);
    fields.imbue(std::locale::classic());
    std::string keyword;
    fields >> keyword;
    if (keyword == "node") latex += formatTikzNode(graph, fields);
    if (keyword == "edge") latex += formatTikzEdge(graph, fields, line);
  }
  return latex + "\\end{tikzpicture}";
}

}  // namespace tactus::detail::render
