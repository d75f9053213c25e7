// The explicit checker's verdicts and errors.
#include <gmock/gmock.h>
#include "check/explicit/json_checks.hpp"
#include "check/valid_fairness.hpp"
#include "helpers/formulas.hpp"
#include "helpers/models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

using testing::HasSubstr;

States getSatisfyingStates(const ReferenceModel& model, const std::string& formula) {
  States states;
  for (const std::string& name : checkJsonModel(model.json, formula).states)
    states.insert(parseStateIndex(name));
  return states;
}

TEST(Check, AgreesWithIteratedFixpoints) {
  checkProperty(3000, [] {
    const ReferenceModel model = generateModel(false);
    const std::string text = generateAtlFormula(1 + generateBelow(3));
    FormulaFixture bench;
    require(getSatisfyingStates(model, text) ==
                evaluateNaively(model, bench.formulas, bench.parse(text)),
            text + " on " + model.json);
  });
}

TEST(Check, AutomataAgreeWithFixpointsAndFairnessWithItsFormula) {
  checkProperty(2000, [] {
    const ReferenceModel fair = generateModel(generateBelow(2) == 1);
    ReferenceModel plain = fair;
    plain.json = fair.json.substr(0, fair.json.find(R"(, "fairness")")) + "}";
    const std::string quantifier = generateElement({"<<>>", "[[]]", "<<a>>", "[[b]]", "<<a,b>>"});
    const std::string path = generateLtl(1 + generateBelow(2));
    // The added conjunct is valid, but neither the fixpoint patterns nor the simplifier remove it.
    const std::string scheme =
        quantifier[0] == '<' ? "($2 -> $1 & (G F q | X F G ~q))" : "($2 & $1 & (G F q | X F G ~q))";
    require(getSatisfyingStates(fair, quantifier + path) ==
                getSatisfyingStates(
                    plain, quantifier + instantiateScheme(scheme, {path, formatFairness(fair)})),
            quantifier + path + " on " + fair.json);
  });
}

TEST(Check, PrefixIndependentFormulasAgreeWithTheirAutomata) {
  checkProperty(2000, [] {
    const ReferenceModel model = generateModel(generateBelow(4) == 3);
    const std::string text = generateBelow(2) == 0
                                 ? "E" + generateCompassion()
                                 : "<<a>>" + generateFairnessCombination(1 + generateBelow(4));
    require(getSatisfyingStates(model, expandLetters(text)) ==
                getSatisfyingStates(model, expandLetters(text, true)),
            text + " on " + model.json);
  });
}

TEST(Check, EmersonLeiGamesAgreeWithParityGames) {
  checkProperty(600, [] {
    const ReferenceModel model = generateModel(false);
    const std::string path = generateBelow(2) == 0
                                 ? generateLtl(1 + generateBelow(4))
                                 : expandLetters(generateFairnessCombination(generateBelow(4)));
    require(getSatisfyingStates(model, "<<a>>(" + path + ")") ==
                getSatisfyingStates(model, "<<a>>" + addValidFairness(path)),
            path + " on " + model.json);
  });
}

TEST(Check, AStrategyWithFactorialMemoryIsOmittedAndTheVerdictKept) {
  const std::string json =
      R"({"initial": ["idle"], "agents": ["arbiter", "clients"], "states": ["idle", )" +
      formatSequence(16, R"("r{0}", "g{0}")", ", ") + R"(], "labels": {)" +
      formatSequence(16, R"("r{0}": ["r{0}"], "g{0}": ["g{0}"])", ", ") + R"(}, "transitions": [)" +
      formatSequence(16,
                     R"(["idle", "r{0}", {{"clients": "ask{0}"}}], ["g{0}", "idle"],
                        ["r{0}", "g{0}", {{"arbiter": "grant"}}],
                        ["r{0}", "idle", {{"arbiter": "deny"}}])",
                     ", ") +
      "]}";
  const FormulaResult result =
      checkJsonModel(json, "<<arbiter>>" + formatJunction(16, "(G F r{0} -> G F g{0})"));
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_EQ(result.notes,
            std::vector<std::string>{"no evidence: the strategy has too many rules to list"});
}

TEST(Check, ADeadlockIsAllowedOnlyForModalFormulas) {
  const std::string json =
      R"({"states": ["start", "end"], "transitions": [["start", "end"]], "labels": {"end": ["p"]}})";
  EXPECT_THAT(checkJsonModel(json, "Box false & ~Diamond true").states,
              testing::ElementsAre("end"));
  EXPECT_THAT(tactus::check(*readModelText(json).model, {.formula = "AF p"}).error.message,
              testing::AllOf(HasSubstr("'end' has no successor"), HasSubstr("stutter"),
                             testing::Not(HasSubstr("--"))));
  EXPECT_EQ(
      tactus::check(*readModelText(json, {.stutter = true}).model, {.formula = "F G p"}).verdict,
      Verdict::Holds);
}

TEST(Check, AVerdictWithoutFairPathsHasANote) {
  const FormulaResult result = checkJsonModel(
      R"({"states": ["s"], "transitions": [["s", "s"]], "atoms": ["p"], "fairness": ["p"]})",
      "AF false");
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_THAT(result.notes, testing::ElementsAre(HasSubstr("no fair path starts at s")));
}

TEST(Check, IdentifiersResolveAgainstTheModel) {
  const ModelResult read = readModelText(
      R"({"states": ["s"], "transitions": [["s", "s"]], "agents": ["ann"], "labels": {"s": ["Grant", "pUq"]}})");
  const auto getError = [&](const CheckRequest& request) {
    return tactus::check(*read.model, request).error.message;
  };
  EXPECT_EQ(tactus::check(*read.model, {.formula = "AG Grant & pUq"}).verdict, Verdict::Holds);
  EXPECT_EQ(getError({.formula = "AG grnt"}), "unknown atom 'grnt'; the nearest is 'Grant'");
  EXPECT_EQ(getError({.formula = "<<an>>X Grant"}), "unknown agent 'an'; the nearest is 'ann'");
  EXPECT_EQ(getError({.formula = "Grant", .state = "t"}), "unknown state 't'; the nearest is 's'");
}

TEST(Check, TheDeepestFormulaIsEvaluated) {
  const std::string json =
      R"({"states": ["s", "t"], "transitions": [["s", "t"], ["t", "s"]], "labels": {"t": ["p"]}})";
  EXPECT_THAT(checkJsonModel(json, repeatText("AX ", 49'999) + "p").states,
              testing::ElementsAre("s"));
  EXPECT_THAT(checkJsonModel(json, repeatText("X ", 99'999) + "p").states,
              testing::ElementsAre("s"));
}

}  // namespace
}  // namespace tactus::detail::test
