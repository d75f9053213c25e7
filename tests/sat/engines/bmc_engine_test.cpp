#include "sat/engines/bmc_engine.hpp"

#include <gtest/gtest.h>

#include <format>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "sat/exact_verdict.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

TEST(BmcEngine, FindsAModelExactlyIfThereIsOne) {
  checkProperty(2000, [] {
    FormulaFixture bench;
    const std::string text = generateLtl(generateBelow(7)) + " & " + generateLtl(generateBelow(7));
    const logic::FormulaId formula = bench.parse(text);
    sat::DecisionProblem problem(bench.formulas, formula, bench.budget, {.rewrite = false});
    sat::BmcEngine engine(problem);
    std::optional<sat::EngineVerdict> verdict;
    for (int slice = 0; slice < 5 && engine.isApplicable(); ++slice)
      verdict = engine.run(engine.getMinTickLimit());
    require(verdict.has_value() == computeExactVerdict(bench, formula), text);
    if (!verdict) return;
    const auto& run = std::get<sat::PeriodicRun>(verdict->evidence);
    Lasso lasso{.letters = {}, .loopStart = run.loopStart};
    for (const std::vector<logic::AtomId>& step : run.steps) {
      lasso.letters.emplace_back();
      for (const logic::AtomId atom : step)
        lasso.letters.back().emplace(bench.formulas.getName(atom));
    }
    require(evaluateOnLasso(lasso, bench.formulas, formula), "the lasso of " + text);
  });
}

TEST(BmcEngine, ACallThatIsDecidedIsChargedForItsConflicts) {
  const auto countTicks = [](std::int64_t ticksPerConflict) {
    FormulaFixture bench;
    base::Budget budget({.options = {{"bmc.ticks-per-conflict", ticksPerConflict}}});
    sat::DecisionProblem problem(bench.formulas, bench.parse(buildPigeonholeFormula(4)), budget);
    sat::BmcEngine engine(problem);
    engine.run(engine.getMinTickLimit());
    return engine.getTickCount();
  };
  EXPECT_GT(countTicks(2), countTicks(1));
}

TEST(BmcEngine, ItsModelKeepsThePureLiterals) {
  std::string text = "G fixed";
  for (int i = 0; i < 2000; ++i)
    text += std::format(" & F p{0} & F ~p{0} & G(p{0} -> X q{0} | p{1})", i, i + 1);
  const SatResult result = tactus::sat({.formula = text, .wantsModel = true});
  EXPECT_EQ(result.verdict, Verdict::Sat);
  EXPECT_NE(result.model, nullptr);
}

}  // namespace
}  // namespace tactus::detail::test
