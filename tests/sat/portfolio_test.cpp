#include "sat/portfolio.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "logic/parser.hpp"

namespace tactus::detail::test {
namespace {

const sat::SolverConfig kNoWarmup{.warmupTicks = 0};

sat::SolverConfig makeTableauOnlyConfig() {
  return {.rewrite = false, .engine = "tableau"};
}

bool isSatisfiable(const std::string& text, sat::SolverConfig config = {}) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse(text);
  return sat::Portfolio(bench.formulas, bench.budget, config).isSatisfiable(formula);
}

// Returns nothing if the full tableau is too large.
std::optional<bool> computeFullTableauVerdict(const std::string& text) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse(text);
  const sat::DecisionProblem problem(bench.formulas, formula, bench.budget,
                                     {.rewrite = false, .split = false});
  sat::OnTheFlySolver& solver = problem.getExactSolver();
  return solver.buildFullTableau(solver.getRoot(), 2000) ? solver.getVerdict() : std::nullopt;
}

void expectVerdict(const std::string& text, bool satisfiable) {
  EXPECT_EQ(computeFullTableauVerdict(text), satisfiable) << text;
  for (const sat::SolverConfig& config :
       {sat::SolverConfig(), makeTableauOnlyConfig(), kNoWarmup}) {
    EXPECT_EQ(isSatisfiable(text, config), satisfiable) << text;
  }
}

TEST(Portfolio, DisjointCoalitionsCannotForceOpposites) {
  expectVerdict("<<a>>G F up & <<b,c>>F G ~up", false);
  expectVerdict("<<a,b>>G F up & <<b,c>>F G ~up", true);
}

TEST(Portfolio, OneCoalitionMayHaveOpposedStrategiesButNotOneForBoth) {
  expectVerdict("<<a>>G up & <<a>>F ~up & <<b>>true", true);
  expectVerdict("<<a>>(G up & F ~up) & <<b>>true", false);
}

TEST(Portfolio, TheAgentsAreExactlyThoseNamed) {
  expectVerdict("~<<a>>X up & ~<<a>>X ~up", false);
  expectVerdict("~<<a>>X up & ~<<a>>X ~up & <<b>>true", true);
  expectVerdict("[[]]X up & [[]]X ~up", false);
}

TEST(Portfolio, TheOthersMayDecideWhichDisjunctComesTrue) {
  expectVerdict("<<a>>(X X up | X X down) & ~<<a>>X <<a>>X up & ~<<a>>X X down & <<b>>true", true);
}

TEST(Portfolio, PersistenceOnAllPathsDoesNotImplyAnInvariantState) {
  expectVerdict("<<>>F G calm & [[]]G [[]]F ~calm & <<a>>true", true);
  expectVerdict("<<>>F G calm & <<>>G [[]]F ~calm & <<a>>true", false);
}

TEST(Portfolio, AnEventualityCannotBeDeferredForEver) {
  expectVerdict("<<a>>(wait U go) & <<b>>G(wait & ~go)", false);
  expectVerdict("<<a>>(wait W go) & <<b>>G(wait & ~go)", true);
  expectVerdict("<<a>>F(go & X go) & <<b>>G(go -> X ~go)", false);
}

TEST(Portfolio, ReleaseNeedsItsRightSideWhenItIsReleased) {
  expectVerdict("<<a>>(stop R run) & <<>>G(stop -> ~run) & <<>>F ~run", false);
}

TEST(Portfolio, AgreesWithTheFullTableau) {
  std::map<bool, int> verdicts;
  checkProperty(2500, [&] {
    const std::string text = generateSpecification(3);
    const std::optional<bool> whole = computeFullTableauVerdict(text);
    if (!whole) return;
    const bool expected = *whole;
    ++verdicts[expected];
    require(isSatisfiable(text) == expected, text);
    require(isSatisfiable(text, makeTableauOnlyConfig()) == expected, "exact tableau: " + text);
    require(isSatisfiable(text, kNoWarmup) == expected, "no warm-up: " + text);
  });
  EXPECT_GT(std::min(verdicts[true], verdicts[false]), 500);
}

TEST(Portfolio, AgreesWithTheExactTableauOnLargerFormulas) {
  checkProperty(1500, [] {
    const std::string text = generateSpecification(7);
    require(isSatisfiable(text, kNoWarmup) == isSatisfiable(text, makeTableauOnlyConfig()), text);
  });
}

TEST(Portfolio, WhatHoldsOnSomeLassoIsSatisfiable) {
  checkProperty(2000, [] {
    FormulaFixture bench;
    const std::string text =
        generateBelow(2) == 0 ? generateLtl(1 + generateBelow(10)) : generateSpecification(5);
    const bool holds = evaluateOnLasso(generateLasso(), bench.formulas, bench.parse(text));
    require(isSatisfiable(holds ? text : "~(" + text + ")", makeTableauOnlyConfig()), text);
  });
}

TEST(Portfolio, ValidSchemesAreValid) {
  checkProperty(1500, [] {
    // $1 and $2 are path formulas, and $3 and $4 state formulas.
    const std::string scheme = generateElement({
        "<<a>>$1 & <<b>>$2 -> <<a,b>>($1 & $2)",
        "<<a>>$1 -> <<a,b>>$1",
        "<<a>>$1 -> [[b,c]]$1",
        "<<a>>$1 & [[a,b]]$2 -> [[b]]($1 & $2)",
        "<<>>($1 -> $2) & <<a>>$1 -> <<a>>$2",
        "<<a,b,c>>$1 <-> [[]]$1",
        "<<a>>X $1 <-> <<a>>X <<a>>$1",
        "<<a>>G $1 -> <<a>>G <<a>>$1",
        "<<a>>F <<a>>$1 -> <<a>>F $1",
        "<<a>>($3 U $4) <-> $4 | $3 & <<a>>X <<a>>($3 U $4)",
        "<<>>G($3 -> <<a>>X $3) & $3 -> <<a>>G $3",
        "<<>>G([[]]$1 -> [[]]X([[]]$2 U [[]]$1)) & [[]]$1 -> [[]]G([[]]$2 U [[]]$1)",
    });
    const auto generateStateFormula = [] {
      const std::string coalition = generateCoalition();
      return "<<" + coalition + ">>" + generatePathFormula(generateBelow(3));
    };
    const std::string text = instantiateScheme(
        scheme, {generatePathFormula(generateBelow(4)), generatePathFormula(generateBelow(4)),
                 generateStateFormula(), generateStateFormula()});
    const sat::SolverConfig config =
        generateElement({sat::SolverConfig(), makeTableauOnlyConfig()});
    require(!isSatisfiable("<<a,b,c>>true & ~(" + text + ")", config), text);
  });
}

TEST(Portfolio, ManyAgentsNeedNoListOfJointActions) {
  EXPECT_TRUE(isSatisfiable(formatJunction(100, "<<{0}>>G F on{0} & <<{0}>>F G ~on{0}")));
}

TEST(Portfolio, IncompatibleStrategiesDoNotConnectTheirAtoms) {
  EXPECT_TRUE(isSatisfiable(
      formatJunction(40, "<<{0}>>G(ask{0} -> F go{0}) & <<{0}>>G F ask{0} & <<{0}>>G ~ask{0}") +
      " & AG" + formatJunction(40, "~(go{0} & go{1})")));
}

TEST(Portfolio, ASmallCoreIsFoundAmongVeryManyCompatibleSets) {
  EXPECT_FALSE(isSatisfiable(formatJunction(40, "<<{0}>>X on{0} & <<{0}>>X ~on{0}") + " & <<>>G(" +
                             formatJunction(40, "on{0}", " xor ") +
                             " <-> odd) & <<>>G(on20 | ~on30)"));
}

TEST(Portfolio, LongFairnessChainsAreRefutedByTheLtlRelaxation) {
  EXPECT_FALSE(isSatisfiable(formatJunction(20, "<<{0}>>(G F s{0} -> G F s{1})") +
                             " & <<a>>G F s0 & <<b>>F G ~s20"));
}

TEST(Portfolio, ARobberCannotPassACopOnALine) {
  const auto buildMoves = [](const std::string& agent) {
    return formatJunction(20, "(" + agent + "{0} -> <<" + agent + ">>X " + agent + "{0} & <<" +
                                  agent + ">>X " + agent + "{1})");
  };
  EXPECT_FALSE(isSatisfiable("cop0 & robber20 & <<robber>>G ~caught & AG(" + buildMoves("cop") +
                             " & " +
                             formatJunction(20,
                                            "(robber{1} -> AX(robber{1} | robber{0})) & (cop{0} & "
                                            "(robber{0} | robber{1}) -> caught)") +
                             ")"));
}

TEST(Portfolio, TheLtlRelaxationKeepsTheCurrentPartOfANestedQuantifier) {
  EXPECT_FALSE(isSatisfiable("<<a>>(" + formatJunction(6, "G F r{0}") + " -> " +
                             formatJunction(6, "G F g{0}") + ") & <<b>>" +
                             formatJunction(6, "G F r{0}") + " & AG <<b>>G ~g0 & AG" +
                             formatJunction(5, "~(g{0} & g{1})")));
}

TEST(Portfolio, CoalitionsCombineAllTheirEventualities) {
  EXPECT_FALSE(isSatisfiable(formatJunction(30, "<<{0}>>F done{0}") + " & <<idle>>true & ~<<" +
                             formatSequence(30, "{0}", ",") + ">>" +
                             formatJunction(30, "F done{0}")));
}

TEST(Portfolio, ABinaryCounterReachesItsOverflow) {
  const std::string counter =
      formatJunction(9, "~b{0}") + " & G(c0 & " +
      formatJunction(9, "(c{1} <-> c{0} & b{0}) & (X b{0} <-> (b{0} xor c{0}))") + ")";
  EXPECT_TRUE(isSatisfiable(counter + " & F c9"));
  EXPECT_FALSE(isSatisfiable(counter + " & G ~c9"));
  EXPECT_FALSE(isSatisfiable(counter + " & F G ~c9"));
}

TEST(Portfolio, TheDeepestFormulasAreDecided) {
  const std::size_t depth = logic::kMaxNesting - 1;
  EXPECT_TRUE(isSatisfiable("~p & " + repeatText("X ", depth) + "p"));
  EXPECT_FALSE(isSatisfiable("G(q -> r) & G ~r & " + repeatText("X ", depth) + "q"));
  EXPECT_TRUE(isSatisfiable("~q & " + repeatText("p U ~p U ", depth / 2) + "X q"));
  EXPECT_TRUE(isSatisfiable("~p & " + repeatText("<<a>>F <<b>>X ", depth / 4) + "p"));
}

}  // namespace
}  // namespace tactus::detail::test
