// How the command finds, decompresses and reports on the files of a recording.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "recording_fixture.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RecordingFiles : public RecordingFixture {
 protected:
  void SetUp() override {
    std::filesystem::create_directory(directory.getPath() / "sim");
    writeInput("fcd.xml", formatRecording({formatVehicle("x", "a_0", 95, "type='car'") +
                                           formatVehicle("y", "b_0", 5, "type='bus'")}));
    writeInput("sim/my cars.xml", "<routes><vType id='car'/></routes>");
    writeInput("sim/empty.xml", "<routes/>");
    writeInput("sim/bus.xml", "<additional><vType id='bus' vClass='bus'/></additional>");
    writeInput("sim/net.xml", R"(<net><edge id="a"><lane id="a_0" length="100"/></edge>
      <edge id="b"><lane id="b_0" length="100"/></edge>
      <connection from="a" to="b" fromLane="0" toLane="0"/></net>)");
    writeInput("sim/run.sumocfg", R"(<configuration><input><net-file value="net.xml"/>
      <route-files value="empty.xml, my%20cars.xml"/><additional-files> bus.xml </additional-files>
      </input></configuration>)");
  }

  // `check` in the script checks collision freedom.
  test::CommandResult runScript(const std::string& script) {
    return directory.runShell("check() { $TACTUS traffic " TACTUS_EXAMPLES
                              "/collision-freedom.mlsl \"$@\"; }; " +
                              script);
  }
};

TEST_F(RecordingFiles, AreRelativeToTheConfiguration) {
  EXPECT_THAT(runScript("check --fcd fcd.xml --sumo-config sim/run.sumocfg").out,
              AllOf(HasSubstr("from 93 to 95\nfails\n1 violation"), Not(HasSubstr("alone"))));
  EXPECT_THAT(runScript("check --fcd fcd.xml --sumo-config sim/run.sumocfg --json").out,
              HasSubstr(R"("scope":"network")"));
  EXPECT_THAT(runScript("check --fcd fcd.xml --sumo-config sim/net.xml").err,
              HasSubstr("not a SUMO configuration"));
}

TEST_F(RecordingFiles, WithoutANetworkTheVerdictIsForEachRoadAlone) {
  const std::string script =
      "check --fcd fcd.xml --vehicle-types sim/bus.xml --vehicle-types 'sim/my cars.xml'";
  EXPECT_THAT(runScript(script).out, AllOf(HasSubstr("holds"), HasSubstr("each road alone")));
  EXPECT_THAT(runScript(script + " --json").out, HasSubstr(R"("scope":"each road alone")"));
  EXPECT_THAT(runScript("check --fcd fcd.xml").err,
              AllOf(HasSubstr("'car', 'bus'"), HasSubstr("--vehicle-types FILE")));
}

TEST_F(RecordingFiles, MayAllBeCompressed) {
  const std::string command = "check --sumo-config sim/run.sumocfg --fcd ";
  const std::string expected = runScript(command + "fcd.xml").out;
  EXPECT_EQ(runScript("sed -i s/.xml/.xml.gz/g sim/run.sumocfg; gzip -k fcd.xml; gzip sim/*.xml; " +
                      command + "fcd.xml.gz")
                .out,
            expected);
  // Two gzip members, the second far larger than the buffer.
  EXPECT_EQ(
      runScript("{ head -n 1 fcd.xml | gzip; { yes '' | head -n 300000; tail -n +2 fcd.xml; } "
                "| gzip; } | " +
                command + "-")
          .out,
      expected);
}

TEST_F(RecordingFiles, DamagedCompressedDataAreAnError) {
  EXPECT_EQ(runScript("gzip <fcd.xml | head -c 90 | check --car-length 5 --fcd -").status, 2);
  EXPECT_THAT(
      runScript("{ gzip <fcd.xml | head -c -8; echo checksum; } | check --car-length 5 --fcd -")
          .err,
      HasSubstr("cannot decompress standard input"));
}

TEST_F(RecordingFiles, WaitingForCompressedDataCountsAgainstTheTimeout) {
  EXPECT_EQ(
      runScript("{ gzip <fcd.xml | head -c 30; sleep 1; } | check --fcd - --timeout 0.05").status,
      3);
}

}  // namespace
}  // namespace tactus::detail::test
