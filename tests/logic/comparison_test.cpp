// The syntax of comparisons and of bounds in time, and their meaning for `sat` and `synth`.
#include <gmock/gmock.h>

#include <format>
#include <map>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "logic/lowering/comparisons.hpp"
#include "logic/parser.hpp"
#include "logic/time_bounds.hpp"
#include "tactus/sat.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::test {
namespace {

std::string reprintComparison(const std::string& text) {
  FormulaFixture fixture;
  return fixture.print(
      logic::parseFormula(text, fixture.formulas, fixture.budget, {.acceptsTimeUnits = true})
          .formula);
}

TEST(Comparison, IsPrintedSoThatItParsesBack) {
  const std::map<std::string, std::string> cases{
      {"G(speed>120->F[0,1.5 s]brake)", "G(speed > 120 -> F[0,1500ms] brake)"},
      {"~a+b≤2*c U x=-1e-3", "~(a + b <= 2 * c) U (x == -1e-3)"},
      {"F mode != 'low power'", R"(F(mode != "low power"))"},
      {R"(0 < "Fuel" < 5)", R"(0 < "Fuel" & "Fuel" < 5)"},
      {"abs(a - b) > 1", "a - b > 1 | -(a - b) > 1"},
      {"G -x < 0 & T > 3 & on == false & 1 < 2", "G(-x < 0) & T > 3 & ~on & true"},
      {"F[(a + b) / 3 > c & p]", "F((a + b) / 3 > c & p)"},
      {"let n = 2; let low(s) = s < n; forall i in 0..1: low(x[i])", "x_0 < 2 & x_1 < 2"},
      {"let limit = -1.5; let low(s, m) = s < m; low(x, limit) & low(y, 2e3)",
       "x < (-1.5) & y < 2e3"},
      {"let late = x > 0.5 U p; late", "(x > 0.5) U p"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(reprintComparison(text), expected);
    EXPECT_EQ(reprintComparison(expected), expected);
  }
}

TEST(Comparison, AnErrorNamesItsCause) {
  const std::map<std::string, std::string> cases{
      {"let differ(a, b) = a != b; differ(x, y)", "names or signals"},
      {"x * y > 1", "must be linear"},
      {"x / 0 > 1", "divisor is zero"},
      {"x & x > 1", "true or false and"},
      {R"(x > 1 & x == y & y == "a")", "with a text"},
      {"Gx > 1", "two readings"},
      {R"("on" == mode)", R"(write mode == "on")"},
      {"x > 5 km", "expected an operator"},
      {"x > 5km", "no unit"},
      {"F[0,2s] p", "only monitor"},
      {"F[1,2s] p", "give both one"},
      {"Box(x > 1)", "not decided in modal"},
      {"x > 1e999", "exponent"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(tactus::sat({.formula = text}).error.message, testing::HasSubstr(cause)) << text;
}

TEST(Comparison, AQuotedAtomStaysOpaque) {
  for (const char* text : {R"("x > 100" & "x < 50")", R"(x > 1 & ~"x > 1")", R"(~"x > 1" & x > 1)"})
    EXPECT_EQ(tactus::sat({.formula = text}).verdict, Verdict::Sat) << text;
}

TEST(Comparison, ConditionsOfDefinitionsStillCompareNames) {
  EXPECT_EQ(
      reprintComparison(R"(let is(v) = v == "a"; forall v in {a, b}: if is(v) then v else ~v)"),
      "a & ~b");
  EXPECT_EQ(reprintComparison(R"(let is(v) = v == "a"; is(mode))"), R"(mode == "a")");
}

// x + factor * y, or y alone, against a constant. Each cell of such an arrangement has a point on
// the grid of eighths.
struct GridComparison {
  int xFactor = static_cast<int>(generateBelow(2));
  int yFactor = xFactor == 0 ? 1 : generateElement({0, 0, 1, -1});
  int constant = static_cast<int>(generateBelow(3)) - 1;
  std::string relation = generateElement({"<", "<=", "==", "!=", ">=", ">"});
  bool isNegated = generateBelow(2) == 0;

  [[nodiscard]] std::string format() const {
    return std::format("{}({} * x + {} * y {} {})", isNegated ? "~" : "", xFactor, yFactor,
                       relation, constant);
  }
  [[nodiscard]] bool holdsAt(double x, double y) const {
    const double difference = xFactor * x + yFactor * y - constant;
    if (relation == "!=") return (difference != 0) != isNegated;
    if (difference == 0) return relation.contains('=') != isNegated;
    return relation.contains(difference < 0 ? '<' : '>') != isNegated;
  }
};

TEST(Comparison, SatisfiabilityAgreesWithASearchOnAGrid) {
  checkProperty(400, [] {
    const std::vector<GridComparison> comparisons(2 + generateBelow(6));
    std::string text = "true";
    for (const GridComparison& comparison : comparisons) text += " & " + comparison.format();
    bool hasPoint = false;
    for (int index = 0; index < 81 * 81; ++index) {
      const int row = index / 81;
      hasPoint = hasPoint || std::ranges::all_of(comparisons, [&](const GridComparison& c) {
                   return c.holdsAt((index % 81 - 40) / 8.0, (row - 40) / 8.0);
                 });
    }
    const SatResult result = tactus::sat({.formula = text, .wantsModel = true});
    require(result.verdict == (hasPoint ? Verdict::Sat : Verdict::Unsat), text);
    require(!hasPoint || !result.values.empty(), "values: " + text);
  });
}

TEST(Comparison, ManyRelatedSignalsAreDecidedLazily) {
  std::string chain = "true";
  for (int i = 0; i < 20; ++i) chain += std::format(" & x{} < x{}", i, i + 1);
  EXPECT_EQ(tactus::sat({.formula = "F(" + chain + " & x20 < x0)"}).verdict, Verdict::Unsat);
  const SatResult result =
      tactus::sat({.formula = chain + " & x20 < x0 + 0.001", .wantsModel = true});
  ASSERT_EQ(result.verdict, Verdict::Sat);
  EXPECT_EQ(result.values.at(0).size(), 21);
}

TEST(Comparison, AnIntegerSignalHasNoValueBetweenNeighbours) {
  FormulaFixture fixture;
  const logic::FormulaId f = fixture.parse("n > 0 & n < 3 & n != 1 & n != 2");
  fixture.formulas.declareIntegerSignal("n");
  const logic::ComparisonTheory theory(fixture.formulas, fixture.budget);
  ASSERT_TRUE(theory.isExact());
  EXPECT_EQ(tactus::sat({.formula = fixture.print(f)}).verdict, Verdict::Sat);
  EXPECT_EQ(
      tactus::sat({.formula = fixture.print(f) + " & " + fixture.print(theory.buildInvariant())})
          .verdict,
      Verdict::Unsat);
}

TEST(Comparison, EachPlayerOfSynthesisKeepsToFeasibleValues) {
  const auto synthesize = [](const std::string& formula) {
    return tactus::synth({.formula = formula,
                          .inputs = {{"speed"}},
                          .controllerFormat = ControllerFormat::AsciiAiger,
                          .includePlay = true});
  };
  EXPECT_EQ(synthesize("G(speed > 100 -> b) & G(speed < 90 -> ~b)").verdict, Verdict::Realizable);
  const SynthResult result = synthesize("G(speed > 100 -> out > 5) & G(speed > 90 -> out < 3)");
  ASSERT_EQ(result.verdict, Verdict::Unrealizable);
  EXPECT_EQ(result.play.value_or(CounterPlay()).inputValues.at(0).at(0).value, "101");
  EXPECT_EQ(synthesize("G(out > speed)").verdict, Verdict::Unknown);
}

TEST(TimeBounds, BecomeStepsOfTheirCommonDivisor) {
  FormulaFixture fixture;
  const logic::FormulaId f = logic::parseFormula("F[500ms,2s] p & G[0,1.2s] X q", fixture.formulas,
                                                 fixture.budget, {.acceptsTimeUnits = true})
                                 .formula;
  const std::int64_t period = logic::computeTimeStep(fixture.formulas, f, fixture.budget);
  EXPECT_EQ(logic::formatTimeSpan(period), "100ms");
  EXPECT_EQ(fixture.print(logic::convertTimeBounds(fixture.formulas, f, period, fixture.budget)),
            "F[5,20] p & G[0,12] X q");
}

}  // namespace
}  // namespace tactus::detail::test
