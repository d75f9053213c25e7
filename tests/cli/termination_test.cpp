// How each job ends when it cannot finish: out of time or memory, killed, or with a closed output.
#include <gmock/gmock.h>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"

namespace tactus::detail::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

struct HardJob {
  std::string name;
  std::string command;  // it takes the problem as a file, or in a batch
  std::string hard;
  std::string easy;
};

class TerminationTest : public testing::TestWithParam<HardJob> {
 protected:
  TerminationTest() {
    directory.write("hard", GetParam().hard);
    directory.write("batch", GetParam().hard + "\n" + GetParam().easy + "\n");
    directory.write("model.json", R"({"states": ["s", "t"], "labels": {"t": ["p"]}, "transitions":
                                   [["s", "s"], ["s", "t"], ["t", "s"], ["t", "t"]]})");
    directory.write("model.ispl",
                    "Agent A Vars: x : 0 .. 999999999; y : 0 .. 999999999; end Vars end Agent "
                    "InitStates A.x > 0; end InitStates");
    directory.write("program",
                    "==DOMAIN== o 64 h 64 ==BEGIN== o <- READH(0); h <- READH(0) ==END==");
    directory.write(
        "road", "ext=[0,99999] lanes=[1,2] ego=C0 " + formatSequence(5000, "(1,{0}0,5,C{0})", " "));
  }

  [[nodiscard]] test::CommandResult runJob(const std::string& arguments) const {
    return directory.runShell("$TACTUS " + GetParam().command + " " + arguments);
  }
  [[nodiscard]] static std::string getProblemArguments() {
    return GetParam().name == "Traffic" ? R"x(-e "$(cat hard)")x" : "-f hard";
  }

  TemporaryDirectory directory;
};

TEST_P(TerminationTest, OutOfTimeIsUnknown) {
  const test::CommandResult result = runJob(getProblemArguments() + " --timeout 0.2 --json");
  EXPECT_EQ(result.status, 3) << result.err;
  EXPECT_THAT(result.out, HasSubstr(R"("reason":"time")"));
}

TEST_P(TerminationTest, OutOfMemoryIsUnknown) {
  const test::CommandResult result = runJob(getProblemArguments() + " --memory 1M --json");
  EXPECT_EQ(result.status, 3) << result.err;
  EXPECT_THAT(result.out, HasSubstr(R"("reason":"memory")"));
}

TEST_P(TerminationTest, AWorkerThatDiesAffectsOnlyItsLine) {
  const test::CommandResult result =
      runJob("--batch batch --json & until pkill -KILL -P $!; do sleep 0.02; done; wait $!");
  EXPECT_EQ(result.status, 3) << result.err;
  EXPECT_THAT(result.out,
              testing::MatchesRegex("[^\n]*worker died[^\n]*\n[^\n]*\"line\":2[^\n]*\n"));
  EXPECT_THAT(result.out.substr(result.out.find('\n')), testing::Not(HasSubstr("unknown")));
}

INSTANTIATE_TEST_SUITE_P(
    EachJob, TerminationTest,
    testing::Values(
        HardJob{"Sat", "sat", buildPigeonholeFormula(13), "p"},
        HardJob{"Check", "check model.json", "E G(p -> " + repeatText("X ", 60) + "~p)", "EF p"},
        HardJob{"Ispl", "check model.ispl", R"("A.x * A.y > 1234567891")", "true"},
        HardJob{"Automaton", "automaton", formatSequence(40, "F p{0}", " & "), "G p"},
        HardJob{"Hyper", "hyper -p program",
                "[<<{0}>>p.] \"" + formatSequence(40, "F(o{0}_p & h{2}_p)", " & ") + "\"",
                R"([<<{}>>p.] "G o0_p")"},
        HardJob{"Traffic", "traffic road",
                "forall x in lanes. forall c in cars. forall d in cars. forall y in exts. "
                "(c = d | (<@ re(c) & length = y @> --> <@ re(d) & length = y @>))",
                "true"}),
    [](const auto& job) { return job.param.name; });

TEST(HardRequirements, AreUnknownOutOfTimeOrMemory) {
  const TemporaryDirectory directory;
  std::string sentences;
  for (int pigeon = 0; pigeon < 14; ++pigeon) {
    const std::string name = "in_" + std::to_string(pigeon);
    sentences += "always " + formatSequence(13, name + "_{0}", " or ") + "\n";
    for (int other = 0; other < pigeon; ++other)
      sentences += formatSequence(
          13, "never " + name + "_{0} and in_" + std::to_string(other) + "_{0}\n", "");
  }
  directory.write("sentences", sentences);
  directory.write("trace", "");
  for (const std::string job : {"english --check", "monitor --english trace"}) {
    for (const auto& [limit, reason] :
         {std::pair("--timeout 0.2", "time"), {"--memory 1M", "memory"}}) {
      const test::CommandResult result =
          directory.runShell("$TACTUS " + job + " -f sentences --json " + limit);
      EXPECT_EQ(result.status, 3) << job << result.err;
      EXPECT_THAT(result.out, HasSubstr(std::string(R"("reason":")") + reason));
    }
  }
}

TEST(ClosedPipe, EndsTheCommandSilently) {
  const TemporaryDirectory directory;
  directory.write("batch", repeatText("p\n", 100'000));
  const test::CommandResult result =
      directory.runShell("$TACTUS sat --batch batch --jobs 2 | head -n 1");
  EXPECT_EQ(result.out, "satisfiable\n");
  EXPECT_EQ(result.err, "");
}

TEST(SlowInput, CountsAgainstTheTimeout) {
  for (const std::string job : {"check - p", "traffic -e true --fcd -", "monitor 'G p'"}) {
    const test::CommandResult result =
        TemporaryDirectory().runShell("mkfifo pipe; $TACTUS " + job + " --timeout 0.1 0<>pipe");
    EXPECT_EQ(result.status, 3) << job << result.err;
  }
}

TEST(SlowEvidence, DoesNotDelayTheVerdict) {
  const TemporaryDirectory directory;
  directory.write("formula", buildPigeonholeFormula(13) + " & p & ~p");
  EXPECT_EQ(directory
                .runShell("$TACTUS sat -f formula --core > out & until [ -s out ]; do sleep 0.02; "
                          "done; kill $!; cat out")
                .out,
            "unsatisfiable\n");
}

TEST(FullOutput, IsAnErrorAndNoVerdict) {
  const test::CommandResult result = TemporaryDirectory().runShell("$TACTUS sat p > /dev/full");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, EndsWith("No space left on device\n"));
}

}  // namespace
}  // namespace tactus::detail::test
