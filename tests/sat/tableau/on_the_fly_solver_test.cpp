#include <gtest/gtest.h>

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "helpers/formulas.hpp"
#include "helpers/graphs.hpp"
#include "helpers/property.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::test {
namespace {

// The state formula that a set of obligations stands for.
logic::FormulaId buildStateFormula(const sat::Obligations& obligations,
                                   std::span<const sat::ObligationId> set) {
  logic::FormulaManager& formulas = obligations.getFormulas();
  std::map<sat::QuantifierId, std::vector<logic::FormulaId>> paths;
  for (const sat::ObligationId id : set)
    paths[obligations[id].quantifier].push_back(obligations[id].formula);
  std::vector<logic::FormulaId> parts;
  for (const auto& [id, conjuncts] : paths) {
    const sat::Quantifier quantifier = obligations[id];
    parts.push_back(formulas.make(
        quantifier.isDual ? logic::Op::DualStrategic : logic::Op::Strategic,
        {logic::makeJunction(formulas, logic::Op::And, conjuncts)}, quantifier.coalition));
  }
  return logic::makeJunction(formulas, logic::Op::And, parts);
}

const sat::OnTheFlySolver& getSolvedGame(sat::Portfolio& portfolio) {
  const std::optional<sat::SolvedTableau> solved = portfolio.findSolvedTableau();
  if (!solved) throw std::logic_error("no tableau was solved within the tick limit for evidence");
  return *solved->solver;
}

void requireWinningStrategy(const sat::OnTheFlySolver& game, const std::string& text) {
  const sat::Tableau& tableau = game.getTableau();
  const sat::Positions& positions = game.getPositions();
  const sat::PositionId start =
      positions.findWinningPosition(game.getRoot()).value_or(sat::PositionId{});
  Graph plays;
  std::set<sat::PositionId> seen{start};
  for (std::vector<sat::PositionId> worklist{start}; !worklist.empty();) {
    const sat::PositionId id = worklist.back();
    worklist.pop_back();
    require(positions[id].isWon && positions[id].moves.size() == 1, "no single move: " + text);
    const sat::Move& move = positions[id].moves[0];
    const sat::State& state = tableau[move.state];
    require(state.prestate == positions[id].prestate && tableau.hasAllSuccessors(move.state) &&
                move.edges.size() == state.successors.size(),
            "a successor has no edge: " + text);
    for (std::size_t i = 0; i < move.edges.size(); ++i) {
      const sat::PositionEdge edge = move.edges[i];
      require(base::isSubset(tableau[state.successors[i].prestate].obligations,
                             tableau[positions[edge.target].prestate].obligations),
              "an obligation is dropped: " + text);
      plays.push_back(
          {base::toIndex(id), base::toIndex(edge.target), {base::toIndex(edge.priority)}});
      if (seen.insert(edge.target).second) worklist.push_back(edge.target);
    }
  }
  require(!reachesCycleOfParity(plays, base::toIndex(start), 1), "a play is lost: " + text);
}

TEST(OnTheFlySolver, TheStrategyCoversEverySuccessorAndWinsEveryPlay) {
  checkProperty(2000, [] {
    FormulaFixture bench;
    const std::string text = generateSpecification(4);
    const logic::FormulaId formula = bench.parse(text);
    sat::Portfolio portfolio(bench.formulas, bench.budget, {.rewrite = generateBelow(2) == 0});
    if (!portfolio.isSatisfiable(formula)) return;
    requireWinningStrategy(getSolvedGame(portfolio), text);
  });
}

TEST(OnTheFlySolver, EachRefutedPrestateHasAnUnsatisfiableCore) {
  std::set<sat::Refutation::Reason> reasons;
  checkProperty(1500, [&] {
    FormulaFixture bench;
    const std::string text = generateSpecification(3) + " & <<a>>true";
    const logic::FormulaId formula = bench.parse(text);
    sat::Portfolio portfolio(bench.formulas, bench.budget,
                             {.rewrite = false, .warmupTicks = 500 * generateBelow(20)});
    if (portfolio.isSatisfiable(formula)) return;
    const sat::OnTheFlySolver& solver = getSolvedGame(portfolio);
    const sat::Tableau& tableau = solver.getTableau();
    require(tableau[solver.getRoot()].refutation.has_value(),
            "the root has no refutation: " + text);
    for (const sat::PrestateId refuted : tableau.getUnsatisfiablePrestates()) {
      const sat::Refutation refutation = tableau.getRefutation(refuted);
      reasons.insert(refutation.reason);
      require(base::isSubset(tableau[refutation.core], tableau[refuted].obligations),
              "a core is not a subset of its prestate: " + text);
      const logic::FormulaId core =
          buildStateFormula(tableau.getObligations(), tableau[refutation.core]);
      require(!sat::Portfolio(bench.formulas, bench.budget).isSatisfiable(core),
              bench.print(core) + " is a satisfiable core, in " + text);
    }
  });
  EXPECT_EQ(reasons.size(), 5);
}

TEST(OnTheFlySolver, AnUnfulfilledEventualityIsNamed) {
  FormulaFixture bench;
  const logic::FormulaId formula = bench.parse("<<a>>F goal & <<b>>G ~goal & <<c>>G(goal | other)");
  sat::Portfolio portfolio(bench.formulas, bench.budget, {.rewrite = false});
  ASSERT_FALSE(portfolio.isSatisfiable(formula));
  const sat::Tableau& tableau = getSolvedGame(portfolio).getTableau();
  const sat::Refutation first = tableau.getRefutation(tableau.getUnsatisfiablePrestates().front());
  EXPECT_EQ(first.reason, sat::Refutation::Reason::Unfulfilled);
  EXPECT_EQ(bench.print(buildStateFormula(tableau.getObligations(), tableau[first.eventualities])),
            "<<a>>F goal");
  EXPECT_EQ(bench.print(buildStateFormula(tableau.getObligations(), tableau[first.core])),
            "<<a>>F goal & <<b>>G ~goal");
}

TEST(OnTheFlySolver, TheFullTableauDecidesEveryPrestate) {
  checkProperty(300, [] {
    FormulaFixture bench;
    const std::string text = generateSpecification(2) + " & <<a>>true";
    const logic::FormulaId formula = bench.parse(text);
    const sat::DecisionProblem problem(bench.formulas, formula, bench.budget,
                                       {.rewrite = false, .split = false});
    sat::OnTheFlySolver& game = problem.getExactSolver();
    if (!game.buildFullTableau(game.getRoot(), 500)) return;
    for (std::size_t index = 0; index < game.getTableau().getPrestateCount(); ++index) {
      const auto id = base::toId<sat::PrestateId>(index);
      const sat::Prestate& prestate = game.getTableau()[id];
      const bool expected = sat::Portfolio(bench.formulas, bench.budget)
                                .isSatisfiable(buildStateFormula(game.getTableau().getObligations(),
                                                                 prestate.obligations));
      require(game.getPositions().findWinningPosition(id).has_value() == expected &&
                  prestate.refutation.has_value() != expected,
              text);
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
