// Past operators, bounds and finite traces in sat, automaton and check, against the reference
// semantics.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "helpers/words.hpp"
#include "tactus/automaton.hpp"
#include "tactus/check.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::test {
namespace {

std::string generateExtendedRequirement(std::size_t maxSize, std::size_t maxBound = 3) {
  return instantiateScheme(generateElement({"$1", "G $1", "F $1"}),
                           {generateExtendedLtl(generateBelow(maxSize + 1), maxBound)});
}

Verdict decideFinite(const std::string& formula, Syntax syntax = Syntax::Tactus) {
  return tactus::sat({.formula = formula, .syntax = syntax, .isFinite = true}).verdict;
}

TEST(ExtendedSat, AFormulaIsSatisfiableTogetherWithAWordIffTheWordSatisfiesIt) {
  checkProperty(800, [] {
    const std::string text = generateExtendedRequirement(6);
    const Word word = generateWord(generateBelow(2) == 0, 4);
    const SatResult result =
        tactus::sat({.formula = instantiateScheme("$1 & $2", {text, word.formatFormula()}),
                     .wantsModel = true,
                     .isFinite = !word.loopStart});
    require(result.verdict == (evaluateOnWord(word, text) ? Verdict::Sat : Verdict::Unsat), text);
    require((result.model != nullptr) == (result.verdict == Verdict::Sat), "the model of " + text);
  });
}

TEST(ExtendedSat, ApproximatingBoundsChangesNoVerdict) {
  checkProperty(150, [] {
    SatRequest request{
        .formula = generateExtendedRequirement(2, 9) + " & " + generateExtendedRequirement(2, 9),
        .wantsModel = true,
        .isFinite = generateBelow(3) == 0};
    const Verdict expected = tactus::sat(request).verdict;
    request.limits.options = {{"bounds.exact", 1}};
    require(tactus::sat(request).verdict == expected, request.formula);
  });
}

TEST(ExtendedSat, LargeBoundsAreNotExpanded) {
  const std::map<std::string, Verdict> cases{
      {"F[0,100000] p & G[0,100000] ~p", Verdict::Unsat},
      {"F[0,100001] p & G[0,100000] ~p", Verdict::Sat},
      {"F[0,900000000](p | q) & G[0,900000000] ~p & G[0,900000000] ~q", Verdict::Unsat},
      {"G(p -> F[0,100000] q) & F(p & G[0,100000] ~q)", Verdict::Unsat},
      {"G(p -> F[0,50000] q) & G(q -> F[0,70000] r) & F(p & G[0,120000] ~r)", Verdict::Unsat},
      {"G(p -> F[0,50000] q) & G(q -> F[0,70000] r) & F(p & G[0,119999] ~r)", Verdict::Sat},
      {"G(p -> G[0,100000] q) & G F p & G F ~q", Verdict::Sat},
      {"F(O[0,100000] p & H[0,200000] ~p)", Verdict::Unsat}};
  for (const auto& [formula, expected] : cases) {
    const SatResult result = tactus::sat({.formula = formula});
    EXPECT_EQ(result.verdict, expected) << formula;
    EXPECT_LT(result.prestates, 1000) << formula;
  }
}

TEST(ExtendedSat, EvidenceHasOnlyTheFormulasAtomsAndConjuncts) {
  const std::string formula = "G(grant -> Y O request) & F grant";
  const SatResult satisfiable =
      tactus::sat({.formula = formula, .wantsModel = true, .wantsTableau = true});
  ASSERT_NE(satisfiable.model, nullptr);
  EXPECT_THAT(modelToJson(*satisfiable.model), testing::Not(testing::HasSubstr("\\n")));
  EXPECT_EQ(tactus::check(*satisfiable.model, {.formula = formula}).verdict, Verdict::Holds);
  EXPECT_TRUE(satisfiable.tableau);
  EXPECT_THAT(tactus::sat({.formula = formula + " & F[0,500] other",
                           .wantsCore = true,
                           .conclusion = "F request",
                           .isFinite = true})
                  .core,
              testing::ElementsAre("G(grant -> Y O request)", "F grant"));
}

TEST(ExtendedSat, PastOperatorsWorkUnderAnOutermostQuantifier) {
  EXPECT_EQ(tactus::sat({.formula = "<<a>>G(q -> O p) & <<b>>(F q & G ~p)"}).verdict,
            Verdict::Unsat);
  EXPECT_EQ(tactus::sat({.formula = "E G(q -> O p) & E(F q & G ~p)"}).verdict, Verdict::Sat);
}

TEST(FiniteSat, NextIsStrongExceptInSpotsSyntax) {
  EXPECT_EQ(decideFinite("G X p"), Verdict::Unsat);
  EXPECT_EQ(decideFinite("G wX p"), Verdict::Sat);
  EXPECT_EQ(decideFinite("G X p & F[1:3] 0", Syntax::Spot), Verdict::Sat);
  EXPECT_EQ(decideFinite("G X[!] p", Syntax::Spot), Verdict::Unsat);
  EXPECT_EQ(decideFinite("G[0:3!] p & X[2] 0", Syntax::Spot), Verdict::Unsat);
  EXPECT_EQ(decideFinite("A G p"), Verdict::Error);
}

TEST(ExtendedCheck, ALassoSatisfiesAFormulaIffItsWordDoes) {
  checkProperty(300, [] {
    const std::string text = generateExtendedRequirement(4, 2);
    const Word word = generateWord(false);
    KripkeSketch sketch{.states = {}, .successors = {}, .statesOfAtoms = {{"p", {}}, {"q", {}}}};
    for (std::size_t step = 0; step < word.letters.size(); ++step) {
      const std::string state = sketch.states.emplace_back(std::to_string(step));
      sketch.successors[state] = {
          std::to_string(step + 1 < word.letters.size() ? step + 1 : word.loopStart.value_or(0))};
      for (const std::string& atom : word.listAtoms(step))
        sketch.statesOfAtoms[atom].push_back(state);
    }
    CheckRequest request{.formula = generateElement({"", "A", "E"}) + ("(" + text + ")")};
    request.state = "0";
    require(tactus::check(*buildModel(sketch).model, request).verdict ==
                (evaluateOnWord(word, text) ? Verdict::Holds : Verdict::Fails),
            text);
  });
}

// Whether some run on the lasso `word` has a cycle that accepts.
bool acceptsLasso(Automaton automaton, const Word& word) {
  using Position = std::pair<std::size_t, std::size_t>;  // a state and a step
  const std::vector<Automaton::State> states = automaton.states;
  const auto getPriority = [&](std::size_t state, const Automaton::Edge& edge) -> std::size_t {
    if (automaton.acceptance == Automaton::Acceptance::Parity) return edge.priority;
    return states[state].isAccepting ? 0 : 1;
  };
  // Each position after at least one step, with the least priority on the way.
  const auto explore = [&](Position start) {
    std::set<std::pair<Position, std::size_t>> reached;
    for (std::vector worklist{std::pair(start, ~std::size_t{0})}; !worklist.empty();) {
      const auto [position, priority] = worklist.back();
      worklist.pop_back();
      const std::size_t next = position.second + 1 < word.letters.size()
                                   ? position.second + 1
                                   : word.loopStart.value_or(0);
      for (const Automaton::Edge& edge : states[position.first].edges) {
        automaton.states = {{{edge}}};
        const std::pair target(Position(edge.target, next),
                               std::min(priority, getPriority(position.first, edge)));
        if (!statesAfter(automaton, {word.listAtoms(position.second)}).empty() &&
            reached.insert(target).second)
          worklist.push_back(target);
      }
    }
    return reached;
  };
  return std::ranges::any_of(explore({0, 0}), [&](const auto& entry) {
    return std::ranges::any_of(explore(entry.first), [&](const auto& cycle) {
      return cycle.first == entry.first && cycle.second % 2 == 0;
    });
  });
}

TEST(ExtendedAutomaton, AcceptsTheLassosThatSatisfyTheFormula) {
  checkProperty(300, [] {
    const std::string text = generateElement({"", "G "}) + generateExtendedRequirement(3, 2);
    const Word word = generateWord(false, 4);
    const AutomatonResult result =
        tactus::automaton({.specification = {text},
                           .acceptance = generateElement(
                               {Automaton::Acceptance::Buchi, Automaton::Acceptance::Parity})});
    require(acceptsLasso(result.automaton, word) == evaluateOnWord(word, text), text);
  });
}

// The target of the edge of `state` for `letter`, and whether it accepts. A missing edge leads to
// the state after the last.
std::pair<std::size_t, bool> stepDfa(const Automaton& dfa, std::size_t state, std::size_t letter) {
  if (state == dfa.states.size()) return {state, false};
  for (const Automaton::Edge& edge : dfa.states[state].edges) {
    Automaton oneEdge = dfa;
    oneEdge.states = {{{edge}}};
    if (!statesAfter(oneEdge, {Word{{letter}}.listAtoms(0)}).empty())
      return {edge.target, edge.isAccepting};
  }
  return {dfa.states.size(), false};
}

std::size_t countDistinguishableStates(const Automaton& dfa) {
  std::vector<std::size_t> classes(dfa.states.size() + 1);
  for (std::size_t count = 0; count < dfa.states.size(); ++count) {
    std::map<std::vector<std::size_t>, std::size_t> numbers;
    std::vector<std::size_t> refined;
    for (std::size_t state = 0; state < classes.size(); ++state) {
      std::vector<std::size_t> signature;
      for (std::size_t letter = 0; letter < 4; ++letter) {
        const auto [target, isAccepting] = stepDfa(dfa, state, letter);
        signature.push_back((2 * classes[target]) + (isAccepting ? 1 : 0));
      }
      refined.push_back(numbers.try_emplace(signature, numbers.size()).first->second);
    }
    if (std::exchange(classes, refined) == refined) break;
  }
  return std::set(classes.begin(), classes.end() - 1).size();
}

TEST(Dfa, IsMinimalAndAcceptsTheFiniteModels) {
  checkProperty(500, [] {
    const std::string text = generateExtendedRequirement(5, 2) + generateElement({" & ", " | "}) +
                             generateExtendedRequirement(2, 2);
    const Automaton dfa =
        tactus::automaton({.specification = {.text = text, .isFinite = true}}).automaton;
    const Word word = generateWord(true, 8);
    std::pair<std::size_t, bool> step{0, false};
    Word prefix;
    for (const std::size_t letter : word.letters) {
      step = stepDfa(dfa, step.first, letter);
      prefix.letters.push_back(letter);
      require(step.second == evaluateOnWord(prefix, text), text);
    }
    require(dfa.states.size() > 20 || countDistinguishableStates(dfa) == dfa.states.size(),
            "the size for " + text);
  });
}

TEST(Dfa, ADeadlineNeedsOneStateForEachStep) {
  for (const char* text : {"G(p -> F[0,100] q)", "G(p -> O[0,100] q)"})
    EXPECT_EQ(tactus::automaton({.specification = {.text = text, .isFinite = true}})
                  .automaton.states.size(),
              101)
        << text;
}

}  // namespace
}  // namespace tactus::detail::test
