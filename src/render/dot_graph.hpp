// A directed graph with text in it, as DOT and as SVG. The text stays text in both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::render {

struct DotGraph {
  enum class Fill : std::uint8_t { Plain, Holds, Removed };

  struct Node {
    std::string title;
    std::vector<std::string> lines = {};
    Fill fill = Fill::Plain;
    bool isDashed = false;
    bool isInitial = false;
    bool isMarked = false;  // as part of the evidence
    bool isAccepting = false;
    std::string link = {};  // the id of an element of the page around it
  };
  struct Edge {
    std::size_t from;
    std::size_t to;
    std::vector<std::string> lines = {};
    bool isDashed = false;
    bool isMarked = false;
    bool isDirected = true;
  };

  std::vector<std::string> caption;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  bool isAutomaton = false;  // drawn from left to right, with circles
};

// Graphviz takes minutes on graphs much larger than these.
inline constexpr std::size_t kMaxSvgNodes = 150;
inline constexpr std::size_t kMaxSvgEdges = 400;

bool isDrawable(const DotGraph& graph);
// What DOT and the titles in SVG call the node at `index`.
std::string getNodeName(std::size_t index);

std::string renderDot(const DotGraph& graph);
// The <svg> element, unless the picture is too large.
std::optional<std::string> renderSvg(const DotGraph& graph, base::Budget& budget);
// Graphviz's output in `format` for a DOT text. Throws `BudgetExhausted` or `InputError`.
std::string runGraphviz(std::string dot, const char* format, base::Budget& budget);
// An <svg> element with only these lines of text. It needs no layout.
std::string renderTextSvg(const std::vector<std::string>& lines);

}  // namespace tactus::detail::render
