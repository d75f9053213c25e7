// Derives from consecutive time steps what a single record does not say: which lane a vehicle
// claims, and which lanes its body covers behind the lane of its front bumper. It stores only the
// vehicles of the latest time step.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "traffic/fcd_reader.hpp"
#include "traffic/network.hpp"

namespace tactus::detail::traffic {

struct TrackedVehicle {
  const VehicleRecord* record;
  std::optional<int> claimedLaneIndex;
  // From front to rear; empty without a network. It ends early where the vehicle was not observed
  // entering a lane that has no unique predecessor.
  const std::vector<LaneId>* bodyLanes;
};

class VehicleTracker {
 public:
  // `network` may be null.
  VehicleTracker(const Network* network, bool isLeftHand)
      : network_(network), isLeftHand_(isLeftHand) {}

  // The result is valid until the next call. Throws `InputError` if a vehicle drives against the
  // direction of its lane.
  std::span<const TrackedVehicle> trackTimeStep(std::span<const VehicleRecord> records);

 private:
  struct VehicleState {
    std::size_t lastTimeStep = 0;
    std::string edge;
    int laneIndex = 0;
    int indicator = 0;
    Coord front = 0;              // only without a network
    bool hasChangedEdge = false;  // only without a network
    bool hasChangedLane = false;  // towards the indicator, since that was switched on
    std::vector<LaneId> bodyLanes;
  };

  // Returns the change of lane index on the same edge.
  static int trackWithoutNetwork(const VehicleRecord& record, VehicleState& state);

  const Network* network_;
  bool isLeftHand_;
  std::size_t timeStep_ = 0;
  std::unordered_map<std::string, VehicleState> states_;  // node-based, for stable addresses
  std::vector<TrackedVehicle> vehicles_;
};

}  // namespace tactus::detail::traffic
