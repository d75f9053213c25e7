// Recordings in which vehicles are not simply on their lanes: unsupported simulations, and parking.
#include <gmock/gmock.h>

#include <format>
#include <string>
#include <string_view>
#include <vector>

#include "recording_fixture.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SimulationModel : public RecordingFixture {
 protected:
  // The network has the lane e_0, along the x axis.
  void writeConfiguration(std::string_view options, const std::string& routes = "",
                          std::string_view laneChildren = "") {
    writeInput("net.xml", std::format(R"(<net><edge id="e"><lane id="e_0" length="200"
      shape="0,0 50,0,0 200,0">{}</lane></edge></net>)",
                                      laneChildren));
    writeInput("routes.xml", "<routes>" + routes + "</routes>");
    request.sumoConfigFile =
        writeInput("run.sumocfg", std::format(R"(<configuration><net-file value="net.xml"/>
          <route-files value="routes.xml"/>{}</configuration>)",
                                              options));
  }

  // Checks a recording whose top comment has `options`.
  RecordingResult checkWithHeader(std::string_view options,
                                  const std::vector<std::string>& timeSteps) {
    request.file = writeInput(
        "fcd.xml", std::format("<!-- generated\n<configuration>{}</configuration>\n-->{}", options,
                               formatRecording(timeSteps)));
    return checkRecording(request);
  }
};

// Vehicle a stops at 100 with the given attributes, and then b overlaps it.
std::vector<std::string> buildStopRecording(std::string_view coordinates) {
  const std::string standing =
      std::format(R"(<vehicle id="a" lane="e_0" pos="100" speed="0.00" {}/>)", coordinates);
  return {R"(<vehicle id="a" lane="e_0" pos="99" speed="1" x="99" y="0"/>)", standing,
          standing + formatVehicle("b", "e_0", 101, "x='101' y='0'")};
}

TEST_F(SimulationModel, SublaneAndMesoscopicOptionsAreErrors) {
  const std::vector<std::string> timeSteps{formatVehicle("a", "e_0", 10)};
  for (const char* option : {"lateral-resolution", "mesosim"}) {
    const std::string element = std::format(R"(<{} value="1"/>)", option);
    request.sumoConfigFile.clear();
    EXPECT_THAT(checkWithHeader(element, timeSteps).error.message, HasSubstr(option));
    writeConfiguration(element);
    EXPECT_THAT(listViolations(timeSteps), ElementsAre(HasSubstr(option)));
  }
  const std::string defaults = R"(<lateral-resolution value="-1"/><mesosim value="false"/>)";
  writeConfiguration(defaults);
  EXPECT_EQ(checkWithHeader(defaults, timeSteps).verdict, Verdict::Holds);
}

TEST_F(SimulationModel, AttributesShowTheModelIfTheOptionsAreUnknown) {
  const std::string offCentre = formatVehicle("a", "e_0", 10, "posLat='-0.80'");
  EXPECT_THAT(listViolations({offCentre}), ElementsAre(HasSubstr("sublane")));
  EXPECT_EQ(checkWithHeader(R"(<lanechange.duration value="3"/>)", {offCentre}).verdict,
            Verdict::Holds);
  EXPECT_THAT(listViolations({formatVehicle("a", "e_0", 10, "posLat='0.00'")}), IsEmpty());
  EXPECT_THAT(listViolations({"<vehicle id='a' edge='e' pos='0'/>"}),
              ElementsAre(HasSubstr("mesoscopic")));
}

TEST_F(SimulationModel, OppositeDirectionDrivingIsAnError) {
  EXPECT_THAT(listViolations({formatVehicle("a", "e_0", 10), formatVehicle("a", "-e_0", 180),
                              formatVehicle("a", "-e_0", 170)}),
              ElementsAre(HasSubstr("'a' moves backwards")));
  writeConfiguration("", "", "<neigh lane='-e_0'/>");
  EXPECT_THAT(listViolations({formatVehicle("a", "e_0", 10)}),
              ElementsAre(HasSubstr("opposite lane")));
}

TEST_F(SimulationModel, AVehicleThatStandsBesideItsLaneIsOffTheRoad) {
  writeConfiguration("", "<stop lane='e_0' endPos='100' parking='true'/>");
  EXPECT_THAT(listViolations(buildStopRecording("x='100' y='-3.2'")), IsEmpty());
  EXPECT_THAT(listViolations(buildStopRecording("x='100' y='0'")), ElementsAre("2 e a b"));
  EXPECT_THAT(listViolations(buildStopRecording("x='100' y='1.6'")), ElementsAre("2 e a b"));
}

TEST_F(SimulationModel, AViolationAtAParkingStopIsAnErrorWithoutCoordinates) {
  for (const char* routes :
       {"<stop lane='e_0' endPos='100' parking='true'/>", "<stop edge='e' triggered='person'/>",
        "<parkingArea id='p' lane='e_0' startPos='90' endPos='120'/>",
        "<stop busStop='s' parking='1'/><busStop id='s' lane='e_0' endPos='-5'/>"}) {
    writeConfiguration("", routes);
    EXPECT_THAT(listViolations(buildStopRecording("")), ElementsAre(HasSubstr("may be parked")))
        << routes;
    EXPECT_THAT(checkWithHeader(R"(<fcd-output.geo value="true"/>)",
                                buildStopRecording("x='13.4' y='52.5'"))
                    .error.message,
                HasSubstr("may be parked"));
  }
  for (const char* routes :
       {"<stop lane='e_0' endPos='100'/>", "<stop lane='e_0' endPos='50' parking='true'/>",
        "<parkingArea id='p' lane='e_0' onRoad='true'/>", "<busStop id='s' lane='e_0'/>"}) {
    writeConfiguration("", routes);
    EXPECT_THAT(listViolations(buildStopRecording("")), ElementsAre("2 e a b")) << routes;
  }
}

TEST_F(SimulationModel, AViolationAfterASidewaysJumpIsAnErrorWithoutANetwork) {
  EXPECT_THAT(listViolations(buildStopRecording("x='100' y='-3.2'")),
              ElementsAre(HasSubstr("vehicle 'a', which may be parked")));
  EXPECT_THAT(listViolations(buildStopRecording("x='100' y='0'")), ElementsAre("2 e a b"));
}

}  // namespace
}  // namespace tactus::detail::test
