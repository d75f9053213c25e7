#include "traffic/network.hpp"

#include <charconv>
#include <system_error>
#include <utility>

#include "traffic/road.hpp"

namespace tactus::detail::traffic {

std::optional<LaneName> parseLaneName(std::string_view text) {
  const std::size_t separator = text.rfind('_');
  if (separator == std::string_view::npos) return std::nullopt;
  int index = -1;
  const auto [end, error] = std::from_chars(text.begin() + separator + 1, text.end(), index);
  if (error != std::errc() || end != text.end() || index < 0 || index >= kMaxLane)
    return std::nullopt;
  return LaneName{text.substr(0, separator), index};
}

std::optional<LaneId> Network::findLane(EdgeId edge, int index) const {
  if (index < 0 || std::cmp_greater_equal(index, edgeLanes[edge].size())) return std::nullopt;
  return edgeLanes[edge][static_cast<std::size_t>(index)];
}

std::optional<LaneId> Network::findLane(LaneName name) const {
  const std::optional<EdgeId> edge = edgeNames.find(name.edge);
  return edge ? findLane(*edge, name.index) : std::nullopt;
}

std::vector<LaneId> Network::findPath(LaneId source, LaneId target) const {
  struct Node {
    LaneId lane;
    std::size_t parentIndex;
    std::size_t depth;
  };
  std::vector<Node> queue{{source, 0, 0}};
  std::optional<std::size_t> endIndex;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Node node = queue[i];
    // One connection of a junction may have one more internal lane than its neighbour.
    if (endIndex && node.depth > queue[*endIndex].depth + 1) break;
    if (lanes[node.lane].edge == lanes[target].edge) {
      if (!endIndex || node.lane == target) endIndex = i;
      if (node.lane == target) break;
    } else if (queue.size() < kMaxPathLanes) {
      for (const LaneId next : lanes[node.lane].successors.lanes)
        queue.push_back({next, i, node.depth + 1});
    }
  }
  if (!endIndex) return {};
  std::vector<LaneId> path;
  for (std::size_t i = *endIndex; i != 0; i = queue[i].parentIndex) path.push_back(queue[i].lane);
  path.push_back(source);
  return path;
}

}  // namespace tactus::detail::traffic
