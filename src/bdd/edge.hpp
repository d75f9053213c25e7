// A reference to a BDD node, with a complement bit. The only terminal is node 0, which is false.
#pragma once

#include <cstdint>
#include <utility>

namespace tactus::detail::bdd {

using NodeIndex = std::uint32_t;
// A position in the variable order. The root's level is the least.
using Level = std::uint32_t;

enum class Edge : std::uint32_t { False, True };

constexpr Edge makeEdge(NodeIndex index) {
  return Edge{index << 1U};
}
constexpr NodeIndex getNodeIndex(Edge edge) {
  return std::to_underlying(edge) >> 1U;
}
constexpr bool isComplemented(Edge edge) {
  return (std::to_underlying(edge) & 1U) != 0;
}
constexpr bool isTerminal(Edge edge) {
  return edge <= Edge::True;
}
constexpr Edge negateIf(Edge edge, bool condition) {
  return Edge{std::to_underlying(edge) ^ (condition ? 1U : 0U)};
}
constexpr Edge negate(Edge edge) {
  return negateIf(edge, true);
}
constexpr Edge makeRegular(Edge edge) {
  return makeEdge(getNodeIndex(edge));
}

// A multiplicative hash of three words. Its high bits are the best mixed.
constexpr std::uint64_t hashTriple(std::uint32_t first, std::uint32_t second, std::uint32_t third) {
  return (first * 0x9E3779B97F4A7C15U) + (second * 0xC2B2AE3D27D4EB4FU) +
         (third * 0x165667B19E3779F9U);
}

}  // namespace tactus::detail::bdd
