// A graph in the format that a command asks for. The output is valid in that format even if the
// graph is lost to a limit.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "render/dot_graph.hpp"

namespace tactus::detail::render {

enum class PictureFormat : std::uint8_t { Dot, Svg, Tikz };

// If the graph is too large to lay out, or time or memory runs out, the picture has only `verdict`
// and the reason, which is also appended to `notes`.
std::string renderPicture(PictureFormat format, const std::function<DotGraph()>& buildGraph,
                          const std::string& verdict, base::Budget& budget,
                          std::vector<std::string>& notes);
// The same, where there is neither a verdict nor a list of notes.
inline std::string renderPicture(PictureFormat format, const std::function<DotGraph()>& buildGraph,
                                 base::Budget& budget) {
  std::vector<std::string> notes;
  return renderPicture(format, buildGraph, "", budget, notes);
}

}  // namespace tactus::detail::render
