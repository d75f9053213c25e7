// Streams SUMO's floating car data (FCD). There `pos` is the distance of the front bumper from the
// start of the lane.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "traffic/network.hpp"
#include "traffic/number.hpp"
#include "traffic/parking.hpp"
#include "traffic/vehicle_record.hpp"
#include "traffic/vehicle_types.hpp"

namespace tactus::detail::traffic {

struct FcdOptions {
  Coord headway;
  VehicleTypes& types;
  const Network* network;  // may be null
  const ParkingStops& parkingStops;
};

using TimeStepHandler = std::function<void(std::string_view time, std::span<const VehicleRecord>)>;

// Omits the vehicles that are parked beside their lanes. Throws `InputError`.
void readFcd(const std::string& path, const FcdOptions& options, const TimeStepHandler& onTimeStep,
             base::Budget& budget);

}  // namespace tactus::detail::traffic
