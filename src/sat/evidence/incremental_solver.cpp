#include "sat/evidence/incremental_solver.hpp"

#include <algorithm>

#include "base/ids.hpp"
#include "logic/simplifier.hpp"
#include "logic/substitution.hpp"
#include "sat/engines/decision_problem.hpp"

namespace tactus::detail::sat {

IncrementalSolver::IncrementalSolver(logic::FormulaManager& formulas,
                                     std::span<const logic::FormulaId> conjuncts,
                                     base::Budget& budget)
    : solver_(formulas,
              {.eagerDisjunctions = std::ranges::any_of(
                   conjuncts, [&](logic::FormulaId f) { return hasSinglePathModels(formulas, f); }),
               .split = SatOptions(budget).isEnabled("split")},
              budget) {
  Obligations& obligations = solver_.getTableau().getObligations();
  logic::Simplifier simplify(formulas, budget);
  for (logic::FormulaId f : conjuncts) {
    if (solver_.getGameOptions().eagerDisjunctions)
      f = logic::eraseQuantifiers(formulas, f, budget);
    if (obligations.getOptions().isEnabled("rewrite")) f = simplify(f);
    obligations_.push_back(obligations.getConjuncts(kAllPaths, f));
  }
}

std::optional<bool> IncrementalSolver::solve(std::span<const std::size_t> indices,
                                             std::size_t maxTickCount) {
  std::vector<ObligationId> root;
  for (const std::size_t index : indices) base::append(root, obligations_[index]);
  base::makeSet(root);
  const std::size_t firstTick = getTickCount();
  solver_.startSearch(solver_.getTableau().intern(root));
  while (!solver_.getVerdict() && getTickCount() - firstTick < maxTickCount) solver_.advance();
  return solver_.getVerdict();
}

bool IncrementalSolver::isInCore(std::size_t index) const {
  const Tableau& tableau = solver_.getTableau();
  const auto core = tableau[tableau.getRefutation(solver_.getRoot()).core];
  return std::ranges::any_of(obligations_[index],
                             [&](ObligationId o) { return base::setContains(core, o); });
}

}  // namespace tactus::detail::sat
