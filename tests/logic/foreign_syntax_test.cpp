// The syntaxes of Spot, tatl and TATL.
#include <gmock/gmock.h>

#include "logic/parsing.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

TEST(SpotSyntax, HasItsOwnPrecedence) {
  expectSameFormula({"a -> (b <-> c)", "a -> b <-> c"}, Syntax::Spot);
  expectSameFormula({"a <-> (b <-> c)", "a <-> b <-> c"}, Syntax::Spot);
  expectSameFormula({"a | (b xor (c & d))", "a | b xor c & d", "a + b ⊕ c * d"}, Syntax::Spot);
}

TEST(SpotSyntax, FGAndXAreOperatorsAtTheStartOfAWord) {
  expectSameFormula({"G F Ack", "GFAck", "[]<>Ack", "□⋄Ack"}, Syntax::Spot);
  expectSameFormula({"F ULL & G rant", "FULL & Grant"}, Syntax::Spot);
  expectSameFormula({R"(G "F1" & "aUb" & "A" & "s.x")", "GF1 & aUb & A & s.x"}, Syntax::Spot);
  expectSameFormula({"Req U X Req", "Req UXReq", "(Req)U()Req"}, Syntax::Spot);
  expectSameFormula({"F false", "Ffalse", "FFALSE", "F(0)"}, Syntax::Spot);
}

TEST(SpotSyntax, HasSuffixesCommentsAndEscapes) {
  expectSameFormula({"~a U b", "a=0Ub=1", "a\u0305 U /* x /* y */ */ b"}, Syntax::Spot);
  expectSameFormula({"anb", R"("a\nb")"}, Syntax::Spot);
  EXPECT_THAT(getParseError("{a;b}", {.syntax = Syntax::Spot}), HasSubstr("PSL"));
}

TEST(SpotSyntax, BoundedOperatorsAreExpanded) {
  expectSameFormula({"X X a", "X[!]X[1!]a"}, Syntax::Spot);
  expectSameFormula({"X[2]a", "X [ 2 !]a"}, Syntax::Spot);
  expectSameFormula({"F[1,2]a", "F[1:2]a", "F [2..1] a"}, Syntax::Spot);
  expectSameFormula({"G[2,inf]a", "G[2:]a", "G[2..$]a"}, Syntax::Spot);
  expectSameFormula({"X G a", "X[]a"}, Syntax::Spot);
  EXPECT_THAT(getParseError("X[99999999999]a", {.syntax = Syntax::Spot}), HasSubstr("1000000000"));
}

TEST(TatlSyntax, AllInfixOperatorsAreLeftAssociativeAtOnePrecedence) {
  expectSameFormula({"((p | q) & r) -> p", "p | q & r -> p"}, Syntax::Tatl);
  expectSameFormula({"<<a>>(((p & q) U r) R p)", "<<a>>(p&qUrRp)"}, Syntax::Tatl);
  expectSameFormula({"A(p U (q & r))", "A[p U q & r]"}, Syntax::Tatl);
}

TEST(TatlSyntax, AtomsAreLowerCaseAndThereAreNoConstants) {
  expectSameFormula({"<<a>>(G safe U goal)", "<<a>>(GsafeUgoal)"}, Syntax::Tatl);
  expectSameFormula({R"("true" & "1")", "true & 1"}, Syntax::Tatl);
  EXPECT_THAT(getParseError("p & Q", {.syntax = Syntax::Tatl}),
              HasSubstr("1:5 expected a formula"));
}

TEST(TatlOcamlSyntax, UntilHasTheLowestPrecedence) {
  expectSameFormula({"<<1>>((p & q) U (r <-> p))", "<<01>>(p /\\ q U r <-> p)"}, Syntax::TatlOcaml);
  expectSameFormula({"<<>>((p U q) U r)", "<<>>(pUqUr)"}, Syntax::TatlOcaml);
  expectSameFormula({"r & ~<<1>>(G p U (q & r))", "r /\\ ~<<1>>Gp U q /\\ r"}, Syntax::TatlOcaml);
  expectSameFormula({"<<1>>((<<2>>p) U q)", "<<1>><<2>>p U q"}, Syntax::TatlOcaml);
  expectSameFormula({"((p -> q) -> r) & q", "p -> q -> r; q"}, Syntax::TatlOcaml);
  expectSameFormula({"p <-> (q <-> r)", "p <-> q <-> r"}, Syntax::TatlOcaml);
  EXPECT_THAT(getParseError("<<a>>Xp", {.syntax = Syntax::TatlOcaml}), HasSubstr("an agent"));
}

}  // namespace
}  // namespace tactus::detail::test
