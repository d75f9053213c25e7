// The meaning of expressions, arrays, functions and comparisons of words, and their errors.
#include <gmock/gmock.h>

#include <format>
#include <fstream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "hyper_helpers.hpp"
#include "tactus/hyper.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

Verdict checkOneCopy(const std::string& program, const std::string& ltl) {
  const HyperResult result = tactus::hyper({program, "[<<{}>>p.] \"" + ltl + "\""});
  EXPECT_EQ(result.error.message, "") << program;
  return result.verdict;
}

HyperResult checkConstantTime(const std::string& program) {
  return tactus::hyper(
      {.program = program, .property = FlowProperty{FlowProperty::Kind::ConstantTime}});
}

std::string readExample(const std::string& name, const std::string& original = "",
                        const std::string& replacement = "") {
  std::stringstream text;
  text << std::ifstream(TACTUS_EXAMPLES "/" + name + ".program").rdbuf();
  EXPECT_THAT(text.str(), HasSubstr(original));
  return boost::replace_all_copy(text.str(), original, replacement);
}

TEST(Language, AnExpressionHasItsValue) {
  const std::vector<std::pair<std::string, int>> cases{{"x + 200", 0x09},
                                                       {"N * 100 / 100", 3},
                                                       {"N * 100 / 150 * x", 0x82},
                                                       {"(N - 4 < 0) @ 0", 1},
                                                       {"(255 + 2)[7:0]", 1},
                                                       {"(N - 4)[7:0]", 255},
                                                       {"(1 << 70) >> 68", 4},
                                                       {"~0x80", 127},
                                                       {"-2 * N", 250},
                                                       {"-1", 255},
                                                       {"1 << x[2:0]", 2},
                                                       {"x << 8", 0},
                                                       {"x / 7 * 7 + x % 7", 0x41},
                                                       {"!0 >> 1", 127},
                                                       {"x[7:4] @ x[3:0]", 0x14},
                                                       {"(x > 64) @ 0", 1},
                                                       {"0b1_01 | 0X1F & 8", 13},
                                                       {"table[x[1:0]]", 7},
                                                       {"x[x[2:0] + 5] @ TRUE @ 0", 3},
                                                       {"count(x) + count(7)", 5},
                                                       {"count(count(x))", 1},
                                                       {"N * 2", 6}};
  for (const auto& [expression, value] : cases) {
    const std::string program = buildProgram(
        "x 8 o 8 CONST N = 3 CONST table[4] 8 = {6, 7, 8, 9}\n"
        "FUNCTION count(v 8) 8 { VAR n 8; WHILE(1) { IF(v == 0) { RETURN n }; v := v & v - 1; n := "
        "n + 1 } }",
        "x := 0x41; o := " + expression);
    EXPECT_EQ(checkOneCopy(program, std::format("F G(o_p == {})", value)), Verdict::Holds)
        << expression;
  }
}

TEST(Language, ANewKeywordMayStillNameAVariable) {
  const std::string program =
      buildProgram("FOR 1 FUNCTION 1 CONST 1 DECLASSIFY 1 to 1",
                   "FOR := TRUE; FUNCTION := FOR; DECLASSIFY := FUNCTION || CONST && to");
  EXPECT_EQ(checkOneCopy(program, "F G(DECLASSIFY_p == 1)"), Verdict::Holds);
}

TEST(Language, TheChaCha20ExampleComputesTheBlockOfAZeroKey) {
  const std::string program =
      readExample("chacha20", "key <- READH(0);\ncounter <- READL(0);\nnonce <- READL(0);", "");
  EXPECT_EQ(checkOneCopy(program, "F G(o_p[0] == 0xade0b876 & o_p[15] == 0x8665eeb2)"),
            Verdict::Holds);
}

TEST(Language, AnErrorNamesItsCause) {
  const std::vector<std::tuple<std::string, std::string>> cases{
      {"x := x + y", "the left side has 8 bits, but the right side has 16"},
      {"x := y", "has 16 bits, but 'x' has 8"},
      {"x := 256", "needs 9 bits"},
      {"IF(x < 16 * 16) { }", "the number 256 needs 9 bits"},
      {"x := 16 * 16 / x", "needs 9 bits"},
      {"x := 1 << 8", "needs 9 bits"},
      {"x := -257", "needs 9 bits"},
      {"FOR i := 0 TO 1 { IF(x < i - 1) { } }", "is -1"},
      {"FOR i := -1 TO 1 { x := i }", "is -1"},
      {"FOR i := 0 TO 18446744073709551615 { }", "up to 63 bits"},
      {"IF(x & 1 == 0) { }", "write (x & y) == z"},
      {"x ^= 1", "write x := x ^ (y)"},
      {"x++", "write x := x + 1"},
      {"x := x ? 1 : 0", "without a branch"},
      {"FUNCTION f(v 8) 8 { RETURN missing }", "unknown variable 'missing'"},
      {"FUNCTION f(VAR v 8) { v := y }", "has 16 bits"},
      {"FUNCTION f() 8 { x := 1 } x := x && f()", "must have one bit"},
      {"x := 12ab", "a number"},
      {"x := y[0:7]", "highest bit first"},
      {"x[0] := 1", "single bits"},
      {"IF(x = 1) { }", "compare with =="},
      {"FOR i := 0 TO x { }", "must be a constant"},
      {"FOR i := 7 TO 0 { }", "7 DOWNTO 0"},
      {"FOR i := 0 TO 3 { i := 1 }", "cannot be assigned"},
      {"FOR i := 0 TO 999 { FOR j := 0 TO 999 { } }", "more than 200000"},
      {"FUNCTION f(v 8) 8 { RETURN f(v) } x := f(1)", "recursive"},
      {"FUNCTION f(v 8) { } f(1, 2)", "takes 1 argument, not 2"},
      {"FUNCTION f(v 8) { } x := f(1)", "no result"},
      {"FUNCTION f(VAR v) { } f(a[x])", "must be a constant"},
      {"x <- READH(0); y := y / (x @ 0)", "the divisor can be 0"},
      {"FOR i := 0 TO 5 { x := a[i] }", "can be 5"}};
  for (const auto& [body, message] : cases) {
    const HyperResult result = checkConstantTime(buildProgram("x 8 y 16 a[5] 8", body));
    EXPECT_THAT(result.error.message, HasSubstr(message)) << body;
    EXPECT_EQ(result.error.line, 4) << body;
    EXPECT_TRUE(result.isErrorInProgram);
  }
}

TEST(Language, AnIndexIsAnErrorOnlyIfARunTakesItOutOfRange) {
  const auto checkLoop = [](const std::string& condition) {
    return checkConstantTime(
        buildProgram("h 1 i 8 a[5] 8",
                     "h <- READH(0); a <- READL(0);\nWHILE(" + condition + ") { i := i + 1 }"));
  };
  EXPECT_EQ(checkLoop("i < 5 && a[i] != 0").verdict, Verdict::Holds);
  const HyperResult result = checkLoop("i <= 5 && a[i] != 0");
  EXPECT_THAT(result.error.message,
              HasSubstr("can be 5, which is out of range, since 'a' has 5 elements"));
  EXPECT_EQ(result.error.line, 5);
  EXPECT_EQ(result.play.value_or(HyperPlay()).runs.at(0).steps.size(), 13);
  EXPECT_THAT(toJson(result), HasSubstr("\"play\""));
}

TEST(Language, ANumberNeedNotFitWhereAConstantConditionExcludesIt) {
  const std::string program =
      buildProgram("o 8", "FOR i := 0 TO 3 { IF(i > 0 && o != i - 1) { o := i - 1 } }");
  EXPECT_EQ(checkOneCopy(program, "F G(o_p == 2)"), Verdict::Holds);
}

TEST(Language, AnUncalledFunctionThatCannotBeCheckedHasANote) {
  EXPECT_THAT(
      checkConstantTime(buildProgram("h 1 FUNCTION f(VAR v) { v := 1 }", "h <- READH(0)")).notes,
      testing::Contains(HasSubstr("'f' is never called")));
}

TEST(ShortCircuit, ACallExecutesOnlyWhereItDoesInC) {
  // The statement, and then the number of calls and the value of b.
  const std::vector<std::tuple<std::string, int, int>> cases{
      {"b := b && next()", 0, 0},
      {"b := !b && next()", 1, 1},
      {"b := !b || next()", 0, 1},
      {"b := b || !next() || next() || next()", 2, 1},
      {"b := n == 0 && next()", 1, 1},
      {"b := b && next() & next()", 0, 0},
      {"b := !b && (b && next() || next())", 1, 1},
      {"b := (b && next()) ^ (b || next())", 1, 1},
      {"b := b && forward()", 0, 0},
      {"b := n > 3 && a[n - 1] && next()", 0, 0},
      {"b := a[n] == 0 && next() && n == 1", 1, 1},
      {"WHILE(n < 3 && next()) { }", 3, 0}};
  for (const auto& [body, callCount, value] : cases) {
    const std::string program = buildProgram(
        "n 8 b 1 a[1] 1 FUNCTION next() 1 { n := n + 1; RETURN 1 } FUNCTION forward() 1 { RETURN "
        "next() }",
        body);
    const std::string formula =
        std::format(R"f([<<{{}}>>p.] "F G(n_p == {} & b_p == {})")f", callCount, value);
    Limits satEngine;
    satEngine.options = {{"hyper.bdd", 0}};
    for (const Limits& limits : {selectBddEngine(), satEngine})
      EXPECT_EQ(tactus::hyper({.program = program, .formula = formula, .limits = limits}).verdict,
                Verdict::Holds)
          << body;
  }
}

TEST(ShortCircuit, ASecretLeftSideIsNotConstantTime) {
  const auto check = [](const std::string& expression) {
    return checkConstantTime(
        buildProgram("h 2 l 2 o 1 a[4] 1 FUNCTION f() 1 { o := 1; RETURN 1 }",
                     "h <- READH(0); l <- READL(0); a := 5; o := " + expression));
  };
  for (const char* expression :
       {"h[0] && l[0]", "l[0] || h[0] || l[1]", "h[0] && f()", "(h || l)[0]", "h[0] && a[l]"}) {
    const HyperResult result = check(expression);
    EXPECT_EQ(result.verdict, Verdict::Fails) << expression;
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("& and | do not branch"))) << expression;
  }
  for (const char* expression :
       {"h[0] & l[0] | h[1]", "l[0] && h[0]", "l[0] && f() && h[0]", "l[0] && (!l[0] && a[h])"})
    EXPECT_EQ(check(expression).verdict, Verdict::Holds) << expression;
  EXPECT_EQ(check("l[0] && a[h]").leak.value_or(TimingLeak()).kind, TimingLeak::Kind::Index);
}

TEST(Language, AFormulaComparesWordsAsNumbers) {
  const std::string program = buildProgram("a[2] 4 b 1", "a[0] := 9; a[1] := 3; b := 1");
  for (const char* ltl :
       {"F G(a_p == 0x39)", "F G(a_p[1] < a_p[0] & a_p[0] >= 9 & 10 > a_p[0] & b_p)",
        "a_p[0] != X a_p[0]", "G(a_p[1][3:2] == 0 <-> !a_p[1][3])", "G(a_p[1] <= 3)"})
    EXPECT_EQ(checkOneCopy(program, ltl), Verdict::Holds) << ltl;
  EXPECT_EQ(checkOneCopy(program, "G(a_p[1] < 3)"), Verdict::Fails);
  const std::vector<std::tuple<std::string, std::size_t, std::string>> errors{
      {"G(a_p == b_p)", 19, "8 bits, but the right side has 1"},
      {"G(b_p == 2)", 19, "does not fit"},
      {"G(a_p == c_p)", 22, "unknown variable 'c'"},
      {"G(a_p[2] == 1)", 19, "up to 1"},
      {"G(a_p ≠ 1) & b_q", 26, "names no path"}};
  for (const auto& [ltl, column, message] : errors) {
    const HyperResult result = tactus::hyper({program, "[<<{}>>p.] \"" + ltl + "\""});
    EXPECT_THAT(result.error.message, HasSubstr(message));
    EXPECT_EQ(result.error.column, column) << ltl;
    EXPECT_THAT(result.error.excerpt, HasSubstr(ltl));
  }
}

TEST(ConstantTime, EachRoutineHoldsAndItsFaultyVariantNamesTheLine) {
  using enum TimingLeak::Kind;
  const std::vector<
      std::tuple<std::string, std::string, std::string, TimingLeak::Kind, std::size_t>>
      cases{{"compare", "DECLASSIFY(difference == 0);", "", Branch, 17},
            {"square-and-multiply", "o := select(exponent[i], o * base, o)",
             "IF(exponent[i]) { o := o * base }", Branch, 17},
            {"chacha20", "o[i] := o[i] + state[i]",
             "IF(o[i] > state[i]) { o[i] := o[i] + state[i] }", Branch, 31},
            {"aes-round", "substitute(block[5 * i % 16])", "sbox[block[5 * i % 16]]", Index, 43}};
  for (const auto& [name, original, replacement, kind, line] : cases) {
    EXPECT_EQ(checkConstantTime(readExample(name)).verdict, Verdict::Holds) << name;
    const TimingLeak leak =
        checkConstantTime(readExample(name, original, replacement)).leak.value_or(TimingLeak());
    EXPECT_EQ(leak.kind, kind) << name;
    EXPECT_EQ(leak.line, line) << name;
  }
}

TEST(Declassification, OnlyTheReleasedValueMayLeakAndOnlyAfterwards) {
  const auto check = [](const std::string& body,
                        FlowProperty::Kind kind = FlowProperty::Kind::NonInterference) {
    return tactus::hyper(
               {.program = buildProgram("h 32 l 32 o 1", "h <- READH(0); l <- READL(0); " + body),
                .property = FlowProperty{kind}})
        .verdict;
  };
  EXPECT_EQ(check("DECLASSIFY(h == l); o := h == l"), Verdict::Holds);
  EXPECT_EQ(check("o := h == l; DECLASSIFY(h == l)"), Verdict::Fails);
  EXPECT_EQ(check("DECLASSIFY(h == l); o := h < l"), Verdict::Fails);
  EXPECT_EQ(
      check("FUNCTION release() 1 { DECLASSIFY(h); RETURN 1 } o := l[0] && release(); o := h[0]"),
      Verdict::Fails);
  EXPECT_EQ(check("IF(h == l) { DECLASSIFY(1); o := 1 }"), Verdict::Fails);
  EXPECT_EQ(check("DECLASSIFY(h); o := h[0]", FlowProperty::Kind::SimulationSecurity),
            Verdict::Error);
}

TEST(ProductEngine, APublicMultiplierNeedsNoSolverAndARareLeakIsFound) {
  const auto check = [](const std::string& output) {
    return tactus::hyper({.program = buildProgram("h 32 l 32 r 32 o 32",
                                                  "WHILE(TRUE) { h <- READH(0); l <- READL(0); FOR "
                                                  "i := 1 TO 2 { r := r * r + l }; o := " +
                                                      output + " }"),
                          .property = FlowProperty{FlowProperty::Kind::NonInterference}})
        .verdict;
  };
  EXPECT_EQ(check("r"), Verdict::Holds);
  EXPECT_EQ(check("r ^ h ^ l ^ h"), Verdict::Holds);
  EXPECT_EQ(check("(h * l == 0xDEADBEEF) @ r[30:0]"), Verdict::Fails);
}

}  // namespace
}  // namespace tactus::detail::test
