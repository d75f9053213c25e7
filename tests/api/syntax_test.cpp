// How each job reads a formula, and what Box and Diamond mean.
#include <gmock/gmock.h>

#include <format>
#include <string>

#include "helpers/property.hpp"
#include "tactus/answer.hpp"
#include "tactus/check.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

Verdict answerRequest(std::string_view request) {
  return answer(request, {}, [](const std::string&) {});
}

TEST(Syntax, EveryJobTakesItInARequest) {
  EXPECT_EQ(answerRequest(R"({"job": "sat", "formula": "p | q & ~p & ~q", "syntax": "tatl"})"),
            Verdict::Unsat);
  EXPECT_EQ(answerRequest(R"({"job": "monitor", "specification": "FAck", "trace": "Ack",
                              "syntax": "spot"})"),
            Verdict::Holds);
  EXPECT_EQ(answerRequest(R"({"job": "automaton", "specification": "Grant", "syntax": "Spot"})"),
            Verdict::Done);
  EXPECT_EQ(answerRequest(R"({"job": "sat", "formula": "p", "syntax": "spin"})"), Verdict::Error);
}

TEST(Syntax, AgentsInAStringAreReadAsInAFormula) {
  const std::string request = R"({"job": "sat", "formula": "[[a]]X p & [[a]]X ~p", "agents": )";
  EXPECT_EQ(answerRequest(request + R"("\"a\""})"), Verdict::Unsat);
  EXPECT_EQ(answerRequest(request + R"("a, \"b c\""})"), Verdict::Sat);
  EXPECT_EQ(answerRequest(request + R"("a b"})"), Verdict::Error);
}

TEST(Syntax, AModelKeepsItsFairnessWhileAnAmbiguousFormulaIsRefused) {
  const ModelResult read = readModelText(R"({"version": 1, "states": ["s"], "initial": ["s"],
      "transitions": [["s", "s"]], "labels": {"s": ["FD", "cafe\u0301"]}, "atoms": ["D"],
      "fairness": ["FD"]})");
  ASSERT_TRUE(read.model) << read.error.message;
  EXPECT_THAT(tactus::check(*read.model, {.formula = "FD"}).error.message,
              testing::HasSubstr("F D"));
  EXPECT_EQ(tactus::check(*read.model, {.formula = "FD", .syntax = Syntax::Spot}).verdict,
            Verdict::Fails);
  EXPECT_EQ(tactus::check(*read.model, {.formula = "EG(\"FD\" & caf\u00E9)"}).verdict,
            Verdict::Holds);
}

TEST(ModalLogic, AStateMayHaveNoSuccessorUnlessAnotherModalityOccurs) {
  const SatResult result =
      tactus::sat({.formula = "Box p -> Diamond p", .validity = true, .wantsModel = true});
  ASSERT_EQ(result.verdict, Verdict::Fails);
  EXPECT_EQ(tactus::check(*result.model, {.formula = "Box false"}).verdict, Verdict::Holds);
  EXPECT_EQ(tactus::sat({.formula = "~dead_end & Box false"}).verdict, Verdict::Sat);
  EXPECT_EQ(tactus::sat({.formula = "Box false & EF p"}).verdict, Verdict::Unsat);
  EXPECT_THAT(tactus::sat({.formula = "Box p & q & Diamond ~p", .wantsCore = true}).core,
              testing::ElementsAre("Box p", "Diamond ~p"));
}

// NOLINTNEXTLINE(misc-no-recursion): `size` bounds the depth
std::string generateModalFormula(std::size_t size) {
  if (size == 0) return generateElement({"p", "~p", "true", "false"});
  if (generateBelow(2) == 0)
    return generateElement({"Box ", "Diamond ", "~"}) + generateModalFormula(size - 1);
  const std::string left = generateModalFormula(generateBelow(size));
  const std::string_view op = generateElement({"&", "&", "|", "<->"});
  return std::format("({} {} {})", left, op, generateModalFormula(generateBelow(size)));
}

// The disjoint union of all Kripke structures with two states and one atom.
KripkeSketch buildAllSmallStructures() {
  KripkeSketch sketch;
  for (unsigned bits = 0; bits < 64; ++bits) {
    for (unsigned from = 0; from < 2; ++from) {
      const std::string state = sketch.states.emplace_back(std::format("m{}s{}", bits, from));
      if ((bits >> (4 + from) & 1U) != 0) sketch.statesOfAtoms["p"].push_back(state);
      for (unsigned to = 0; to < 2; ++to) {
        if ((bits >> (2 * from + to) & 1U) != 0)
          sketch.successors[state].push_back(std::format("m{}s{}", bits, to));
      }
    }
  }
  return sketch;
}

TEST(ModalLogic, SatAgreesWithCheck) {
  const ModelResult structures = buildModel(buildAllSmallStructures());
  checkProperty(150, [&] {
    const std::string formula = "Box true & " + generateModalFormula(7);
    const SatResult result = tactus::sat({.formula = formula, .wantsModel = true});
    if (result.verdict == Verdict::Sat) {
      const ModelResult stored = readModelText(modelToJson(*result.model));
      require(tactus::check(*stored.model, {.formula = formula}).verdict == Verdict::Holds,
              formula);
    } else {
      require(tactus::check(*structures.model, {.formula = formula}).results.at(0).states.empty(),
              formula);
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
