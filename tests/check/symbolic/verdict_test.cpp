// The symbolic checker's verdicts, compared with those of the explicit checker.
#include <gmock/gmock.h>
#include <algorithm>
#include <format>
#include <set>
#include "check/symbolic/query.hpp"
#include "check/valid_fairness.hpp"
#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "helpers/ispl_models.hpp"
#include "helpers/models.hpp"
#include "helpers/property.hpp"
#include "models/model.hpp"
#include "models/symbolic/model_pool.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

void requireValidTransitions(const UnfoldedIspl& model, const FormulaResult& formulaResult,
                             const Evidence& path) {
  const auto getStateIndexAt = [&](std::size_t i) {
    return model.getStateIndex(
        formulaResult.valuations.at(path.states[i < path.states.size() ? i : path.loopStart]));
  };
  for (std::size_t i = 0; i < path.actions.size(); ++i) {
    const auto& moves = model.moves[getStateIndexAt(i)];
    require(std::ranges::any_of(moves,
                                [&](const UnfoldedIspl::Move& move) {
                                  return move.actions == path.actions[i] &&
                                         move.target == getStateIndexAt(i + 1);
                                }),
            "a step is not in\n" + model.ispl);
  }
}

void requireSameStates(bool withFairness, const std::string& formula) {
  const UnfoldedIspl model = generateIspl(withFairness);
  const CheckResult symbolic = checkModelText(model.ispl, formula, true);
  const std::string description =
      std::format("{} {} on\n{}", formula, symbolic.error.message, model.ispl);
  require(model.canOverflow == symbolic.fault.has_value(), description);
  if (symbolic.fault)
    return requireValidTransitions(model, *symbolic.fault, symbolic.fault->evidence[0]);
  require(symbolic.reachable == model.states.size(), description);
  const FormulaResult& formulaResult = symbolic.results[0];
  for (const Evidence& evidence : formulaResult.evidence)
    requireValidTransitions(model, formulaResult, evidence);
  if (!formulaResult.isExcerptWhole) return;
  std::set<std::string> states;
  for (const std::string& state : formulaResult.states)
    states.insert(std::format("s{}", model.getStateIndex(formulaResult.valuations.at(state))));
  const std::vector<std::string> expected =
      checkModelText(model.json, formula).results.at(0).states;
  require(states == std::set(expected.begin(), expected.end()), description);
}

TEST(Ispl, AtlAndKnowledgeAgreeWithTheExplicitChecker) {
  checkProperty(400, [] { requireSameStates(false, generateAtlFormula(1 + generateBelow(5))); });
}

TEST(Ispl, AtlStarAgreesWithTheExplicitChecker) {
  checkProperty(400, [] {
    requireSameStates(generateBelow(2) == 1, "<<" + generateCoalition() + ">>(" +
                                                 generatePathFormula(1 + generateBelow(5)) + ")");
  });
}

TEST(Ispl, PrefixIndependentFormulasAndManyAtomsAgreeWithTheExplicitChecker) {
  checkProperty(600, [] {
    const std::string many = "E(F EX p & F AX q & G F(EG p | AF q) & (EX ~q U AG p | F G EF ~p))";
    requireSameStates(generateBelow(4) == 3,
                      expandLetters(generateElement(
                          {"E" + generateCompassion(),
                           "<<a>>" + generateFairnessCombination(1 + generateBelow(4)), many})));
  });
}

TEST(Ispl, EmersonLeiGamesAgreeWithTheExplicitChecker) {
  checkProperty(200, [] {
    requireSameStates(generateBelow(4) == 3,
                      "<<a>>" + addValidFairness(generateLtl(1 + generateBelow(4))));
  });
}

TEST(Ispl, SkippingReachabilityPreservesVerdicts) {
  checkProperty(400, [] {
    const UnfoldedIspl model = generateIspl(generateBelow(2) == 1);
    const std::string formula =
        "<<" + generateCoalition() + ">>(" + generatePathFormula(1 + generateBelow(5)) + ")";
    const ModelResult read = readModelText(model.ispl, {.stutter = true});
    const models::FrontEnd& source = std::get<1>(read.model->representation)->getSource();
    base::Budget budget;
    check::SymbolicProperties properties(source, budget);
    properties.addProperty(formula);
    if (model.canOverflow || properties.needsReachableStates(properties.specifications[0])) return;
    models::SymbolicModel unrestricted(source, budget, models::Reachability::Skipped);
    FormulaResult result;
    check::SymbolicQuery(unrestricted, properties, {}).decide(properties.specifications[0], result);
    require(result.verdict == tactus::check(*read.model, {.formula = formula}).verdict,
            formula + " on\n" + model.ispl);
  });
}

TEST(Ispl, EarlyReorderingAndASecondModelPreserveVerdicts) {
  checkProperty(200, [] {
    const UnfoldedIspl model = generateIspl(generateBelow(2) == 1);
    CheckRequest request{.formula = "<<" + generateCoalition() + ">>(" +
                                    generatePathFormula(1 + generateBelow(5)) + ")"};
    const auto checkAnew = [&] {
      return tactus::check(*readModelText(model.ispl, {.stutter = true}).model, request);
    };
    const CheckResult expected = checkAnew();
    request.limits.options = {
        {"bdd.reorder.first-step", 1},
        {"check.second-model.min-nodes", 0},
        {"check.second-model.delay", static_cast<std::int64_t>(generateBelow(300))}};
    const CheckResult actual = checkAnew();
    require(actual.verdict == expected.verdict && actual.verdict != Verdict::Unknown,
            request.formula + " on\n" + model.ispl);
  });
}

TEST(Ispl, ADeadlockIsAnErrorUnlessItStutters) {
  checkProperty(100, [] {
    const UnfoldedIspl model = generateIspl(false);
    if (!model.canOverflow)
      require(checkModelText(model.ispl, "true").fault.has_value() == model.canDeadlock,
              model.ispl);
  });
}

TEST(Ispl, ObligationRangesOverTheGreenStates) {
  const CheckResult result = checkModelText(makeSingleAgentModel(
      "", "x = x + 1 if x < 5;", "A.x = 0", "O(A, p or q); O(A, p); EF A.RedStates;"));
  EXPECT_EQ(result.results.at(0).verdict, Verdict::Holds);
  EXPECT_EQ(result.results.at(1).evidence.at(0).kind, Evidence::Kind::GreenState);
  EXPECT_EQ(result.results.at(2).evidence.at(0).states.size(), 3);
}

TEST(Ispl, StatesWithoutAFairPathAreExcludedAsInMcmas) {
  std::string model = makeSingleAgentModel("", "", "A.x < 2", "p; K(B, p);");
  model.insert(model.find("Evaluation"), "Agent B end Agent ");
  model.insert(model.find("Formulae"), "Fairness p; end Fairness ");
  EXPECT_EQ(checkModelText(model).verdict, Verdict::Holds);
}

// The static order separates the two bits of each pair, which makes the BDDs exponential.
TEST(Ispl, ReorderingRecoversFromABadStaticOrder) {
  std::string variables;
  std::string evolution;
  std::string initial = "A.x = 0 and A.c = 0";
  constexpr int kPairs = 40;
  for (int i = 0; i < kPairs; ++i) {
    variables = std::format("s{0} : boolean; {1} r{0} : boolean;", i, variables);
    evolution += std::format(
        "wire = s{0} and x = 1 if c = {0} and x = 0; r{0} = wire and c = c + 1 and x = 0 if c = "
        "{0} and x = 1;",
        i);
    initial += std::format(" and A.r{} = false", i);
  }
  const std::string model =
      makeSingleAgentModel(variables + "wire : boolean; c : 0 .. 40;", evolution, initial);
  EXPECT_EQ(checkModelText(model, R"(AF "A.c = 40 and A.r7 = A.s7")").verdict, Verdict::Holds);
}

}  // namespace
}  // namespace tactus::detail::test
