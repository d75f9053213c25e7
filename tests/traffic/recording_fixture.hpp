// Writes small SUMO files into a temporary directory, and checks recordings through the library.
#pragma once

#include <gmock/gmock.h>

#include <format>
#include <string>
#include <string_view>
#include <vector>

#include "helpers/command.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::test {

inline constexpr const char* kNoCollision =
    "forall c in cars. forall d in cars. (c = d | !<@ re(c) & re(d) @>)";

inline std::string formatVehicle(std::string_view id, std::string_view lane, double position,
                                 std::string_view attributes = "") {
  return std::format(R"(<vehicle id="{}" lane="{}" pos="{}" speed="10" {}/>)", id, lane, position,
                     attributes);
}

// Each string has the vehicles of one time step. Times count from 0.
inline std::string formatRecording(const std::vector<std::string>& timeSteps) {
  std::string text = "<fcd-export>\n";
  for (int time = 0; const std::string& vehicles : timeSteps)
    text += std::format("<timestep time=\"{}\">{}</timestep>\n", time++, vehicles);
  return text + "</fcd-export>\n";
}

class RecordingFixture : public testing::Test {
 protected:
  // Returns the path.
  std::string writeInput(const std::string& name, const std::string& text) {
    directory.write(name, text);
    return directory.getPath() / name;
  }

  // Returns each violation as "TIME ROAD CAR...", or else the error message. Sets `result`.
  std::vector<std::string> listViolations(const std::vector<std::string>& timeSteps) {
    std::vector<std::string> violations;
    request.file = writeInput("fcd.xml", formatRecording(timeSteps));
    request.onViolation = [&](const Violation& violation) {
      std::string& line = violations.emplace_back(violation.time + " " + violation.road);
      for (const std::string& car : violation.cars) line += " " + car;
    };
    result = checkRecording(request);
    request.onViolation = nullptr;
    return isAnswered(result) ? violations : std::vector{result.error.message};
  }

  // NOLINTBEGIN(*-non-private-member-variables-in-classes): the tests are subclasses
  TemporaryDirectory directory;
  RecordingRequest request{.formula = kNoCollision, .file = ""};
  RecordingResult result;
  // NOLINTEND(*-non-private-member-variables-in-classes)
};

}  // namespace tactus::detail::test
