#include <gmock/gmock.h>

#include <format>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "models/explicit/choices.hpp"
#include "models/model.hpp"
#include "tactus/check.hpp"
#include "tactus/sat.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool isDeterministic(const models::ExplicitModel& model) {
  base::Budget budget;
  std::vector<logic::AgentId> allAgents;
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(model.names.agents.size()))
    allAgents.push_back(agent);
  models::ChoiceTable choices(model, allAgents, budget);
  for (const models::ModelState state : base::makeIdRange<models::ModelState>(model.size())) {
    for (const models::Choice& choice : choices.getChoices(state)) {
      if (choice.transitions.size() != 1) return false;
    }
  }
  return true;
}

std::pair<std::size_t, std::size_t> computeModelSize(const std::string& formula) {
  const SatResult result = tactus::sat({.formula = formula, .wantsModel = true});
  if (!result.model) return {};
  return {result.model->getExplicit().size(), result.model->getExplicit().transitions.size()};
}

TableauView buildTableau(const std::string& formula) {
  return tactus::sat({.formula = formula, .wantsTableau = true}).tableau.value_or(TableauView());
}

TEST(SatModel, IsDeterministicAndSatisfiesItsFormulaWhenReadBack) {
  checkProperty(2000, [] {
    const std::string text = generateBelow(4) == 0 ? generateLtl(8) : generateSpecification(5);
    const SatResult result = tactus::sat({.formula = text, .wantsModel = true});
    if (result.verdict == Verdict::Unsat) return;
    require(result.model != nullptr, result.error.message + ": " + text);
    const ModelResult parsed = readModelText(modelToJson(*result.model));
    require(parsed.model && isDeterministic(parsed.model->getExplicit()), text);
    require(tactus::check(*parsed.model, {.formula = text}).verdict == Verdict::Holds, text);
  });
}

TEST(SatModel, HasNoRedundantStatesOrActions) {
  EXPECT_EQ(computeModelSize("<<a>>G p"), std::pair(1UL, 1UL));
  EXPECT_EQ(computeModelSize("~p & X p & X X p & X X X G p"), std::pair(2UL, 2UL));
  EXPECT_EQ(computeModelSize("~p & AG(<<a>>X p & <<a>>X ~p & <<b>>X(p | ~p))"),
            std::pair(2UL, 4UL));
}

TEST(SatModel, IsTheProductOfComponentsWithDisjointAtoms) {
  EXPECT_EQ(computeModelSize("AG(<<a>>X p & <<a>>X ~p & <<b>>X q & <<b>>X ~q)"),
            std::pair(4UL, 16UL));
}

TEST(SatModel, MajorityVotingNeedsThreeStatesAndTwoActions) {
  constexpr unsigned kVoterCount = 9;
  for (const char* op : {"X", "F"}) {
    std::string text = "~x & ~y & AG(~(x & y) & (x -> AX x) & (y -> AX y))";
    for (unsigned members = 0; members < 1U << kVoterCount; ++members) {
      std::vector<std::string> voters;
      for (unsigned voter = 0; voter < kVoterCount; ++voter) {
        if ((members >> voter & 1U) != 0) voters.push_back(std::format("v{}", voter));
      }
      if (voters.size() == kVoterCount / 2 + 1)
        text += std::format(" & <<{0}>>{1} x & <<{0}>>{1} y", text::joinStrings(voters, ","), op);
    }
    // One transition for each order of votes until a side has five, and two self-loops.
    EXPECT_EQ(computeModelSize(text), std::pair(3UL, 254UL)) << op;
  }
}

TEST(SatModel, AVetoOfManyAgentsNeedsOneTransitionForEach) {
  std::string text = "~p";
  std::vector<std::string> agents;
  for (int i = 0; i < 100; ++i)
    text += std::format(" & <<{}>>X ~p", agents.emplace_back(std::format("a{}", i)));
  text += std::format(" & <<{}>>X p", text::joinStrings(agents, ","));
  EXPECT_LE(computeModelSize(text).second, 103);
  EXPECT_GT(computeModelSize(text).second, 100);
}

TEST(SatModel, MatchingPenniesNeedsTwoActionsForEachAgent) {
  EXPECT_EQ(computeModelSize("AG([[a]]X p & [[a]]X ~p & [[b]]X p & [[b]]X ~p)"),
            std::pair(2UL, 8UL));
}

TEST(SatModel, ActionsAreNamedAfterTheirGoals) {
  const SatResult result =
      tactus::sat({.formula = "<<a>>X p & <<a>>X G ~p", .agents = {"b"}, .wantsModel = true});
  ASSERT_NE(result.model, nullptr);
  EXPECT_THAT(modelToJson(*result.model), HasSubstr(R"("p"})"));
  EXPECT_THAT(modelToJson(*result.model), HasSubstr(R"("G ~p"})"));
}

TEST(SatModel, ExceedingTheSizeLimitKeepsTheVerdict) {
  std::string text = "true";
  for (int i = 0; i < 40; ++i) text += std::format(" & <<{0}>>X p{0} & <<{0}>>X ~p{0}", i);
  const SatResult result = tactus::sat({.formula = text, .wantsModel = true});
  EXPECT_EQ(result.verdict, Verdict::Sat);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("no model")));
}

TEST(SatCore, IsAMinimalUnsatisfiableSubset) {
  checkProperty(500, [] {
    const std::string text = generateSpecification(2) + " & " + generateSpecification(2);
    const SatResult result = tactus::sat({.formula = text, .wantsCore = true});
    const auto solveCoreWithout = [&](std::size_t omittedIndex) {
      std::string conjunction = "true";
      for (std::size_t i = 0; i < result.core.size(); ++i)
        conjunction += i == omittedIndex ? "" : " & (" + result.core[i] + ")";
      return tactus::sat({.formula = conjunction, .agents = result.agents}).verdict;
    };
    require(solveCoreWithout(result.core.size()) == result.verdict, text);
    for (std::size_t i = 0; i < result.core.size(); ++i)
      require(solveCoreWithout(i) == Verdict::Sat, text);
  });
}

TEST(SatCore, OfAValidImplicationContainsOnlyNecessaryPremises) {
  EXPECT_THAT(
      tactus::sat({.formula = "G p & G q & G(p -> r) -> F r", .validity = true, .wantsCore = true})
          .core,
      ElementsAre("G p", "G(p -> r)", "~F r"));
}

TEST(SatTableau, IsOpenExactlyIfTheFormulaIsSatisfiable) {
  checkProperty(600, [] {
    const std::string text = generateSpecification(2);
    const SatResult result = tactus::sat({.formula = text, .wantsTableau = true});
    const TableauView tableau = result.tableau.value_or(TableauView());
    const auto hasRemainingState = [&](std::size_t prestate) {
      const auto& states = tableau.prestates.at(prestate).states;
      return std::ranges::any_of(states,
                                 [&](std::size_t s) { return !tableau.states[s].isRemoved; });
    };
    if (!tableau.isWhole) return;
    require(hasRemainingState(0) == (result.verdict == Verdict::Sat), text);
    for (const TableauView::State& state : tableau.states) {
      const std::string stateFormula =
          std::format("({})", text::joinStrings(state.formulas, ") & ("));
      require((tactus::sat({.formula = stateFormula, .agents = result.agents}).verdict ==
               Verdict::Unsat) == state.isRemoved,
              std::format("{} in {}", stateFormula, text));
      require(state.isRemoved || std::ranges::all_of(state.successors, hasRemainingState), text);
    }
  });
}

TEST(SatTableau, ExpandsUntilByItsFixpointEquation) {
  const TableauView tableau = buildTableau("<<a>>(p U q)");
  ASSERT_EQ(tableau.states.size(), 3);
  EXPECT_THAT(tableau.states[0].formulas, ElementsAre("q", "<<a>>(p U q)"));
  EXPECT_THAT(tableau.states[1].formulas, ElementsAre("p", "<<a>>(p U q)", "<<a>>X <<a>>(p U q)"));
  EXPECT_THAT(tableau.states[1].successors, ElementsAre(0));
}

TEST(SatTableau, EachRemovalHasItsRuleAndReason) {
  const auto listRemovals = [](const std::string& formula) {
    std::vector<std::string> texts;
    for (const auto& removal : buildTableau(formula).removals)
      texts.push_back(removal.rule + ": " + removal.reason);
    return texts;
  };
  EXPECT_THAT(listRemovals("<<a>>X p & <<b>>X ~p"),
              ElementsAre("E2: its successor P1 is inconsistent"));
  EXPECT_THAT(listRemovals("AX(AF p & EG ~p)"),
              ElementsAre("E3: the eventuality A F p of its successor P1 cannot be fulfilled",
                          HasSubstr("P1")));
  EXPECT_THAT(listRemovals("AFG p & AG EF ~p"), testing::Contains(HasSubstr("some endless path")));
}

TEST(SatTableau, ExceedingTheSizeLimitReturnsTheExploredPart) {
  std::string text = "<<a>>F goal & <<b>>G(~goal & ~other) & <<c>>G(goal <-> other)";
  for (int i = 0; i < 12; ++i) text += std::format(" & <<c>>X p{0} & (p{0} | q{0})", i);
  const TableauView tableau = buildTableau(text);
  EXPECT_FALSE(tableau.isWhole);
  ASSERT_FALSE(tableau.prestates.empty());
  EXPECT_THAT(tableau.prestates[0].note, HasSubstr("goal"));
}

}  // namespace
}  // namespace tactus::detail::test
