// Turns one time step of a recording into MLSL snapshots, one for each edge that has a vehicle.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "traffic/network.hpp"
#include "traffic/road.hpp"
#include "traffic/vehicle_tracker.hpp"

namespace tactus::detail::traffic {

// A view extends this far beyond its cars, and shows connected lanes this far beyond its edge.
inline constexpr Coord kViewMargin = 1000 * kUnit;

struct EdgeSnapshot {
  const Road& road;
  // By `CarId`. The first `localCount` have their front bumper on the edge.
  std::span<const TrackedVehicle* const> vehicles;
  std::size_t localCount;
};

class SnapshotBuilder {
 public:
  using Visitor = std::function<void(const EdgeSnapshot&)>;

  SnapshotBuilder() = default;
  SnapshotBuilder(const SnapshotBuilder&) = delete;
  SnapshotBuilder& operator=(const SnapshotBuilder&) = delete;
  virtual ~SnapshotBuilder() = default;

  virtual void buildSnapshots(std::span<const TrackedVehicle> vehicles, const Visitor& visit) = 0;
};

// Each edge alone, with the lanes used so far and at least `minLaneCount`.
std::unique_ptr<SnapshotBuilder> makeIsolatedSnapshotBuilder(int minLaneCount);
// Each edge with the lanes that connect to it. `network` must outlive the builder.
std::unique_ptr<SnapshotBuilder> makeNetworkSnapshotBuilder(const Network& network,
                                                            int minLaneCount);

// A road whose view has `laneCount` lanes and extends `kViewMargin` beyond the occupations.
Road buildRoad(int laneCount, std::size_t carCount, std::vector<Occupation> occupations);

}  // namespace tactus::detail::traffic
