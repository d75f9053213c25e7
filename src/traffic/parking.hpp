// Finds parked vehicles. SUMO records one with the lane and `pos` of its stop, although it is off
// the road: only its `x` and `y` are beside the lane. With the network's lane shapes that decides
// it. Without them, a parking stop or a sideways jump shows only that a vehicle may be parked.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "traffic/network.hpp"
#include "traffic/number.hpp"
#include "traffic/vehicle_record.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus::detail::traffic {

// The intervals of each edge in which the route and additional files let vehicles park.
class ParkingStops {
 public:
  void readElement(const XmlElement& element);
  // Whether the front bumper of the vehicle is in one of them.
  [[nodiscard]] bool containsVehicle(const VehicleRecord& record) const;

 private:
  struct StopInterval {
    Coord from;
    Coord to;
    std::string stoppingPlace;  // "ELEMENT ID" if it counts only when a parking stop refers to it
  };

  void addInterval(const XmlElement& element, std::string stoppingPlace);

  std::map<std::string, std::vector<StopInterval>, std::less<>> intervals_;  // by edge
  std::set<std::string> parkingPlaces_;  // the stopping places that parking stops refer to
};

enum class ParkingStatus : std::uint8_t { OnLane, Parked, Ambiguous };

class ParkingDetector {
 public:
  // `network` may be null.
  ParkingDetector(const ParkingStops& stops, const Network* network)
      : stops_(stops), network_(network) {}

  // For a recording whose `x` and `y` are not in metres.
  void ignoreCoordinates() { usesCoordinates_ = false; }
  ParkingStatus classifyVehicle(const XmlElement& vehicle, const VehicleRecord& record);
  void finishTimeStep();

 private:
  struct SlowVehicle {
    std::string edge;
    int laneIndex;
    Coord front;
    Point point;
    bool hasJumpedSideways;
  };

  [[nodiscard]] std::optional<Point> readPoint(const XmlElement& vehicle) const;
  // Whether the vehicle moved sideways within its lane as it stopped, and has stood since.
  bool trackSidewaysJump(const VehicleRecord& record, Point point);

  const ParkingStops& stops_;
  const Network* network_;
  bool usesCoordinates_ = true;
  bool matchesNetwork_ = false;  // some vehicle was on the centre line of its lane
  std::unordered_map<std::string, SlowVehicle> previousVehicles_;
  std::unordered_map<std::string, SlowVehicle> currentVehicles_;
};

}  // namespace tactus::detail::traffic
