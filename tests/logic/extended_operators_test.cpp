// The syntax of past operators and bounds, and their lowerings against the reference semantics.
#include <gmock/gmock.h>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "helpers/words.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/normal_form.hpp"
#include "logic/trace.hpp"
#include "parsing.hpp"

namespace tactus::detail::test {
namespace {

TEST(PastSyntax, ALetterIsAnOperatorOnlyWhereAnAtomCannotStand) {
  expectSameFormula({R"("H" & "O" & ~"S" & "Y" & "wX")", "H & O & ~S & Y & wX"});
  expectSameFormula({R"("H" U p)", "H U p", "H Up"});
  expectSameFormula({R"("O" S p)", "O S p"});
  expectSameFormula({R"(O("S") T "T")", "O S T T"});
  expectSameFormula({R"("Op" | "pSq")", "Op | pSq"});
  expectSameFormula({R"("Y" & p)", "And Y p"});
  expectSameFormula({"p S (q T (Y(Z(H(p)))))", "p S q T Y Z H p"});
}

TEST(PastSyntax, NestedQuantifiersAndKnowledgeAreRefusedByName) {
  EXPECT_EQ(getParseError("AG(q -> O EF p) & <<a>>F(p S q)"), "no error");
  for (const char* text : {"AG EF O p", "K{a} A O p", "AG K{a} O p"})
    EXPECT_THAT(getParseError(text), testing::HasSubstr("the past operator 'O'")) << text;
}

TEST(Bounds, HaveTheSpellingsOfSpotAndR2u2) {
  expectSameFormula({"G F[0,3] p", "GF[0:3]p", "G F [ 0 .. 3 ] p", "G ◇[0,3] p"});
  expectSameFormula({"p U[2,inf] q", "pU[2:]q"});
  expectSameFormula({"X p", "X[1] p", "X[!] p"});
  expectSameFormula({"F(true & p)", "F[1 & p]"});
}

TEST(Bounds, MistakesAreLocatedErrors) {
  EXPECT_THAT(getParseError("F[3] p"), testing::HasSubstr("1:4 expected ',' and a second bound"));
  EXPECT_THAT(getParseError("F[3,1] p"), testing::HasSubstr("write [1,3]"));
  EXPECT_THAT(getParseError("F[0,2.5] p"), testing::HasSubstr("whole numbers of steps"));
  EXPECT_THAT(getParseError("X[1,2] p"), testing::HasSubstr("1:4 expected ']'"));
  EXPECT_THAT(getParseError("p W[1,2] q"), testing::HasSubstr("W takes no bounds"));
}

TEST(ExtendedOperators, NegationNormalFormRemovesThemAndKeepsTheValueOnLassos) {
  checkProperty(1500, [] {
    FormulaFixture fixture;
    const std::string text =
        generateElement({"", "G", "F"}) + ("(" + generateExtendedLtl(generateBelow(6)) + ")");
    const logic::FormulaId lowered =
        logic::toNegationNormalForm(fixture.formulas, fixture.parse(text), fixture.budget);
    const Word word = generateWord(false);
    require(!fixture.formulas.getTraits(lowered).isExtended(), text);
    require(evaluateOnWord(word, fixture.formulas, lowered) == evaluateOnWord(word, text), text);
  });
}

TEST(ExtendedOperators, RewritingBoundsKeepsTheValueOnEveryWord) {
  checkProperty(1000, [] {
    FormulaFixture fixture;
    const std::string text =
        generateElement({"", "G", "F"}) + ("(" + generateExtendedLtl(generateBelow(5)) + ")");
    const Word word = generateWord(generateBelow(2) == 0);
    for (const auto rewrite : {logic::expandBounds, logic::reduceToWindows}) {
      const logic::FormulaId rewritten =
          rewrite(fixture.formulas, fixture.parse(text), fixture.budget);
      require(evaluateOnWord(word, fixture.formulas, rewritten) == evaluateOnWord(word, text),
              text);
    }
  });
}

TEST(ExtendedOperators, SignalsGiveTheValueOnEveryWord) {
  checkProperty(2000, [] {
    FormulaFixture fixture;
    const std::string text =
        generateElement({"", "G", "F"}) + ("(" + generateExtendedLtl(generateBelow(7), 12) + ")");
    const Word word = generateWord(generateBelow(2) == 0, 10);
    logic::Trace trace{.segments = {}, .loopStart = word.loopStart};
    for (std::size_t step = 0; step < word.letters.size(); ++step) {
      std::vector<logic::AtomId>& atoms = trace.segments.emplace_back().atoms;
      for (const std::string& name : word.listAtoms(step))
        atoms.push_back(fixture.formulas.getAtom(fixture.formulas.makeAtom(name)));
    }
    const logic::FormulaId formula = fixture.parse(text);
    require(logic::evaluateOnTrace(fixture.formulas, formula, trace, fixture.budget) ==
                evaluateOnWord(word, text),
            text);
  });
}

}  // namespace
}  // namespace tactus::detail::test
