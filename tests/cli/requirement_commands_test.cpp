#include <gmock/gmock.h>

#include "helpers/command.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kRequirementsPath = TACTUS_EXAMPLES "/self-driving-car.txt";
constexpr const char* kTracePath = TACTUS_EXAMPLES "/drive.txt";

class RequirementCommands : public testing::Test {
 protected:
  TemporaryDirectory directory;
};

TEST_F(RequirementCommands, SpinFindsARunOfTheClaimOnlyInTheFaultyModel) {
  const auto runSpin = [&](const std::string& responseStatement) {
    directory.write("model.pml",
                    "bool request; byte grants;\nactive proctype server() {\n"
                    "  do :: request = true; " +
                        responseStatement + "; request = false; grants = 0 od\n}\n");
    return directory
        .runShell(R"($TACTUS automaton --format spin '~G(request -> F "grants > 0")' >claim.pml &&
                           spin -a -N claim.pml model.pml && cc -w -o pan pan.c && ./pan -a -w10)")
        .out;
  };
  EXPECT_THAT(runSpin("grants = 1"), HasSubstr("errors: 0"));
  EXPECT_THAT(runSpin("skip"), HasSubstr("acceptance cycle (at depth"));
}

TEST_F(RequirementCommands, AnAutomatonIsPrintedInEachFormat) {
  EXPECT_EQ(
      directory.runTactus({"automaton", "G(p | ~q)"}).out,
      "HOA: v1\nname: \"G(p | ~q)\"\nStates: 1\nStart: 0\nAP: 2 \"p\" \"q\"\nacc-name: Buchi\n"
      "Acceptance: 1 Inf(0)\nproperties: state-acc trans-labels explicit-labels deterministic\n"
      "--BODY--\nState: 0 {0}\n[0 | !1] 0\n--END--\n");
  EXPECT_THAT(directory.runTactus({"automaton", "--parity", "F G p"}).out,
              HasSubstr("acc-name: parity min even 3"));
  EXPECT_THAT(
      directory.runTactus({"automaton", "--english", "eventually x", "--format", "dot"}).out,
      HasSubstr("peripheries=2"));
  EXPECT_THAT(directory.runTactus({"automaton", "--json", "G p"}).out,
              HasSubstr(R"("states":[{"accepting":true,"edges":[{"to":0,"label":"p"}]}])"));
}

TEST_F(RequirementCommands, AnAtomIsEscapedOrRejected) {
  const std::string svg =
      directory.runTactus({"automaton", "--format", "svg", "G \"<script>\""}).out;
  EXPECT_THAT(svg, HasSubstr("&lt;script&gt;"));
  EXPECT_THAT(svg, Not(HasSubstr("<script>")));
  EXPECT_EQ(
      directory.runTactus({"automaton", "--format", "spin", "G \"x) -> c_code { y }\""}).status, 2);
  EXPECT_EQ(directory.runTactus({"automaton", "--format", "spin", "G \"*/ x\""}).status, 2);
}

TEST_F(RequirementCommands, ABatchContinuesAfterAnInvalidLine) {
  const test::CommandResult run =
      directory.runTactus({"english", "--batch", "-"}, "always x\nsometimes x\nnever y\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.out, testing::MatchesRegex("G x\nerror: line 2, column 1: [^\n]*\nG ~y\n"));
}

TEST_F(RequirementCommands, ABatchPrintsTheNotesOfEachLine) {
  const test::CommandResult run =
      directory.runTactus({"english", "--batch", "-"}, "always x\nThe fan shall run until y\n");
  EXPECT_EQ(run.out, "G x\nfan_run W y\n");
  EXPECT_THAT(run.err, StartsWith("note: line 2: 'until' counts from the first step"));
}

TEST_F(RequirementCommands, TheCarRequirementsAreSatisfiableButTheTraceViolatesThree) {
  EXPECT_THAT(directory.runTactus({"english", "--check", "-f", kRequirementsPath}).out,
              StartsWith("satisfiable\n7 requirements: 0 redundant, 0 vacuous\n"));
  const test::CommandResult run =
      directory.runTactus({"monitor", "--english", "-f", kRequirementsPath, kTracePath});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              testing::MatchesRegex("fails at step 4\n.*Pedestrian: .*Pedals: .*Merge: .*"));
  EXPECT_THAT(directory.runTactus({"monitor", "-f", kRequirementsPath}).err,
              HasSubstr("--english"));
}

TEST_F(RequirementCommands, AVerdictDoesNotWaitForThePipeToClose) {
  const test::CommandResult run = directory.runShell(
      "mkfifo steps; exec 3<>steps; printf 'a\\nb\\n' >&3; $TACTUS monitor 'G(a -> F c) & G(b -> G "
      "~c)' steps --json");
  EXPECT_THAT(run.out, StartsWith(R"({"verdict":"fails","step":2,)"));
}

TEST_F(RequirementCommands, ATentativeStepIsRejectedOrUndone) {
  const std::string out =
      directory.runTactus({"monitor", "G(a -> X b)", "-i"}, "a\n-\nc\nundo\n-\ntrace\n").out;
  EXPECT_THAT(out, testing::MatchesRegex(
                       ".*any step\nAllowed next: b\n.*Refused.*G\\(a -> X b\\).*no atom 'c'.*"
                       "Step 1 is undone.*any step\n-\n"));
}

}  // namespace
}  // namespace tactus::detail::test
