#include "sat/evidence/model_extraction.hpp"

#include <memory>
#include <stdexcept>
#include <utility>
#include <variant>
#include <vector>

#include "logic/substitution.hpp"
#include "sat/evidence/model_synthesis.hpp"
#include "sat/evidence/strategy_exploration.hpp"
#include "sat/evidence/tableau_strategy.hpp"

namespace tactus::detail::sat {
namespace {

GameStructure buildLassoStructure(const PeriodicRun& run) {
  GameStructure structure;
  for (std::size_t next = 1; next <= run.steps.size(); ++next) {
    structure.labels.add(run.steps[next - 1]);
    structure.effectivities.add(
        {{base::toId<models::ModelState>(next < run.steps.size() ? next : run.loopStart)}});
  }
  return structure;
}

std::optional<GameStructure> buildGameStructure(const Portfolio& portfolio, base::Budget& budget) {
  const EngineVerdict::Evidence& evidence = portfolio.getEvidence();
  if (const auto* run = std::get_if<PeriodicRun>(&evidence)) return buildLassoStructure(*run);
  std::shared_ptr<WinningStrategy> strategy;
  if (const auto* supplied = std::get_if<std::shared_ptr<WinningStrategy>>(&evidence)) {
    strategy = *supplied;
  } else if (const auto* solved = std::get_if<SolvedTableau>(&evidence)) {
    strategy = createTableauStrategy(*solved->solver, budget);
  } else {
    throw std::logic_error("extractModel: the verdict of `portfolio` has no evidence");
  }
  return exploreStrategy(*strategy, kMaxModelTransitions,
                         portfolio.getEvidenceProblem().getFormulas(), budget);
}

}  // namespace

std::optional<models::ExplicitModel> extractModel(const Portfolio& portfolio,
                                                  base::Budget& budget) {
  std::optional<GameStructure> structure = buildGameStructure(portfolio, budget);
  if (!structure) return std::nullopt;
  const DecisionProblem& problem = portfolio.getEvidenceProblem();
  const logic::FormulaManager& formulas = problem.getFormulas();
  std::vector<logic::FormulaId> fixed = problem.getPureLiterals();
  std::erase_if(
      fixed, [&](logic::FormulaId literal) { return formulas.getOp(literal) != logic::Op::Atom; });
  const std::vector<logic::AtomId> alwaysTrue = logic::collectAtoms(formulas, fixed);
  for (std::vector<logic::AtomId>& label : structure->labels) {
    budget.poll();
    label = base::uniteSets(label, alwaysTrue);
  }
  return synthesizeModel(std::move(*structure), kMaxModelTransitions, formulas, budget);
}

// The model has the atoms of the portfolio's formulas, with the same ids.
PeriodicRun extractLasso(const Portfolio& portfolio, base::Budget& budget) {
  const std::optional<models::ExplicitModel> model = extractModel(portfolio, budget);
  if (!model) throw base::BudgetExhausted(StopReason::Memory);
  const auto atoms = model->computeAtomsByState();
  PeriodicRun run;
  base::HashMap<models::ModelState, std::size_t> positions;
  models::ModelState state = model->initial.front();
  for (; positions.try_emplace(state, run.steps.size()).second;
       state = model->transitions.getTargets(state).front())
    run.steps.push_back(atoms[state]);
  run.loopStart = positions.at(state);
  return run;
}

}  // namespace tactus::detail::sat
