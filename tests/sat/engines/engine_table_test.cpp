#include "sat/engines/engine_table.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "check/explicit/checker.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "sat/exact_verdict.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::test {
namespace {

TEST(EngineTable, EachEngineAloneAgreesWithTheExactTableauOrHasNoVerdict) {
  std::map<std::string_view, int> verdictCounts;
  checkProperty(400, [&] {
    const std::string text =
        generateBelow(3) == 0
            ? generateLtl(generateBelow(7)) + " & " + generateLtl(generateBelow(7))
            : generateSpecification(1 + generateBelow(3)) + " & <<a,b>>true";
    for (const sat::EngineInfo& engine : sat::getEngineTable()) {
      FormulaFixture bench;
      const logic::FormulaId formula = bench.parse(text);
      // The large estimate of its memory makes BMC stop after a few lengths.
      base::Budget budget(
          {.memoryBytes = std::size_t{1} << 30U, .options = {{"bmc.bytes-per-tick", 100'000}}});
      sat::Portfolio portfolio(bench.formulas, budget, {.engine = std::string(engine.name)});
      const std::optional<bool> verdict = portfolio.solve(formula);
      const std::string context = std::string(engine.name) + " on " + text;
      const SatStatistics statistics = portfolio.getStatistics();
      require(statistics.engines.size() == 1 && statistics.engines[0].name == engine.name, context);
      require(statistics.decidingEngine == (verdict ? engine.name : ""), context);
      if (!verdict) continue;
      ++verdictCounts[engine.name];
      require(*verdict == computeExactVerdict(bench, formula), context);
      if (!*verdict) continue;
      const std::optional<models::ExplicitModel> model = sat::extractModel(portfolio, budget);
      require(model && check::ExplicitChecker(*model, bench.formulas, budget)
                           .evaluateFormula(check::toStateFormula(bench.formulas, formula))[0],
              "the model of " + context);
    }
  });
  for (const sat::EngineInfo& engine : sat::getEngineTable())
    EXPECT_GT(verdictCounts[engine.name], 20) << engine.name;
  EXPECT_EQ(verdictCounts["abstraction"], verdictCounts["tableau"]);
}

}  // namespace
}  // namespace tactus::detail::test
