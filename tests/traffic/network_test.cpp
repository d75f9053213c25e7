// Recordings whose roads a network joins, and the claims of lane changes.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <format>
#include <string>
#include <string_view>
#include <vector>

#include "helpers/property.hpp"
#include "recording_fixture.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string formatEdge(std::string_view id, int laneCount, int length) {
  std::string text = std::format(R"(<edge id="{}" function="{}">)", id,
                                 id.starts_with(':') ? "internal" : "normal");
  for (int index = 0; index < laneCount; ++index)
    text += std::format(R"(<lane id="{}_{}" length="{}"/>)", id, index, length);
  return text + "</edge>\n";
}

std::string formatConnection(std::string_view from, int fromLane, std::string_view to, int toLane,
                             std::string_view attributes = "") {
  return std::format(R"(<connection from="{}" fromLane="{}" to="{}" toLane="{}" {}/>)", from,
                     fromLane, to, toLane, attributes);
}

class JoinedRoads : public RecordingFixture {
 protected:
  void defineNetwork(const std::string& elements, const std::string& options = "") {
    writeInput("net.xml", "<net>" + elements + "</net>");
    request.sumoConfigFile = writeInput(
        "run.sumocfg", "<configuration><net-file value='net.xml'/>" + options + "</configuration>");
  }

  // Lane 0 of `a` ends. Its lane 1 leads through a junction of length 2 to lane 0 of `b`.
  void defineLaneDrop(const std::string& options = "") {
    defineNetwork(formatEdge(":j", 1, 2) + formatEdge("a", 2, 100) + formatEdge("b", 1, 100) +
                      formatConnection("a", 1, "b", 0, "via=':j_0'") +
                      formatConnection(":j", 0, "b", 0),
                  options);
  }

  // `a` and `ramp` merge into `b`, which forks into `c` and `exit`.
  void defineMergeAndFork() {
    std::string elements;
    for (const char* const edge : {"a", "ramp", "b", "c", "exit"})
      elements += formatEdge(edge, 1, 100);
    defineNetwork(elements + formatConnection("ramp", 0, "b", 0, "dir='r'") +
                  formatConnection("a", 0, "b", 0) +
                  formatConnection("b", 0, "exit", 0, "dir='r'") +
                  formatConnection("b", 0, "c", 0));
  }
};

TEST_F(JoinedRoads, ACollisionAcrossAJunctionIsFoundOnceOnTheConnectedLane) {
  const std::string leader = formatVehicle("y", "b_0", 1);
  EXPECT_THAT(listViolations({formatVehicle("x", "a_1", 99) + leader}), IsEmpty());
  EXPECT_FALSE(result.hasNetwork);
  defineLaneDrop();
  EXPECT_THAT(listViolations({formatVehicle("x", "a_1", 99) + leader}), ElementsAre("0 a x y"));
  EXPECT_TRUE(result.hasNetwork);
  EXPECT_THAT(listViolations({formatVehicle("x", "a_1", 98) + leader}), IsEmpty());
  EXPECT_THAT(listViolations({formatVehicle("x", "a_0", 100) + leader}), IsEmpty());
  defineLaneDrop("<no-internal-links value='true'/>");
  EXPECT_THAT(listViolations({formatVehicle("x", "a_1", 97) + leader}), ElementsAre("0 a x y"));
}

TEST_F(JoinedRoads, GapsAndHeadwaysExtendAcrossAJunction) {
  defineLaneDrop();
  const std::string vehicles = formatVehicle("x", "a_1", 95) + formatVehicle("y", "b_0", 8);
  request.formula =
      "forall c in cars. forall d in cars. (c = d | !<@ re(c) ; free & length = 10 ; re(d) @>)";
  EXPECT_THAT(listViolations({vehicles}), ElementsAre("0 a x y"));
  request.formula = kNoCollision;
  request.headway = "1";
  EXPECT_THAT(listViolations({vehicles}), IsEmpty());
  request.headway = "1.01";
  EXPECT_THAT(listViolations({vehicles}), ElementsAre("0 a x y"));
}

TEST_F(JoinedRoads, AfterAMergeTheRearIsOnTheRoadThatTheVehicleCameFrom) {
  defineMergeAndFork();
  const std::string merged = formatVehicle("x", "a_0", 99) + formatVehicle("y", "b_0", 1);
  EXPECT_THAT(listViolations({formatVehicle("y", "ramp_0", 90), merged}), IsEmpty());
  EXPECT_THAT(listViolations({formatVehicle("y", "a_0", 90), merged}), ElementsAre("1 a x y"));
  EXPECT_THAT(listViolations({merged}), IsEmpty());
  request.formula = "<@ re(ego) & length = 5 @>";
  EXPECT_THAT(listViolations({formatVehicle("y", "ramp_0", 90), merged}), IsEmpty());
  EXPECT_THAT(listViolations({merged}), IsEmpty());
}

TEST_F(JoinedRoads, AfterAForkOnlyTheRearsCanCollide) {
  defineMergeAndFork();
  EXPECT_THAT(listViolations({formatVehicle("x", "c_0", 6) + formatVehicle("y", "exit_0", 4)}),
              IsEmpty());
  EXPECT_THAT(listViolations({formatVehicle("x", "c_0", 3) + formatVehicle("y", "exit_0", 4)}),
              ElementsAre("0 c x y"));
}

TEST_F(JoinedRoads, ARingOfEdgesHasTheCollisionsOfACircle) {
  checkProperty(150, [&] {
    const std::size_t edgeCount = 2 + generateBelow(4);
    std::string edges;
    std::string connections;
    std::vector<std::string> laneAtPosition;
    std::vector<int> offsetAtPosition;
    for (std::size_t edge = 0; edge < edgeCount; ++edge) {
      const int length = static_cast<int>(edge < 2 ? 12 + generateBelow(20) : 1 + generateBelow(6));
      const std::string id = std::format("e{}", edge);
      edges += formatEdge(id, 1, length);
      connections += formatConnection(id, 0, std::format("e{}", (edge + 1) % edgeCount), 0);
      for (int offset = 0; offset < length; ++offset) {
        laneAtPosition.push_back(id + "_0");
        offsetAtPosition.push_back(offset);
      }
    }
    defineNetwork(edges + connections);
    const std::size_t circumference = laneAtPosition.size();
    std::vector<std::size_t> fronts;
    std::string vehicles;
    std::size_t expectedCount = 0;
    for (int car = 0; car < 4; ++car) {
      const std::size_t front = generateBelow(circumference);
      for (const std::size_t other : fronts) {
        const std::size_t distance = (front + circumference - other) % circumference;
        if (std::min(distance, circumference - distance) < 5) ++expectedCount;
      }
      fronts.push_back(front);
      vehicles +=
          formatVehicle(std::to_string(car), laneAtPosition[front], offsetAtPosition[front]);
    }
    require(listViolations({vehicles}).size() == expectedCount && isAnswered(result),
            edges + vehicles);
  });
}

TEST_F(JoinedRoads, ALaneOutsideTheNetworkIsAnError) {
  defineLaneDrop();
  EXPECT_THAT(listViolations({formatVehicle("x", "b_1", 9)}),
              ElementsAre(HasSubstr("no lane 'b_1'")));
  defineNetwork(formatEdge("a", 1, 9) + formatConnection("a", 0, "z", 0));
  EXPECT_THAT(listViolations({""}), ElementsAre(HasSubstr("undefined lane 'z_0'")));
  EXPECT_THAT(result.errorFile, testing::EndsWith("net.xml"));
}

TEST_F(JoinedRoads, ARenumberedLaneIsNotALaneChange) {
  defineNetwork(formatEdge("a", 2, 100) + formatEdge("b", 3, 100) +
                formatConnection("a", 0, "b", 1) + formatConnection("a", 1, "b", 2));
  request.formula = "<@ cl(ego) / re(ego) @>";
  const std::string before = formatVehicle("x", "a_0", 95, "signals='2'");
  EXPECT_THAT(listViolations({before, formatVehicle("x", "b_1", 9, "signals='2'")}), IsEmpty());
  request.formula = "!<@ re(ego) / cl(ego) @>";
  EXPECT_THAT(listViolations({before, formatVehicle("x", "b_2", 9, "signals='2'")}),
              ElementsAre("1 b x"));
}

using LaneChange = RecordingFixture;

TEST_F(LaneChange, ClaimsTheLaneThatWasLeftUntilTheIndicatorIsSwitchedOff) {
  const auto formatStep = [](int lane, int signals) {
    return formatVehicle("x", std::format("e_{}", lane), 50, std::format("signals='{}'", signals));
  };
  request.formula = "!<@ re(ego) / cl(ego) @>";
  request.lanes = 3;
  EXPECT_THAT(listViolations({formatStep(0, 2), formatStep(1, 2), formatStep(1, 10),
                              formatStep(1, 0), formatStep(1, 2)}),
              ElementsAre("1 e x", "2 e x"));
  request.isLeftHand = true;
  EXPECT_THAT(listViolations({formatStep(2, 2), formatStep(1, 2)}), ElementsAre("0 e x"));
}

}  // namespace
}  // namespace tactus::detail::test
