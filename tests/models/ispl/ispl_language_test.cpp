// The syntax, arithmetic and errors of ISPL.
#include <gmock/gmock.h>
#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Ispl, TheStateCountIsExactBeyondSixtyFourBits) {
  const std::string wide =
      "y : 1 .. 1000000000; z : 1 .. 1000000000; w : -999 .. 0; e : {a, b, c};";
  EXPECT_EQ(checkModelText(makeSingleAgentModel(wide, "", "A.x < 7"), "true").reachableDigits,
            "21000000000000000000000");
}

TEST(Ispl, AnOverflowHasItsLineAndAShortestPath) {
  const CheckResult result =
      checkModelText(makeSingleAgentModel("", "x = x + 4 if true;", "A.x = 0"), "true");
  EXPECT_EQ(result.error.line, 2);
  EXPECT_THAT(result.fault.value_or(FormulaResult()).evidence.at(0).states,
              ElementsAre("s0", "s1", "s2"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "x = x / 2 if true;", "A.x = 6")),
              HasSubstr("not an integer"));
  EXPECT_THAT(
      getIsplError(makeSingleAgentModel("e : {a, b}; f : {b, c};", "e = f if true;", "A.x = 0")),
      HasSubstr("not in its type"));
}

TEST(Ispl, DivisionByZeroIsAnErrorOnlyIfTheConditionDependsOnIt) {
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "x = 1 if 4 / x > 1;", "A.x = 0")),
              HasSubstr("2: this condition can divide by zero"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "x = 1 if 1 / (1 / x) = 0;", "A.x = 0")),
              HasSubstr("divide by zero"));
  EXPECT_EQ(
      checkModelText(makeSingleAgentModel("", "x = 1 if x > 0 and 4 / x > 1;", "A.x = 0"), "AG p")
          .verdict,
      Verdict::Holds);
}

TEST(Ispl, WideNumbersAreAddedAndCompared) {
  const std::string model =
      makeSingleAgentModel("a : 0 .. 1000000; b : 0 .. 1000000; c : 0 .. 2000000;",
                           "c = a + b and x = 1 if x = 0;", "A.x = 0");
  EXPECT_EQ(checkModelText(model, R"(AX "A.c - A.b = A.a" & ~AX "A.c > A.a")").verdict,
            Verdict::Fails);
  EXPECT_EQ(checkModelText(model, R"(AX "A.c - A.b = A.a")").verdict, Verdict::Holds);
}

TEST(Ispl, UnconventionalMcmasPrecedenceRequiresParentheses) {
  for (const char* formula : {"LTL !p U q;", "LTL p U q U p;", "CTL* A(G F p and G F q);",
                              "CTL* E(p U q or p);", "CTL* A(!p and q U p);"})
    EXPECT_THAT(getIsplError(makeSingleAgentModel("", "", "A.x = 0", formula)),
                HasSubstr("4: add parentheses"))
        << formula;
  const CheckResult result = checkModelText(
      makeSingleAgentModel("", "", "A.x = 0", "A(!p and q U q); LTL G p and q U p; AG p -> q;"));
  EXPECT_EQ(result.results.at(0).formula, "A((~p & q) U q)");
  EXPECT_EQ(result.results.at(1).formula, "A(G p & q U p)");
  EXPECT_EQ(result.results.at(2).formula, "A G p -> q");
}

TEST(Ispl, AnErrorUnderFormulaeDoesNotAffectAGivenFormula) {
  EXPECT_EQ(checkModelText(makeSingleAgentModel("", "", "A.x = 0", "LDL <p;q>q;"), "AG p").verdict,
            Verdict::Holds);
}

TEST(Ispl, KeywordsMayBeInLowerCase) {
  EXPECT_EQ(
      checkModelText("agent environment obsvars: x : boolean; end obsvars actions = {go, go}; "
                     "evolution: x = TRUE if action = go; "
                     "end evolution end agent initstates environment.x = false; end initstates",
                     R"(AX "environment.x")")
          .verdict,
      Verdict::Holds);
}

TEST(Ispl, ErrorsNameTheirCauseAndLine) {
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "", "A.x = 0", "LDL <p>q;")),
              HasSubstr("4: LDL formulas are not supported"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "y = 1 if true;", "A.x = 0")),
              HasSubstr("2: unknown variable 'A.y'"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "x = 10 if true;", "A.x = 0")),
              HasSubstr("2: 10 is outside the range"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "x = true if true;", "A.x = 0")),
              HasSubstr("2: expected a number"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "", "A.x = 0 and A.x = 1")),
              HasSubstr("3: no state satisfies InitStates"));
  EXPECT_THAT(getIsplError(makeSingleAgentModel("", "", repeatText("(", 2000))),
              HasSubstr("nests more than"));
  EXPECT_THAT(getIsplError("Agent Environment Vars: s : boolean; end Vars end Agent\n" +
                           makeSingleAgentModel("", "x = 1 if Environment.s;", "A.x = 0")),
              HasSubstr("3: A cannot observe Environment.s"));
}

TEST(Ispl, ErrorsNameNoCommandLineOption) {
  const ModelResult read = readModelText(makeSingleAgentModel("", "", "A.x = 0"));
  for (const char* condition : {"A.x =", "A.x = 1"}) {
    EXPECT_THAT(tactus::check(*read.model, {.formula = "p", .state = condition}).error.message,
                AllOf(HasSubstr("condition"), testing::Not(HasSubstr("--"))));
  }
  EXPECT_THAT(
      checkModelText("Agent A Actions = {go}; Protocol: false : {go}; end Protocol end Agent "
                     "InitStates true; end InitStates",
                     "true")
          .error.message,
      AllOf(HasSubstr("stutter"), testing::Not(HasSubstr("--"))));
}

}  // namespace
}  // namespace tactus::detail::test
