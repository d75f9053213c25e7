// The deterministic Emerson-Lei automaton against the semantics of LTL on lassos.
#include "automata/emerson_lei_automaton.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "automata/circuit_simulator.hpp"
#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

automata::EmersonLeiAutomaton buildLatchAutomaton(
    FormulaFixture& bench, const std::string& text,
    automata::NextEncoding encoding = automata::NextEncoding::Obligations) {
  const logic::FormulaId formula =
      logic::toNegationNormalForm(bench.formulas, bench.parse(text), bench.budget);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): an exception fails the test
  return automata::buildEmersonLeiAutomaton(bench.formulas, formula, 10'000'000, bench.budget,
                                            encoding)
      .value();
}

bool isLassoAccepted(const automata::EmersonLeiAutomaton& automaton, FormulaFixture& bench,
                     const Lasso& lasso) {
  const automata::CircuitSimulator simulator(automaton, bench.formulas, bench.budget);
  std::vector<std::pair<std::size_t, std::vector<bool>>> visited;
  std::vector<games::ColourSet> colours;
  std::pair current(std::size_t{0}, simulator.getInitialState());
  while (!std::ranges::contains(visited, current)) {
    visited.push_back(current);
    auto step = simulator.computeStep(current.second, [&](logic::FormulaId atom) {
      return lasso.letters[current.first].contains(bench.print(atom));
    });
    colours.push_back(std::move(step.colours));
    current = {lasso.getNextStep(current.first), std::move(step.target)};
  }
  games::ColourSet recurring(automaton.colours.size());
  const auto loopStart =
      static_cast<std::size_t>(std::ranges::find(visited, current) - visited.begin());
  for (std::size_t step = loopStart; step < colours.size(); ++step) {
    for (std::size_t colour = 0; colour < recurring.size(); ++colour)
      recurring[colour] = recurring[colour] || colours[step][colour];
  }
  return automaton.condition->getWinner(recurring) == games::Player::Even;
}

TEST(EmersonLeiAutomaton, AcceptsTheLassosThatSatisfyItsFormula) {
  checkProperty(3000, [] {
    const std::string text =
        generateBelow(4) == 0
            ? expandLetters(generateFairnessCombination(generateBelow(6)), generateBelow(2) == 0)
            : generateElement({"", "G", "F", "G F", "F G"}) +
                  ("(" + generateLtl(1 + generateBelow(9)) + ")");
    FormulaFixture bench;
    const automata::EmersonLeiAutomaton automaton = buildLatchAutomaton(
        bench, text,
        generateElement({automata::NextEncoding::Obligations, automata::NextEncoding::History}));
    for (int count = 0; count < 6; ++count) {
      const Lasso lasso = generateLasso();
      require(isLassoAccepted(automaton, bench, lasso) ==
                  evaluateOnLasso(lasso, bench.formulas, bench.parse(text)),
              text);
    }
  });
}

TEST(EmersonLeiAutomaton, StrongFairnessNeedsNoLatch) {
  FormulaFixture bench;
  const auto automaton = buildLatchAutomaton(bench, formatJunction(30, "(G F r{0} -> G F g{0})"));
  EXPECT_EQ(automaton.latches.size(), 0U);
  EXPECT_EQ(automaton.colours.size(), 60U);
}

TEST(EmersonLeiAutomaton, EachResponseNeedsOneLatch) {
  FormulaFixture bench;
  EXPECT_EQ(buildLatchAutomaton(bench, "G" + formatJunction(30, "(r{0} -> F g{0})")).latches.size(),
            30U);
}

TEST(EmersonLeiAutomaton, ALeftNestedUntilIsEncodedThroughItsNegation) {
  FormulaFixture bench;
  const std::string text = repeatText("(", 30) + "q" + formatSequence(30, " U p{0})", "");
  EXPECT_LE(buildLatchAutomaton(bench, text).latches.size(), 32U);
}

TEST(EmersonLeiAutomaton, TheHistoryOfATransitionRelationHasOneLatchForEachAtom) {
  FormulaFixture bench;
  const std::string text = formatJunction(40, "G(p & X q{0} -> X(q{1} | r))");
  // Two more mark the first step and the later ones, and one a violation.
  EXPECT_EQ(buildLatchAutomaton(bench, text, automata::NextEncoding::History).latches.size(), 4);
}

}  // namespace
}  // namespace tactus::detail::test
