#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "synth/decomposition.hpp"
#include "synth/options.hpp"
#include "tactus/sat.hpp"
#include "tactus/synth.hpp"

namespace tactus::detail::test {
namespace {

using Names = std::vector<std::string>;

// Over the inputs p and r, and the outputs q and s.
std::string generateSynthesisFormula() {
  const auto generatePart = [] {
    std::string text = generateBelow(3) == 0
                           ? generateLtl(2 + generateBelow(6))
                           : expandLetters(generateFairnessCombination(generateBelow(3)));
    const char input = generateElement({'p', 'r', 's'});
    const char output = generateElement({'q', 's'});
    std::ranges::replace(text, 'q', output);
    std::ranges::replace(text, 'p', input);
    return text;
  };
  return instantiateScheme(
      generateElement({"$1 & $2", "$1 -> $2 & $3", "$1 <-> $2", "($1 -> $2) & ($3 | G(s -> ~q))"}),
      {generatePart(), generatePart(), generatePart()});
}

SynthRequest makeRandomRequest() {
  return {.formula = generateSynthesisFormula(),
          .inputs = Names{"p", "r"},
          .outputs = Names{"q", "s"},
          .isMoore = generateBelow(2) == 0};
}

SynthRequest makeDualRequest(const SynthRequest& request) {
  return {.formula = "~(" + request.formula + ")",
          .inputs = request.outputs,
          .outputs = request.inputs,
          .isMoore = !request.isMoore};
}

// Each controller is model-checked, so together they prove both verdicts.
TEST(Synthesis, EitherAProblemOrItsDualHasAController) {
  std::map<Verdict, int> verdictCounts;
  checkProperty(250, [&] {
    const SynthRequest request = makeRandomRequest();
    const Verdict verdict = tactus::synth(request).verdict;
    ++verdictCounts[verdict];
    SynthRequest won = verdict == Verdict::Realizable ? request : makeDualRequest(request);
    won.limits.options = {{"synth.obligations", generateBelow(2)},
                          {"synth.history", generateBelow(2)}};
    won.controllerFormat = ControllerFormat::AsciiAiger;
    const SynthResult result = tactus::synth(won);
    require(result.controller.has_value(), won.formula + ": " + result.error.message);
    require(tactus::synth(makeDualRequest(won)).verdict == Verdict::Unrealizable, won.formula);
  });
  EXPECT_GT(verdictCounts[Verdict::Realizable], 30);
  EXPECT_GT(verdictCounts[Verdict::Unrealizable], 30);
}

TEST(Synthesis, WithoutInputsItIsSatisfiability) {
  checkProperty(200, [] {
    const std::string formula = generateLtl(3 + generateBelow(10));
    require((tactus::synth({.formula = formula, .inputs = Names{}}).verdict ==
             Verdict::Realizable) == (tactus::sat({.formula = formula}).verdict == Verdict::Sat),
            formula);
  });
}

TEST(Synthesis, DisablingHeuristicsChangesNoVerdict) {
  checkProperty(250, [] {
    SynthRequest request = makeRandomRequest();
    const Verdict expected = tactus::synth(request).verdict;
    std::string context = request.formula;
    for (const OptionInfo& option : synth::kSynthOptionTable) {
      if (option.minValue != 0 || generateBelow(2) != 0) continue;
      request.limits.options.emplace(option.name, 0);
      context += std::format(" --option {}=0", option.name);
    }
    const SynthResult result = tactus::synth(request);
    require(isAnswered(result) && result.verdict == expected, context);
  });
}

TEST(Synthesis, EncodingsThatAreInterruptedOrOnThreadsGiveTheSameVerdictAndEvidence) {
  checkProperty(100, [] {
    SynthRequest request = makeRandomRequest();
    request.formula += " & G(p & X p -> X X s | X r)";
    const Verdict expected = tactus::synth(request).verdict;
    request.controllerFormat = ControllerFormat::AsciiAiger;
    request.includePlay = true;
    request.limits = {.options = {{"synth.initial-steps", 1}, {"synth.thread-delay-steps", 0}},
                      .threads = 1 + generateBelow(2)};
    const SynthResult result = tactus::synth(request);
    require(result.verdict == expected && (result.controller || result.play), request.formula);
  });
}

// Omitted signals, and the steps after a bad prefix, are random.
Lasso completePlay(const CounterPlay& play) {
  Lasso lasso{.letters = {}, .loopStart = play.loopStart.value_or(play.stepCount)};
  lasso.letters.resize(play.stepCount + (play.loopStart ? 0 : 2));
  for (std::size_t step = 0; step < lasso.letters.size(); ++step) {
    for (const char* name : {"p", "q", "r", "s"}) {
      const auto signal = std::ranges::find(play.signals, name, &CounterPlay::Signal::name);
      const bool isGiven = signal != play.signals.end() && step < play.stepCount;
      if (isGiven ? signal->values[step] : generateBelow(2) == 0) lasso.letters[step].insert(name);
    }
  }
  return lasso;
}

TEST(CounterPlay, ViolatesTheFormula) {
  checkProperty(250, [] {
    SynthRequest request = makeRandomRequest();
    request.includePlay = true;
    const SynthResult result = tactus::synth(request);
    require(result.play.has_value() != (result.verdict == Verdict::Realizable), request.formula);
    if (!result.play) return;
    FormulaFixture fixture;
    const logic::FormulaId formula = fixture.parse(request.formula);
    require(!evaluateOnLasso(completePlay(*result.play), fixture.formulas, formula),
            request.formula);
  });
}

Names findCoreTexts(const std::string& formula, const Names& inputs) {
  Names texts;
  for (const Guarantee& guarantee :
       tactus::synth({.formula = formula, .inputs = inputs, .includeCore = true}).core)
    texts.push_back(guarantee.text);
  return texts;
}

TEST(UnrealizableCore, OmitsTheAssumptionsAndUnnecessaryGuarantees) {
  EXPECT_EQ(findCoreTexts("G F r -> G((r -> X g) & (g -> F h) & (s -> X ~g)) & G F g", {"r", "s"}),
            (Names{"G(r -> X g)", "G(s -> X ~g)"}));
}

TEST(UnrealizableCore, TellsEqualSubformulasInDifferentContextsApart) {
  EXPECT_EQ(findCoreTexts("(r -> g) & G g & F ~g", {"r"}), (Names{"G g", "F ~g"}));
}

std::size_t countComponents(const std::string& text) {
  FormulaFixture fixture;
  const logic::FormulaId formula = fixture.parse(text);
  const synth::Interface interface{{fixture.parse("i"), fixture.parse("j")},
                                   {fixture.parse("x"), fixture.parse("y"), fixture.parse("z")}};
  return synth::decomposeSpecification(fixture.formulas, formula, interface, fixture.budget)
      .components.size();
}

TEST(Decomposition, SeparatesOutputsUnderAnAssumptionOnInputs) {
  EXPECT_EQ(countComponents("G F(i <-> j) -> G((x <-> i) & X(y <-> j) & (z <-> X y))"), 2);
  EXPECT_EQ(countComponents("G F(i <-> x) -> G((x <-> j) & X(y <-> j) & (z <-> X y))"), 1);
}

TEST(Decomposition, APureOutputConnectsNothing) {
  EXPECT_EQ(countComponents("G(z | x U y) & G(x <-> i) & G(y <-> j)"), 2);
}

TEST(Synthesis, AnArbiterOfManyClientsGetsACounter) {
  constexpr int kClientCount = 16;
  std::string formula = formatJunction(kClientCount, "G(r{0} -> F g{0})");
  Names inputs;
  for (int client = 0; client < kClientCount; ++client) {
    inputs.push_back(std::format("r{}", client));
    for (int other = 0; other < client; ++other)
      formula += std::format(" & G ~(g{} & g{})", client, other);
  }
  const SynthResult result = tactus::synth(
      {.formula = formula, .inputs = inputs, .controllerFormat = ControllerFormat::AsciiAiger});
  EXPECT_EQ(result.controller.value_or(Controller()).latchCount, 4);
}

}  // namespace
}  // namespace tactus::detail::test
