// The engines that take turns with the main one. Each decides small models before it starts.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <string>
#include <tuple>

#include "aig/aiger.hpp"
#include "helpers/circuits.hpp"
#include "helpers/formulas.hpp"
#include "helpers/ispl_checks.hpp"
#include "render/model_rendering.hpp"

namespace tactus::detail::test {
namespace {

enum class TurnEngine : std::uint8_t { Main, Sat, Backward };

CheckResult checkWithEngine(TurnEngine engine, const std::string& model,
                            const std::string& formula = "", bool stutter = false) {
  const ModelResult read = readModelText(model, {.stutter = stutter});
  require(read.model != nullptr, read.error.message + " in\n" + model);
  CheckRequest request{.formula = formula, .wantsExcerpt = true};
  request.limits.options = {
      {"check.turns.delay", 0},
      {"check.turns.sat", engine == TurnEngine::Sat ? 10'000'000 : 0},
      {"check.turns.backward", engine == TurnEngine::Backward ? 10'000'000 : 0}};
  return tactus::check(*read.model, request);
}

// Returns the result of `engine`.
CheckResult requireSameVerdict(TurnEngine engine, const std::string& model,
                               const std::string& formula, bool stutter = false) {
  CheckResult actual = checkWithEngine(engine, model, formula, stutter);
  require(actual.verdict != Verdict::Unknown &&
              actual.verdict == checkWithEngine(TurnEngine::Main, model, formula, stutter).verdict,
          std::format("{} {} on\n{}", formula, actual.error.message, model));
  return actual;
}

std::string generateSafetyFormula() {
  std::string formula =
      generateElement({"AG #", "G(# -> X #)", "AG(# -> AX A(# W #))", "AG # & AX AG #",
                       "# R (# | X X #)", "G(# -> Y(# S #))", "G(H # | Z O #)", "G(# -> F[1,3] #)",
                       "~E(# U EX(# & EF #))", "AG(EX true | #)", "G(# T #) | G #"});
  while (formula.contains('#'))
    formula.replace(formula.find('#'), 1, generateElement({"p", "q", "~p", "~q", "(p | q)"}));
  return formula;
}

// It may have dead ends, errors, fairness, processes, and assignments that use `next`.
std::string generateSmvModel() {
  const auto generateCondition = [] {
    return generateElement(
        {"b", "!b", "x < 1", "x = y", "e = on", "e != 7", "w > 0ud2_1", "y = 2"});
  };
  std::string text =
      "MODULE worker(x, b) ASSIGN next(x) := b ? x : -1; MODULE main IVAR i : 0..2;\n"
      "VAR b : boolean; x : -1..3; y : 0..2; e : {on, off, 7}; w : word[2]; FROZENVAR f : 1..3;\n"
      "DEFINE p := x != f; ASSIGN init(x) := 0; init(w) := 0ud2_0;\n";
  text += std::format("DEFINE q := {};\n", generateCondition());
  for (const auto& [target, first, second] :
       {std::tuple("next(x)", generateElement({"{0, y}", "1..3", "i", "x + 1"}), "x"),
        {"next(e)", generateElement({"{on, 7}", "off"}), "e union off"},
        {"next(w)", "w + 0ud2_1", "w"},
        {generateElement({"y", "next(y)"}), "f - 1", "{0, 1}"},
        {"next(b)", generateElement({"next(x) = 1", "!next(b)", "i = 0"}), "b"}}) {
    if (generateBelow(6) < 5) {
      text += std::format("ASSIGN {} := case {} : {}; TRUE : {}; esac;\n", target,
                          target[0] == 'y' ? "b" : generateCondition(), first, second);
    }
  }
  for (const char* section :
       {"INIT y != 1 | b", "VAR other : process worker(x, b);", "TRANS next(x) >= x | b",
        "INVAR x != 2", "TRANS x != 1", "FAIRNESS q", "FAIRNESS i = 1", "COMPASSION (b, !p)"}) {
    if (generateBelow(4) == 3) text += std::format("{}\n", section);
  }
  return text;
}

TEST(SymbolicPortfolio, SatEnginesAgreeWithBddsOnSmvModels) {
  checkProperty(150, [] {
    const std::string model = generateSmvModel() + "INVARSPEC p | next(q)";
    const std::string formula = generateBelow(5) == 4 ? "" : generateSafetyFormula();
    require(requireSameVerdict(TurnEngine::Sat, model, formula).reachableDigits.empty(),
            formula + " is left to BDDs on\n" + model);
  });
}

TEST(SymbolicPortfolio, ACounterexampleOfTheSatEnginesIsARunOfAnIsplModel) {
  checkProperty(150, [] {
    const UnfoldedIspl model = generateIspl(generateBelow(3) == 2);
    const CheckResult result =
        requireSameVerdict(TurnEngine::Sat, model.ispl, generateSafetyFormula(), true);
    if (result.verdict != Verdict::Fails || result.results[0].evidence.empty()) return;
    const Evidence& path = result.results[0].evidence[0];
    const auto getIndex = [&](std::size_t step) {
      return model.getStateIndex(result.results[0].valuations.at(path.states.at(step)));
    };
    require(getIndex(0) < model.initialStateCount, "no initial state of\n" + model.ispl);
    for (std::size_t step = 0; step + 1 < path.states.size(); ++step) {
      require(std::ranges::any_of(model.moves[getIndex(step)],
                                  [&](const UnfoldedIspl::Move& move) {
                                    return move.actions == path.actions.at(step) &&
                                           move.target == getIndex(step + 1);
                                  }),
              "a step is not in\n" + model.ispl);
    }
  });
}

TEST(SymbolicPortfolio, SatEnginesAgreeWithBddsOnCircuitsAndAnyFormula) {
  checkProperty(150, [] {
    aig::Circuit circuit = generateCircuit(2, 4);
    circuit.latches[0].name = "p";
    circuit.outputs[0].name = "q";
    if (generateBelow(2) == 1) circuit.constraints.push_back({circuit.outputs[1].literal});
    requireSameVerdict(
        TurnEngine::Sat, writeAiger(circuit, aig::AigerFormat::Binary),
        generateElement({generateSafetyFormula(), generateLtl(generateBelow(5)),
                         "AG(AX p | AX q)" + std::string(), "~E(EX p U q)" + std::string()}));
  });
}

TEST(SymbolicPortfolio, BackwardEvaluationAgreesWithTheMainEngine) {
  checkProperty(200, [] {
    const std::string formula =
        generateElement({"A(", "E(", "AG E("}) + generateLtl(generateBelow(5)) + ")";
    const CheckResult result = requireSameVerdict(TurnEngine::Backward, generateSmvModel(), formula,
                                                  generateBelow(4) == 3);
    require(result.reachableDigits.empty(), formula + " is left to the main engine");
  });
}

TEST(SymbolicPortfolio, ACounterexampleThatEndsIsReplacedByOneThatDoesNot) {
  const CheckResult result = checkWithEngine(
      TurnEngine::Sat,
      "MODULE main VAR x : 0..9; INIT x = 0 TRANS x = 0 & next(x) = 9 | x < 9 & next(x) = min(x + "
      "1, 8) SPEC AG x < 8 SPEC AG x < 9 INVARSPEC x < 9");
  const FormulaResult& first = result.results.at(0);
  EXPECT_EQ(first.valuations.at(first.evidence.at(0).states.back()), (Assignments{{"x", "8"}}));
  EXPECT_EQ(result.results.at(1).verdict, Verdict::Holds);
  EXPECT_EQ(result.results.at(2).verdict, Verdict::Fails);
}

TEST(SymbolicPortfolio, AVerdictNeedsNoReachableSetOfAWideCounter) {
  const CheckResult result = checkModelText(
      "MODULE main VAR n : word[60]; odd : boolean; ASSIGN init(n) := 0ud60_0; init(odd) := FALSE;"
      "next(n) := n + 0ud60_1; next(odd) := !odd; INVARSPEC odd = bool(n[0:0]) SPEC AG EF odd "
      "SPEC AG n != 0ud60_5");
  EXPECT_THAT(render::formatCheckResult(result),
              testing::ContainsRegex("^fails\nreachable states not counted\nFormula 1 holds.*"
                                     "Formula 2 holds.*Formula 3 fails.*s5: n = 0ud60_5"));
}

TEST(SymbolicPortfolio, RepeatedJobsFinishTheModelThatTheFirstAbandons) {
  const ModelResult read = readModelText(
      "MODULE main VAR n : word[12]; ASSIGN init(n) := 0ud12_0; next(n) := n + 0ud12_1; "
      "INVARSPEC n != 0ud12_2");
  CheckRequest request;
  request.limits.options = {{"check.turns.delay", 10'000},
                            {"check.turns.sat", 10'000'000},
                            {"check.turns.probe-divisor", 1}};
  EXPECT_EQ(tactus::check(*read.model, request).reachableDigits, "");
  for (int job = 0; job < 100; ++job)
    ASSERT_EQ(tactus::check(*read.model, request).verdict, Verdict::Fails);
  EXPECT_EQ(tactus::check(*read.model, request).reachableDigits, "4096");
}

TEST(SymbolicPortfolio, AnInvariantMayHaveAMultiplierThatIsTooLargeForBdds) {
  const CheckResult result = checkModelText(
      "MODULE main VAR a : word[32]; b : word[32]; INVARSPEC a * b != 0ud32_1000003");
  EXPECT_EQ(result.verdict, Verdict::Fails);
  EXPECT_EQ(result.reachableDigits, "18446744073709551616");
}

}  // namespace
}  // namespace tactus::detail::test
