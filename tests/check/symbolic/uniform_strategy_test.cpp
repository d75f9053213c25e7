// Memoryless and uniform strategies on symbolic models, against the explicit checker.
#include <gmock/gmock.h>
#include <algorithm>
#include <format>
#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "helpers/ispl_models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {
namespace {

TEST(UniformStrategies, WinInTheSameStatesOfAnIsplModelAndItsUnfolding) {
  checkProperty(600, [] {
    const UnfoldedIspl model = generateIspl(generateBelow(5) == 4);
    // The unfolding of a deadlock state has no actions, unlike the other states of its class.
    const Strategies strategies =
        model.canDeadlock ? Strategies::Memoryless
                          : generateElement({Strategies::Uniform, Strategies::UniformSubjective});
    const std::string formula =
        std::format("{}({})", generateElement({"<<a>>", "<<a,b>>", "<<b,Environment>>", "[[a,b]]"}),
                    generateLtl(1 + generateBelow(4)));
    CheckRequest request{.formula = formula, .wantsExcerpt = true, .strategies = strategies};
    if (generateBelow(2) == 1) {
      request.limits.options = {{"check.strategies.sampled-states", 1},
                                {"check.strategies.sampled-successors", 1}};
    }
    if (model.canOverflow) return;
    const CheckResult result =
        tactus::check(*readModelText(model.ispl, {.stutter = true}).model, request);
    const std::string context = result.error.message + formula + " on\n" + model.ispl;
    require(isAnswered(result), context);
    const FormulaResult expected =
        tactus::check(*readModelText(model.json).model, request).results.at(0);
    for (const auto& [name, values] : result.results[0].valuations) {
      require(std::ranges::contains(result.results[0].states, name) ==
                  std::ranges::contains(expected.states,
                                        std::format("s{}", model.getStateIndex(values))),
              context);
    }
  });
}

// Ann must call a coin, which she sees after `look`. The noise and Bob's secret have 2^30 values
// each.
constexpr const char* kNoisyCoin = R"(
  Semantics = SingleAssignment;
  Agent Environment
    Obsvars: seen : {nothing, saw_heads, saw_tails}; result : {open, won, lost}; end Obsvars
    Vars: coin : {heads, tails}; noise : 0 .. 1073741823; end Vars
    Evolution:
      seen = saw_heads if Ann.Action = look and coin = heads;
      seen = saw_tails if Ann.Action = look and coin = tails;
      result = won if result = open and ((Ann.Action = say_heads and coin = heads) or
                                         (Ann.Action = say_tails and coin = tails));
      result = lost if result = open and ((Ann.Action = say_heads and coin = tails) or
                                          (Ann.Action = say_tails and coin = heads));
    end Evolution
  end Agent
  Agent Ann Actions = {say_heads, say_tails, look}; end Agent
  Agent Bob
    Vars: card : {none, red, black}; secret : 0 .. 1073741823; end Vars
    Actions = {draw_red, draw_black};
    Evolution: card = red if Action = draw_red; card = black if Action = draw_black; end Evolution
  end Agent
  Evaluation win if Environment.result = won; end Evaluation
  InitStates Environment.seen = nothing and Environment.result = open and Bob.card = none; end InitStates)";

TEST(UniformStrategies, AreFoundAndRefutedWithoutEnumeratingTheStates) {
  const ModelResult read = readModelText(kNoisyCoin);
  ASSERT_NE(read.model, nullptr) << read.error.message;
  const auto checkWith = [&](const char* formula, Strategies strategies) {
    return tactus::check(*read.model, {.formula = formula, .strategies = strategies});
  };
  const CheckResult later = checkWith("<<Ann>>F win", Strategies::UniformSubjective);
  EXPECT_EQ(later.results.at(0).evidence.at(0).table.size(), 3);
  EXPECT_EQ(checkWith("<<Ann>>X win", Strategies::Uniform).verdict, Verdict::Holds);
  EXPECT_EQ(checkWith("<<Ann>>X win", Strategies::UniformSubjective).verdict, Verdict::Fails);
  EXPECT_EQ(checkWith("<<Ann,Bob>>X win", Strategies::UniformSubjective).verdict, Verdict::Fails);
  // Bob's card stays hidden from Ann, who must win in the second step if and only if it is red.
  EXPECT_EQ(
      checkWith(R"(~<<Ann>>X(~win & ("Bob.card = red" <-> X win)))", Strategies::Uniform).verdict,
      Verdict::Holds);
  EXPECT_THAT(checkWith("<<Ann>>X win", Strategies::Perfect).results.at(0).notes,
              testing::ElementsAre(testing::HasSubstr("depends on Environment.coin")));
}

}  // namespace
}  // namespace tactus::detail::test
