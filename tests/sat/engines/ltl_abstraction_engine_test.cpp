#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <string>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "sat/exact_verdict.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::test {
namespace {

bool isRefutedByLemmas(const std::string& text, const OptionOverrides& options = {}) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse(text);
  base::Budget budget({.options = options});
  return sat::Portfolio(bench.formulas, budget, {.engine = "ltl-abstraction"}).solve(formula) ==
         false;
}

// Unsatisfiable if `$1` and `$2` are the same path formula, and `$3` and `$4` the same state
// formula.
constexpr auto kEntailmentSchemes = std::to_array<const char*>({
    "<<a>>$1 & ~<<a,b>>$2",
    "<<a>>$1 & <<b>>G $3 & ~<<a,b>>($2 & G $4)",
    "A $1 & E F $3 & ~E($2 & F $4)",
    "[[a,b]]$1 & <<a>>X $3 & <<c>>X r & ~[[b]]($2 & X $4)",
    "A G(r -> <<a>>$1) & <<b>>F r & ~<<b>>F [[b]]$2",
    "A G(r <-> $3) & <<a>>G F r & ~<<a>>G F $4",
    "<<a>>G $1 & ~<<a>>X <<a>>G $2",
    "<<a>>F <<a>>F $1 & ~<<a>>F $2",
    "<<a>>(r U $3) & ~$4 & ~<<a>>X <<a>>(r U $4)",
    "$3 & A G($3 -> <<a>>X $3) & ~<<a>>G $4",
});

TEST(LtlAbstractionEngine, RefutesOnlyUnsatisfiableNearMisses) {
  int refutedCount = 0;
  checkProperty(1500, [&] {
    const auto generateState = [] {
      return "<<" + generateCoalition() + ">>(" + generatePathFormula(generateBelow(3)) + ")";
    };
    const std::string path = generatePathFormula(generateBelow(4));
    const std::string state = generateState();
    const std::string otherPath = generateBelow(3) == 0 ? path : generatePathFormula(2);
    const std::string otherState = generateBelow(3) == 0 ? state : generateState();
    const std::string text =
        instantiateScheme(kEntailmentSchemes.at(generateBelow(kEntailmentSchemes.size())),
                          {path, otherPath, state, otherState});
    if (!isRefutedByLemmas(text)) return;
    ++refutedCount;
    FormulaFixture bench;
    require(!computeExactVerdict(bench, bench.parse(text)), text);
  });
  EXPECT_GT(refutedCount, 200);
}

TEST(LtlAbstractionEngine, RefutesEntailmentsBetweenRewrittenFormulas) {
  for (const char* scheme : kEntailmentSchemes) {
    EXPECT_TRUE(isRefutedByLemmas(instantiateScheme(
        scheme, {"G F(t R (q <-> G <<c>>(p U F G t)))",
                 "~F G(~t U ~(G <<c>>(F G t | p & X(p U F G t)) <-> q))",
                 "<<b>>(G F p <-> (q U <<c>>G F t))",
                 "~[[b]](F G ~p <-> (<<c>>G F t | q & X(q U <<c>>G(t | X F t))))"})))
        << scheme;
  }
}

TEST(LtlAbstractionEngine, CombinesOnlyCompatibleQuantifiers) {
  EXPECT_TRUE(isRefutedByLemmas("<<a>>F G p & <<b>>G F ~p"));
  EXPECT_FALSE(isRefutedByLemmas("<<a>>F G p & <<a,b>>G F ~p"));
  EXPECT_FALSE(isRefutedByLemmas("[[a]]F G p & [[b]]G F ~p"));
  EXPECT_FALSE(isRefutedByLemmas("<<a,b>>F G p & [[a]]G F ~p"));
}

TEST(LtlAbstractionEngine, InductionNeedsASkeleton) {
  const std::string text = instantiateScheme("$1 & A G($1 -> <<a>>X $1) & ~<<a>>G $1",
                                             {"<<b>>(G F p -> G F q & F G r)"});
  EXPECT_TRUE(isRefutedByLemmas(text));
  EXPECT_FALSE(isRefutedByLemmas(text, {{"ltl-abstraction.max-skeleton-operators", 0}}));
}

}  // namespace
}  // namespace tactus::detail::test
