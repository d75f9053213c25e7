#include "check/symbolic/coalition_game.hpp"

#include <utility>

#include "check/emerson_lei_objective.hpp"
#include "check/symbolic/emerson_lei_game.hpp"
#include "check/symbolic/parity_game.hpp"

namespace tactus::detail::check {

std::unique_ptr<CoalitionGame> CoalitionGame::create(models::SymbolicModel& model,
                                                     ControllablePredecessor& cpre,
                                                     const PathFormula<bdd::Bdd>& path,
                                                     logic::FormulaManager& formulas) {
  bdd::Manager& manager = model.getManager();
  base::Budget& budget = manager.getBudget();
  if (auto automaton = tryBuildEmersonLeiObjective(formulas, path.formula, budget))
    return std::make_unique<SymbolicEmersonLeiGame>(model, cpre, *automaton, path, formulas);
  return std::make_unique<SymbolicParityGame>(model, cpre, path, formulas, manager, budget);
}

}  // namespace tactus::detail::check
