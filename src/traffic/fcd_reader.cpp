#include "traffic/fcd_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <format>
#include <optional>
#include <utility>
#include <vector>

#include "text/utf8.hpp"
#include "traffic/sumo_config.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus::detail::traffic {
namespace {

// Bits of the `signals` attribute.
constexpr unsigned kRightIndicator = 1;
constexpr unsigned kLeftIndicator = 2;

int readIndicator(const XmlElement& vehicle) {
  const std::string_view text = vehicle.findAttribute("signals").value_or("");
  unsigned signals = 0;
  std::from_chars(text.begin(), text.end(), signals);
  return ((signals & kLeftIndicator) != 0 ? 1 : 0) - ((signals & kRightIndicator) != 0 ? 1 : 0);
}

void readVehicle(const XmlElement& vehicle, const FcdOptions& options, VehicleRecord& record) {
  record.id = vehicle.getAttribute("id");
  if (!vehicle.findAttribute("lane") && vehicle.findAttribute("edge"))
    vehicle.throwError(
        "<vehicle> has an edge but no attribute 'lane', as in SUMO's mesoscopic model; run SUMO "
        "without mesosim, and record 'lane'");
  const std::string_view laneText = vehicle.getAttribute("lane");
  const std::optional<LaneName> laneName = parseLaneName(laneText);
  if (!laneName)
    vehicle.throwError(std::format("expected a lane such as 'north_0', found '{}'",
                                   text::abbreviateText(laneText)));
  record.edge = laneName->edge;
  record.laneIndex = laneName->index;
  if (options.network != nullptr) {
    const std::optional<LaneId> lane = options.network->findLane(*laneName);
    if (!lane)
      vehicle.throwError(std::format(
          "the network has no lane '{}'; give the SUMO configuration that produced this recording",
          text::abbreviateText(laneText)));
    record.lane = *lane;
  }
  record.front = vehicle.getDecimal("pos");
  record.rear = record.front - options.types.resolveLength(vehicle);
  record.speed = parseDecimal(vehicle.findAttribute("speed").value_or("")).value_or(0);
  const std::optional<Coord> headwayDistance =
      options.headway == 0 ? 0 : multiplyDecimals(options.headway, vehicle.getDecimal("speed"));
  if (!headwayDistance)
    vehicle.throwError(std::format("speed {} times headway {} has too many digits",
                                   text::abbreviateText(vehicle.getAttribute("speed")),
                                   formatCoord(options.headway)));
  record.reservationEnd = record.front + std::max<Coord>(*headwayDistance, 0);
  record.indicator = readIndicator(vehicle);
}

void rejectLateralOffset(const XmlElement& vehicle) {
  const std::optional<std::string_view> offset = vehicle.findAttribute("posLat");
  if (offset && parseDecimal(*offset).value_or(0) != 0)
    vehicle.throwError(std::format(
        "posLat {} is off the centre of the lane, as in SUMO's sublane model, but MLSL has only "
        "whole lanes; run SUMO without lateral-resolution, and keep the comment with its options "
        "at the top of the recording",
        text::abbreviateText(*offset)));
}

class FcdReader {
 public:
  FcdReader(const FcdOptions& options, const TimeStepHandler& onTimeStep)
      : options_(options),
        onTimeStep_(onTimeStep),
        parking_(options.parkingStops, options.network) {}

  void readComment(std::string_view comment) {
    const std::optional<RecordedOptions> recorded = parseRecordedOptions(comment);
    if (!recorded) return;
    hasRecordedOptions_ = true;
    if (recorded->usesGeoCoordinates) parking_.ignoreCoordinates();
  }

  void startElement(const XmlElement& element) {
    if (element.getName() == "vehicle") {
      addVehicle(element);
    } else if (element.getName() == "timestep") {
      time_ = element.getAttribute("time");
    } else {
      // The options may also be elements of the recording's <metadata>.
      rejectUnsupportedOption(element.getName(), element.findAttribute("value").value_or(""));
    }
  }

  void endElement(std::string_view name) {
    if (name != "timestep") return;
    onTimeStep_(time_, std::span(records_).first(std::exchange(recordCount_, 0)));
    parking_.finishTimeStep();
    time_.clear();
  }

 private:
  void addVehicle(const XmlElement& vehicle) {
    if (time_.empty()) vehicle.throwError("<vehicle> is outside any <timestep>");
    // A continuous lane change has a lateral offset too, so the options decide if they are known.
    if (!hasRecordedOptions_) rejectLateralOffset(vehicle);
    if (recordCount_ == records_.size()) records_.emplace_back();
    VehicleRecord& record = records_[recordCount_];
    readVehicle(vehicle, options_, record);
    const ParkingStatus status = parking_.classifyVehicle(vehicle, record);
    record.mayBeParked = status == ParkingStatus::Ambiguous;
    if (status != ParkingStatus::Parked) ++recordCount_;
  }

  const FcdOptions& options_;
  const TimeStepHandler& onTimeStep_;
  ParkingDetector parking_;
  bool hasRecordedOptions_ = false;
  std::string time_;
  std::vector<VehicleRecord> records_;  // reused, so that their strings keep their capacity
  std::size_t recordCount_ = 0;
};

}  // namespace

void readFcd(const std::string& path, const FcdOptions& options, const TimeStepHandler& onTimeStep,
             base::Budget& budget) {
  FcdReader reader(options, onTimeStep);
  readXml(path,
          {.expectedRoot = "fcd-export",
           .onStart = [&](const XmlElement& element) { reader.startElement(element); },
           .onEnd = [&](std::string_view name) { reader.endElement(name); },
           .onComment = [&](std::string_view comment) { reader.readComment(comment); }},
          budget);
}

}  // namespace tactus::detail::traffic
