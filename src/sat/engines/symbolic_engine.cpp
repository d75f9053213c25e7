#include "sat/engines/symbolic_engine.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "sat/engines/symbolic_game.hpp"
#include "sat/engines/symbolic_strategy.hpp"

namespace tactus::detail::sat {

SymbolicEngine::SymbolicEngine(DecisionProblem& problem)
    : problem_(problem), options_(problem.getOptions()) {}

std::size_t SymbolicEngine::getMinTickLimit() const {
  return std::max({std::size_t{1}, options_.getValue("symbolic.delay") * problem_.getWarmupTicks(),
                   options_.getValue("symbolic.growth") * lastTickLimit_});
}

void SymbolicEngine::buildCircuit() {
  const std::size_t maxVariables = options_.getValue("symbolic.max-variables");
  const auto createCircuit = [&](logic::FormulaId formula) {
    return std::make_unique<StepCircuit>(problem_.getFormulas(), formula, problem_.isSinglePath(),
                                         maxVariables, problem_.getBudget());
  };
  circuit_ = createCircuit(problem_.getFormula());
  if (!circuit_->isExact) circuit_ = createCircuit(problem_.buildDeferredFormula());
  isApplicable_ = circuit_->roles.size() <= maxVariables;
  if (!isApplicable_) return;
  if (options_.isEnabled("symbolic.static-order")) {
    order_ = circuit_->computeVariableOrder();
  } else {
    for (const StepCircuit::Variable variable : circuit_->roles.getIds())
      order_.push_back(variable);
  }
}

std::optional<EngineVerdict> SymbolicEngine::run(std::size_t tickLimit) {
  lastTickLimit_ = tickLimit;
  if (!circuit_) buildCircuit();
  if (!isApplicable_) return std::nullopt;
  base::Budget& budget = problem_.getBudget();
  auto game = std::make_unique<SymbolicGame>(*circuit_, order_, budget);
  bdd::Manager& manager = game->getManager();
  manager.setNodeLimit(budget.getOptionalMemoryQuota() / bdd::kBytesPerNode);
  const std::uint64_t stepsPerTick = options_.getValue("symbolic.steps-per-tick");
  std::optional<bool> isWon;
  try {
    manager.runWithStepLimit(stepsPerTick * tickLimit, [&] { isWon = game->solve(); });
    isApplicable_ = !isWon.has_value();
  } catch (const bdd::NodeLimitExceeded&) {
    isApplicable_ = false;
  }
  tickCount_ += static_cast<std::size_t>(manager.getStepCount() / stepsPerTick);
  if (isWon == true)
    return EngineVerdict{true, createSymbolicStrategy(std::move(game), problem_.getFormulas())};
  return isWon && circuit_->isExact ? std::optional(EngineVerdict{false}) : std::nullopt;
}

}  // namespace tactus::detail::sat
