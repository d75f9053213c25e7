// The lengths of vehicles in a recording.
#include <gmock/gmock.h>

#include <format>
#include <string>
#include <utility>
#include <vector>

#include "recording_fixture.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class VehicleLength : public RecordingFixture {
 protected:
  void defineTypes(const std::string& elements) {
    request.vehicleTypeFiles = {writeInput("types.xml", "<routes>\n" + elements + "</routes>")};
  }

  // Returns the length of the last type's vehicle, or else the error message.
  std::string measureLength(const std::vector<std::string>& types) {
    std::string vehicles;
    for (int lane = 0; const std::string& type : types)
      vehicles += formatVehicle(&type == &types.back() ? "v" : "other",
                                std::format("e{}_0", lane++), 0, "type=\"" + type + "\"");
    std::string rear;
    request.formula = "!<@ re(ego) @>";
    request.file = writeInput("fcd.xml", formatRecording({vehicles}));
    request.onViolation = [&](const Violation& violation) {
      rear = violation.evidence.back().from;
    };
    result = checkRecording(request);
    return isAnswered(result) ? rear.substr(1) : result.error.message;
  }
};

TEST_F(VehicleLength, ComesFromTheTypeOrItsClass) {
  defineTypes(R"(<vType id="long" vClass="bus" length="18.75"/><vType id="plain"/>
    <vTypeDistribution id="mix"><vType id="lorry" vClass="truck"/>
    <vType id="a@b" vClass="bicycle"/></vTypeDistribution><vType id="DEFAULT_VEHTYPE" length="4"/>)");
  const std::vector<std::pair<std::string, std::string>> expectedLengths{
      {"long", "18.75"},  {"plain", "5"},   {"lorry", "7.1"},         {"a@b", "1.6"},
      {"lorry@v", "7.1"}, {"a@b@v", "1.6"}, {"DEFAULT_VEHTYPE", "4"}, {"DEFAULT_BIKETYPE", "1.6"}};
  for (const auto& [type, expected] : expectedLengths)
    EXPECT_EQ(measureLength({type}), expected) << type;
}

TEST_F(VehicleLength, IsRequiredForSeveralTypes) {
  EXPECT_EQ(measureLength({"van", "van@v"}), "5");
  EXPECT_EQ(measureLength({"DEFAULT_VEHTYPE", "DEFAULT_BIKETYPE"}), "1.6");
  EXPECT_THAT(measureLength({"van", "DEFAULT_VEHTYPE"}), HasSubstr("'van', 'DEFAULT_VEHTYPE'"));
  EXPECT_THAT(measureLength({"van", "coach"}), HasSubstr("'van', 'coach'"));
  EXPECT_TRUE(result.isLengthMissing);
  EXPECT_EQ(result.error.line, 2);
}

TEST_F(VehicleLength, OfAnUndefinedTypeIsTheCarLengthOrAnError) {
  request.carLength = "3";
  EXPECT_EQ(measureLength({"van", "DEFAULT_VEHTYPE"}), "3");
  defineTypes(R"(<vType id="van" length="6"/>)");
  EXPECT_EQ(measureLength({"van"}), "6");
  EXPECT_EQ(measureLength({"coach"}), "3");
  request.carLength = "";
  EXPECT_THAT(measureLength({"coach"}), HasSubstr("type 'coach'"));
}

TEST_F(VehicleLength, IsReadFromIncludedFilesEvenInACycle) {
  writeInput("more.xml",
             R"(<routes><include href="./types.xml"/><vType id="t" length="9"/></routes>)");
  defineTypes(R"(<include href="more.xml"/>)");
  EXPECT_EQ(measureLength({"t"}), "9");
}

TEST_F(VehicleLength, AnInvalidDefinitionIsAnErrorInItsFile) {
  const std::vector<std::pair<std::string, std::string>> expectedErrors{
      {R"(<vType id="t" vClass="lorry"/>)", "unknown vClass 'lorry'"},
      {R"(<vType id="t" length="0"/>)", "must be positive"},
      {R"(<vType id="t" length="4,5"/>)", "found '4,5'"},
      {R"(<vType id="t"/><vType id="t" length="6"/>)", "length 6 here, but 5"}};
  for (const auto& [elements, expected] : expectedErrors) {
    defineTypes(elements);
    EXPECT_THAT(measureLength({"t"}), HasSubstr(expected));
    EXPECT_EQ(result.errorFile, request.vehicleTypeFiles[0]);
    EXPECT_EQ(result.error.line, 2);
  }
}

TEST_F(VehicleLength, DecidesWhichVehiclesCollide) {
  defineTypes(R"(<vType id="bus" vClass="bus"/><vType id="bike" vClass="bicycle"/>)");
  EXPECT_THAT(listViolations({formatVehicle("a", "e_0", 80, "type='bus'") +
                              formatVehicle("b", "e_0", 70, "type='bike'") +
                              formatVehicle("c", "e_0", 68, "type='bike'")}),
              ElementsAre(AllOf(HasSubstr(" a"), HasSubstr(" b"))));
}

}  // namespace
}  // namespace tactus::detail::test
