#include <gmock/gmock.h>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class SatCommand : public testing::Test {
 protected:
  TemporaryDirectory directory;
};

TEST_F(SatCommand, TheVerdictDeterminesTheExitStatus) {
  const auto expectOutput = [&](const std::vector<std::string>& arguments, int status,
                                const char* line) {
    const test::CommandResult run = directory.runTactus(arguments);
    EXPECT_EQ(run.status, status);
    EXPECT_THAT(run.out, StartsWith(line));
    EXPECT_EQ(run.err, "");
  };
  expectOutput({"sat", "<<a>>(G p & F q)"}, 0, "satisfiable\n1 agent (a); ");
  expectOutput({"sat", "G p & F ~p"}, 1, "unsatisfiable\n");
  expectOutput({"sat", "--valid", "p | ~p"}, 0, "holds\n");
  expectOutput({"sat", "p", "--valid"}, 1, "fails\n");
  expectOutput({"sat", "--agents", "b, c", "[[a]]X p & [[a]]X ~p"}, 0,
               "satisfiable\n3 agents (a, b, c)");
  expectOutput({"sat", "--timeout", "0.05", buildPigeonholeFormula(16)}, 3,
               "unknown: out of time\n");
  expectOutput({"sat", "--memory", "1M", buildPigeonholeFormula(16)}, 3,
               "unknown: out of memory\n");
  expectOutput({"sat", "--memory", "1.5GiB", "--timeout", "30s", "p"}, 0, "satisfiable\n");
}

TEST_F(SatCommand, ASyntaxErrorShowsTheLineAndACaret) {
  directory.write("spec.atl", "<<a>>G p &\n<<b>>(q U )\n");
  const test::CommandResult run = directory.runTactus({"sat", "-f", "spec.atl"});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
  EXPECT_EQ(run.err,
            "error: spec.atl, line 2, column 11: expected a formula, found ')'\n"
            "  <<b>>(q U )\n"
            "            ^\n");
}

TEST_F(SatCommand, ADashIsStandardInput) {
  EXPECT_EQ(directory.runTactus({"sat", "-f", "-"}, "p &\n~p\n").status, 1);
  EXPECT_EQ(directory.runTactus({"sat", "-"}, "p &\n~p\n").status, 1);
}

TEST_F(SatCommand, BadUsageIsAnErrorInJsonToo) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"sat", "--json"},
                                             {"sat", "--json", "p", "q"},
                                             {"sat", "--json", "p", "-f", "-"},
                                             {"sat", "--json", "p", "--jobs", "2"},
                                             {"sat", "--json", "p", "--timeout", "-1"},
                                             {"sat", "--json", "p", "--timeout", "nan"},
                                             {"sat", "--json", "p", "--memory", "plenty"},
                                             {"sat", "--json", "-f", "absent"},
                                             {"sat", "--json", "--batch", "absent"},
                                             {"prove", "--json"}}) {
    const test::CommandResult run = directory.runTactus(arguments);
    EXPECT_EQ(run.status, 2) << arguments.back();
    EXPECT_THAT(run.out, StartsWith(R"({"verdict":"error","message":")"));
    EXPECT_THAT(run.err, StartsWith("error: "));
  }
}

TEST_F(SatCommand, AFullDiskIsAnError) {
  const test::CommandResult run = directory.runShell("$TACTUS sat p >/dev/full");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write"));
}

TEST_F(SatCommand, ABatchAnswersInOrderAndContinuesAfterAnInvalidLine) {
  const std::string lines =
      "\uFEFFp\r\n\r\n# note\r\n" + buildPigeonholeFormula(16) + "\r\n(p &\r\np & ~p";
  for (const char* jobs : {"1", "3"}) {
    const test::CommandResult run =
        directory.runTactus({"sat", "--batch", "-", "--jobs", jobs, "--timeout", "0.2"}, lines);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.out,
              "satisfiable\nunknown: out of time\n"
              "error: line 5, column 5: expected a formula, found the end of the input\n"
              "unsatisfiable\n");
  }
}

TEST_F(SatCommand, ABatchExitsWithItsMostSevereStatus) {
  const std::vector<std::string> arguments{"sat", "--batch", "-", "--timeout", "0.2"};
  EXPECT_EQ(directory.runTactus(arguments, "p\np & ~p\n").status, 0);
  EXPECT_EQ(directory.runTactus(arguments, buildPigeonholeFormula(16) + "\np\n").status, 3);
  EXPECT_EQ(directory.runTactus(arguments, "").status, 0);
}

TEST_F(SatCommand, BatchAnswersInJsonNameTheirLines) {
  EXPECT_THAT(directory.runTactus({"sat", "--json", "--batch", "-"}, "\n<<a>>X p\n").out,
              MatchesRegex(R"(\{"verdict":"sat","line":2,"agents":\["a"\],.*"seconds":.*\})"
                           "\n"));
}

TEST_F(SatCommand, ABatchAnswersBeforeItsInputEnds) {
  const test::CommandResult run = directory.runShell(
      "coproc $TACTUS sat --batch -; echo 'p & ~p' >&${COPROC[1]};"
      "read -r -t 60 answer <&${COPROC[0]}; echo \"$answer\"");
  EXPECT_EQ(run.out, "unsatisfiable\n");
}

TEST_F(SatCommand, AKilledWorkerAffectsOnlyItsLine) {
  const test::CommandResult run = directory.runShell("ulimit -t 1; $TACTUS sat --batch -",
                                                     buildPigeonholeFormula(20) + "\np\n");
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.out, "unknown: the worker process died\nsatisfiable\n");
}

}  // namespace
}  // namespace tactus::detail::test
