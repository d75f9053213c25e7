// The formula grammar: precedence, spellings, errors and limits.
#include "logic/parser.hpp"

#include <gmock/gmock.h>

#include "helpers/formulas.hpp"
#include "logic/parsing.hpp"

namespace tactus::detail::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Parser, PrecedenceDecreasesFromPrefixOperatorsToLists) {
  expectSameFormula({"~a U b & c | d -> e <-> f ; g", "((((((~a) U b) & c) | d) -> e) <-> f) & g"});
  expectSameFormula({"a ; b <-> c -> d | e & f U ~g", "a & (b <-> (c -> (d | (e & (f U (~g))))))"});
  expectSameFormula({"<<a>>X p & q", "(<<a>>(X p)) & q"});
}

TEST(Parser, UntilAndImpliesAreRightAssociative) {
  expectSameFormula({"a U b R c W d M e", "a U (b R (c W (d M e)))"});
  expectSameFormula({"a -> b -> c", "a -> (b -> c)"});
  expectSameFormula({"a | b xor c | d", "((a | b) xor c) | d"});
}

TEST(Parser, AllSpellingsOfAnOperatorAreEquivalent) {
  expectSameFormula({"~p", "!p", "¬p"});
  expectSameFormula({"X F G p", "○◇□p", "XFGp"});
  expectSameFormula({"<<a,b>>X p", "⟨⟨a,b⟩⟩X p", "<< b , a, b >> Xp"});
  expectSameFormula({"p & q", "p && q", "p /\\ q", "p ∧ q", "p ; q", "p; q;"});
  expectSameFormula({"p | q", "p || q", "p \\/ q", "p ∨ q"});
  expectSameFormula({"p xor q", "p ^ q"});
  expectSameFormula({"p -> q", "p => q", "p → q"});
  expectSameFormula({"p <-> q", "p <=> q", "p ↔ q"});
  expectSameFormula({"p R q", "p V q"});
  expectSameFormula({"true", "TRUE", "tRue", "1", "⊤"});
  expectSameFormula({"false", "False", "0", "⊥"});
}

TEST(Parser, OperatorsNeedNoSeparatingSpaces) {
  expectSameFormula({"A G E F p", "AG EF p", "AGEFp"});
  expectSameFormula({"X p1", "Xp1"});
  expectSameFormula({"G φ U ψ", "GφUψ"});
  expectSameFormula({"p U q", "pUq", "(p)Uq", "pU(q)", "p Uq", "pU q"});
  expectSameFormula({"G p1 U X q R r", "Gp1UXqRr"});
  expectSameFormula({"A G K{a} p", "AGK{a}p"});
}

TEST(Parser, ConstructorsMixWithOperators) {
  expectSameFormula(
      {"E(p U ~AF q)", R"(E ( Until ( Variable "p" ) ( Not ( A ( F ( Variable "q" ) ) ) ) ))"});
  expectSameFormula(
      {"(p | ~q -> true) & r", R"(And (IfElse (Or p Not q) (Constant True)) Variable "r")"});
  expectSameFormula({"(X p & q) | r", "And X p q | r"});
  expectSameFormula({R"("Until" & "Constant" | "Not")", "Until & Constant | Not"});
  EXPECT_THAT(getParseError("(And p)"), HasSubstr("1:7 expected a formula"));
  EXPECT_THAT(getParseError("Variable p"), HasSubstr("in quotes"));
}

TEST(Parser, OtherWordsAreAtoms) {
  for (const std::string word :
       {"FULL", "G2", "Error", "Up", "isUp", "xM", "Ap", "GoA", "_x", "K", "été", "φ₁"}) {
    expectSameFormula({word + " & q", "\"" + word + "\" & q"});
  }
}

TEST(Parser, AnAmbiguousWordShowsBothReadings) {
  EXPECT_THAT(getParseError("G Grant"),
              AllOf(HasSubstr("1:3 "), HasSubstr("\"Grant\""), HasSubstr("G rant")));
  EXPECT_THAT(getParseError("AFgoal"), HasSubstr("AF goal"));
}

TEST(Parser, AcceptsByteOrderMarksCommentsAndAnyLineEnds) {
  expectSameFormula({"p & q", "\uFEFF# both\r\np &\r\n\r\n  # and\r\n\tq\r\n", "p\u00A0&\rq\n"});
}

TEST(Parser, ErrorsGiveTheLocationAndTheExpectedToken) {
  EXPECT_EQ(getParseError(""), "1:1 expected a formula, found the end of the input");
  EXPECT_EQ(getParseError("p &\n  (q U \n"), "2:7 expected a formula, found the end of the input");
  EXPECT_THAT(getParseError("p q"), HasSubstr("1:3 expected an operator"));
  EXPECT_THAT(getParseError("p & (q"), HasSubstr("1:5 expected a ')'"));
  EXPECT_THAT(getParseError("p)"), HasSubstr("1:2 this ')'"));
  EXPECT_THAT(getParseError("<<a b>>X p"), HasSubstr("1:5 expected ',' or '>>'"));
  EXPECT_THAT(getParseError("<<a,>>X p"), HasSubstr("1:5 expected an agent"));
  EXPECT_THAT(getParseError("p & \"q"), HasSubstr("1:5 this quotation mark"));
  EXPECT_THAT(getParseError("2p"), HasSubstr("digit"));
  EXPECT_THAT(getParseError("K{a,b} p"), HasSubstr("one agent"));
  EXPECT_THAT(getParseError("\xff\xfep"), HasSubstr("UTF-8"));
}

TEST(Parser, EmptyBracketsAreAmbiguous) {
  EXPECT_THAT(getParseError("<>p"), AllOf(HasSubstr("Diamond"), HasSubstr("<<a>>")));
  EXPECT_THAT(getParseError("[]p"), AllOf(HasSubstr("Box"), HasSubstr("[[a]]")));
}

TEST(Parser, AFormulaWithAQuantifierRejectsUnquantifiedTemporalOperators) {
  EXPECT_THAT(getParseError("<<a>>X p & G q"), HasSubstr("1:12 'G' needs a quantifier"));
  EXPECT_THAT(getParseError("<<a>>p U q"), HasSubstr("1:8 'U' needs a quantifier"));
  EXPECT_THAT(getParseError("A Box F p"), HasSubstr("1:7 'F' needs a quantifier"));
}

TEST(Parser, NestingIsAcceptedUpToTheLimitAndNoFurther) {
  const auto buildNested = [](std::size_t depth) {
    return repeatText("X(", depth) + "p" + repeatText(")", depth);
  };
  EXPECT_EQ(getParseError(buildNested(logic::kMaxNesting)), "no error");
  EXPECT_THAT(getParseError(buildNested(logic::kMaxNesting + 1)),
              HasSubstr("nests more than 100000"));
  EXPECT_THAT(getParseError(repeatText("p U ", logic::kMaxNesting + 1) + "p"), HasSubstr("nests"));
  EXPECT_EQ(getParseError(repeatText("p & ", 2 * logic::kMaxNesting) + "p"), "no error");
}

TEST(Parser, RejectsTextAboveTheSizeLimit) {
  EXPECT_THAT(getParseError("p" + std::string(logic::kMaxFormulaBytes, ' ')), HasSubstr("64 MiB"));
}

}  // namespace
}  // namespace tactus::detail::test
