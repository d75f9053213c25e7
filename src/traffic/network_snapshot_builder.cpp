// Snapshots of edges in a network. MLSL needs straight, parallel lanes, so each lane of an edge is
// extended into a virtual lane: one path through the lane graph, upstream and downstream. At a fork
// or merge the path follows the vehicle that lies across it, and otherwise the main connection.
//
// Invariant: two occupations overlap in a snapshot only if they overlap on a lane of the network.
// A vehicle is recorded on each lane that it covers, and a virtual lane shows only those parts.
#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "traffic/snapshot_builder.hpp"

namespace tactus::detail::traffic {
namespace {

class NetworkSnapshotBuilder final : public SnapshotBuilder {
 public:
  NetworkSnapshotBuilder(const Network& network, int minLaneCount)
      : network_(network),
        minLaneCount_(minLaneCount),
        laneStates_(network.lanes.size()),
        edgeVehicles_(network.edgeLanes.size()) {}

  void buildSnapshots(std::span<const TrackedVehicle> vehicles, const Visitor& visit) override {
    vehicles_ = vehicles;
    slots_.assign(vehicles.size(), {});
    std::vector<EdgeId> occupiedEdges;
    for (std::size_t index = 0; index < vehicles.size(); ++index) {
      const EdgeId edge = network_.lanes[vehicles[index].record->lane].edge;
      if (edgeVehicles_[edge].empty()) occupiedEdges.push_back(edge);
      edgeVehicles_[edge].push_back(index);
      addReservation(index);
      addClaim(index);
    }
    for (const EdgeId edge : occupiedEdges) {
      buildSnapshot(edge, visit);
      edgeVehicles_[edge].clear();
    }
    for (const LaneId lane : occupiedLanes_) {
      LaneState& state = laneStates_[lane];
      state.occupants.clear();
      state.previous = state.next = std::nullopt;
      state.isStartCrossed = false;
    }
    occupiedLanes_.clear();
  }

 private:
  // A whole reservation or claim, in the coordinates of one lane that it covers.
  struct Occupant {
    Coord from;
    Coord to;
    std::size_t vehicleIndex;
    bool isClaim;
  };
  struct LaneState {
    std::vector<Occupant> occupants;
    // Where the vehicles that lie across its ends continue.
    std::optional<LaneId> previous;
    std::optional<LaneId> next;
    bool isStartCrossed = false;  // with no `previous`, the vehicle's origin is unknown
  };
  // A lane of the network, and the position of its start in a virtual lane.
  struct Segment {
    LaneId lane;
    Coord offset;
  };
  // A vehicle's entries in the snapshot under construction.
  struct VehicleSlot {
    std::size_t snapshotNumber = 0;
    CarId car = {};
    std::array<std::optional<std::size_t>, 2> lastOccupationIndex = {};  // by `isClaim`
  };

  void addOccupant(LaneId lane, const Occupant& occupant, Coord offset) {
    std::vector<Occupant>& occupants = laneStates_[lane].occupants;
    if (occupants.empty()) occupiedLanes_.push_back(lane);
    occupants.push_back(
        {occupant.from - offset, occupant.to - offset, occupant.vehicleIndex, occupant.isClaim});
  }

  // The vehicle's route is unknown, so the part ahead of it ends at the first fork.
  void addOccupantDownstream(LaneId lane, const Occupant& occupant) {
    Coord offset = 0;
    for (std::size_t count = 0; count < kMaxPathLanes; ++count) {
      addOccupant(lane, occupant, offset);
      offset += network_.lanes[lane].length;
      const std::optional<LaneId> next = network_.lanes[lane].successors.findUniqueLane();
      if (!next || occupant.to <= offset) return;
      lane = *next;
    }
  }

  void addReservation(std::size_t index) {
    const VehicleRecord& record = *vehicles_[index].record;
    const std::vector<LaneId>& bodyLanes = *vehicles_[index].bodyLanes;
    const Occupant occupant{record.rear, record.reservationEnd, index, false};
    addOccupantDownstream(record.lane, occupant);
    Coord offset = 0;
    for (std::size_t i = 0; i < bodyLanes.size() && record.rear < offset; ++i) {
      laneStates_[bodyLanes[i]].isStartCrossed = true;
      if (i + 1 == bodyLanes.size()) return;
      laneStates_[bodyLanes[i]].previous = bodyLanes[i + 1];
      laneStates_[bodyLanes[i + 1]].next = bodyLanes[i];
      offset -= network_.lanes[bodyLanes[i + 1]].length;
      addOccupant(bodyLanes[i + 1], occupant, offset);
    }
  }

  void addClaim(std::size_t index) {
    const VehicleRecord& record = *vehicles_[index].record;
    std::optional<LaneId> lane = network_.findLane(network_.lanes[record.lane].edge,
                                                   vehicles_[index].claimedLaneIndex.value_or(-1));
    if (!lane) return;
    const Occupant occupant{record.rear, record.reservationEnd, index, true};
    addOccupantDownstream(*lane, occupant);
    Coord offset = 0;
    for (std::size_t count = 0; count < kMaxPathLanes && record.rear < offset; ++count) {
      lane = network_.lanes[*lane].predecessors.mainLane;
      if (!lane) return;
      offset -= network_.lanes[*lane].length;
      addOccupant(*lane, occupant, offset);
    }
  }

  // Sets `segments_`, from upstream to downstream.
  void buildVirtualLane(LaneId origin) {
    const auto canAppend = [&](LaneId lane) {
      return network_.lanes[lane].edge != network_.lanes[origin].edge;
    };
    segments_.assign(1, {origin, 0});
    while (segments_.back().offset > -kViewMargin && segments_.size() < kMaxPathLanes) {
      const auto [lane, offset] = segments_.back();
      const std::optional<LaneId> previous = laneStates_[lane].isStartCrossed
                                                 ? laneStates_[lane].previous
                                                 : network_.lanes[lane].predecessors.mainLane;
      if (!previous || !canAppend(*previous)) break;
      segments_.push_back({*previous, offset - network_.lanes[*previous].length});
    }
    std::ranges::reverse(segments_);
    while (segments_.size() < 2 * kMaxPathLanes) {
      const auto [lane, offset] = segments_.back();
      const Coord end = offset + network_.lanes[lane].length;
      const std::optional<LaneId> next = laneStates_[lane].next
                                             ? laneStates_[lane].next
                                             : network_.lanes[lane].successors.mainLane;
      if (!next || !canAppend(*next) || end >= network_.lanes[origin].length + kViewMargin) break;
      segments_.push_back({*next, end});
    }
  }

  VehicleSlot& getSlot(std::size_t vehicleIndex) {
    VehicleSlot& slot = slots_[vehicleIndex];
    if (slot.snapshotNumber != snapshotNumber_) {
      slot = {snapshotNumber_, base::toId<CarId>(cars_.size())};
      cars_.push_back(&vehicles_[vehicleIndex]);
    }
    return slot;
  }

  // Joins the parts of a vehicle. On a ring road a virtual lane may pass a vehicle twice, and then
  // shows it where it is nearest to the edge.
  void addOccupation(const Occupation& part, VehicleSlot& slot, Coord edgeLength) {
    std::optional<std::size_t>& lastIndex = slot.lastOccupationIndex[part.isClaim ? 1 : 0];
    if (!lastIndex || occupations_[*lastIndex].lane != part.lane) {
      lastIndex = occupations_.size();
      return occupations_.push_back(part);
    }
    const auto getDistance = [&](const Occupation& occupation) {
      return std::max(occupation.from - edgeLength, -occupation.to);
    };
    Occupation& last = occupations_[*lastIndex];
    if (last.to == part.from) {
      last.to = part.to;
    } else if (getDistance(part) < getDistance(last)) {
      last = part;
    }
  }

  void addVirtualLane(LaneId origin) {
    buildVirtualLane(origin);
    const NetworkLane& originLane = network_.lanes[origin];
    for (const Segment& segment : segments_) {
      // Nothing lies beyond the ends of a virtual lane, so a vehicle is not clipped there.
      const Coord start = &segment == &segments_.front() ? -kInfiniteCoord : 0;
      const Coord end =
          &segment == &segments_.back() ? kInfiniteCoord : network_.lanes[segment.lane].length;
      for (const Occupant& occupant : laneStates_[segment.lane].occupants) {
        VehicleSlot& slot = getSlot(occupant.vehicleIndex);
        addOccupation({segment.offset + std::clamp(occupant.from, start, end),
                       segment.offset + std::clamp(occupant.to, start, end), slot.car,
                       originLane.index, occupant.isClaim},
                      slot, originLane.length);
      }
    }
  }

  void buildSnapshot(EdgeId edge, const Visitor& visit) {
    ++snapshotNumber_;
    cars_.clear();
    occupations_.clear();
    for (const std::size_t index : edgeVehicles_[edge]) getSlot(index);
    const std::vector<LaneId>& lanes = network_.edgeLanes[edge];
    for (const LaneId lane : lanes) addVirtualLane(lane);
    const int laneCount = std::max(static_cast<int>(lanes.size()), minLaneCount_);
    visit({buildRoad(laneCount, cars_.size(), occupations_), cars_, edgeVehicles_[edge].size()});
  }

  const Network& network_;
  int minLaneCount_;

  // Of the time step.
  std::span<const TrackedVehicle> vehicles_;
  base::IdVector<LaneId, LaneState> laneStates_;
  std::vector<LaneId> occupiedLanes_;
  base::IdVector<EdgeId, std::vector<std::size_t>> edgeVehicles_;

  // Of the snapshot under construction.
  std::size_t snapshotNumber_ = 0;
  std::vector<VehicleSlot> slots_;
  std::vector<const TrackedVehicle*> cars_;
  std::vector<Occupation> occupations_;
  std::vector<Segment> segments_;
};

}  // namespace

std::unique_ptr<SnapshotBuilder> makeNetworkSnapshotBuilder(const Network& network,
                                                            int minLaneCount) {
  return std::make_unique<NetworkSnapshotBuilder>(network, minLaneCount);
}

}  // namespace tactus::detail::traffic
