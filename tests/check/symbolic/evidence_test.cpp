// The symbolic checker's strategies and counterexamples, verified by the explicit checker.
#include <gmock/gmock.h>
#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include "check/valid_fairness.hpp"
#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "helpers/ispl_models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool isSubsetOf(const Assignments& some, const Assignments& all) {
  return std::ranges::all_of(some,
                             [&](const auto& item) { return std::ranges::contains(all, item); });
}

// The pairs of a state and a memory that follow `state` and `memory`. Once no rule applies, all
// moves are allowed.
std::vector<std::pair<std::size_t, std::size_t>> listSuccessors(const UnfoldedIspl& model,
                                                                const Evidence& strategy,
                                                                std::size_t state,
                                                                std::size_t memory) {
  std::vector<std::pair<std::size_t, std::size_t>> successors;
  for (const UnfoldedIspl::Move& move : model.moves[state]) {
    const auto rule = std::ranges::find_if(strategy.rules, [&](const Evidence::Rule& r) {
      return r.memory == memory && isSubsetOf(r.condition, model.states[state]) &&
             isSubsetOf(r.against, move.actions);
    });
    const auto obeys = [&](const UnfoldedIspl::Move& other) {
      return isSubsetOf(rule->against, other.actions) && isSubsetOf(rule->actions, other.actions) &&
             isSubsetOf(rule->nextValues, model.states[other.target]);
    };
    if (rule == strategy.rules.end() || std::ranges::none_of(model.moves[state], obeys))
      successors.emplace_back(move.target, strategy.rules.size() + 1);
    else if (obeys(move))
      successors.emplace_back(move.target, rule->nextMemory);
  }
  return successors;
}

// A JSON model of the plays that are consistent with the strategy or counter-strategy.
std::string buildOutcomeModel(const UnfoldedIspl& model, const FormulaResult& formulaResult) {
  const Evidence& evidence = formulaResult.evidence[0];
  const nlohmann::json fullModel = nlohmann::json::parse(model.json);
  nlohmann::json json{{"atoms", {"p", "q"}}, {"initial", {0}}};
  std::vector<std::pair<std::size_t, std::size_t>> positions{
      {model.getStateIndex(formulaResult.valuations.at(evidence.states[0])), 0}};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto [state, memory] = positions[i];
    json["states"].push_back(i);
    json["labels"][std::to_string(i)] = fullModel.value(
        nlohmann::json::json_pointer(std::format("/labels/s{}", state)), nlohmann::json::array());
    for (const auto& next : listSuccessors(model, evidence, state, memory)) {
      const auto found = std::ranges::find(positions, next) - positions.begin();
      if (found == std::ssize(positions)) positions.push_back(next);
      json["transitions"].push_back({i, found});
    }
  }
  return json.dump();
}

TEST(Ispl, EveryPlayOfAStrategySatisfiesItsObjectiveAndNoneOfACounterStrategy) {
  checkProperty(600, [] {
    const UnfoldedIspl model = generateIspl(false);
    const std::string goal = "(" + generateLtl(1 + generateBelow(4)) + ")";
    const CheckResult result =
        checkModelText(model.ispl,
                       generateElement({"<<a>>", "<<a,b>>", "<<a,b,Environment>>"}) +
                           (generateBelow(3) == 2 ? addValidFairness(goal) : goal),
                       true);
    if (result.verdict == Verdict::Error || !result.results.at(0).evidence.at(0).isComplete) return;
    const std::string onAllPlays = (result.verdict == Verdict::Holds ? "A" : "A~") + goal;
    require(checkModelText(buildOutcomeModel(model, result.results[0]), onAllPlays).verdict ==
                Verdict::Holds,
            goal + " on\n" + model.ispl);
  });
}

// Only the approximants of a verdict's last fixpoint are cached for its evidence.
TEST(Ispl, AStrategyIsWinningWhicheverFixpointIsCached) {
  checkProperty(300, [] {
    const UnfoldedIspl model = generateIspl(false);
    const CheckResult result = checkModelText(
        model.ispl,
        generateElement({"<<a>>F q & <<a>>F p", "<<a>>F q & <<a,b>>F q", "<<a>>F(q & <<b>>F p)"}),
        true);
    if (result.verdict != Verdict::Holds || !result.results[0].evidence.at(0).isComplete) return;
    require(checkModelText(buildOutcomeModel(model, result.results[0]), "AF q").verdict ==
                Verdict::Holds,
            model.ispl);
  });
}

TEST(Ispl, ACounterexampleViolatesItsLtlFormula) {
  checkProperty(500, [] {
    const UnfoldedIspl model = generateIspl(false);
    const std::string formula = "A(" +
                                (generateBelow(2) == 1 ? "~" + expandLetters(generateCompassion())
                                                       : generateLtl(2 + generateBelow(6))) +
                                ")";
    const CheckResult result = checkModelText(model.ispl, formula, true);
    if (result.verdict != Verdict::Fails) return;
    const FormulaResult& formulaResult = result.results[0];
    const Evidence& path = formulaResult.evidence.at(0);
    const nlohmann::json fullModel = nlohmann::json::parse(model.json);
    nlohmann::json line{{"atoms", {"p", "q"}}, {"initial", {0}}};
    for (std::size_t i = 0; i < path.states.size(); ++i) {
      const std::string labels = std::format(
          "/labels/s{}", model.getStateIndex(formulaResult.valuations.at(path.states[i])));
      line["states"].push_back(i);
      line["labels"][std::to_string(i)] =
          fullModel.value(nlohmann::json::json_pointer(labels), nlohmann::json::array());
      line["transitions"].push_back({i, i + 1 < path.states.size() ? i + 1 : path.loopStart});
    }
    require(checkModelText(line.dump(), formula).verdict == Verdict::Fails,
            formula + " on\n" + model.ispl);
  });
}

TEST(Ispl, AnExponentialLassoIsOmittedAndTheVerdictKept) {
  const CheckResult result = checkModelText(makeSingleAgentModel(
      "c : 0 .. 1073741823;", "c = c + 1 if c < 1073741823; c = 0 if c = 1073741823;", "A.x = 0",
      "EG p; AG p;"));
  EXPECT_EQ(result.verdict, Verdict::Holds);
  EXPECT_THAT(result.results.at(0).notes, ElementsAre(HasSubstr("evidence is omitted")));
}

}  // namespace
}  // namespace tactus::detail::test
