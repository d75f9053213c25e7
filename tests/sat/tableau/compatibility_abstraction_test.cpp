#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "check/explicit/checker.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "logic/normal_form.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

// Many small strategic formulas, so that some are incompatible.
std::string generateStrategicConjunction() {
  std::string text = "<<a,b,c>>true";
  for (std::size_t count = 3 + generateBelow(4); count > 0; --count) {
    text += generateElement({" & ", " & ", " & <<>>G "});
    text += generateElement(
        {"<<a>>", "<<b>>", "<<a,b>>", "<<a,c>>", "<<b,c>>", "[[a]]", "[[a,b]]", "[[]]"});
    text +=
        instantiateScheme(generateElement({"X $1", "F $1", "G $1", "G F $1", "($1 U $2)", "X X $1",
                                           "(X $1 & F $2)", "G($1 -> X $2)", "F <<c>>G $1"}),
                          {generateElement({"p", "~p", "q", "~q", "p & q"}),
                           generateElement({"p", "~p", "q", "~q"})});
  }
  return text;
}

struct GameSummary {
  bool isWon;
  sat::RefinementLevel level;
  std::size_t prestateCount;
};

GameSummary solveGame(const std::string& text, sat::GameOptions gameOptions) {
  FormulaFixture bench;
  const logic::FormulaId formula =
      logic::toNegationNormalForm(bench.formulas, bench.parse(text), bench.budget);
  sat::OnTheFlySolver game(bench.formulas, gameOptions, bench.budget);
  for (game.startSearch(game.internFormula(formula)); !game.getVerdict();) game.advance();
  return {game.getVerdict() == true, game.getTableau().getAbstraction().getLevel(),
          game.getTableau().getPrestateCount()};
}

std::string buildCommitProtocol(int siteCount) {
  return formatJunction(
             siteCount,
             "~yes{0} & AG((~yes{0} -> <<{0}>>G ~yes{0}) & <<boss,{0}>>F done{0} & (done{0} -> "
             "commit | abort) & (commit -> yes{0}) & (done{0} -> AX done{0}))") +
         " & ~abort & AG(abort -> AX abort & ~commit) & AG(abort | EF commit)";
}

bool isDecidedByAbstraction(sat::Portfolio& portfolio) {
  const std::optional<sat::SolvedTableau> solved = portfolio.findSolvedTableau();
  return solved && solved->solver->getGameOptions().abstractCompatibility;
}

TEST(CompatibilityAbstraction, ChangesNoVerdict) {
  std::map<bool, int> refined;
  checkProperty(3000, [&] {
    const std::string text = generateBelow(3) == 0 ? generateSpecification(3) + " & <<a,b>>true"
                                                   : generateStrategicConjunction();
    const bool eagerDisjunctions = generateBelow(2) == 0;
    const GameSummary abstracted =
        solveGame(text, {.eagerDisjunctions = eagerDisjunctions, .abstractCompatibility = true});
    require(abstracted.isWon == solveGame(text, {.eagerDisjunctions = eagerDisjunctions}).isWon,
            text);
    if (abstracted.level != sat::RefinementLevel{}) ++refined[abstracted.isWon];
  });
  EXPECT_GT(std::min(refined[true], refined[false]), 100);
}

TEST(CompatibilityAbstraction, AnAbstractStrategyGivesAModel) {
  int abstracted = 0;
  checkProperty(500, [&] {
    FormulaFixture bench;
    const std::string text = generateStrategicConjunction() + " & AG" +
                             formatJunction(6, "<<a>>F own{0} & (own{0} -> p | q)") + " & " +
                             formatJunction(6, "~own{0}");
    const logic::FormulaId formula = bench.parse(text);
    sat::Portfolio portfolio(bench.formulas, bench.budget, {.warmupTicks = 0});
    if (!portfolio.isSatisfiable(formula)) return;
    const std::optional<models::ExplicitModel> model = sat::extractModel(portfolio, bench.budget);
    require(model && check::ExplicitChecker(*model, bench.formulas, bench.budget)
                         .evaluateFormula(formula)[0],
            text);
    if (isDecidedByAbstraction(portfolio)) ++abstracted;
  });
  EXPECT_GT(abstracted, 30);
}

TEST(CompatibilityAbstraction, IncompatibleStrategiesWithoutAConflictShareTheirPrestates) {
  const GameSummary few = solveGame(buildCommitProtocol(5), {.abstractCompatibility = true});
  const GameSummary many = solveGame(buildCommitProtocol(50), {.abstractCompatibility = true});
  EXPECT_TRUE(few.isWon && many.isWon);
  EXPECT_EQ(many.prestateCount, few.prestateCount);
}

TEST(CompatibilityAbstraction, AppliesWhenAllStrategicFormulasAreNested) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse(buildCommitProtocol(100));
  sat::Portfolio portfolio(bench.formulas, bench.budget);
  EXPECT_TRUE(portfolio.isSatisfiable(formula));
  EXPECT_TRUE(isDecidedByAbstraction(portfolio));
}

TEST(CompatibilityAbstraction, AnAbstractVerdictStillGetsATableau) {
  const SatResult result = tactus::sat(
      {.formula = buildCommitProtocol(8) + " & <<boss,0>>F commit", .wantsTableau = true});
  EXPECT_EQ(result.verdict, Verdict::Unsat);
  EXPECT_TRUE(result.tableau.has_value());
}

}  // namespace
}  // namespace tactus::detail::test
