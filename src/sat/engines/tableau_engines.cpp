#include "sat/engines/tableau_engines.hpp"

#include <utility>

namespace tactus::detail::sat {

TableauEngine::TableauEngine(const DecisionProblem& problem, std::unique_ptr<OnTheFlySolver> solver,
                             bool isSinglePath)
    : problem_(problem),
      ownedSolver_(std::move(solver)),
      solver_(ownedSolver_ ? *ownedSolver_ : problem.getExactSolver()),
      isSinglePath_(isSinglePath || problem.isSinglePath()) {}

bool TableauEngine::isApplicable() const {
  if (solver_.getVerdict()) return false;
  const bool duplicatesExactGame = !solver_.getGameOptions().eagerDisjunctions &&
                                   solver_.getTableau().getAbstraction().isFullyRefined();
  return !duplicatesExactGame || problem_.isStandalone();
}

// One step is a slice, because any step can change which engines are scheduled.
std::optional<EngineVerdict> TableauEngine::run(std::size_t /*tickLimit*/) {
  solver_.advance();
  const std::optional<bool> isWon = solver_.getVerdict();
  if (!isWon) return std::nullopt;
  if (!*isWon && solver_.getGameOptions().eagerDisjunctions && !problem_.isSinglePath())
    return std::nullopt;
  return EngineVerdict{*isWon, SolvedTableau{&solver_, isSinglePath_}};
}

ExactTableauEngine::ExactTableauEngine(DecisionProblem& problem)
    : TableauEngine(problem, nullptr, false) {}

SinglePathEngine::SinglePathEngine(DecisionProblem& problem)
    : TableauEngine(
          problem,
          problem.createSolver(problem.buildSinglePathFormula(), {.eagerDisjunctions = true}),
          true) {}

AbstractionEngine::AbstractionEngine(DecisionProblem& problem)
    : TableauEngine(problem,
                    problem.createSolver(problem.getFormula(),
                                         {.eagerDisjunctions = problem.isSinglePath(),
                                          .abstractCompatibility = problem.allowsAbstraction()}),
                    false) {}

EagerEngine::EagerEngine(DecisionProblem& problem)
    : TableauEngine(problem,
                    problem.createSolver(problem.buildDeferredFormula(),
                                         {.eagerDisjunctions = true,
                                          .abstractCompatibility = problem.allowsAbstraction()}),
                    false) {}

}  // namespace tactus::detail::sat
