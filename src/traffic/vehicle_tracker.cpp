#include "traffic/vehicle_tracker.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::traffic {
namespace {

// Prepends the lanes that the vehicle drove along to reach the edge of `lane`. Clears `bodyLanes`
// if there is no path, as after a teleport.
void advanceToEdge(const Network& network, LaneId lane, std::vector<LaneId>& bodyLanes) {
  std::vector<LaneId> path = network.findPath(bodyLanes[0], lane);
  // A recording that omits simulation steps may omit a lane change on the previous edge.
  for (const LaneId sibling : network.edgeLanes[network.lanes[bodyLanes[0]].edge]) {
    if (path.empty() && sibling != bodyLanes[0]) path = network.findPath(sibling, lane);
  }
  if (!path.empty()) path.insert(path.end(), bodyLanes.begin() + 1, bodyLanes.end());
  bodyLanes = std::move(path);
}

// As in SUMO, the body follows a lane change on each earlier edge that connects to the new lane.
void changeLane(const Network& network, LaneId lane, std::vector<LaneId>& bodyLanes) {
  bodyLanes[0] = lane;
  for (std::size_t i = 1; i < bodyLanes.size(); ++i) {
    const std::vector<LaneId>& candidates = network.lanes[bodyLanes[i - 1]].predecessors.lanes;
    const auto predecessor = std::ranges::find(candidates, network.lanes[bodyLanes[i]].edge,
                                               [&](LaneId id) { return network.lanes[id].edge; });
    if (predecessor == candidates.end() || std::ranges::contains(candidates, bodyLanes[i])) return;
    bodyLanes[i] = *predecessor;
  }
}

// Drops the lanes that the rear has left, or adds unique predecessors until they reach the rear.
void fitToBody(const Network& network, Coord rear, std::vector<LaneId>& bodyLanes) {
  std::size_t count = 1;
  for (; rear < 0 && count < kMaxPathLanes; ++count) {
    if (count == bodyLanes.size()) {
      const std::optional<LaneId> predecessor =
          network.lanes[bodyLanes.back()].predecessors.findUniqueLane();
      if (!predecessor) break;
      bodyLanes.push_back(*predecessor);
    }
    rear += network.lanes[bodyLanes[count]].length;
  }
  bodyLanes.resize(count);
}

// Returns the change of lane index that the connections do not account for.
int updateBodyLanes(const Network& network, const VehicleRecord& record,
                    std::vector<LaneId>& bodyLanes) {
  if (!bodyLanes.empty() && network.lanes[bodyLanes[0]].edge != network.lanes[record.lane].edge)
    advanceToEdge(network, record.lane, bodyLanes);
  if (bodyLanes.empty()) bodyLanes.push_back(record.lane);
  const int laneShift = record.laneIndex - network.lanes[bodyLanes[0]].index;
  if (laneShift != 0) changeLane(network, record.lane, bodyLanes);
  fitToBody(network, record.rear, bodyLanes);
  return laneShift;
}

}  // namespace

int VehicleTracker::trackWithoutNetwork(const VehicleRecord& record, VehicleState& state) {
  const Coord previousFront = std::exchange(state.front, record.front);
  if (state.lastTimeStep == 0 || state.edge != record.edge) {
    state.hasChangedEdge = state.lastTimeStep != 0;
    state.edge = record.edge;
    return 0;
  }
  // SUMO records a vehicle that overtakes in the opposite lane on that lane's edge.
  if (state.hasChangedEdge && record.front < previousFront && !record.isStanding())
    throw text::InputError(std::format(
        "vehicle '{}' moves backwards on edge '{}', from {} to {}, as when it overtakes in the "
        "opposite lane, but all traffic on an MLSL road has one direction; run SUMO on a network "
        "without opposite lanes, or give the SUMO configuration if the vehicle drove a loop",
        text::abbreviateText(record.id), text::abbreviateText(record.edge),
        formatCoord(previousFront), formatCoord(record.front)));
  return record.laneIndex - state.laneIndex;
}

std::span<const TrackedVehicle> VehicleTracker::trackTimeStep(
    std::span<const VehicleRecord> records) {
  if (records.empty()) return {};
  ++timeStep_;
  vehicles_.clear();
  for (const VehicleRecord& record : records) {
    VehicleState& state = states_[record.id];
    const int laneShift = network_ != nullptr ? updateBodyLanes(*network_, record, state.bodyLanes)
                                              : trackWithoutNetwork(record, state);
    const int side = isLeftHand_ ? -record.indicator : record.indicator;
    if (laneShift != 0 || state.indicator != record.indicator)
      state.hasChangedLane = laneShift * side > 0;
    state.lastTimeStep = timeStep_;
    state.laneIndex = record.laneIndex;
    state.indicator = record.indicator;
    TrackedVehicle& vehicle = vehicles_.emplace_back(&record, std::nullopt, &state.bodyLanes);
    if (side != 0)
      vehicle.claimedLaneIndex = record.laneIndex + (state.hasChangedLane ? -side : side);
  }
  if (states_.size() != records.size())
    std::erase_if(states_,
                  [&](const auto& entry) { return entry.second.lastTimeStep != timeStep_; });
  return vehicles_;
}

}  // namespace tactus::detail::traffic
