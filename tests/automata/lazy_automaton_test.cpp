// The on-the-fly Büchi automaton against the semantics of LTL on lassos.
#include "automata/lazy_automaton.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "automata/promise_labels.hpp"
#include "helpers/formulas.hpp"
#include "helpers/graphs.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::test {
namespace {

constexpr std::size_t kNoStepLimit = std::numeric_limits<std::size_t>::max();

bool acceptsLasso(FormulaFixture& fixture, logic::FormulaId initial, const Lasso& lasso) {
  automata::LazyAutomaton automaton(fixture.formulas, fixture.budget);
  std::vector<std::pair<logic::FormulaId, std::size_t>> nodes{{initial, 0}};
  Graph runs;
  for (std::size_t source = 0; source < nodes.size(); ++source) {
    const auto [state, step] = nodes[source];
    std::vector<logic::FormulaId> trueLetters;
    for (const logic::FormulaId letter : automaton.getLetters(state)) {
      if (evaluateOnLasso(lasso, fixture.formulas, letter, step)) trueLetters.push_back(letter);
    }
    const auto edges = automaton.getEdges(state, trueLetters, kNoStepLimit);
    for (const automata::LazyAutomaton::Edge& edge :
         edges.value_or(std::span<const automata::LazyAutomaton::Edge>())) {
      require(base::isSubset(edge.guard, trueLetters), "a guard is false");
      const std::pair node(edge.target, lasso.getNextStep(step));
      const auto target = static_cast<std::size_t>(std::ranges::find(nodes, node) - nodes.begin());
      if (target == nodes.size()) nodes.push_back(node);
      runs.push_back({source, target, toLabelSet(automaton.getPromises(edge.promises))});
    }
  }
  return hasFairPath(runs, 0);
}

TEST(LazyAutomaton, AcceptsExactlyTheWordsOfItsFormula) {
  checkProperty(3000, [] {
    FormulaFixture fixture;
    const std::string text = generateLtl(1 + generateBelow(4));
    const logic::FormulaId formula = fixture.parse(text);
    const Lasso lasso = generateLasso();
    require(acceptsLasso(fixture,
                         logic::toNegationNormalForm(fixture.formulas, formula, fixture.budget),
                         lasso) == evaluateOnLasso(lasso, fixture.formulas, formula),
            text);
  });
}

TEST(LazyAutomaton, RecurrenceNeedsAPromiseButNoState) {
  FormulaFixture fixture;
  const logic::FormulaId state = fixture.parse("G F p");
  automata::LazyAutomaton automaton(fixture.formulas, fixture.budget);
  const auto edges = automaton.getEdges(state, {}, kNoStepLimit)
                         .value_or(std::span<const automata::LazyAutomaton::Edge>());
  ASSERT_EQ(edges.size(), 1);
  EXPECT_EQ(edges[0].target, state);
  EXPECT_NE(edges[0].promises, automata::kNoPromises);
}

TEST(LazyAutomaton, ReturnsNoEdgesAboveTheStepLimit) {
  FormulaFixture fixture;
  const logic::FormulaId state =
      fixture.parse("(X a | X b) & (X c | X d) & (X e | X f) & (X g | X h)");
  automata::LazyAutomaton automaton(fixture.formulas, fixture.budget);
  EXPECT_FALSE(automaton.getEdges(state, {}, 50));
  EXPECT_TRUE(automaton.getEdges(state, {}, kNoStepLimit));
}

}  // namespace
}  // namespace tactus::detail::test
