#include "traffic/snapshot_builder.hpp"

#include <algorithm>
#include <utility>

#include "base/ids.hpp"
#include "base/interning.hpp"

namespace tactus::detail::traffic {
namespace {

class IsolatedSnapshotBuilder final : public SnapshotBuilder {
 public:
  explicit IsolatedSnapshotBuilder(int minLaneCount) : minLaneCount_(minLaneCount) {}

  void buildSnapshots(std::span<const TrackedVehicle> vehicles, const Visitor& visit) override {
    std::vector<EdgeId> occupiedEdges;
    for (const TrackedVehicle& vehicle : vehicles) {
      const EdgeId id = edgeNames_.intern(vehicle.record->edge);
      EdgeState& edge = edges_.getOrGrow(id);
      if (edge.vehicles.empty()) occupiedEdges.push_back(id);
      edge.vehicles.push_back(&vehicle);
      edge.laneCount = std::max({edge.laneCount, vehicle.record->laneIndex + 1, minLaneCount_});
    }
    for (const EdgeId id : occupiedEdges) {
      EdgeState& edge = edges_[id];
      visit({buildEdgeRoad(edge), edge.vehicles, edge.vehicles.size()});
      edge.vehicles.clear();
    }
  }

 private:
  struct EdgeState {
    int laneCount = 0;
    std::vector<const TrackedVehicle*> vehicles;
  };

  static Road buildEdgeRoad(const EdgeState& edge) {
    std::vector<Occupation> occupations;
    occupations.reserve(edge.vehicles.size());
    for (const CarId car : base::makeIdRange<CarId>(edge.vehicles.size())) {
      const TrackedVehicle& vehicle = *edge.vehicles[base::toIndex(car)];
      const VehicleRecord& record = *vehicle.record;
      occupations.push_back({record.rear, record.reservationEnd, car, record.laneIndex, false});
      if (vehicle.claimedLaneIndex)
        occupations.push_back(
            {record.rear, record.reservationEnd, car, *vehicle.claimedLaneIndex, true});
    }
    return buildRoad(edge.laneCount, edge.vehicles.size(), std::move(occupations));
  }

  int minLaneCount_;
  base::NameTable<EdgeId> edgeNames_;
  base::IdVector<EdgeId, EdgeState> edges_;
};

}  // namespace

std::unique_ptr<SnapshotBuilder> makeIsolatedSnapshotBuilder(int minLaneCount) {
  return std::make_unique<IsolatedSnapshotBuilder>(minLaneCount);
}

Road buildRoad(int laneCount, std::size_t carCount, std::vector<Occupation> occupations) {
  View view{{0, laneCount - 1}, kInfiniteCoord, -kInfiniteCoord};
  for (const Occupation& occupation : occupations) {
    view.from = std::min(view.from, occupation.from - kViewMargin);
    view.to = std::max(view.to, occupation.to + kViewMargin);
  }
  return {view, carCount, std::move(occupations)};
}

}  // namespace tactus::detail::traffic
