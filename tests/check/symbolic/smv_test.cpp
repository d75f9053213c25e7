// `check` on SMV models.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <format>
#include <string>

#include "helpers/ispl_checks.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// A letter for each verdict, as in "hf" for holds and fails, or the error with its line.
std::string checkSmv(const std::string& model, const std::string& formula = "") {
  const CheckResult result = checkModelText("MODULE main " + model, formula);
  if (result.verdict == Verdict::Error)
    return std::format("{}: {}", result.error.line, result.error.message);
  std::string verdicts;
  for (const FormulaResult& formulaResult : result.results) {
    const bool holds = formulaResult.verdict == Verdict::Holds;
    verdicts += formulaResult.verdict == Verdict::Unknown ? '?' : "fh"[holds ? 1 : 0];
  }
  return verdicts;
}

struct IntegerTerm {
  std::string text;
  long value;
};

// NOLINTNEXTLINE(misc-no-recursion): `depth` decreases
IntegerTerm generateIntegerTerm(std::size_t depth, long x, long y) {
  if (depth == 0) return generateElement<IntegerTerm>({{"x", x}, {"y", y}, {"3", 3}, {"-2", -2}});
  const auto [left, a] = generateIntegerTerm(depth - 1, x, y);
  const auto [right, b] = generateIntegerTerm(generateBelow(depth), x, y);
  const auto makeTerm = [&](std::string_view pattern, long value) {
    return IntegerTerm{std::vformat(pattern, std::make_format_args(left, right)), value};
  };
  return generateElement(
      {makeTerm("({} + {})", a + b), makeTerm("({} - {})", a - b), makeTerm("({} * {})", a * b),
       makeTerm("min({}, {})", std::min(a, b)),
       makeTerm("({1} = 0 ? 1 : {0} / {1})", b == 0 ? 1 : a / b),
       makeTerm("case {1} != 0 : {0} mod {1}; TRUE : 0; esac", b == 0 ? 0 : a % b),
       makeTerm("abs({})", std::abs(a)),
       makeTerm("count({0} <= {1}, {0} in -1..1)", (a <= b ? 1 : 0) + (std::abs(a) <= 1 ? 1 : 0))});
}

TEST(Smv, IntegerExpressionsAgreeWithMachineArithmetic) {
  checkProperty(300, [] {
    const long x = static_cast<long>(generateBelow(10)) - 4;
    const long y = generateElement({-3L, 0L, 7L});
    const auto [text, value] = generateIntegerTerm(generateBelow(4), x, y);
    const std::string model = std::format(
        "VAR x : -4..5; y : {{7, -3, 0}}; DEFINE e := {}; p := x = {} & y = {};"
        "INVARSPEC p -> e = {} INVARSPEC p -> e != {}",
        text, x, y, value, value);
    require(checkSmv(model) == "hf", model + " gives " + checkSmv(model));
  });
}

TEST(Smv, WordsWrapAndKeepTheirSign) {
  EXPECT_EQ(
      checkSmv("VAR w : word[64]; s : signed word[4]; INIT w = 0uh_ffffffffffffffff & s = -0sd4_3 "
               "SPEC w + 0ud64_1 = 0ud64_0 SPEC s >> 1 = -0sd4_2 SPEC toint(unsigned(s)) = 13 "
               "SPEC w[1:0] :: s = 0b_111101 SPEC resize(s, 2) = 0sb_11 SPEC s > 0sd4_0"),
      "hhhhhf");
  const CheckResult result =
      checkModelText("MODULE main VAR s : signed word[4]; INIT s = -0sd4_3", "false");
  EXPECT_EQ(result.results.at(0).valuations.at("s0"), (Assignments{{"s", "-0sd4_3"}}));
}

TEST(Smv, ParametersArePassedByReference) {
  EXPECT_EQ(
      checkSmv("VAR a : boolean; m : setter(a, self); b : array 1..2 of cell(2); SPEC AG(a & far) "
               "SPEC b[2].x = 2 MODULE setter(x, parent) ASSIGN x := TRUE; DEFINE parent.far := x; "
               "MODULE cell(n) VAR x : 0..n; ASSIGN init(x) := n; SPEC AX x = n"),
      "hhff");
}

TEST(Smv, AVariableKeepsItsValueWhileAnotherProcessRuns) {
  const std::string model =
      "VAR p : process toggle; q : process toggle; SPEC EX(p.x & q.x) LTLSPEC G F p.x "
      "MODULE toggle VAR x : boolean; ASSIGN init(x) := FALSE; next(x) := !x; ";
  EXPECT_EQ(checkSmv(model), "ff");
  EXPECT_EQ(checkSmv(model + "FAIRNESS running"), "fh");
  EXPECT_EQ(checkModelText("MODULE main " + model + "FAIRNESS running").reachable, 4);
}

TEST(Smv, AnInputLabelsTheTransitionThatLeavesAState) {
  const std::string model = "IVAR i : 0..2; VAR x : 0..2; ASSIGN init(x) := 0; next(x) := i; ";
  EXPECT_EQ(checkSmv(model + "SPEC AG EX x = 2 LTLSPEC G(i = 1 -> X x = 1) LTLSPEC G(i = 1 -> x = "
                             "1) INVARSPEC next(x) = i"),
            "hhfh");
  const CheckResult result = checkModelText("MODULE main " + model, "AG \"x != 2\"");
  EXPECT_EQ(result.results.at(0).evidence.at(0).inputs.at(0), (Assignments{{"i", "2"}}));
  EXPECT_THAT(checkSmv(model + "\nSPEC AG i = 0"),
              HasSubstr("2: a CTL formula cannot use an input"));
  EXPECT_THAT(checkSmv(model, "G \"i = 0\""), HasSubstr("depends on an input"));
}

TEST(Smv, OnlyAnInvariantSeesAPathThatEnds) {
  const std::string model = "VAR x : 0..2; INIT x = 0 TRANS x = 0 & next(x) < 2 ";
  EXPECT_EQ(checkSmv(model + "SPEC AG x = 0 LTLSPEC G x = 0 SPEC EX x = 1 INVARSPEC x = 0"),
            "hhff");
  EXPECT_THAT(checkModelText("MODULE main " + model, "true").results.at(0).notes,
              Contains(HasSubstr("deadlock")));
  EXPECT_EQ(checkModelText("MODULE main " + model, "EF AG \"x = 1\"", true).verdict,
            Verdict::Holds);
}

TEST(Smv, CompassionNeedsTheResponseOnlyIfTheRequestRecurs) {
  EXPECT_EQ(checkSmv("VAR p : boolean; q : boolean; COMPASSION (p, q) LTLSPEC G F p -> G F q "
                     "LTLSPEC G F q SPEC EG p & !q SPEC EF EG(p & !q)"),
            "hfff");
}

TEST(Smv, BoundedAndPastOperatorsCountSteps) {
  EXPECT_EQ(checkSmv("VAR x : 0..3; ASSIGN init(x) := 0; next(x) := (x + 1) mod 4; SPEC ABF 1..2 x "
                     "= 2 SPEC EBG 0..2 x < 2 "
                     "SPEC A[x < 2 BU 1..3 x = 2] LTLSPEC G(x = 2 -> Y x = 1 & O[2,2] x = 0) "
                     "LTLSPEC x = 3 V x < 3"),
            "hfhhf");
}

TEST(Smv, AnUndefinedValueIsAnErrorOnlyWhereItIsReachable) {
  const std::string model =
      "VAR x : 0..3; a : array 0..1 of boolean; ASSIGN init(x) := 0; SPEC TRUE ASSIGN\n";
  EXPECT_EQ(checkSmv(model + "next(x) := x + 1;"),
            "2: 'next(x) := x + 1' can assign a value that is not in the variable's type");
  EXPECT_THAT(checkSmv(model + "next(x) := case x = 0 : 1; esac;"), HasSubstr("no true condition"));
  EXPECT_THAT(checkSmv(model + "next(x) := 1 / x;"), HasSubstr("'1 / x' can divide by zero"));
  EXPECT_THAT(checkSmv(model + "next(x) := a[x] ? 2 : 0;"),
              HasSubstr("'a[x]' can have an index outside"));
  EXPECT_EQ(checkSmv(model + "next(x) := case x < 2 & a[x] : 1 - x; x < 2 : x; esac;"), "h");
}

TEST(Smv, AnAtomMayBeAnArrayElementAndAnyOtherConditionNeedsQuotes) {
  const std::string model = "VAR a : array 0..1 of boolean; x : 0..3; INVAR a[0] ";
  EXPECT_EQ(checkSmv(model, "AG a[0]"), "h");
  EXPECT_THAT(checkSmv(model, "AG x"), HasSubstr("goes in double quotes"));
  const std::string ambiguous = model + "VAR a_0 : boolean; SPEC AG a_0";
  EXPECT_EQ(checkSmv(ambiguous), "f");
  EXPECT_THAT(checkSmv(ambiguous, "AG a[0]"), HasSubstr("are the same atom"));
}

TEST(Smv, AnUndefinedSpecificationIsAnErrorOnlyIfItIsChecked) {
  const std::string model = "VAR x : 0..3; y : 0..3; SPEC AG x / y < 4";
  EXPECT_THAT(checkSmv(model), HasSubstr("can divide by zero"));
  EXPECT_EQ(checkSmv(model, R"(AG "x < 4")"), "h");
}

TEST(Smv, PslAndComputeDoNotStopTheOtherSpecifications) {
  const CheckResult result = checkModelText(
      "MODULE main VAR p : boolean; PSLSPEC always {p; p} |-> p; COMPUTE MIN[p, !p] SPEC EF p");
  EXPECT_EQ(result.verdict, Verdict::Unknown);
  EXPECT_THAT(result.results.at(0).notes, Contains(HasSubstr("PSL is not supported")));
  EXPECT_EQ(result.results.at(1).verdict, Verdict::Holds);
  EXPECT_THAT(result.notes, Contains(HasSubstr("COMPUTE is not supported")));
}

TEST(Smv, AnErrorHasItsLineAndCause) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"ASSIGN init(p) := 0;", "write TRUE or FALSE"},
           {"INIT x-1 = 0", "needs a space before it"},
           {"ASSIGN next(x) := 0; x := 1;", "'x' is assigned twice"},
           {"DEFINE a := b; b := a; INIT a", "depends on itself"},
           {"VAR m : main;", "contains itself"},
           {"VAR m : M(m.q); INIT m.q MODULE M(q)", "depends on itself"},
           {"VAR e : {p, r}; INIT e = p", "ambiguous"},
           {"VAR n : integer;", "is infinite"},
           {"VAR a : array 0..99999999 of boolean;", "more than 1000000 elements"},
           {"INIT next(p)", "cannot use an input or next"},
           {"SPEC G p", "needs LTLSPEC"},
           {"/-- p", "never closed"}}) {
    EXPECT_THAT(checkSmv("VAR p : boolean; x : 0..1;\n" + text),
                testing::AllOf(testing::StartsWith("2: "), HasSubstr(expected)));
  }
}

TEST(Smv, AChainOfDefinitionsMayBeLongerThanTheStack) {
  std::string model = "VAR d0 : boolean; SPEC d0 <-> d50000 DEFINE ";
  for (int i = 0; i < 50'000; ++i) model += std::format("d{} := !d{}; ", i + 1, i);
  EXPECT_EQ(checkSmv(model), "h");
}

}  // namespace
}  // namespace tactus::detail::test
