#include "tactus/sat.hpp"

#include <gmock/gmock.h>

#include "helpers/command.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Sat, PathQuantifiersAddAnAgentOnlyIfThereIsNone) {
  EXPECT_EQ(tactus::sat({.formula = "EX p & EX ~p"}).verdict, Verdict::Sat);
  EXPECT_EQ(tactus::sat({.formula = "Diamond p & ~Box p"}).verdict, Verdict::Sat);
  EXPECT_THAT(tactus::sat({.formula = "AG p"}).agents, ElementsAre("environment"));
  EXPECT_THAT(tactus::sat({.formula = "AG <<a>>X p"}).agents, ElementsAre("a"));
  EXPECT_THAT(tactus::sat({.formula = "<<>>G p"}).agents, ElementsAre());
}

TEST(Sat, ExtraAgentsCanMakeAFormulaSatisfiable) {
  const std::string formula = "[[a]]F p & [[a]]G ~p";
  EXPECT_EQ(tactus::sat({.formula = formula, .agents = {"a"}}).verdict, Verdict::Unsat);
  EXPECT_EQ(tactus::sat({.formula = formula, .agents = {"b"}}).verdict, Verdict::Sat);
}

TEST(Sat, LtlIsInterpretedOnOnePathRegardlessOfAgents) {
  EXPECT_EQ(tactus::sat({.formula = "(G p | G ~p) & F p & F ~p", .agents = {"a"}}).verdict,
            Verdict::Unsat);
  EXPECT_EQ(tactus::sat({.formula = "F p | G ~p", .validity = true, .agents = {"a"}}).verdict,
            Verdict::Holds);
}

TEST(Sat, ValidityIsUnsatisfiabilityOfTheNegation) {
  EXPECT_EQ(tactus::sat({.formula = "AF AG p -> AFG p", .validity = true}).verdict, Verdict::Holds);
  EXPECT_EQ(tactus::sat({.formula = "AFG p -> AF AG p", .validity = true}).verdict, Verdict::Fails);
}

TEST(Sat, KnowledgeWithTimeIsALocatedError) {
  const SatResult result = tactus::sat({.formula = "F p & K{a} p"});
  EXPECT_EQ(toJson(result),
            R"({"verdict":"error","message":"satisfiability is not decided for knowledge together )"
            R"(with time or strategies, as 'K{a}' with 'F'; leave one out, or check a model",)"
            R"("line":1,"column":7})");
}

TEST(Sat, EachLimitStopsTheSatSolverToo) {
  const std::atomic<bool> cancel{true};
  SatRequest request{.formula = buildPigeonholeFormula(20)};
  const auto getStopReason = [&](const Limits& limits) {
    request.limits = limits;
    const SatResult result = tactus::sat(request);
    EXPECT_EQ(result.verdict, Verdict::Unknown);
    return result.reason;
  };
  EXPECT_EQ(getStopReason({.time = Seconds(0.1)}), StopReason::Time);
  EXPECT_EQ(getStopReason({.memoryBytes = 1000}), StopReason::Memory);
  EXPECT_EQ(getStopReason({.cancel = &cancel}), StopReason::Cancelled);
}

TEST(Sat, ALongJobReportsProgress) {
  std::atomic<bool> cancel{false};
  const auto cancelOnProgress = [&](const Progress& progress) { cancel = progress.explored > 0; };
  const SatResult result =
      tactus::sat({.formula = buildPigeonholeFormula(20),
                   .limits = {.cancel = &cancel, .onProgress = cancelOnProgress}});
  EXPECT_THAT(toJson(result), HasSubstr(R"("verdict":"unknown","reason":"cancelled")"));
}

}  // namespace
}  // namespace tactus::detail::test
