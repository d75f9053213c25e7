// `tactus check` on ISPL files.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include "helpers/command.hpp"
#include "helpers/ispl_checks.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(IsplCommand, ChecksTheFilesOwnFormulasOrAGivenOne) {
  const TemporaryDirectory directory;
  const std::string crossing = TACTUS_EXAMPLES "/level-crossing.ispl";
  const test::CommandResult own = directory.runTactus({"check", crossing});
  EXPECT_EQ(own.status, 1);
  EXPECT_THAT(own.out, AllOf(HasSubstr("Formula 1 fails"), HasSubstr("Car plays drive"),
                             HasSubstr("Formula 3 holds")));
  EXPECT_EQ(directory
                .runTactus({"check", crossing, "<<railway>>G ~crash", "--state",
                            "Environment.barrier = up"})
                .status,
            0);
  EXPECT_THAT(directory.runTactus({"check", crossing, "--svg"}).out,
              HasSubstr("Train.at = crossing"));
  EXPECT_THAT(directory.runTactus({"check", crossing, "--uniform"}).err,
              HasSubstr("give --strategies uniform"));
}

TEST(IsplCommand, ADeadlockIsBadInputWithAPath) {
  const TemporaryDirectory directory;
  directory.write(
      "m.ispl",
      "Agent A Vars: x : 0 .. 1; end Vars Actions = {go};\nProtocol: x = 0 : {go}; end Protocol\n"
      "Evolution: x = 1 if Action = go; end Evolution end Agent InitStates A.x = 0; end "
      "InitStates");
  const test::CommandResult run = directory.runTactus({"check", "m.ispl", "AF false", "--json"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, AllOf(HasSubstr("m.ispl, line 2"), HasSubstr("A plays go")));
  EXPECT_EQ(nlohmann::json::parse(run.out)["valuations"]["s1"]["A.x"], 1);
  EXPECT_EQ(directory.runTactus({"check", "m.ispl", "AF false", "--deadlocks", "stutter"}).status,
            1);
}

// Building the model takes 30,000 images. Other jobs of that length end their worker process.
TEST(IsplCommand, ABatchKeepsTheProcessThatHasBuiltTheModel) {
  const TemporaryDirectory directory;
  directory.write("counter.ispl", makeSingleAgentModel("n : 0 .. 30000;", "n = n + 1 if n < 30000;",
                                                       "A.x = 0 and A.n = 0"));
  const CommandResult run = directory.runShell(R"(
    mkfifo lines replies
    $TACTUS check counter.ispl --batch - --jobs 1 <lines >replies &
    exec 3>lines 4<replies
    ask() { echo "$1" >&3 && read -r reply <&4 && pgrep -P $!; }
    first=$(ask 'A G p') && second=$(ask 'E F q') && [ "$first" = "$second" ] && echo same
  )");
  EXPECT_EQ(run.out, "same\n") << run.err;
}

TEST(SmvCommand, ASpecificationKeepsItsName) {
  const TemporaryDirectory directory;
  directory.write("m.smv",
                  "MODULE cell VAR x : boolean; INVARSPEC NAME low := !x\n"
                  "MODULE main VAR c : cell; SPEC NAME free := EF c.x SPEC TRUE");
  EXPECT_THAT(directory.runTactus({"check", "m.smv"}).out,
              AllOf(HasSubstr("Formula 1 (free) holds"), HasSubstr("Formula 2 holds"),
                    HasSubstr("Formula 3 (low IN c) fails")));
  EXPECT_THAT(directory.runTactus({"check", "m.smv", "--json", "-q"}).out,
              HasSubstr(R"({"name":"free",)"));
}

TEST(SmvCommand, ABatchNotesAVacuousVerdict) {
  const TemporaryDirectory directory;
  directory.write("m.smv", "MODULE main VAR x : boolean; TRANS FALSE");
  directory.write("formulas", "\nAG false\n");
  const CommandResult run = directory.runTactus({"check", "m.smv", "--batch", "formulas"});
  EXPECT_EQ(run.out, "holds\n");
  EXPECT_THAT(run.err, HasSubstr("note: line 2: no fair path starts"));
}

// With the longest delay, only the main engine runs at first.
TEST(SmvCommand, SatEnginesContinueWhenBddsRunOutOfMemory) {
  const TemporaryDirectory directory;
  const std::string model = "MODULE main VAR a : word[32]; b : word[32]; INIT a * b = 0ud32_6\n";
  const auto runCheck = [&](const std::string& specifications) {
    directory.write("m.smv", model + specifications);
    return directory
        .runTactus(
            {"check", "m.smv", "--memory", "48M", "--option", "check.turns.delay=1000000000"})
        .out;
  };
  EXPECT_THAT(runCheck("INVARSPEC a != b"), testing::StartsWith("fails"));
  EXPECT_THAT(runCheck("SPEC AG EF a = b INVARSPEC a != b"),
              AllOf(testing::StartsWith("unknown: out of memory"), HasSubstr("Formula 2 fails")));
}

TEST(IsplCommand, APictureShowsAStrategyAndACounterStrategy) {
  const TemporaryDirectory directory;
  directory.write("m.ispl", R"(
    Agent Environment Vars: isMatched : boolean; end Vars Actions = {h, t};
      Protocol: Other : {h, t}; end Protocol
      Evolution: isMatched = true if Action = h and A.Action = h or Action = t and A.Action = t;
      end Evolution end Agent
    Agent A Vars: x : boolean; end Vars Actions = {h, t}; Protocol: Other : {h, t}; end Protocol
      Evolution: x = true if Action = t; end Evolution end Agent
    Evaluation win if Environment.isMatched = true; tails if A.x = true; end Evaluation
    InitStates Environment.isMatched = false and A.x = false; end InitStates)");
  for (const char* strategies : {"perfect", "uniform"}) {
    EXPECT_THAT(
        directory
            .runTactus({"check", "m.ispl", "<<A>>F tails", "--dot", "--strategies", strategies})
            .out,
        HasSubstr("[A plays t]"));
  }
  EXPECT_THAT(directory.runTactus({"check", "m.ispl", "<<A>>X win", "--dot"}).out,
              AllOf(HasSubstr("if A plays h: Environment plays t"), HasSubstr("or if A plays t:")));
}

TEST(IsplCommand, ARequestForAViewDrawsAModelWithoutAFormula) {
  const TemporaryDirectory directory;
  const auto answerRequest = [&](const std::string& members) {
    directory.write("request", R"({"job": "check", )" + members + "}");
    return directory.runShell("$TACTUS answer <request").out;
  };
  for (const char* members :
       {R"("model": "{\"states\": [1, 2], \"transitions\": [[1, 2]]}")",
        R"("model": "MODULE main VAR x : boolean; SPEC AG x", "model_only": true)"}) {
    EXPECT_THAT(answerRequest(std::string(members) + R"(, "html": true)"),
                AllOf(HasSubstr("2 states"), testing::Not(HasSubstr("orange"))));
    EXPECT_THAT(answerRequest(members), HasSubstr(R"("verdict":"error")"));
  }
}

}  // namespace
}  // namespace tactus::detail::test
