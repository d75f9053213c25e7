// Memoryless and uniform strategies on explicit models, against the enumeration of all strategies.
#include <gmock/gmock.h>
#include <algorithm>
#include <array>
#include <format>
#include <nlohmann/json.hpp>
#include "check/explicit/json_checks.hpp"
#include "helpers/command.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

// A game of the agents a and b, who have the actions "0" and "1" in each state.
class UniformGameFixture {
 public:
  explicit UniformGameFixture(Strategies strategies) : strategies_(strategies) {
    json = {{"agents", {"a", "b"}}, {"atoms", {"p", "q"}}, {"initial", {0}}};
    if (generateBelow(5) == 4) json["fairness"] = {"p"};
    for (std::size_t state = 0; state < stateCount_; ++state) addState(state);
    for (const char* agent : {"a", "b"}) {
      std::map<std::size_t, std::vector<std::size_t>> classes;
      for (std::size_t state = 0; state < stateCount_; ++state) {
        const std::size_t observation = generateBelow(3);
        classes[observation].push_back(state);
        observations_[agent].push_back(strategies == Strategies::Memoryless ? state : observation);
      }
      for (const auto& [observation, states] : classes)
        json["indistinguishable"][agent].push_back(states);
    }
  }

  [[nodiscard]] std::vector<std::string> enumerateWinningStates(
      const std::vector<std::string>& coalition, const std::string& objective) const {
    const std::size_t bitsPerAgent = strategies_ == Strategies::Memoryless ? stateCount_ : 3;
    std::set<std::string> winning;
    for (std::size_t strategy = 0; strategy >> (bitsPerAgent * coalition.size()) == 0; ++strategy) {
      nlohmann::json restricted = json;
      std::erase_if(restricted["transitions"].get_ref<nlohmann::json::array_t&>(),
                    [&](const nlohmann::json& transition) {
                      return !isAllowed(transition, coalition, strategy, bitsPerAgent);
                    });
      std::string formula = "A" + objective;
      if (strategies_ == Strategies::UniformSubjective)
        formula = std::format("EK{{{},{}}} {}", coalition.front(), coalition.back(), formula);
      winning.insert_range(checkJsonModel(restricted.dump(), formula).states);
    }
    return {winning.begin(), winning.end()};
  }

  nlohmann::json json;

 private:
  void addState(std::size_t state) {
    json["states"].push_back(state);
    for (const char* atom : {"p", "q"}) {
      if (generateBelow(2) == 1) json["labels"][std::to_string(state)].push_back(atom);
    }
    for (const char* a : {"0", "1"}) {
      const bool ignoresB = generateBelow(2) == 0;
      for (const char* b : {"0", "1"}) {
        nlohmann::json guard{{"a", a}, {"b", b}};
        if (ignoresB && a[0] == '1') guard.erase("b");
        json["transitions"].push_back({state, generateBelow(stateCount_), guard});
      }
    }
  }

  [[nodiscard]] bool isAllowed(const nlohmann::json& transition,
                               const std::vector<std::string>& coalition, std::size_t strategy,
                               std::size_t bitsPerAgent) const {
    for (const std::string& agent : coalition) {
      const std::size_t observation = observations_.at(agent)[transition[0].get<std::size_t>()];
      const std::string action = std::to_string((strategy >> observation) % 2);
      if (transition[2].value(agent, action) != action) return false;
      strategy >>= bitsPerAgent;
    }
    return true;
  }

  Strategies strategies_;
  std::size_t stateCount_ = 2 + generateBelow(strategies_ == Strategies::Memoryless ? 3 : 5);
  std::map<std::string, std::vector<std::size_t>> observations_;
};

TEST(UniformStrategies, WinExactlyWhereSomeEnumeratedStrategyDoes) {
  int restrictedCount = 0;
  checkProperty(300, [&] {
    const Strategies strategies = generateElement(
        {Strategies::Memoryless, Strategies::Uniform, Strategies::UniformSubjective});
    const UniformGameFixture game(strategies);
    const auto coalition = generateElement<std::vector<std::string>>({{"a"}, {"b"}, {"a", "b"}});
    const std::string objective = "(" + generateLtl(1 + generateBelow(4)) + ")";
    const std::string formula =
        std::format("<<{},{}>>{}", coalition.front(), coalition.back(), objective);
    const ModelResult read = readModelText(game.json.dump());
    const CheckResult result =
        tactus::check(*read.model, {.formula = formula, .strategies = strategies});
    const std::string context = result.error.message + formula + " on " + game.json.dump();
    require(isAnswered(result), context);
    require(result.results[0].states == game.enumerateWinningStates(coalition, objective), context);
    require(tactus::check(*read.model,
                          {.formula = formula, .strategies = strategies, .isVerdictOnly = true})
                    .verdict == result.verdict,
            context);
    if (result.results[0].states != checkJsonModel(game.json.dump(), formula).states)
      ++restrictedCount;
  });
  EXPECT_GT(restrictedCount, 10);
}

// A corridor, in which the agent may also step back, leads to a hidden coin. Without the tightened
// bound, each step back would take a round over the whole corridor.
TEST(UniformStrategies, ALongApproachToALostSubgameIsRefuted) {
  constexpr int kLength = 20'000;
  nlohmann::json json = nlohmann::json::parse(R"({
      "states": [0, "heads", "tails", "won", "lost"], "initial": [1], "labels": {"won": ["win"]},
      "indistinguishable": {"a": [["heads", "tails"]]},
      "transitions": [[0, "heads"], [0, "tails"], ["won", "won"], ["lost", "lost"],
                      ["heads", "won", {"a": "x"}], ["heads", "lost", {"a": "y"}],
                      ["tails", "lost", {"a": "x"}], ["tails", "won", {"a": "y"}]]})");
  for (int i = 1; i < kLength; ++i) {
    json["states"].push_back(i);
    json["transitions"].push_back({i, (i + 1) % kLength, {{"a", "forward"}}});
    json["transitions"].push_back({i, std::max(i - 1, 1), {{"a", "back"}}});
  }
  const CheckResult result =
      tactus::check(*readModelText(json.dump()).model,
                    {.formula = "<<a>>F win", .strategies = Strategies::Uniform});
  EXPECT_THAT(result.results.at(0).states, testing::ElementsAre("heads", "tails", "won"));
}

constexpr const char* kCoinToss = TACTUS_EXAMPLES "/coin-toss.json";

TEST(UniformStrategies, ATableHasOneActionForEachClass) {
  const CommandResult run = TemporaryDirectory().runTactus(
      {"check", kCoinToss, "<<ann>>F win", "--strategies", "uniform", "--json"});
  EXPECT_THAT(
      run.out,
      testing::HasSubstr(R"("table":[{"agent":"ann","states":["heads","tails"],"action":"look"})"));
}

TEST(UniformStrategies, ActionsThatDifferWithinAClassAreAnError) {
  const ModelResult read = readModelText(
      R"({"states": ["s", "t"], "indistinguishable": {"a": [["s", "t"]]}, "transitions":
          [["s", "t", {"a": "go"}], ["s", "s", {"a": "stay"}], ["t", "t", {"a": "stay"}]]})");
  const auto checkWith = [&](Strategies strategies) {
    return tactus::check(*read.model, {.formula = "<<a>>X true", .strategies = strategies});
  };
  EXPECT_THAT(checkWith(Strategies::Uniform).error.message,
              testing::HasSubstr("{go, stay} at 's' but the actions {stay} at 't'"));
  EXPECT_EQ(checkWith(Strategies::Memoryless).verdict, Verdict::Holds);
}

TEST(UniformStrategies, ASubjectiveFailureStepsToAStateWithACounterStrategy) {
  const ModelResult read = readModelText(
      R"({"states": ["s", "t"], "labels": {"s": ["p"]}, "transitions": [["s", "s"], ["t", "t"]],
          "indistinguishable": {"a": [["s", "t"]]}})");
  const CheckResult result = tactus::check(
      *read.model, {.formula = "<<a>>F p", .strategies = Strategies::UniformSubjective});
  const std::vector<Evidence>& chain = result.results.at(0).evidence;
  EXPECT_EQ(chain.at(0).kind, Evidence::Kind::Doubt);
  EXPECT_THAT(chain.at(0).states, testing::ElementsAre("s", "t"));
  EXPECT_EQ(chain.at(1).kind, Evidence::Kind::CounterStrategy);
}

TEST(PerfectStrategies, HaveANoteOnlyIfTheyUseWhatTheAgentCannotObserve) {
  const ModelResult read = readModelFile(kCoinToss);
  const auto getNotes = [&](const char* formula, const char* state) {
    return tactus::check(*read.model, {.formula = formula, .state = state}).results.at(0).notes;
  };
  const auto hasNote = testing::ElementsAre(testing::HasSubstr("distinguishes heads from tails"));
  EXPECT_THAT(getNotes("<<ann>>F win", "toss"), hasNote);
  EXPECT_THAT(getNotes("<<ann>>X win", "heads"), hasNote);
  EXPECT_THAT(getNotes("<<ann>>F G win", "heads"), hasNote);
  EXPECT_THAT(getNotes("<<ann>>F win", "saw_heads"), testing::IsEmpty());
  EXPECT_THAT(getNotes("<<ann>>X true", "heads"), testing::IsEmpty());
}

}  // namespace
}  // namespace tactus::detail::test
