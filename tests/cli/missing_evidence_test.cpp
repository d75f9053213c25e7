// A verdict is kept when its picture or other evidence exceeds the timeout.
#include <gmock/gmock.h>

#include <format>
#include <string>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"

namespace tactus::detail::test {
namespace {

// Graphviz needs far longer for it than the tests allow.
std::string makeDenseModel() {
  constexpr int kStateCount = 128;
  std::string states;
  std::string transitions;
  for (int state = 0; state < kStateCount; ++state) {
    states += std::format(R"(,"s{}")", state);
    for (const int factor : {5, 29, 53})
      transitions += std::format(R"(,["s{}","s{}"])", state, (state * factor + 7) % kStateCount);
  }
  return std::format(R"({{"states":[{}],"labels":{{"s0":["p"]}},"transitions":[{}]}})",
                     states.substr(1), transitions.substr(1));
}

TEST(MissingEvidence, APictureThatTimesOutLeavesTheVerdictInAnSvg) {
  const TemporaryDirectory directory;
  directory.write("model.json", makeDenseModel());
  const test::CommandResult run =
      directory.runTactus({"check", "model.json", "AG p", "--svg", "--timeout=1"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::StartsWith("<svg"));
  EXPECT_THAT(run.out, testing::HasSubstr("fails</text>"));
  EXPECT_THAT(run.err, testing::HasSubstr("no picture: out of time"));
}

TEST(MissingEvidence, ASearchForConflictsThatTimesOutLeavesUnsatisfiable) {
  constexpr int kHoleCount = 13;
  std::string sentences;
  for (int pigeon = 0; pigeon <= kHoleCount; ++pigeon) {
    const std::string name = std::format("in_{}", pigeon);
    sentences += "always " + formatSequence(kHoleCount, name + "_{0}", " or ") + "\n";
    for (int other = 0; other < pigeon; ++other)
      sentences += formatSequence(kHoleCount,
                                  std::format("never {}_{{0}} and in_{}_{{0}}\n", name, other), "");
  }
  const test::CommandResult run =
      TemporaryDirectory().runTactus({"english", "--check", "-f", "-", "--timeout=5", "--json"},
                                     sentences + "always x\nnever x\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::HasSubstr("no further conflicts: out of time"));
}

TEST(MissingEvidence, AMonitorThatTimesOutOnTheNextStepsStaysOpen) {
  const std::string request = std::format(
      R"x({{"job": "monitor", "specification": "G(F q & (p -> X({})))", "trace": "q"}})x",
      buildPigeonholeFormula(13));
  const test::CommandResult run =
      TemporaryDirectory().runTactus({"answer", "--timeout=5"}, request);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::HasSubstr("no next steps: out of time"));
}

TEST(MissingEvidence, ARecordingThatTimesOutAfterAViolationFails) {
  const TemporaryDirectory directory;
  directory.write("start", R"(<fcd-export><timestep time="0">
    <vehicle id="a" lane="e_0" pos="9" speed="1"/></timestep><timestep time="1">)");
  const test::CommandResult run = directory.runShell(
      "mkfifo pipe; { cat start >&0; $TACTUS traffic -e false --fcd - --timeout 1; } 0<>pipe");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, testing::HasSubstr("only up to time step 1: out of time"));
}

}  // namespace
}  // namespace tactus::detail::test
