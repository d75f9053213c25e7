// Definitions, iterations and indices in formula files, against the formulas written out.
#include <gmock/gmock.h>

#include "helpers/command.hpp"
#include "helpers/property.hpp"
#include "logic/parsing.hpp"

namespace tactus::detail::test {
namespace {

TEST(Definitions, AnIndexBecomesPartOfTheName) {
  expectSameFormula({"r_0 U r_1_2", "r[0] U r[1, 2]", "r[3 % 3] U \"r\"[1][1 + 1]"});
  expectSameFormula({"F r_1", "Fr[1]", "F r[(0 - 7) / 2 + 5]", "F r[-1 % 2]"});
  expectSameFormula({"[[v_1, v_2, w]]X p", "[[w, v[{1, 2}]]]X p", "[[v[1..2], v[{}], w]]X p"});
  expectSameFormula({"K{a_1} in_0", "K{a[1]} in[0]"});
}

TEST(Definitions, AnIterationExtendsAsFarRightAsPossible) {
  expectSameFormula({"q & ((p_0 | r) & (p_1 | r))", "q & forall i in 0..1: p[i] | r"});
  expectSameFormula(
      {"(p_0 | p_1) & r", "(exists i in {0, 1}: p[i]) & r", "exists i in 0..1: p[i]; r"});
  expectSameFormula({"e_0_1 & e_0_2 & e_1_2", "forall i in 0..2, j in i+1..2: e[i, j]",
                     "forall i in 0..2, j in 0..2, i < j: e[i, j]"});
  expectSameFormula({"true U false", "(forall i in 1..0: p[i]) U (exists i in {}: p[i])"});
  expectSameFormula({"<<a>>F won_a & <<b>>F won_b", "forall x in {a, b}: <<x>>F won[x]"});
  expectSameFormula(
      {"<<0,1>>X p | <<0,2>>X p | <<1,2>>X p", "exists S in subsets(0..2, 2): <<S>>X p"});
}

TEST(Definitions, ArgumentsAreFormulasNumbersNamesOrSets) {
  expectSameFormula({"G(p & q -> F[0,3] X r)",
                     "let answers(a, b, delay) = G(a -> F[0,delay+1] b); answers(p & q, Xr, 2)",
                     "G(both -> F[0..n] X r); let n = 3; let both = p & q # comment"});
  expectSameFormula(
      {"<<a,b>>X g_2", "let f(bus, group) = <<group>>X bus[size(group)]; f(g, {a, c, b} - {c})"});
  expectSameFormula({"X[2] p", "let n = min(2, 5); X[n] p", "let twice(i) = 2 * i; X[twice(1)] p"});
  expectSameFormula({"p U i", "let f(x) = x U i; forall i in {p}: f(i)"});
}

TEST(Definitions, ACallEqualsItsBodyWithTheArgumentsInParentheses) {
  checkProperty(100, [] {
    const std::string body = generateLtl(generateBelow(6));
    const std::string first = generateLtl(generateBelow(4));
    const std::string second = generateLtl(generateBelow(4));
    std::string scheme;
    for (const char c : body)
      scheme += c == 'p' || c == 'q' ? std::format("${}", 1 + c - 'p') : std::string(1, c);
    FormulaFixture fixture;
    require(fixture.parse(std::format("let f(p, q) = {}; f({}, {})", body, first, second)) ==
                fixture.parse(instantiateScheme(scheme, {first, second})),
            body);
  });
}

TEST(Definitions, ABodyHasTheWholeGrammarOfFormulas) {
  for (const std::string body :
       {"AGK{a} p & <<a,b>> X (p Uq) & [[a]] G p", "A[p U[0 to 3] q] xor Box true",
        "O p S wX q | pU q & \"a b\" W Y[2] p", "And p Not q"})
    expectSameFormula({body, "let f = " + body + "; f"});
}

TEST(Definitions, RecursiveCallsShareTheirResults) {
  FormulaFixture fixture;
  fixture.parse(
      "let atLeast(k, i) = if k == 0 then true else if i == 0 then false\n"
      "  else p[i] & atLeast(k - 1, i - 1) | atLeast(k, i - 1); atLeast(50, 100)");
  EXPECT_LT(fixture.formulas.size(), 10'000);
}

TEST(Definitions, TheKeywordsStayAtomsElsewhere) {
  expectSameFormula(
      {R"("let" U ("if" & "forall") | "exists" U "in")", "let U (if & forall) | exists U in"});
}

TEST(Definitions, AnErrorPointsIntoTheText) {
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"let f(x) = x & ;\nf(p)", "1:15 expected a formula"},
           {"let f(x) = x;\nf(p, q)", "2:1 'f' takes 1 argument, not 2"},
           {"let n = 1; let n = 2; p", "1:5 'n' is defined twice"},
           {"let unused = GFq\nG p; q", "2:1 expected an operator, or the ';'"},
           {"forall i in 0..1: F p_i", "1:21 'p_i' does not depend on the variable 'i'"},
           {"let rule(x) = x; rul(p)", "1:18 unknown definition 'rul'; the nearest is 'rule'"},
           {"let unused = 3\nG p; q", "2:1 expected an operator, or the ';'"},
           {"let f(x) = G(x -> y[0])\n~p; q", "2:1 expected an operator, or the ';'"},
           {"let n = 1;", "1:11 expected a formula beside the definitions"},
           {"let Gp = q; p", "1:5 'Gp' reads as an operator"},
           {"let n = 2; G n", "1:14 expected a formula, found the number 2"},
           {"forall i in 0..1: p[j]", "1:21 unknown name 'j'; the nearest is 'i'"},
           {"forall i in 0..n: p[i]", "1:16 expected a number, found the undefined name n"},
           {"forall i in 0..1: p[i - 1]", "1:21 the index -1 is negative"},
           {"p[1 / 0]", "1:3 division by zero"},
           {"let f(i) = f(i * 2); f(1)", "1:14 the integer arithmetic overflows"},
           {"let f(i) = X f(i + 1); f(0)", "1:14 the expansion nests more than 6000 levels deep"},
           {"let n = ((n)) = 3; forall i in 0..n: p[i]", "1:11 this operand's definition nests"},
           {"forall i in 0..2000000000: p[i]", "1:13 this range has more than 10000000 elements"},
           {"let f = G p; f & AG q", "1:9 'G' needs a quantifier of its own"},
           {"let f(x) = AG x; f(EF O p)", "1:15 'x' has a past operator"}})
    EXPECT_THAT(getParseError(text), testing::StartsWith(expected)) << text;
  EXPECT_EQ(getParseError("let n = 1; p[n]", {.parameters = {{"m", 2}}}),
            "0:0 unknown parameter 'm'; the nearest is 'n'");
}

TEST(Definitions, AConflictNamesTheDefinitionAndItsIndices) {
  const TemporaryDirectory directory;
  directory.write("s.ltl",
                  "let n = 2; let apart(i, j) = G ~(g[i] & g[j]) & F g[i];\n"
                  "forall i in 0..n-1, j in i+1..n-1: apart(i, j);\n"
                  "forall i in 2..n-1: F(g[i] & g[0])");
  EXPECT_EQ(directory.runTactus({"sat", "-f", "s.ltl"}).status, 0);
  EXPECT_THAT(directory.runTactus({"sat", "-f", "s.ltl", "--param", "n=3", "--core"}).out,
              testing::HasSubstr("apart(0, 2): G ~(g_0 & g_2)\n  line 3, i = 2: F(g_2 & g_0)"));
  EXPECT_EQ(directory.runTactus({"sat", "-f", "s.ltl", "--entails", "apart(0, n - 1);"}).status, 0);
  EXPECT_THAT(
      directory.runTactus({"sat", "--core", "let f(i) = G p[i/2]; f(0) | q; f(1); F ~p[0]"}).out,
      testing::HasSubstr("f(1): G p_0"));
  EXPECT_THAT(
      directory
          .runTactus(
              {"sat", "--core",
               "let f(i) = p[i] -> A X p[i+1]; A G(forall i in 0..3: f(i)); p[1]; A G ~p[2]"})
          .out,
      testing::HasSubstr(":\n  f(1): A G(p_1 -> A X p_2)\n  p_1\n"));
  EXPECT_EQ(
      directory
          .runTactus({"sat", "let n = 2; p[n]", "--entails", "let m = 1; p[m]", "--param", "m=2"})
          .status,
      0);
}

TEST(Definitions, EachJobTakesParameters) {
  const TemporaryDirectory directory;
  directory.write("f", "let n = 0; G(a[0] -> X[n] b[0])");
  directory.write("m.aag", "aag 2 1 1 0 0\n2\n4 2\ni0 a[0]\nl0 b[0]\n");
  directory.write("trace", "a_0\nb_0\n");
  for (const std::string job : {"check m.aag -f f", "monitor -f f trace", "synth -f f --outputs a",
                                "synth -f f --inputs 'a[0]'"}) {
    const int status = directory.runShell("$TACTUS " + job + " --param n=1").status;
    EXPECT_EQ(status, 0) << job;
  }
  EXPECT_EQ(directory.runShell("$TACTUS check m.aag -f f").status, 1);
  EXPECT_EQ(directory.runShell("$TACTUS monitor -f f trace").status, 1);
  EXPECT_EQ(directory.runShell("$TACTUS automaton -f f --param m=1").status, 2);
}

}  // namespace
}  // namespace tactus::detail::test
