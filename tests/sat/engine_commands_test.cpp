// `--engine`, `--stats` and `--option`, through the command and the library.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "helpers/command.hpp"
#include "tactus/options.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(EngineCommands, AnEngineThatCannotDecideGivesUnknown) {
  const test::CommandResult run = TemporaryDirectory().runTactus(
      {"sat", "--json", "--engine", "single-path", "<<a>>X p & <<a>>X ~p"});
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(nlohmann::json::parse(run.out).at("reason"), "inconclusive");
}

TEST(EngineCommands, StatisticsNameTheDecidingEngineInEveryFormat) {
  const TemporaryDirectory directory;
  EXPECT_THAT(directory.runTactus({"sat", "--stats", "G F p & F ~p"}).out,
              HasSubstr("\ndecided by tableau, after "));
  EXPECT_THAT(
      directory.runTactus({"sat", "--stats", "--engine", "bmc", "--batch", "-"}, "F p\n").out,
      HasSubstr("satisfiable (decided by bmc; bmc: "));
  const auto statistics =
      nlohmann::json::parse(
          directory.runTactus({"sat", "--stats", "--json", "--engine", "symbolic", "G F p & F ~p"})
              .out)
          .at("statistics");
  EXPECT_EQ(statistics.at("decided_by"), "symbolic");
  EXPECT_EQ(statistics.at("engines").at(0).at("name"), "symbolic");
}

TEST(EngineCommands, AJobThatTimesOutStillHasStatistics) {
  const SatResult result = tactus::sat({.formula = buildPigeonholeFormula(16),
                                        .limits = {.time = Seconds(0)},
                                        .includeStatistics = true});
  EXPECT_EQ(result.verdict, Verdict::Unknown);
  EXPECT_EQ(result.statistics.value_or(SatStatistics{"missing", {}, {}}).decidingEngine, "");
}

TEST(EngineCommands, AnUnknownEngineIsBadInput) {
  EXPECT_THAT(tactus::sat({.formula = "p", .engine = "bdd"}).error.message,
              StartsWith("unknown engine 'bdd'; the engines are ltl-abstraction, bmc, "));
  const test::CommandResult run =
      TemporaryDirectory().runTactus({"sat", "--engine", "bdd", "--batch", "-"}, "p\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.out, "");
}

TEST(EngineCommands, AnEmptyEngineNameIsBadInput) {
  const test::CommandResult run = TemporaryDirectory().runTactus({"sat", "--engine", "", "p"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("name is empty; the engines are "));
}

TEST(EngineCommands, AThreadCountIsAPositiveInteger) {
  const TemporaryDirectory directory;
  const auto answerRequest = [&](const std::string& count) {
    return directory
        .runTactus({"answer"}, R"({"job": "sat", "formula": "p", "threads": )" + count + "}")
        .status;
  };
  EXPECT_EQ(directory.runTactus({"sat", "--threads", "3", "p"}).status, 0);
  EXPECT_EQ(answerRequest("3"), 0);
  for (const char* count : {"0", "-1", "1.5", "\"two\"", "99999999999999999999"}) {
    const test::CommandResult run =
        directory.runTactus({"sat", "--threads", count, "--batch", "-"}, "p\n");
    EXPECT_EQ(run.status, 2) << count;
    EXPECT_EQ(run.out, "") << count;
    EXPECT_EQ(answerRequest(count), 2) << count;
  }
}

TEST(EngineCommands, AnInvalidOptionIsRejectedBeforeABatchStarts) {
  for (const char* assignment :
       {"bmc", "bmc=", "bmc=off", "bmc=0.5", "bmc=-1", "bcm=0", "=0", "bmc=99999999999999999999"}) {
    const test::CommandResult run =
        TemporaryDirectory().runTactus({"sat", "--option", assignment, "--batch", "-"}, "p\n");
    EXPECT_EQ(run.status, 2) << assignment;
    EXPECT_EQ(run.out, "") << assignment;
  }
}

TEST(EngineCommands, TheLastValueOfAnOptionReachesTheSolver) {
  const auto countPrestates = [](const char* first, const char* second) {
    return nlohmann::json::parse(
               TemporaryDirectory()
                   .runTactus({"sat", "--json", "--option", first, "--option", second, "X X p"})
                   .out)
        .at("prestates")
        .get<int>();
  };
  EXPECT_GT(countPrestates("rewrite=1", "rewrite=0"), countPrestates("rewrite=0", "rewrite=1"));
}

TEST(EngineCommands, EveryOptionIsListed) {
  const test::CommandResult run = TemporaryDirectory().runTactus({"sat", "--list-options"});
  EXPECT_EQ(run.status, 0);
  for (const OptionInfo& option : listOptions())
    EXPECT_THAT(run.out, HasSubstr("\n" + std::string(option.name) + " "));
}

TEST(EngineCommands, OptionsCanBeListedAsJson) {
  const auto options =
      nlohmann::json::parse(TemporaryDirectory().runTactus({"sat", "--list-options", "--json"}).out)
          .at("options");
  ASSERT_EQ(options.size(), listOptions().size());
  EXPECT_EQ(options.at(0).at("name"), std::string(listOptions()[0].name));
  EXPECT_EQ(options.at(0).at("max"), listOptions()[0].maxValue);
}

}  // namespace
}  // namespace tactus::detail::test
