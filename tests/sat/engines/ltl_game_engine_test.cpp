#include "sat/engines/ltl_game_engine.hpp"

#include <gtest/gtest.h>

#include <algorithm>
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

std::optional<bool> solveAsLtlGame(const std::string& text) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse(text);
  return sat::Portfolio(bench.formulas, bench.budget, {.engine = "ltl-game"}).solve(formula);
}

// Each r{i} belongs to an agent who can set it either way, and a grant needs its request.
std::string formatArbiterRules(int count) {
  return "<<>>G" +
         formatJunction(count, "<<e{0}>>X r{0} & <<e{0}>>X ~r{0} & (g{0} -> r{0} & ~g{1})");
}

TEST(LtlGameEngine, AgreesWithTheExactTableauOnGamesAndGivesTheirModels) {
  std::map<bool, int> verdictCounts;
  checkProperty(500, [&] {
    std::string text = generateElement(
        {"<<>>G(<<b>>X p & <<b>>X ~p)", "A G(E X p & E X ~p)", "<<>>G <<b>>F p",
         "A G(E X(p & q) & E X(p & ~q) & E X(~p & q))",
         "<<>>G(<<b>>X(p & q) & <<b>>X(~p & q) & <<a>>X(q & (p | r)) & (r -> <<b>>X(p & ~r)))",
         "[[a]]G(q -> [[]]X X ~p)"});
    for (std::size_t count = 1 + generateBelow(2); count > 0; --count) {
      text += generateElement({" & <<>>", " & <<a>>", " & [[b]]X", " & <<>>G <<a>>", " & [[]]"});
      text += "(" + expandLetters(generateFairnessCombination(generateBelow(3))) + ")";
    }
    FormulaFixture bench;
    const logic::FormulaId formula = bench.parse(text + " & <<a,b>>true");
    sat::Portfolio portfolio(bench.formulas, bench.budget, {.engine = "ltl-game"});
    const std::optional<bool> verdict = portfolio.solve(formula);
    if (!verdict) return;
    ++verdictCounts[*verdict];
    if (!*verdict) return require(!computeExactVerdict(bench, formula), text);
    const std::optional<models::ExplicitModel> model = sat::extractModel(portfolio, bench.budget);
    require(model && check::ExplicitChecker(*model, bench.formulas, bench.budget)
                         .evaluateFormula(formula)[0],
            "the model of " + text);
  });
  EXPECT_GT(std::min(verdictCounts[true], verdictCounts[false]), 60);
}

TEST(LtlGameEngine, AnArbiterCanBeStronglyFairToSixteenClients) {
  const std::string goal =
      "<<a>>" + formatJunction(16, "(G F r{0} -> G F g{0})") + " & " + formatArbiterRules(16);
  EXPECT_EQ(solveAsLtlGame(goal), true);
  EXPECT_EQ(solveAsLtlGame(goal + " & <<>>G(r7 -> ~g9)"), false);
}

TEST(LtlGameEngine, AConjunctionOfRecurrencesIsDetectableButAPersistenceIsNot) {
  const std::string inputs = " & <<>>G" + formatJunction(12, "<<e{0}>>X r{0} & <<e{0}>>X ~r{0}");
  EXPECT_EQ(solveAsLtlGame("<<>>(" + formatJunction(12, "G F r{0}") + " <-> G F g)" + inputs),
            true);
  EXPECT_EQ(
      solveAsLtlGame("<<>>(" + formatJunction(12, "F G r{0}", " | ") + " <-> G F g)" + inputs),
      false);
}

TEST(LtlGameEngine, TwoGoalsOfOneCoalitionNeedNotHoldTogetherThoughTheyShareAConjunct) {
  const std::string goals = "<<>>G(<<a>>X(p & q) & <<a>>X(p & r) & ~(q & r))";
  EXPECT_EQ(solveAsLtlGame(goals + " & <<b>>G F p"), true);
  EXPECT_EQ(solveAsLtlGame(goals + " & <<b>>F G ~r"), false);
}

TEST(LtlGameEngine, HasNoVerdictIfTwoAssertionsOfOneSubformulaNeedDifferentStrategies) {
  EXPECT_EQ(solveAsLtlGame("<<>>G <<a>>(X p & X X ~p & F q) & <<b>>G ~q"), std::nullopt);
  EXPECT_EQ(solveAsLtlGame("<<>>G <<a>>X(p & X ~p) & <<b>>true"), true);
}

}  // namespace
}  // namespace tactus::detail::test
