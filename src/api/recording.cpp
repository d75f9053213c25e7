// Checks an MLSL formula on each time step of a SUMO recording.
#include <cstddef>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/guarded.hpp"
#include "base/budget.hpp"
#include "base/ids.hpp"
#include "tactus/traffic.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"
#include "traffic/fcd_reader.hpp"
#include "traffic/mlsl.hpp"
#include "traffic/network.hpp"
#include "traffic/parking.hpp"
#include "traffic/recording_checker.hpp"
#include "traffic/sumo_config.hpp"
#include "traffic/vehicle_types.hpp"
#include "traffic/xml_reader.hpp"

namespace tactus {
namespace detail::api {
namespace {

traffic::Coord parseRecordingParameter(const std::string& text, std::string_view parameter) {
  const traffic::Coord value = traffic::parseDecimal(text).value_or(-1);
  if (value < 0)
    throw text::InputError(std::format("expected a decimal such as 4.5 for the {}, found '{}'",
                                       parameter, text::abbreviateText(text)));
  return value;
}

// Fills `types` and `parkingStops`, and returns the network if the configuration names one.
// `currentFile` is the file being read, for the location of an error.
std::optional<traffic::Network> readSumoInputs(const RecordingRequest& request,
                                               traffic::VehicleTypes& types,
                                               traffic::ParkingStops& parkingStops,
                                               std::string& currentFile, base::Budget& budget) {
  traffic::SumoConfig config;
  currentFile = request.sumoConfigFile;
  if (!currentFile.empty()) config = traffic::readSumoConfig(currentFile, budget);
  base::append(config.typeFiles, request.vehicleTypeFiles);
  const auto onElement = [&](const traffic::XmlElement& element) {
    parkingStops.readElement(element);
  };
  for (std::size_t i = 0; i < config.typeFiles.size(); ++i) {
    currentFile = config.typeFiles[i];
    base::append(config.typeFiles, types.readDefinitions(currentFile, onElement, budget));
  }
  currentFile = config.networkFile;
  if (currentFile.empty()) return std::nullopt;
  return traffic::readNetwork(currentFile, config.usesInternalLanes, budget);
}

Verdict runRecordingCheck(const RecordingRequest& request, RecordingResult& result) {
  base::Budget budget(request.limits);
  const traffic::Mlsl formula = traffic::parseMlsl(request.formula, nullptr);
  std::optional<traffic::Coord> carLength;
  if (!request.carLength.empty())
    carLength = parseRecordingParameter(request.carLength, "car length");
  if (carLength == 0) throw text::InputError("the car length must be positive, found 0");
  const traffic::Coord headway = parseRecordingParameter(request.headway, "headway");
  if (request.lanes && (*request.lanes < 1 || *request.lanes > traffic::kMaxLane))
    throw text::InputError(
        std::format("a road has 1 to {} lanes, found {}", traffic::kMaxLane, *request.lanes));

  traffic::VehicleTypes types(carLength);
  traffic::ParkingStops parkingStops;
  const std::optional<traffic::Network> network =
      readSumoInputs(request, types, parkingStops, result.errorFile, budget);
  result.hasNetwork = network.has_value();
  const traffic::FcdOptions options{headway, types, network ? &*network : nullptr, parkingStops};
  traffic::RecordingChecker checker(formula, request, options.network, budget);
  const auto onTimeStep = [&](std::string_view time,
                              std::span<const traffic::VehicleRecord> records) {
    budget.countExplored();
    ++result.timeSteps;
    result.positions += records.size();
    result.violations += checker.checkTimeStep(time, records);
  };
  result.errorFile = request.file;
  result.isErrorInRecording = true;
  try {
    traffic::readFcd(request.file, options, onTimeStep, budget);
  } catch (const text::InputError&) {
    result.isLengthMissing = types.isLengthMissing();
    throw;
  }
  if (result.timeSteps == 0) throw text::InputError("the recording has no time step");
  result.isErrorInRecording = false;
  if (formula.mentionsClaims && !checker.hasSeenClaims())
    result.notes.emplace_back(
        "no car had an indicator on, so there were no claims; run SUMO with --fcd-output.signals");
  return result.violations == 0 ? Verdict::Holds : Verdict::Fails;
}

}  // namespace
}  // namespace detail::api

RecordingResult checkRecording(const RecordingRequest& request) {
  RecordingResult result;
  static_cast<Outcome&>(result) =
      detail::api::runGuarded([&] { return detail::api::runRecordingCheck(request, result); });
  // One violation decides the verdict.
  if (result.verdict == Verdict::Unknown && result.violations > 0) {
    result.verdict = Verdict::Fails;
    result.notes.push_back(std::format("the recording was checked only up to time step {}: {}",
                                       result.timeSteps,
                                       detail::render::formatStopReason(result.reason)));
  }
  if (result.verdict != Verdict::Error) result.errorFile.clear();
  return result;
}

}  // namespace tactus
