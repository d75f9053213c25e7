// Does a snapshot of a motorway, or each one of a recording, satisfy a formula of MLSL?
//
//     const tactus::TrafficResult result = tactus::traffic(
//         {.formula = "<@ re(ego) ; free @>", .model = "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E)"});
//     assert(result.verdict == tactus::Verdict::Holds);
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus {

// The maximum sizes of a formula and of a model.
inline constexpr std::size_t kMaxMlslBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxRoadBytes = std::size_t{256} << 20U;

// One line of evidence. Numbers are exact: decimals, or else fractions such as "10/3".
struct RoadFact {
  // A variable has a value, or a subformula is true or false of a view.
  enum class Kind : std::uint8_t { Car, Number, Holds, Fails };

  Kind kind;
  std::size_t depth = 0;  // it explains the last fact of smaller depth
  std::string subject;    // the variable, or the subformula as it was written
  std::string value = {};
  // The view. It has no lanes if `highLane` is less than `lowLane`.
  int lowLane = 0;
  int highLane = 0;
  std::string from = {};
  std::string to = {};
};

struct TrafficRequest {
  std::string formula;
  std::string model;
  bool wantsSvg = false;
  Limits limits = {};
};

struct TrafficResult : Outcome {
  std::size_t cars = 0;
  Seconds time{};
  // A witness or a violation. Empty if the verdict is universal over cars or intervals.
  std::vector<RoadFact> evidence;
  std::vector<std::string> breaches;  // of MLSL's sanity conditions
  std::string svg;
  std::vector<std::string> notes;  // cars outside the view, and why evidence is missing
  bool isErrorInModel = false;
};

TrafficResult traffic(const TrafficRequest& request);

struct Violation {
  std::string time;
  std::string road;
  std::vector<std::string> cars;  // ego comes first, if the formula speaks of it
  std::vector<RoadFact> evidence;
};

struct RecordingRequest {
  std::string formula;
  // SUMO's floating car data. Each file may be compressed with gzip, and "-" is standard input.
  std::string file;
  // A decimal: the length of each vehicle whose type no file defines. If it is empty, such a type
  // is an error, except that the only type of a recording without type files has length 5.
  std::string carLength = {};
  // A decimal: a reservation ends this many seconds ahead of the front bumper.
  std::string headway = "0";
  // The minimum for every road. The default is that of the network, or as many as were used so far.
  std::optional<int> lanes = {};
  bool isLeftHand = false;  // so that lane 0 is the leftmost
  std::function<void(const Violation&)> onViolation = {};
  Limits limits = {};
  std::vector<std::string> vehicleTypeFiles = {};  // route or additional files with `vType`s
  std::string sumoConfigFile =
      {};  // names further type files, and the network that joins the roads
};

struct RecordingResult : Outcome {
  std::size_t timeSteps = 0;
  std::size_t positions = 0;  // of cars, over all of them
  std::size_t violations = 0;
  std::vector<std::string> notes;
  bool isErrorInRecording = false;
  bool hasNetwork = false;  // otherwise the verdict is for each road alone
  std::string errorFile;    // the file that `error` refers to; empty for the formula or a parameter
  bool isLengthMissing = false;  // the error is a vehicle type of unknown length
};

// Memory does not grow with the length of the recording.
RecordingResult checkRecording(const RecordingRequest& request);

}  // namespace tactus
