// The TLSF reader, against formulas that are written out.
#include "tlsf/reader.hpp"

#include <gmock/gmock.h>

#include <string>

#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "logic/normal_form.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;

class Tlsf : public testing::Test {
 protected:
  FormulaFixture fixture;

  // The definitions are on line 2, and `sections` on line 4.
  tlsf::Specification readFile(const std::string& sections, const std::string& definitions = "",
                               const std::string& info = "SEMANTICS: Mealy",
                               const Parameters& parameters = {}) {
    return tlsf::readSpecification(
        R"(INFO { TITLE: "a \" }" )" + info + " } /* a /* nested */ comment */\r\n" +
            "GLOBAL { PARAMETERS { n = 3; } DEFINITIONS { " + definitions + " } }\n" +
            "MAIN { INPUTS { a; b; r[n] } OUTPUTS { c; d; } // comment\n" + sections + " }",
        parameters, fixture.formulas, fixture.budget);
  }

  void expectFormula(const tlsf::Specification& specification, const std::string& expected) {
    const auto normalize = [&](logic::FormulaId f) {
      return fixture.print(toNegationNormalForm(fixture.formulas, f, fixture.budget));
    };
    EXPECT_EQ(
        normalize(buildFormula(specification.statements, specification.isStrict, fixture.formulas)),
        normalize(fixture.parse(expected)));
  }

  void expectExpansion(const std::string& expression, const std::string& expected,
                       const std::string& definitions = "") {
    EXPECT_EQ(
        fixture.print(
            readFile("GUARANTEE { G(" + expression + ") }", definitions).statements.at(0).formula),
        fixture.print(fixture.parse("G(" + expected + ")")));
  }

  std::string describeError(const std::string& expression, const std::string& definitions = "") {
    try {
      readFile("ASSERT { " + expression + " }", definitions);
    } catch (const text::InputError& error) {
      return std::to_string(error.getDiagnostic().line) + ": " + error.what();
    }
    return "no error";
  }
};

TEST_F(Tlsf, TemporalInfixesBindMoreLooselyThanImplication) {
  expectExpansion("a -> b U c && d", "(a -> b) U (c & d)");
  expectExpansion("a W b U c R d R a", "(((a W b) U c) R d) R a");
  expectExpansion("NOT a AND X b OR c IMPLIES d EQUIV a", "(~a & X b | c) -> (d <-> a)");
  expectExpansion("r[4 / 2 * 2] && r[8 / 4 / 2 - 2] && r[SIZEOF r - 1]", "r_1 & r_2 & r_2");
}

TEST_F(Tlsf, BoundedAndIteratedOperatorsExpand) {
  expectExpansion("X[2] a || F[1:2] b || G[0:1] c", "X X a | X(b | X b) | c & X c");
  expectExpansion("||[0 < i <= 2] r[i] && a", "(r_1 | r_2) & a");
  expectExpansion("||[i IN {0, 2 .. n} (+) {1} (\\) {0}, j <- {i}] r[j]", "r_0 | r_1 | r_2");
  expectExpansion(
      "r[+[0 <= i < n] i - *[i IN {1, 2}] i] U r[|(*)[i IN {1, 2}] {0, i}| + MIN {1, 5}]",
      "r_1 U r_2");
}

TEST_F(Tlsf, TheFirstCaseThatAppliesGivesTheValue) {
  const std::string definitions =
      "chain(i) = otherwise : r[i] U chain(i + 1)  i == n - 1 : r[i];"
      "goal(f) = f ~ _ U g : goal(g)  f ~ x && y : x  otherwise : f;";
  expectExpansion("chain(0)", "r_0 U (r_1 U r_2)", definitions);
  expectExpansion("goal(chain(0)) W goal(a U b && c && d)", "r_2 W (b & c)", definitions);
}

TEST_F(Tlsf, AnEnumRestrictsTheOwnerOfItsBus) {
  expectFormula(
      readFile("INPUTS { mode m; } GUARANTEE { m != ON; }", "enum mode = OFF: 0* ON: 10;"),
      "G(~m_0 | m_0 & ~m_1) -> ~(m_0 & ~m_1)");
  expectFormula(readFile("OUTPUTS { bit m; } GUARANTEE { m == ON; }", "enum bit = OFF: 0 ON: 1;"),
                "m_0");
}

TEST_F(Tlsf, TheSemanticsCombinesTheSections) {
  const std::string sections =
      "INITIALLY { a } PRESET { c } REQUIRE { b } ASSERT { d } ASSUME { F a } GUARANTEE { F c }";
  expectFormula(readFile(sections), "a -> c & (G b & F a -> G d & F c)");
  expectFormula(readFile(sections, "", "SEMANTICS: Mealy,Strict"),
                "a -> c & (d W ~b) & (G b & F a -> F c)");
  const tlsf::Specification delayed =
      readFile("GUARANTEE { a <-> c }", "", "SEMANTICS: Mealy TARGET: Moore");
  EXPECT_TRUE(delayed.isMoore);
  expectFormula(delayed, "a <-> X c");
  expectFormula(readFile("GUARANTEE { X a U X[!] c }", "", "SEMANTICS: Finite,Moore"),
                "wX a U X c");
}

TEST_F(Tlsf, EachInstanceIsAStatementWithItsLine) {
  const tlsf::Specification specification =
      readFile("ASSERT { a &&\n&&[0 <= i < n]\n  r[i]; }", "", "SEMANTICS: Moore", {{"n", 2}});
  EXPECT_THAT(specification.inputs, ElementsAre("a", "b", "r_0", "r_1"));
  ASSERT_EQ(specification.statements.size(), 3);
  EXPECT_EQ(specification.statements[2].line, 5);
  EXPECT_EQ(specification.statements[2].text, "&&[0 <= i < n] r[i], for i = 1");
}

TEST_F(Tlsf, AnErrorHasItsLineAndCause) {
  using testing::StartsWith;
  EXPECT_THAT(describeError("a b"), StartsWith("4: expected ';' or '}', found 'b'"));
  EXPECT_THAT(describeError("cc"), StartsWith("4: unknown name 'cc'; the nearest is 'c'"));
  EXPECT_THAT(describeError("r[n]"), StartsWith("4: the index 3 is out of range"));
  EXPECT_THAT(describeError("G r"), StartsWith("4: expected a formula, found the bus"));
  EXPECT_THAT(describeError("} OUTPUTS { r_1"),
              StartsWith("4: the signal 'r_1' is declared twice"));
  EXPECT_THAT(describeError("f(1)", "f(i) = i == 0 : a;"),
              StartsWith("2: no case applies to i = 1"));
  EXPECT_THAT(describeError("a", "enum e = A: 0* B: 01;"), StartsWith("2: this pattern overlaps"));
  EXPECT_THAT(describeError("f(0)", "f(i) = X f(i + 1);"), StartsWith("2: the expansion nests"));
  EXPECT_THAT(describeError("||[i IN {1, 1 .. 2}] a"), StartsWith("4: this range is endless"));
  EXPECT_THAT(describeError("X[99999999] a"), StartsWith("4: the expansion takes more than"));
}

TEST(TlsfCommand, SynthReadsAFileWithParameters) {
  const TemporaryDirectory directory;
  EXPECT_THAT(directory
                  .runTactus({"synth", std::string(TACTUS_EXAMPLES) + "/arbiter.tlsf", "--param",
                              "n=3", "--json"})
                  .out,
              testing::AllOf(testing::HasSubstr("\"realizable\""), testing::HasSubstr("grant_2")));
  directory.write("s.tlsf",
                  "INFO { SEMANTICS: Mealy } MAIN { INPUTS { i } OUTPUTS { o; p }\n"
                  "ASSERT { p;\no <-> X i } }");
  EXPECT_THAT(directory.runTactus({"synth", "s.tlsf", "--core"}).out,
              testing::HasSubstr("line 3: o <-> X i"));
  EXPECT_THAT(directory.runTactus({"synth", "s.tlsf", "--inputs", "i"}).err,
              testing::HasSubstr("declares its signals"));
}

}  // namespace
}  // namespace tactus::detail::test
