// The languages and sizes of the automata for LTL formulas.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "helpers/formulas.hpp"
#include "helpers/lasso.hpp"
#include "helpers/property.hpp"
#include "tactus/automaton.hpp"

namespace tactus::detail::test {
namespace {

using ProductState = std::pair<std::size_t, std::size_t>;  // a state and a step

Automaton translateToBuchi(const std::string& formula) {
  return automaton({.specification = {formula}}).automaton;
}

Automaton translateToParity(const std::string& formula) {
  return automaton({.specification = {formula}, .acceptance = Automaton::Acceptance::Parity})
      .automaton;
}

std::vector<Automaton::Edge> listEnabledEdges(const Automaton& a, const Lasso& lasso,
                                              ProductState productState) {
  std::vector<Automaton::Edge> edges = a.states[productState.first].edges;
  std::erase_if(edges, [&](const Automaton::Edge& edge) {
    const Condition& label = a.labels[edge.label];
    const auto decides = [&](const auto& part) {
      return std::ranges::all_of(part, [&](Condition::Literal literal) {
        return (lasso.letters[productState.second].contains(a.atoms[literal.atom]) ==
                literal.value) != label.isConjunctive;
      });
    };
    return std::ranges::any_of(label.parts, decides) == label.isConjunctive;
  });
  return edges;
}

std::set<ProductState> computeProperDescendants(const Automaton& a, const Lasso& lasso,
                                                ProductState start) {
  std::set<ProductState> visited;
  for (std::vector<ProductState> worklist{start}; !worklist.empty();) {
    const ProductState productState = worklist.back();
    worklist.pop_back();
    for (const Automaton::Edge& edge : listEnabledEdges(a, lasso, productState)) {
      const ProductState next(edge.target, lasso.getNextStep(productState.second));
      if (visited.insert(next).second) worklist.push_back(next);
    }
  }
  return visited;
}

bool isAcceptedByBuchi(const Automaton& a, const Lasso& lasso) {
  const std::set<ProductState> reached = computeProperDescendants(a, lasso, {0, 0});
  return std::ranges::any_of(reached, [&](ProductState productState) {
    return a.states[productState.first].isAccepting &&
           computeProperDescendants(a, lasso, productState).contains(productState);
  });
}

bool isAcceptedByParity(const Automaton& a, const Lasso& lasso) {
  std::map<ProductState, std::ptrdiff_t> times;
  std::vector<std::size_t> priorities;
  ProductState productState(0, 0);
  while (times.emplace(productState, priorities.size()).second) {
    const std::vector<Automaton::Edge> edges = listEnabledEdges(a, lasso, productState);
    require(edges.size() == 1, "one edge for each letter");
    priorities.push_back(edges[0].priority);
    productState = {edges[0].target, lasso.getNextStep(productState.second)};
  }
  return *std::min_element(priorities.begin() + times[productState], priorities.end()) % 2 == 0;
}

TEST(Translator, BothAutomataAcceptExactlyTheModels) {
  checkProperty(1500, [] {
    FormulaFixture fixture;
    const std::string text = generateBelow(4) == 3
                                 ? expandLetters(generateFairnessCombination(1 + generateBelow(5)))
                                 : generateLtl(generateBelow(11));
    const logic::FormulaId formula = fixture.parse(text);
    const Automaton nondeterministic = translateToBuchi(text);
    const Automaton deterministic = translateToParity(text);
    for (int i = 0; i < 12; ++i) {
      const Lasso lasso = generateLasso();
      const bool holds = evaluateOnLasso(lasso, fixture.formulas, formula);
      require(isAcceptedByBuchi(nondeterministic, lasso) == holds, "Büchi, " + text);
      require(isAcceptedByParity(deterministic, lasso) == holds, "parity, " + text);
    }
  });
}

TEST(Translator, AChainOfUntilsHasAStateForEachOperand) {
  EXPECT_EQ(translateToBuchi(formatSequence(41, "p{0}", " U ")).states.size(), 41);
}

TEST(Translator, AChainOfReleasesHasAStateForEachOperand) {
  EXPECT_EQ(translateToBuchi(formatSequence(41, "p{0}", " R ")).states.size(), 41);
}

TEST(Translator, FairnessDoesNotMultiplyEdges) {
  EXPECT_EQ(translateToBuchi(formatSequence(40, "G F p{0}", " & ")).states.size(), 41);
  EXPECT_EQ(translateToBuchi(formatSequence(40, "F G p{0}", " | ")).states.size(), 41);
  EXPECT_LE(translateToParity(formatSequence(40, "F G p{0}", " | ")).states.size(), 41);
}

TEST(Translator, Gr1NeedsOneStatePerAssumptionAndGuaranteePair) {
  EXPECT_LE(translateToParity(formatSequence(12, "G F a{0}", " & ") + " -> " +
                              formatSequence(10, "G F g{0}", " & "))
                .states.size(),
            120);
}

TEST(Translator, ASafetyConjunctMultipliesTheGr1StateCountByAConstant) {
  EXPECT_LE(translateToParity(formatSequence(6, "G F a{0}", " & ") + " -> G(a0 -> X g0) & " +
                              formatSequence(6, "G F g{0}", " & "))
                .states.size(),
            2 * 36 + 6);
}

TEST(Translator, ABoundedResponseHasOneStatePerStep) {
  for (const std::string bound : {"within 199", "for 200"}) {
    const Specification sentence{"whenever x, y " + bound + " steps",
                                 Specification::Language::English};
    EXPECT_EQ(automaton({.specification = sentence}).automaton.states.size(), 200);
  }
}

TEST(Translator, ASemanticObligationGetsADeterministicAutomaton) {
  const Automaton a = translateToBuchi("G(a -> F b) & G(b -> a) & G(a -> b)");
  EXPECT_EQ(a.states.size(), 1);
  EXPECT_TRUE(translateToBuchi("F c -> (~a U c)").isDeterministic);
}

TEST(Translator, ARegeneratedEventualityMustStillBeFulfilled) {
  const Automaton a = translateToBuchi("G(q & X F p) & F p");
  EXPECT_FALSE(isAcceptedByBuchi(a, {{{"p", "q"}, {"q"}}, 1}));
  EXPECT_TRUE(isAcceptedByBuchi(a, {{{"p", "q"}, {"q"}}, 0}));
}

TEST(Translator, ACnfLabelHasLinearSize) {
  std::string clauses = "true";
  for (int i = 0; i < 30; ++i)
    clauses +=
        instantiateScheme(" & ($1 | $2)", {"a" + std::to_string(i), "b" + std::to_string(i)});
  EXPECT_THAT(translateToBuchi("G(" + clauses + ")").labels[0].parts, testing::SizeIs(30));
}

TEST(Translator, AcceptsBoxAndDiamondButNoQuantifier) {
  EXPECT_EQ(translateToBuchi("[]<>p").formula, "G F p");
  EXPECT_EQ(automaton({.specification = {"A G p"}}).verdict, Verdict::Error);
}

}  // namespace
}  // namespace tactus::detail::test
