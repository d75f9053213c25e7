// Normal forms, simplification and syntactic implication against the semantics.
#include <gtest/gtest.h>

#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "logic/implication.hpp"
#include "logic/normal_form.hpp"
#include "logic/simplifier.hpp"
#include "logic/substitution.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::test {
namespace {

logic::FormulaId parseToNormalForm(FormulaFixture& fixture, const std::string& text) {
  return logic::toNegationNormalForm(fixture.formulas, fixture.parse(text), fixture.budget);
}

logic::FormulaId applyAllRewrites(FormulaFixture& fixture, logic::FormulaId normal) {
  const logic::FormulaId simple = logic::Simplifier(fixture.formulas, fixture.budget)(normal);
  return logic::delayPrefixIndependent(
      fixture.formulas, logic::deferDisjunctions(fixture.formulas, simple, fixture.budget),
      fixture.budget);
}

// Decided with no rewriting.
bool entails(FormulaFixture& fixture, logic::FormulaId premise, logic::FormulaId conclusion) {
  logic::FormulaManager& formulas = fixture.formulas;
  const logic::FormulaId counterexample =
      formulas.make(logic::Op::And, {premise, formulas.make(logic::Op::Not, {conclusion})});
  return !sat::Portfolio(formulas, fixture.budget, {.rewrite = false})
              .isSatisfiable(counterexample);
}

std::string simplifyText(const std::string& text) {
  FormulaFixture fixture;
  const logic::FormulaId normal = parseToNormalForm(fixture, text);
  return fixture.print(logic::Simplifier(fixture.formulas, fixture.budget)(normal));
}

TEST(Rewriting, PreservesSemanticsOnLassos) {
  checkProperty(5000, [] {
    FormulaFixture fixture;
    const std::string text = generateLtl(1 + generateBelow(7));
    const logic::FormulaId normal = parseToNormalForm(fixture, text);
    const logic::FormulaId rewritten = applyAllRewrites(fixture, normal);
    const logic::FormulaId negated = logic::Negator(fixture.formulas, fixture.budget)(rewritten);
    for (int i = 0; i < 4; ++i) {
      const Lasso lasso = generateLasso();
      const bool expected = evaluateOnLasso(lasso, fixture.formulas, fixture.parse(text));
      require(evaluateOnLasso(lasso, fixture.formulas, normal) == expected,
              "normal form of " + text);
      require(evaluateOnLasso(lasso, fixture.formulas, rewritten) == expected,
              "rewrite of " + text);
      require(evaluateOnLasso(lasso, fixture.formulas, negated) != expected, "negation of " + text);
    }
  });
}

TEST(Rewriting, PreservesSemanticsInGameStructures) {
  checkProperty(1500, [] {
    FormulaFixture fixture;
    const std::string text = generateSpecification(4);
    const logic::FormulaId normal = parseToNormalForm(fixture, text);
    const logic::FormulaId rewritten = applyAllRewrites(fixture, normal);
    require(entails(fixture, normal, rewritten) && entails(fixture, rewritten, normal), text);
  });
}

TEST(Rewriting, NestedQuantifiersAreAbsorbedOnlyWhereThatIsSound) {
  for (const std::string quantifier : {"<<>>", "[[]]", "<<a>>", "[[a]]"}) {
    for (const char* outer : {"F ", "G ", "F G ", "G F "}) {
      for (const char* inner : {"F p", "G p", "F G p", "G F p", "(F p & G q)"}) {
        FormulaFixture fixture;
        fixture.parse("<<a,b>>X p");
        const std::string text =
            std::string(quantifier).append(outer).append(quantifier).append(inner);
        const logic::FormulaId normal = parseToNormalForm(fixture, text);
        const logic::FormulaId rewritten = applyAllRewrites(fixture, normal);
        EXPECT_TRUE(entails(fixture, normal, rewritten) && entails(fixture, rewritten, normal))
            << text;
      }
    }
  }
}

TEST(Rewriting, SyntacticImplicationIsSound) {
  int provedCount = 0;
  checkProperty(6000, [&] {
    FormulaFixture fixture;
    const auto generateOperand = [&] {
      const std::string coalition = generateCoalition();
      const std::string negation = generateElement({"", "~"});
      return parseToNormalForm(
          fixture, negation + "<<" + coalition + ">>" + generatePathFormula(generateBelow(3)));
    };
    const logic::FormulaId premise = generateOperand();
    const logic::FormulaId conclusion = generateOperand();
    if (!logic::ImplicationChecker(fixture.formulas)(premise, conclusion)) return;
    ++provedCount;
    require(entails(fixture, premise, conclusion),
            fixture.print(premise) + " => " + fixture.print(conclusion));
  });
  EXPECT_GT(provedCount, 300);
}

TEST(Rewriting, WindowsOfAnyLengthAreCompared) {
  FormulaFixture fixture;
  const auto buildWindow = [&](logic::Op op, const std::string& operand, int length) {
    const logic::FormulaId first = parseToNormalForm(fixture, operand);
    logic::FormulaId window = first;
    while (--length > 0)
      window = logic::makeJunction(fixture.formulas, op,
                                   {first, fixture.formulas.make(logic::Op::Next, {window})});
    return window;
  };
  logic::ImplicationChecker implies(fixture.formulas);
  for (const logic::Op op : {logic::Op::Or, logic::Op::And}) {
    for (const std::string operand : {"p", "p | q", "p & q", "X p"}) {
      const logic::FormulaId shorter = buildWindow(op, operand, 5000);
      const logic::FormulaId longer = buildWindow(op, operand, 9000);
      EXPECT_EQ(implies(shorter, longer), op == logic::Op::Or) << operand;
      EXPECT_EQ(implies(longer, shorter), op == logic::Op::And) << operand;
    }
  }
}

TEST(Rewriting, ARelaxedFormulaHoldsOnEveryPathThatTheOriginalDoes) {
  checkProperty(1000, [] {
    FormulaFixture fixture;
    logic::FormulaManager& formulas = fixture.formulas;
    const std::string text = "<<a>>X true & [[]]" + generatePathFormula(1 + generateBelow(4));
    const logic::FormulaId path =
        formulas.getFirstOperand(formulas.getLastOperand(fixture.parse(text)));
    const logic::FormulaId relaxed = logic::relaxToPath(
        formulas, logic::toNegationNormalForm(formulas, path, fixture.budget), fixture.budget);
    const logic::FormulaId implication = formulas.make(logic::Op::Implies, {path, relaxed});
    require(entails(fixture, logic::kTrue, formulas.make(logic::Op::Strategic, {implication})),
            text);
  });
}

TEST(Rewriting, AppliesTheStandardSimplifications) {
  EXPECT_EQ(simplifyText("F G F X p"), "G F p");
  EXPECT_EQ(simplifyText("F q -> ~q U p"), "~q W p");
  EXPECT_EQ(simplifyText("G p & F p & G q"), "G(p & q)");
  EXPECT_EQ(simplifyText("<<>>F G <<>>F G p & <<a>>true"), "<<>>F G p");
  EXPECT_EQ(simplifyText("<<a>>G p & ~<<a,b>>F p & <<c>>true"), "false");
  EXPECT_EQ(simplifyText("<<a,b>>(p & X q)"), "p & [[]]X q");
}

}  // namespace
}  // namespace tactus::detail::test
