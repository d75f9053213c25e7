// The job `traffic`, on a SUMO recording. Violations are printed as they are found, so in JSON the
// verdict comes after them.
#include <charconv>
#include <format>
#include <optional>
#include <string>

#include "render/traffic_text.hpp"
#include "service/common_fields.hpp"
#include "service/jobs/jobs.hpp"
#include "service/jobs/traffic_fields.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::service {
namespace {

constexpr Field kRecording{.type = FieldType::Input,
                           .member = "fcd",
                           .fileOption = "--fcd",
                           .fileHelp = "In place of a model: SUMO's floating car data"};
constexpr Field kSumoConfig{.type = FieldType::Input,
                            .member = "sumo_config",
                            .fileOption = "--sumo-config",
                            .fileHelp = "The .sumocfg, for the vehicle types and the network"};
constexpr Field kVehicleTypes{FieldType::Paths, "vehicle_types", "--vehicle-types", "FILE",
                              "A route or additional file with vTypes; may be repeated"};
constexpr Field kCarLength{FieldType::Text, "car_length", "--car-length", "METRES",
                           "The length of each vehicle whose type no file defines"};
constexpr Field kHeadway{FieldType::Text, "headway", "--headway", "SECONDS",
                         "Reserved ahead, at the car's speed (default: 0)"};
constexpr Field kLaneCount{FieldType::Text, "lanes", "--lanes", "N",
                           "The lanes of each road (default: those used so far)"};
constexpr Field kLeftHand{FieldType::Flag, "lefthand", "--lefthand", "",
                          "Traffic keeps to the left"};

std::optional<int> getLaneCount(const Arguments& arguments) {
  if (!arguments.has(kLaneCount)) return std::nullopt;
  const std::string digits = arguments.getText(kLaneCount);
  const char* end = digits.data() + digits.size();
  int count = 0;
  if (const auto parsed = std::from_chars(digits.data(), end, count);
      parsed.ec != std::errc() || parsed.ptr != end)
    throw text::InputError(
        std::format("expected a number of lanes, found '{}'", text::abbreviateText(digits)));
  return count;
}

RecordingRequest makeRecordingRequest(JobContext& context) {
  Arguments& arguments = context.arguments;
  return {.formula = arguments.readInput(kMlslField),
          .file = arguments.getPath(kRecording).value_or(""),
          .carLength = arguments.getText(kCarLength),
          .headway = arguments.has(kHeadway) ? arguments.getText(kHeadway) : "0",
          .lanes = getLaneCount(arguments),
          .isLeftHand = arguments.getFlag(kLeftHand),
          .limits = context.makeLimits("time step"),
          .vehicleTypeFiles = arguments.getNames(kVehicleTypes),
          .sumoConfigFile = arguments.getPath(kSumoConfig).value_or("")};
}

class RecordingReport : public BasicReport<RecordingResult> {
 public:
  explicit RecordingReport(JobContext& context) : BasicReport({}, kMlslField) {
    RecordingRequest request = makeRecordingRequest(context);
    text::JsonWriter* json = context.json;
    request.onViolation = [&](const Violation& violation) {
      if (json == nullptr)
        return context.printPart(render::formatRecordingViolation(violation) + "\n");
      json->beginObject();
      render::writeViolation(*json, violation);
      json->endObject();
      context.printPart(json->takeText());
    };
    if (json != nullptr) json->writeKey("violations").beginArray();
    result = checkRecording(request);
    if (json != nullptr) json->endArray();
    if (result.isLengthMissing)
      result.error.message += " (--vehicle-types FILE, --sumo-config FILE or --car-length METRES)";
    errorFile = result.errorFile;
    notes = result.notes;
  }

  std::string formatOutput() override { return render::formatRecordingResult(result); }
};

}  // namespace

JobDescriptor describeRecordingJob() {
  return {.name = "recording",
          .needsFiles = true,
          .command = "traffic",
          .selector = &kRecording,
          .fields = {&kMlslField, &kRecording, &kSumoConfig, &kVehicleTypes, &kCarLength, &kHeadway,
                     &kLaneCount, &kLeftHand, &kJsonField},
          .requiredGroups = {{&kMlslField}},
          .usage = kTrafficUsage,
          .run = makeReport<RecordingReport>};
}

}  // namespace tactus::detail::service
