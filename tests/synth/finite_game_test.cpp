// Synthesis over finite traces and with past operators, against the reference semantics.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "aig/aiger.hpp"
#include "helpers/circuits.hpp"
#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "helpers/words.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::test {
namespace {

constexpr std::array<unsigned, 2> kBits{0, 1};

// The input is p, and the output is q.
struct FiniteReference {
  std::string formula;
  bool isMoore;

  // NOLINTBEGIN(misc-no-recursion): `stepCount` bounds it
  [[nodiscard]] bool canWinWithin(const Word& prefix, std::size_t stepCount) const {
    const auto isWinning = [&](unsigned input, unsigned output) {
      Word word = prefix;
      word.letters.push_back(input + (2 * output));
      return evaluateOnWord(word, formula) || (stepCount > 1 && canWinWithin(word, stepCount - 1));
    };
    if (isMoore)
      return (isWinning(0, 0) && isWinning(1, 0)) || (isWinning(0, 1) && isWinning(1, 1));
    return (isWinning(0, 0) || isWinning(0, 1)) && (isWinning(1, 0) || isWinning(1, 1));
  }

  [[nodiscard]] bool winsWithin(const aig::Circuit& circuit, unsigned state, const Word& prefix,
                                std::size_t stepCount) const {
    if (isMoore &&
        simulateStep(circuit, state, 0).outputs != simulateStep(circuit, state, 1).outputs)
      return false;
    return std::ranges::all_of(kBits, [&](unsigned input) {
      const CircuitStep step = simulateStep(circuit, state, input);
      Word word = prefix;
      word.letters.push_back(input + (2 * step.outputs));
      return evaluateOnWord(word, formula) ||
             (stepCount > 1 && winsWithin(circuit, step.nextState, word, stepCount - 1));
    });
  }
  // NOLINTEND(misc-no-recursion)
};

TEST(FiniteSynthesis, AControllerSatisfiesTheFormulaAndAPlayNeverDoes) {
  checkProperty(200, [] {
    const FiniteReference reference{
        instantiateScheme(
            generateElement({"$1 & X $2", "G $1 & F $2", "$1 <-> $2"}),
            {generateExtendedLtl(generateBelow(4), 2), generateExtendedLtl(generateBelow(3), 2)}),
        generateBelow(2) == 0};
    const SynthResult result = tactus::synth({.formula = reference.formula,
                                              .inputs = std::vector<std::string>{"p"},
                                              .outputs = std::vector<std::string>{"q"},
                                              .isMoore = reference.isMoore,
                                              .controllerFormat = ControllerFormat::AsciiAiger,
                                              .includePlay = true,
                                              .isFinite = true});
    if (result.controller) {
      base::Budget budget;
      const aig::Circuit circuit = aig::readAiger(result.controller->text, budget);
      return require(reference.winsWithin(circuit, getResetState(circuit), {}, 14),
                     reference.formula);
    }
    require(result.play && !reference.canWinWithin({}, 3), "the verdict for " + reference.formula);
    const CounterPlay play = result.play.value_or(CounterPlay());
    Word word;
    for (std::size_t step = 0; step < play.stepCount; ++step) {
      word.letters.push_back(0);
      for (const CounterPlay::Signal& signal : play.signals) {
        if (signal.values[step]) word.letters.back() += signal.isInput ? 1U : 2U;
      }
      require(!evaluateOnWord(word, reference.formula), "the play for " + reference.formula);
    }
  });
}

TEST(FiniteSynthesis, TheCoreHasTheGuaranteesThatNoEndSatisfies) {
  const SynthResult result = tactus::synth({.formula = "G(p -> X q) & F other",
                                            .inputs = std::vector<std::string>{"p"},
                                            .includeCore = true,
                                            .isFinite = true});
  ASSERT_EQ(result.core.size(), 1);
  EXPECT_EQ(result.core[0].text, "G(p -> X q)");
}

// Each controller is model-checked.
TEST(PastSynthesis, EitherAProblemOrItsDualHasAController) {
  checkProperty(100, [] {
    const std::string text = instantiateScheme(generateElement({"G $1", "G(q <-> $1)", "G F $1"}),
                                               {generateExtendedLtl(generateBelow(4), 2)});
    const auto hasController = [](const std::string& formula, const char* input, const char* output,
                                  bool isMoore) {
      return tactus::synth({.formula = formula,
                            .inputs = std::vector<std::string>{input},
                            .outputs = std::vector<std::string>{output},
                            .isMoore = isMoore,
                            .controllerFormat = ControllerFormat::AsciiAiger})
          .controller.has_value();
    };
    require(
        hasController(text, "p", "q", false) != hasController("~(" + text + ")", "q", "p", true),
        text);
  });
}

TEST(PastSynthesis, AControllerRemembersTheInputsButCannotPredictThem) {
  const auto decide = [](const std::string& formula) {
    return tactus::synth(
               {.formula = formula, .inputs = std::vector<std::string>{"p"}, .isMoore = true})
        .verdict;
  };
  EXPECT_EQ(decide("G(q <-> O[1,5] p)"), Verdict::Realizable);
  EXPECT_EQ(decide("G(q <-> O[0,5] p)"), Verdict::Unrealizable);
}

}  // namespace
}  // namespace tactus::detail::test
