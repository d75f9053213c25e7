#include "sat/engines/symbolic_engine.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <map>
#include <optional>
#include <string>

#include "bdd/manager.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "sat/exact_verdict.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

std::optional<bool> computeSymbolicVerdict(FormulaFixture& bench, logic::FormulaId formula) {
  sat::DecisionProblem problem(bench.formulas, formula, bench.budget, {.rewrite = false});
  const std::optional<sat::EngineVerdict> verdict = sat::SymbolicEngine(problem).run(5'000'000);
  return verdict ? std::optional(verdict->isSatisfiable) : std::nullopt;
}

std::string buildLinkedSwitches(int count) {
  std::string text = "true";
  for (int i = 0; i < count; ++i) {
    text += std::format(" & AG(<<{0}>>X on{0} & <<{0}>>X ~on{0} & (lit{0} <-> on{0} xor on{1}))", i,
                        i + 1);
  }
  return text;
}

TEST(SymbolicEngine, AgreesWithTheExactTableauWhereItDecides) {
  std::map<std::optional<bool>, int> verdicts;
  checkProperty(3000, [&] {
    FormulaFixture bench;
    const bool isLtl = generateBelow(4) == 0;
    const std::string text =
        isLtl ? generateLtl(generateBelow(8)) + " & " + generateLtl(generateBelow(8))
              : generateSpecification(1 + generateBelow(5)) + " & <<a,b>>true" +
                    generateElement({"", " & <<c>>true"});
    const logic::FormulaId formula = bench.parse(text);
    const std::optional<bool> verdict = computeSymbolicVerdict(bench, formula);
    ++verdicts[verdict];
    require(verdict ? verdict == computeExactVerdict(bench, formula) : !isLtl, text);
  });
  EXPECT_GT(std::min(verdicts[true], verdicts[false]), 400);
}

TEST(SymbolicEngine, ItsStrategyGivesAModel) {
  checkProperty(1500, [] {
    const std::string text = generateBelow(4) == 0 ? generateLtl(7) + " & " + generateLtl(7)
                                                   : generateSpecification(1 + generateBelow(5));
    const SatResult result =
        tactus::sat({.formula = text, .wantsModel = true, .engine = "symbolic"});
    require(result.verdict != Verdict::Unknown || result.reason == StopReason::Inconclusive, text);
    require((result.model != nullptr) == (result.verdict == Verdict::Sat), text);
  });
}

TEST(SymbolicEngine, ANewlyAssertedFormulaDoesNotContinueAnEarlierTrace) {
  FormulaFixture bench;
  EXPECT_EQ(computeSymbolicVerdict(
                bench, bench.parse("AG <<a>>(~p & G r & X F(p & ~r | p & q)) & <<b>>true")),
            false);
  EXPECT_EQ(computeSymbolicVerdict(bench, bench.parse("AG <<a>>X(~p & X F p) & <<b>>true")), true);
}

TEST(SymbolicEngine, ManyChoicesOverConnectedAtomsAreDecided) {
  EXPECT_EQ(tactus::sat({.formula = buildLinkedSwitches(60)}).verdict, Verdict::Sat);
  EXPECT_EQ(tactus::sat({.formula = buildLinkedSwitches(60) + " & AX AF(lit3 & lit40)"}).verdict,
            Verdict::Unsat);
}

TEST(SymbolicEngine, AVerdictFromItStillGetsItsEvidence) {
  const SatResult result =
      tactus::sat({.formula = buildLinkedSwitches(9), .wantsModel = true, .wantsTableau = true});
  EXPECT_NE(result.model, nullptr);
  EXPECT_TRUE(result.tableau.has_value());
}

}  // namespace
}  // namespace tactus::detail::test
