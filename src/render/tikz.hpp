// A graph as a `tikzpicture`, which needs no TikZ library. Graphviz computes the coordinates, and
// LaTeX sets the text, which stays text.
#pragma once

#include <string>

#include "render/dot_graph.hpp"

namespace tactus::detail::render {

// `graph` must be drawable. Its caption becomes comments or, if it has no node, the picture.
std::string renderTikz(const DotGraph& graph, base::Budget& budget);

}  // namespace tactus::detail::render
