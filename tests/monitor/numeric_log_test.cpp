// Logs with numbers, texts and a clock, as tables and as JSON Lines.
#include <gmock/gmock.h>

#include <format>

#include "helpers/command.hpp"
#include "render/signal_values.hpp"
#include "tactus/monitor.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

MonitorResult monitorLog(const std::string& formula, const std::string& log) {
  return tactus::monitor({.specification = {formula},
                          .traceText = log,
                          .format = log[0] == '{' ? TraceFormat::JsonLines : TraceFormat::Csv});
}

TEST(NumericLog, NumbersAreComparedExactly) {
  EXPECT_EQ(monitorLog("G(a + b == 0.3)", "a,b\n0.1,0.2\n1e-1,+.20\n").verdict, Verdict::Open);
  EXPECT_EQ(monitorLog("G(a + b <= 1)", "a,b\n1,-1e-300\n1,1e-300\n").step, 2);
  EXPECT_EQ(monitorLog("G(3 * a < 1)", "a;b\r\n0,3333333333333333333333;x\r\n0,34;y\r\n").step, 2);
  EXPECT_EQ(monitorLog("G(a == b)", "a,b\n1.0,1\nidle,idle\nidle,run\n").step, 3);
}

TEST(NumericLog, AFailureHasTheValuesThatItsRequirementCompares) {
  const MonitorResult result =
      monitorLog(R"(G(a < b | c > 0 | m == "off") & G(other > 0))",
                 "a,b,c,m,other\n0,1,0,on,1\n123456789012345678901.5,-0.05,-inf,on,1\n0,1,0,x,1\n");
  EXPECT_EQ(render::formatValuation(result.values),
            R"(a = 123456789012345678901.5, b = -0.05, c = -inf, m = "on")");
}

TEST(NumericLog, InfinityIsANumberAndNanIsNot) {
  EXPECT_EQ(monitorLog("G(a > 1e400)", "a\ninf\n-Infinity\n").step, 2);
  EXPECT_EQ(monitorLog("G(a != b)", "a,b\nNaN,1\n").verdict, Verdict::Error);
  EXPECT_EQ(monitorLog("G(a == b)", "a,b\nTRUE,true\n").verdict, Verdict::Open);
}

TEST(NumericLog, ViolationsBeforeABadLineAreListed) {
  const MonitorResult result =
      tactus::monitor({.specification = {"G(x < 1)"},
                       .traceText = "timestamp,x\n1800000000000,1\n1800000000001,0\n18",
                       .timeColumn = "timestamp:ms",
                       .listsAllViolations = true});
  EXPECT_EQ(result.violations.size(), 1);
  EXPECT_THAT(result.notes, testing::ElementsAre(HasSubstr("up to step 2: line 4")));
}

TEST(NumericLog, EachFormOfTimeGivesTheSameVerdict) {
  const std::vector<std::array<std::string, 4>> clocks{
      {"t", "0.5", "2.5", "2.501"},
      {"Time (ms)", "500", "2500", "2501"},
      {"TimeUS", "500000", "2500000", "2500001"},
      {"time", "9:59:59", "10:00:01", "10:00:01.001"},
      {"timestamp", "2024-02-29T23:59:59Z", "2024-03-01T01:00:01+01:00",
       "2024-03-01T00:00:01.001Z"}};
  for (const auto& [name, start, deadline, late] : clocks) {
    const MonitorResult result =
        monitorLog("G(a -> F[0,2s] b)",
                   std::format("{},a,b\n{},1,0\n{},0,0\n{},0,1\n", name, start, deadline, late));
    EXPECT_EQ(result.verdict, Verdict::Fails) << name << result.error.message;
    EXPECT_EQ(result.step, 3);
    EXPECT_EQ(result.time, late);
  }
}

TEST(NumericLog, JsonLinesMayBeNestedEscapedAndInAnyOrder) {
  const MonitorResult result = monitorLog(R"(G(gps.speed < 5 | w[1] > 0 | mode == "é"))",
                                          R"({"gps": {"speed": 1}, "w": [0, 0], "Mode": "a"}

{"w_1":0,"gps.speed":9.5e0,"Mode":"\u00e9","other":NaN}
{ "Mode" : "e" , "w_1" : 0, "gps.speed" : 5 })");
  EXPECT_EQ(result.verdict, Verdict::Fails) << result.error.message;
  EXPECT_EQ(result.line, 4);
}

TEST(NumericLog, ABadCellIsAnErrorWithItsLine) {
  const std::vector<std::array<std::string, 2>> cases{
      {"time,x\n1,0\n0.9,0\n", "goes backwards"},
      {"time,x\n1,0\n2,fast\n", "expected a number"},
      {"time,x\n1,0\n2,\n", "no value for 'x'"},
      {"time,x\n1,0\n2,\"1,234\"\n", "thousands"},
      {"time;x\n1;0,5\n2;1.260\n", "both points and commas"},
      {"\n\ndate,time,x\n", "two columns"},
      {"{\"t\": 1, \"x\": 1}\n\n{\"t\": 2, \"x\": [1]}", "expected a number"},
      {"time,x\n1,0\n12:00,1\n", "another form"},
      {"\n\nclock,x\n1,0\n", "no column is called time"},
      {"{\"t\": 1, \"x\": 1}\n\n{\"t\": 2, \"x\": null}", "no value for 'x'"},
      {"{\"t\": 1, \"x\": 1}\n\n{\"t\": 2, \"x\": 1", "not one JSON object"}};
  for (const auto& [log, cause] : cases) {
    const MonitorResult result = monitorLog("G F[0,9s] x < 5", log);
    EXPECT_THAT(result.error.message, HasSubstr(cause)) << log;
    EXPECT_EQ(result.error.line, 3) << log;
  }
}

TEST(NumericLog, AConflictOfComparisonsFailsBeforeItsStep) {
  EXPECT_EQ(monitorLog("G(a -> X x > 5) & G(x < 3)", "a,x\n0,0\n1,0\n0,0\n").step, 2);
}

TEST(NumericLog, AnOpenVerdictListsWhatIsPending) {
  const MonitorResult result = monitorLog("G(a -> F[0,3] b) & G(a -> F[0,9s] x > 1) & G x < 7",
                                          "t,a,b,x\n0,0,0,0\n4,1,0,0\n5,0,0,0\n");
  ASSERT_EQ(result.pending.size(), 2);
  EXPECT_EQ(result.pending[0].ltl, "F[0,1] b");
  EXPECT_EQ(result.pending[1].ltl, "F[0,9s](x > 1)");
  EXPECT_EQ(result.pending[1].since.value_or(TracePosition()).time, "4");
}

TEST(NumericLog, AMonitorThatIsFedKeepsAnError) {
  Monitor monitor({.specification = {"G(x < 0.3)"}});
  EXPECT_EQ(monitor.addStep({{"x", 0.1}}), Verdict::Open);
  EXPECT_EQ(monitor.addStep({{"x", "fast"}}), Verdict::Error);
  EXPECT_EQ(monitor.addStep({{"x", 0.1}}), Verdict::Error);
  EXPECT_EQ(monitor.getResult().error.line, 2);
}

TEST(NumericLog, TheCommandMapsHoldsListsAndDraws) {
  const TemporaryDirectory directory;
  directory.write("log.csv", "clock,V <km/h>\n0,130\n1,\n2,90\n3,125\n");
  const CommandResult result =
      directory.runTactus({"monitor", "G(speed <= 120)", "log.csv", "--all", "--hold", "--time",
                           "clock", "--map", "speed=V <km/h>", "--svg", "plot.svg"});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("2 violations:\n"
                                    "  conjunct 1 at steps 1 to 2 (lines 2 to 3, times 0 to 1)\n"
                                    "  conjunct 1 at step 4 (line 5, time 3)\n"));
  EXPECT_THAT(directory.read("plot.svg"), HasSubstr("V &lt;km/h&gt;"));
}

TEST(NumericLog, ALongDeadlineKeepsNoMemoryForItsTriggers) {
  const CommandResult result = TemporaryDirectory().runShell(
      "(echo a,z; yes 1,0 | head -700000) > log.csv; "
      "$TACTUS monitor 'G(a -> F[0,600000] z)' log.csv --memory 64M");
  EXPECT_THAT(result.out, testing::StartsWith("fails at step 600001")) << result.err;
}

}  // namespace
}  // namespace tactus::detail::test
