// Words and brackets that have more than one plausible reading.
#include "logic/words.hpp"

#include <gmock/gmock.h>

#include "helpers/formulas.hpp"
#include "logic/parser.hpp"
#include "logic/parsing.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Words, AWordThatSplitsIntoOperatorsAndAnotherAtomShowsBothReadings) {
  EXPECT_THAT(getParseError("G(B -> FD) & G ~D"),
              AllOf(HasSubstr("1:8 "), HasSubstr("\"FD\""), HasSubstr("F D")));
  EXPECT_THAT(getParseError("~\"B\" & AGB"), HasSubstr("AG B"));
  EXPECT_THAT(getParseError("XReq & X ~Req"), HasSubstr("X Req"));
  EXPECT_THAT(getParseError("safeUgoal & ~goal"), HasSubstr("safe U goal"));
  EXPECT_THAT(getParseError("~safe & safeWgoal"), HasSubstr("safe W goal"));
  EXPECT_THAT(getParseError("okUXdone & done"), HasSubstr("ok UX done"));
  EXPECT_THAT(getParseError("upUmidRdown & mid"), HasSubstr("up U mid R down"));
  EXPECT_EQ(getParseError("\"FD\" & D & F D"), "no error");
}

TEST(Words, AnOperandNeedNotOccurAlone) {
  EXPECT_THAT(getParseError("GReq -> FReq"), HasSubstr("F Req"));
  EXPECT_THAT(getParseError("AGReady -> AFReady"), HasSubstr("AF Ready"));
  EXPECT_THAT(getParseError("pUfalse"), HasSubstr("p U false"));
  EXPECT_THAT(getParseError("Diamondq & Box ~q"), HasSubstr("Diamond q"));
  EXPECT_EQ(getParseError("Box1 & Box2 & F1 & G1"), "no error");
}

TEST(Words, TwoTemporalLettersBeforeAWordShowBothReadings) {
  EXPECT_THAT(getParseError("GFAck"), HasSubstr("GF Ack"));
  EXPECT_THAT(getParseError("XXisUp"), HasSubstr("XX isUp"));
  EXPECT_THAT(getParseError("AGEFReset"), HasSubstr("AGEF Reset"));
  EXPECT_THAT(getParseError("GTrue"), HasSubstr("G True"));
  EXPECT_EQ(getParseError("FULL & GetValue & isUp & FFT & G2 & q"), "no error");
}

TEST(Words, AAndEAreNoOperatorsInLtl) {
  EXPECT_THAT(getParseError("ACK & CK"), HasSubstr("A CK"));
  EXPECT_EQ(getParseError("ACK & CK", {.logic = logic::Logic::Linear}), "no error");
}

TEST(Words, ADeclaredWordIsAmbiguousOnlyIfItsOtherReadingIsDeclaredToo) {
  logic::Vocabulary vocabulary;
  for (const char* atom : {"D", "FD", "GFAck", "data", "dataReady"}) vocabulary.atoms.intern(atom);
  const logic::ParseOptions typed{.vocabulary = &vocabulary, .prefersDeclaredAtoms = false};
  EXPECT_THAT(getParseError("FD", typed), HasSubstr("F D"));
  EXPECT_THAT(getParseError("GD", typed), HasSubstr("G D"));
  EXPECT_EQ(getParseError("GFAck & dataReady & \"FD\"", typed), "no error");
  EXPECT_EQ(getParseError("FD", {.vocabulary = &vocabulary}), "no error");
}

TEST(Words, AnAtomFromElsewhereMakesAWordAmbiguous) {
  FormulaFixture fixture;
  const logic::ParsedFormula parsed =
      logic::parseFormula("G(B -> FD)", fixture.formulas, fixture.budget);
  EXPECT_NO_THROW(parsed.ambiguousWords.rejectAmbiguousAtom("C"));
  EXPECT_THROW(parsed.ambiguousWords.rejectAmbiguousAtom("D"), text::InputError);
}

TEST(Words, AnAtomIsPrintedInQuotesWhereItWouldBeAmbiguous) {
  FormulaFixture fixture;
  EXPECT_EQ(fixture.print(fixture.parse("\"FD\" & \"FULL\" & D")), "\"FD\" & FULL & D");
}

TEST(Words, AnOverlineNegates) {
  expectSameFormula({"~x", "x\u0305", "x\u0304"});
  expectSameFormula({"~a", "a\u0304", "\u0101"});
  expectSameFormula({"~req", "req\u0305", "r\u0305e\u0305q\u0305"});
  expectSameFormula({"~x1", "x\u03051", "x1\u0305"});
  expectSameFormula({"G ~p U ~q", "Gp\u0305Uq\u0305"});
  expectSameFormula({"~\"F\"", "F\u0305"});
  expectSameFormula({"\"r\u012Bga\"", "ri\u0304ga"});
  EXPECT_THAT(getParseError("a\u0305b"), HasSubstr("overline"));
  EXPECT_THAT(getParseError("a\u0305\u0305"), HasSubstr("overline"));
}

TEST(Words, ComposedAndDecomposedAccentsAreOneName) {
  expectSameFormula({"caf\u00E9", "cafe\u0301", "\"cafe\u0301\""});
  expectSameFormula({"\u00C9tat", "E\u0301tat"});
  expectSameFormula({"G \u00E9", "Ge\u0301"});
  expectSameFormula({"<<zo\u00EB>>X p", "<<zoe\u0308, zo\u00EB>>X p"});
}

TEST(Brackets, UntilSeparatesTheStateFormulasOfCtl) {
  expectSameFormula({"A(p U q)", "A[p U q]", "A [pUq]"});
  expectSameFormula({"E((p & q) U (r | AX p))", "E[p & q U r | AX p]"});
  expectSameFormula({"AG E(p U A(q W r))", "AGE[p U A[q W r]]"});
  expectSameFormula({"<<a>>((p -> q) U r)", "<<a>>[p -> q U r]"});
  expectSameFormula({"A(G F p -> G F q)", "A[G F p -> G F q]"});
  expectSameFormula({"G(p -> (q U r))", "G[p -> q U r]"});
}

TEST(Brackets, AmbiguousUsesAreErrors) {
  EXPECT_THAT(getParseError("A[G p & q U r]"), HasSubstr("1:2 these square brackets"));
  EXPECT_THAT(getParseError("A[p U q & r U p]"), HasSubstr("add parentheses"));
  EXPECT_THAT(getParseError("A[0] & X[i]"), HasSubstr("1:2 square brackets around a single"));
  EXPECT_THAT(getParseError("A[p U q)"), HasSubstr("1:8 expected ']'"));
  EXPECT_THAT(getParseError("A[p U q"), HasSubstr("1:2 expected a ']'"));
}

TEST(Comments, StartAnywhereOutsideQuotes) {
  expectSameFormula({"G p & \"a#b\"", "G p# always\n& \"a#b\" # & q", "G p; # one\r\"a#b\";#"});
}

TEST(AgentLists, AreReadAsCoalitions) {
  EXPECT_THAT(logic::parseAgentList(" a, \"b, c\",1 ", Syntax::Tactus),
              testing::ElementsAre("a", "b, c", "1"));
  EXPECT_THAT(logic::parseAgentList("", Syntax::Tactus), testing::IsEmpty());
  for (const char* text : {"a b", "a;b", "{a,b}", "a,", "<<a>>", "'a'"})
    EXPECT_THROW(logic::parseAgentList(text, Syntax::Tactus), text::InputError) << text;
}

}  // namespace
}  // namespace tactus::detail::test
