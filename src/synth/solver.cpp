#include "synth/solver.hpp"

#include <numeric>
#include <utility>

#include "automata/past_circuit.hpp"
#include "base/minimal_subset.hpp"
#include "synth/finite_game.hpp"
#include "synth/game_portfolio.hpp"

namespace tactus::detail::synth {

Realizability decideRealizability(logic::FormulaManager& formulas, logic::FormulaId formula,
                                  const Interface& interface, bool keepsWonGames,
                                  base::Budget& budget) {
  const automata::PastCircuit past(formulas, formula, budget);
  Interface withLatches = interface;
  withLatches.pastLatches = past.getLatches();
  Decomposition decomposition =
      decomposeSpecification(formulas, past.getRemainingFormula(), withLatches, budget);
  Realizability result{.fixedLiterals = std::move(decomposition.trueOutputs)};
  for (Component& component : decomposition.components) {
    auto [isRealizable, game] = solveComponent(formulas, component.formula, withLatches, budget);
    if (!isRealizable) {
      result = {.isRealizable = false, .fixedLiterals = std::move(component.fixedLiterals)};
      result.games.push_back(std::move(game));
      break;
    }
    budget.countExplored();
    if (keepsWonGames) result.games.push_back(std::move(game));
  }
  return result;
}

std::vector<std::size_t> findUnrealizableCore(logic::FormulaManager& formulas,
                                              const Problem& problem, base::Budget& budget) {
  std::vector<std::size_t> indices(problem.guarantees.size());
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  return base::findMinimalSubset(std::move(indices), [&](const std::vector<std::size_t>& kept) {
    if (problem.interface.isFinite)
      return !FiniteGame(formulas, problem.buildFormula(kept), problem.interface, budget)
                  .isRealizable();
    return !decideRealizability(formulas, problem.buildFormula(kept), problem.interface, false,
                                budget)
                .isRealizable;
  });
}

}  // namespace tactus::detail::synth
