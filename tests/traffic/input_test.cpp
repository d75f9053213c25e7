// The examples, input errors and the output of the command.
#include <gmock/gmock.h>

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "io/files.hpp"
#include "reference_semantics.hpp"
#include "tactus/traffic.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Traffic, RoomToOvertakeIsBesideAllOfEgo) {
  const std::string formula = io::readFile(TACTUS_EXAMPLES "/room-to-overtake.mlsl", 1000);
  EXPECT_FALSE(isSatisfiedOn(
      formula, "ext=[0,300] lanes=[1,2] ego=E (1,100,30,E) (2,95,10,A) (2,186,20,B)"));
  EXPECT_TRUE(isSatisfiedOn(formula,
                            "ext=[0,300] lanes=[1,2] ego=E (1,100,30,E) (2,70,10,A) (2,190,20,B)"));
}

TEST(Traffic, ErrorsHaveLocationsAndSanityViolationsAreListed) {
  const std::vector<std::tuple<std::string, std::string, std::size_t, std::string>> invalidInputs{
      {"exists c in cars. re(c) & cl(c)", kTwoCars, 30, "parentheses"},
      {"re(C)", kTwoCars, 4, "unknown car 'C'"},
      {"exists x in exts. re(x)", kTwoCars, 22, "not a car"},
      {"<@ free", kTwoCars, 8, "'@>'"},
      {repeatText("!", 100'000), kTwoCars, 1001, "nests"},
      {"true", "ext=[0,9] lanes=[1,1] (1,2,3,A) [2,2,4,A]", 36, "only one of each"},
      {"true", "ext=[0,9] lanes=[1,1] ego=B (1,2,3,A)", 27, "unknown car 'B'"},
      {"true", "ext=[9,0] lanes=[1,1]", 1, "ends before"},
      {"true", "ext=[0,1e99] lanes=[1,1]", 8, "digits"},
  };
  for (const auto& [formula, model, column, message] : invalidInputs) {
    const TrafficResult result = tactus::traffic({formula, model});
    EXPECT_EQ(result.error.column, column) << message;
    EXPECT_THAT(result.error.message, HasSubstr(message));
  }
  EXPECT_THAT(
      tactus::traffic(
          {"true",
           "ext=[0,9] lanes=[1,3] (1,0,1,A) (3,0,1,A) (1,2,1,B) [1,2,1,B] (1,4,1,C) (2,4,1,C)"})
          .breaches,
      ElementsAre("A is on lanes that are not adjacent", "B claims a lane that it has reserved"));
}

TEST(TrafficCommand, TheExamplesHaveTheirVerdictsAndAnSvg) {
  const TemporaryDirectory directory;
  const std::string road = TACTUS_EXAMPLES "/motorway.road";
  const auto runCommand = [&](const std::string& name) {
    return directory.runTactus(
        {"traffic", TACTUS_EXAMPLES "/" + name + ".mlsl", road, "--svg", "road.svg"});
  };
  EXPECT_EQ(runCommand("collision-freedom").status, 0);
  EXPECT_THAT(runCommand("potential-collision").out, HasSubstr("A violation:\n  c = C\n"));
  EXPECT_EQ(runCommand("room-to-overtake").status, 1);
  EXPECT_THAT(runCommand("safe-distance").out,
              HasSubstr("length < 15   holds on lane 1, from 100 to 112.5"));
  EXPECT_THAT(directory.read("road.svg"), HasSubstr("length &lt; 15"));
  EXPECT_THAT(directory.read("road.svg"), Not(HasSubstr("<@")));
}

TEST(TrafficCommand, ARecordingIsCheckedRoadByRoadFromTheFrontBumper) {
  const TemporaryDirectory directory;
  directory.write("fcd.xml", R"(<?xml version="1.0"?><fcd-export>
<timestep time="0.00"><vehicle id="a" pos="20" speed="10" lane="in_town_0" signals="2"/>
  <vehicle id="b" pos="25" speed="0" lane="in_town_0"/><vehicle id="c" pos="21" speed="0" lane="out_0"/></timestep>
<timestep time="1.00"><vehicle id="a" pos="22.5" speed="1" lane="in_town_0"/>
  <vehicle id="b" pos="25" speed="0" lane="in_town_0"/><person id="p"/></timestep></fcd-export>)");
  const auto runCommand = [&](const std::string& script) {
    return directory.runShell("F=" TACTUS_EXAMPLES "/collision-freedom.mlsl; " + script);
  };
  EXPECT_EQ(
      runCommand("$TACTUS traffic $F --fcd fcd.xml").out,
      "time 1.00, road in_town: c = a; d = b; re(c) & re(d)   holds on lane 0, from 20 to 22.5\n"
      "fails\n1 violation in 2 time steps, with 5 positions of cars\n"
      "The verdict is for each road alone: no network says how the roads connect.\n");
  EXPECT_EQ(runCommand("$TACTUS traffic $F --fcd fcd.xml --car-length 2.5").status, 0);
  EXPECT_THAT(
      runCommand("sed s/out_0/in_town_0/ fcd.xml | $TACTUS traffic $F --fcd - --car-length 6").out,
      HasSubstr("\n4 violations"));
  EXPECT_THAT(
      runCommand("$TACTUS traffic $F --fcd fcd.xml --car-length 1 --headway 0.5 --json").out,
      testing::MatchesRegex(
          R"(\{"violations":\[\{"time":"0.00","road":"in_town","cars":\["a","b"\].*\],"verdict":"fails".*"count":1,.*)"));
  EXPECT_THAT(
      runCommand("$TACTUS traffic -e '!<@ cl(ego) / re(ego) @>' --lanes 2 --fcd fcd.xml").out,
      testing::StartsWith("time 0.00, road in_town: ego = a;"));
  EXPECT_THAT(runCommand("head -c 200 fcd.xml | $TACTUS traffic $F --fcd -").err,
              HasSubstr("line 3"));
}

}  // namespace
}  // namespace tactus::detail::test
