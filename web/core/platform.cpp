// What a native build gets from Linux and from Graphviz.
#include <unistd.h>

#include <cstdint>

#include "base/memory.hpp"
#include "render/dot_graph.hpp"
#include "render/tikz.hpp"

namespace tactus::detail {

std::size_t base::readResidentBytes() {
  return reinterpret_cast<std::uintptr_t>(sbrk(0));
}

std::size_t base::getDefaultMemoryCap() {
  return std::size_t{2} << 30U;
}

// The page lays graphs out in a worker of its own.
std::optional<std::string> render::renderSvg(const DotGraph& /*graph*/, base::Budget& /*budget*/) {
  return std::nullopt;
}

// Only the command has `--tikz`.
std::string render::renderTikz(const DotGraph& /*graph*/, base::Budget& /*budget*/) {
  return {};
}

}  // namespace tactus::detail
