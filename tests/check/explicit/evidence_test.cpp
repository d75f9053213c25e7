// The explicit checker's paths, lassos, strategies and epistemic chains, replayed on the model.
#include <gmock/gmock.h>
#include <algorithm>
#include <map>
#include "check/explicit/json_checks.hpp"
#include "check/valid_fairness.hpp"
#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

Lasso buildWord(const ReferenceModel& model, const std::vector<std::size_t>& states,
                std::size_t loopStart) {
  Lasso lasso{.letters = {}, .loopStart = loopStart};
  for (const std::size_t state : states) lasso.letters.push_back(model.labels[state]);
  return lasso;
}

std::size_t pickRandomState(const States& states) {
  return *std::next(states.begin(), static_cast<std::ptrdiff_t>(generateBelow(states.size())));
}

// Extends `states` by a random walk of a random minimum length, until it closes a loop.
Lasso generateContinuation(const ReferenceModel& model, std::vector<std::size_t> states) {
  const auto fixed = static_cast<std::ptrdiff_t>(states.size() - 1);
  for (std::size_t minSteps = generateBelow(4);; minSteps -= minSteps > 0 ? 1 : 0) {
    const std::size_t next = pickRandomState(model.getOutcomes(states.back(), {}));
    const auto repeat = std::find(states.begin() + fixed, states.end(), next);
    if (minSteps == 0 && repeat != states.end())
      return buildWord(model, states, static_cast<std::size_t>(repeat - states.begin()));
    states.push_back(next);
  }
}

std::vector<std::size_t> replayPath(const ReferenceModel& model, const Evidence& evidence) {
  std::vector<std::size_t> states;
  for (const std::string& name : evidence.states) {
    require(states.empty() || model.hasEdge(states.back(), parseStateIndex(name)),
            "no such transition");
    states.push_back(parseStateIndex(name));
  }
  require(evidence.kind == Evidence::Kind::Path ||
              model.hasEdge(states.back(), states[evidence.loopStart]),
          "the loop is open");
  return states;
}

// A random play that is consistent with `strategy`.
Lasso generatePlay(const ReferenceModel& model, const Evidence& strategy) {
  std::vector<std::pair<std::size_t, std::size_t>> visited;
  std::vector<std::size_t> states{parseStateIndex(strategy.states[0])};
  for (std::size_t memory = 0, minSteps = generateBelow(6);; minSteps -= minSteps > 0 ? 1 : 0) {
    const auto repeat = std::ranges::find(visited, std::pair(states.back(), memory));
    if (minSteps == 0 && repeat != visited.end()) {
      states.pop_back();
      return buildWord(model, states, static_cast<std::size_t>(repeat - visited.begin()));
    }
    visited.emplace_back(states.back(), memory);
    const auto rule = std::ranges::find_if(strategy.rules, [&](const Evidence::Rule& r) {
      return parseStateIndex(r.state) == states.back() && r.memory == memory;
    });
    if (rule == strategy.rules.end()) return generateContinuation(model, states);
    const States outcomes =
        model.getOutcomes(states.back(), {rule->actions.begin(), rule->actions.end()});
    require(outcomes.size() == rule->outcomes.size(), "the rule's outcomes are not the model's");
    states.push_back(pickRandomState(outcomes));
    memory = rule->nextMemory;
  }
}

TEST(Check, PathsAndLassosReplayAndNoCounterexampleIsMissed) {
  std::map<Evidence::Kind, int> kinds;
  checkProperty(4000, [&] {
    const ReferenceModel model = generateModel(generateBelow(3) == 2);
    const std::string text = generateBelow(4) == 3 ? "~" + expandLetters(generateCompassion())
                                                   : generateLtl(1 + generateBelow(4));
    FormulaFixture bench;
    const logic::FormulaId formula = bench.parse(text);
    const logic::FormulaId underFairness =
        bench.parse(instantiateScheme("$1 -> $2", {formatFairness(model), text}));
    const FormulaResult result = checkJsonModel(model.json, "A " + text);
    const std::string context = text + " on " + model.json;
    if (result.verdict == Verdict::Holds) {
      for (int i = 0; i < 5; ++i)
        require(evaluateOnLasso(generateContinuation(model, {0}), bench.formulas, underFairness),
                context);
      return;
    }
    const Evidence& evidence = result.evidence.at(0);
    ++kinds[evidence.kind];
    const std::vector<std::size_t> states = replayPath(model, evidence);
    require(states[0] == 0, context);
    require(evidence.kind == Evidence::Kind::Path
                ? !evaluateOnLasso(generateContinuation(model, states), bench.formulas, formula)
                : !evaluateOnLasso(buildWord(model, states, evidence.loopStart), bench.formulas,
                                   underFairness),
            context);
  });
  EXPECT_GT(std::min(kinds[Evidence::Kind::Path], kinds[Evidence::Kind::Lasso]), 300);
}

TEST(Check, PathsAreShortest) {
  checkProperty(1000, [] {
    const ReferenceModel model = generateModel(false);
    const FormulaResult result =
        checkJsonModel(model.json, generateElement({"EF(p & q)", "E(F(p & q) | X false)"}));
    if (result.verdict == Verdict::Fails) return;
    States reached{0};
    for (std::size_t steps = result.evidence.at(0).states.size() - 1; steps > 0; --steps) {
      for (const std::size_t state : States(reached)) {
        require(model.labels[state].size() < 2, "a shorter path exists in " + model.json);
        reached.merge(model.getOutcomes(state, {}));
      }
    }
  });
}

TEST(Check, StrategiesWinRandomPlays) {
  int strategies = 0;
  checkProperty(4000, [&] {
    const ReferenceModel model = generateModel(generateBelow(4) == 3);
    const std::string text = generateBelow(4) == 3
                                 ? expandLetters(generateFairnessCombination(1 + generateBelow(4)))
                                 : generateLtl(1 + generateBelow(4));
    const std::string quantifier = generateElement({"<<a>>", "<<b>>", "<<a,b>>"});
    const FormulaResult result = checkJsonModel(
        model.json, quantifier + (generateBelow(4) == 3 ? addValidFairness(text) : text));
    if (result.verdict == Verdict::Fails) return;
    strategies += result.evidence.at(0).rules.empty() ? 0 : 1;
    FormulaFixture bench;
    const logic::FormulaId underFairness =
        bench.parse(instantiateScheme("$1 -> $2", {formatFairness(model), text}));
    for (int i = 0; i < 5; ++i) {
      require(evaluateOnLasso(generatePlay(model, result.evidence.at(0)), bench.formulas,
                              underFairness),
              quantifier + text + " on " + model.json);
    }
  });
  EXPECT_GT(strategies, 800);
}

// The checker itself verifies that no play of the rules satisfies the objective.
TEST(Check, ACounterStrategyAnswersEachActionOfTheCoalitionWithAMoveOfTheModel) {
  int ruleCount = 0;
  checkProperty(1500, [&] {
    const ReferenceModel model = generateModel(generateBelow(4) == 3);
    const std::string text = generateLtl(1 + generateBelow(4));
    const FormulaResult result = checkJsonModel(
        model.json, "<<a>>" + (generateBelow(4) == 3 ? addValidFairness(text) : text));
    if (result.verdict == Verdict::Holds) return;
    const Evidence& evidence = result.evidence.at(0);
    require(evidence.kind == Evidence::Kind::CounterStrategy, text);
    for (const Evidence::Rule& rule : evidence.rules) {
      ++ruleCount;
      const std::size_t state = parseStateIndex(rule.state);
      std::map<std::string, std::string> played(rule.against.begin(), rule.against.end());
      played.insert(rule.actions.begin(), rule.actions.end());
      require(model.getOutcomes(state, played).contains(parseStateIndex(rule.outcomes.at(0))),
              text);
      for (const ReferenceModel::Move& move : model.moves[state]) {
        const auto isResponse = [&](const Evidence::Rule& other) {
          return other.state == rule.state && other.memory == rule.memory &&
                 other.against == Assignments{{"a", move.actions.at("a")}};
        };
        require(std::ranges::count_if(evidence.rules, isResponse) == 1, text + " on " + model.json);
      }
    }
  });
  EXPECT_GT(ruleCount, 1000);
}

TEST(Check, AnEpistemicChainEndsWhereTheOperandIsFalse) {
  checkProperty(1500, [] {
    const ReferenceModel model = generateModel(false);
    const std::string text = generateElement({"K{a} p", "EK{a,b} p", "DK{a,b} p", "CK{a,b} p"});
    const FormulaResult result = checkJsonModel(model.json, text);
    if (result.verdict == Verdict::Holds) return;
    const Evidence& chain = result.evidence.at(0);
    require(!model.labels[parseStateIndex(chain.states.back())].contains("p"), text);
    require(text[0] == 'C' || chain.doubters.size() == 1, text);
    for (std::size_t i = 0; i < chain.doubters.size(); ++i) {
      require(chain.doubters[i].size() == (text[0] == 'D' ? 2 : 1), text);
      for (const std::string& agent : chain.doubters[i]) {
        const auto& view = model.observations.at(agent);
        require(
            view[parseStateIndex(chain.states[i])] == view[parseStateIndex(chain.states[i + 1])],
            text);
      }
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
