// One vehicle in one time step of a recording.
#pragma once

#include <string>

#include "traffic/network.hpp"
#include "traffic/number.hpp"

namespace tactus::detail::traffic {

struct VehicleRecord {
  std::string id;
  std::string edge;
  int laneIndex = 0;
  LaneId lane = {};  // only with a network
  Coord rear = 0;
  Coord front = 0;
  Coord speed = 0;           // 0 if it was not recorded
  Coord reservationEnd = 0;  // `front` plus the distance that it travels in the headway
  int indicator = 0;         // 1 for left, -1 for right, 0 for neither or both
  bool mayBeParked = false;  // the files do not show whether it is on its lane or beside it

  // SUMO starts a stop at up to 0.1 m/s, and keeps that speed in the stop's first time step.
  [[nodiscard]] bool isStanding() const { return speed < kUnit / 5; }
};

}  // namespace tactus::detail::traffic
