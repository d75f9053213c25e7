#include "traffic/parking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <format>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "traffic/sumo_config.hpp"

namespace tactus::detail::traffic {
namespace {

// Each is an element of an additional file, and the attribute by which a <stop> refers to it.
constexpr auto kStoppingPlaceKinds =
    std::to_array<std::string_view>({"busStop", "trainStop", "containerStop", "chargingStation"});

constexpr Coord kStopTolerance = kUnit;
constexpr Coord kMaxSpeedBeforeStop = 10 * kUnit;  // in the time step before a vehicle stands
constexpr double kCoordinateTolerance = 0.05;      // SUMO rounds to 0.01 m
constexpr double kMaxOnLaneOffset = 3;  // SUMO parks 3.2 m aside, however wide the lane is
constexpr double kMinSidewaysJump = 1.5;

// SUMO treats the two as synonyms.
std::string formatStoppingPlace(std::string_view kind, std::string_view id) {
  return std::format("{} {}", kind == "trainStop" ? "busStop" : kind, id);
}

// A stop that waits for a trigger parks by default.
bool isParkingStop(const XmlElement& stop) {
  if (const std::optional<std::string_view> parking = stop.findAttribute("parking"))
    return isTrueValue(*parking) || *parking == "opportunistic";
  return stop.findAttribute("triggered").value_or("false") != "false" ||
         isTrueValue(stop.findAttribute("containerTriggered").value_or(""));
}

// Infinite if `shape` has no segment.
double computeDistanceToShape(Point point, std::span<const Point> shape) {
  double distance = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < shape.size(); ++i) {
    const Point segment{shape[i].x - shape[i - 1].x, shape[i].y - shape[i - 1].y};
    const Point offset{point.x - shape[i - 1].x, point.y - shape[i - 1].y};
    const double squaredLength = segment.x * segment.x + segment.y * segment.y;
    const double dotProduct = offset.x * segment.x + offset.y * segment.y;
    const double ratio = squaredLength > 0 ? std::clamp(dotProduct / squaredLength, 0.0, 1.0) : 0.0;
    distance =
        std::min(distance, std::hypot(offset.x - ratio * segment.x, offset.y - ratio * segment.y));
  }
  return distance;
}

}  // namespace

void ParkingStops::readElement(const XmlElement& element) {
  const std::string_view name = element.getName();
  if (name == "parkingArea" && !isTrueValue(element.findAttribute("onRoad").value_or("")))
    addInterval(element, "");
  if (std::ranges::contains(kStoppingPlaceKinds, name))
    addInterval(element, formatStoppingPlace(name, element.findAttribute("id").value_or("")));
  if (name != "stop" || !isParkingStop(element)) return;
  addInterval(element, "");
  for (const std::string_view kind : kStoppingPlaceKinds) {
    if (const std::optional<std::string_view> id = element.findAttribute(kind))
      parkingPlaces_.insert(formatStoppingPlace(kind, *id));
  }
}

void ParkingStops::addInterval(const XmlElement& element, std::string stoppingPlace) {
  const std::optional<LaneName> lane = parseLaneName(element.findAttribute("lane").value_or(""));
  const std::string_view edge = lane ? lane->edge : element.findAttribute("edge").value_or("");
  if (edge.empty()) return;
  const auto readPosition = [&](std::string_view attribute, Coord fallback) {
    return parseDecimal(element.findAttribute(attribute).value_or("")).value_or(fallback);
  };
  // A negative position counts from the end of the lane, whose length may be unknown, so it gives
  // no bound.
  const Coord to = readPosition("endPos", -1);
  const Coord from = readPosition("startPos", element.getName() == "stop" ? to : 0);
  intervals_[std::string(edge)].push_back({from - kStopTolerance,
                                           to < 0 ? kInfiniteCoord : to + kStopTolerance,
                                           std::move(stoppingPlace)});
}

bool ParkingStops::containsVehicle(const VehicleRecord& record) const {
  const auto entry = intervals_.find(record.edge);
  return entry != intervals_.end() &&
         std::ranges::any_of(entry->second, [&](const StopInterval& interval) {
           return interval.from <= record.front && record.front <= interval.to &&
                  (interval.stoppingPlace.empty() ||
                   parkingPlaces_.contains(interval.stoppingPlace));
         });
}

std::optional<Point> ParkingDetector::readPoint(const XmlElement& vehicle) const {
  if (!usesCoordinates_) return std::nullopt;
  return parsePoint(vehicle.findAttribute("x").value_or(""),
                    vehicle.findAttribute("y").value_or(""));
}

ParkingStatus ParkingDetector::classifyVehicle(const XmlElement& vehicle,
                                               const VehicleRecord& record) {
  const bool isMatchPending = network_ != nullptr && !matchesNetwork_;
  const bool isSlow = matchesNetwork_ ? record.isStanding() : record.speed < kMaxSpeedBeforeStop;
  if (!isSlow && !isMatchPending) return ParkingStatus::OnLane;
  const std::optional<Point> point = readPoint(vehicle);
  if (point && network_ != nullptr && network_->lanes[record.lane].shape.size() > 1) {
    const NetworkLane& lane = network_->lanes[record.lane];
    const double distance = computeDistanceToShape(*point, lane.shape);
    matchesNetwork_ = matchesNetwork_ || distance < kCoordinateTolerance;
    // During a continuous lane change a vehicle is up to half a lane from the centre line.
    const bool isBesideLane =
        distance > std::min(lane.width / 2, kMaxOnLaneOffset) + kCoordinateTolerance;
    if (matchesNetwork_)
      return isBesideLane && record.isStanding() ? ParkingStatus::Parked : ParkingStatus::OnLane;
  }
  const bool hasJumpedSideways = point && trackSidewaysJump(record, *point);
  return record.isStanding() && (hasJumpedSideways || stops_.containsVehicle(record))
             ? ParkingStatus::Ambiguous
             : ParkingStatus::OnLane;
}

bool ParkingDetector::trackSidewaysJump(const VehicleRecord& record, Point point) {
  bool hasJumped = false;
  const auto entry = previousVehicles_.find(record.id);
  if (record.isStanding() && entry != previousVehicles_.end() &&
      entry->second.edge == record.edge && entry->second.laneIndex == record.laneIndex) {
    const SlowVehicle& previous = entry->second;
    const double distance = std::hypot(point.x - previous.point.x, point.y - previous.point.y);
    hasJumped = previous.hasJumpedSideways ||
                distance > std::hypot(toMetres(record.front - previous.front), kMinSidewaysJump);
  }
  currentVehicles_.insert_or_assign(
      record.id, SlowVehicle{record.edge, record.laneIndex, record.front, point, hasJumped});
  return hasJumped;
}

void ParkingDetector::finishTimeStep() {
  previousVehicles_.swap(currentVehicles_);
  currentVehicles_.clear();
}

}  // namespace tactus::detail::traffic
