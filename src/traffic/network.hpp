// A SUMO network as a directed graph of lanes. The internal lanes of junctions are ordinary nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "traffic/number.hpp"

namespace tactus::detail::traffic {

enum class EdgeId : std::uint32_t {};
enum class LaneId : std::uint32_t {};

// Bounds every traversal of the graph, which may have cycles of very short lanes.
inline constexpr std::size_t kMaxPathLanes = 1000;

// SUMO names a lane EDGE_INDEX.
struct LaneName {
  std::string_view edge;
  int index;
};
std::optional<LaneName> parseLaneName(std::string_view text);

// The lanes that connect to one end of a lane.
struct LaneLinks {
  std::vector<LaneId> lanes;
  // The first straight connection, or else the first one that is not a U-turn.
  std::optional<LaneId> mainLane;
  bool isMainStraight = false;

  // The main lane, if there is no alternative.
  [[nodiscard]] std::optional<LaneId> findUniqueLane() const {
    return lanes.size() == 1 ? mainLane : std::nullopt;
  }
};

// In the network's Cartesian coordinates, in metres.
struct Point {
  double x = 0;
  double y = 0;
};
// Returns nothing unless both are decimals.
std::optional<Point> parsePoint(std::string_view x, std::string_view y);

struct NetworkLane {
  EdgeId edge;
  int index;
  Coord length;
  double width = 0;
  std::vector<Point> shape = {};  // its centre line; empty if unknown
  LaneLinks predecessors = {};
  LaneLinks successors = {};
};

struct Network {
  base::NameTable<EdgeId> edgeNames;
  base::IdVector<EdgeId, std::vector<LaneId>> edgeLanes;  // by lane index
  base::IdVector<LaneId, NetworkLane> lanes;
  bool isLeftHand = false;

  [[nodiscard]] std::optional<LaneId> findLane(EdgeId edge, int index) const;
  [[nodiscard]] std::optional<LaneId> findLane(LaneName name) const;
  // A path with the fewest connections from `source` to the edge of `target`, last lane first. It
  // ends on `target` itself if that is connected equally well. Empty if there is none nearby.
  [[nodiscard]] std::vector<LaneId> findPath(LaneId source, LaneId target) const;
};

// Throws `InputError`.
Network readNetwork(const std::string& path, bool usesInternalLanes, base::Budget& budget);

}  // namespace tactus::detail::traffic
