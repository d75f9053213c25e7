#include "sat/engines/ltl_game_engine.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "sat/engines/ltl_game_strategy.hpp"

namespace tactus::detail::sat {

LtlGameEngine::LtlGameEngine(DecisionProblem& problem) : problem_(problem) {}
LtlGameEngine::~LtlGameEngine() = default;

std::size_t LtlGameEngine::getMinTickLimit() const {
  const SatOptions& options = problem_.getOptions();
  return std::max(options.getValue("ltl-game.initial-ticks"),
                  options.getValue("ltl-game.growth") * lastTickLimit_);
}

void LtlGameEngine::buildGame(std::size_t tickLimit) {
  using Approximation = LtlGameReduction::Approximation;
  const SatOptions& options = problem_.getOptions();
  base::Budget& budget = problem_.getBudget();
  reduction_ = std::make_unique<LtlGameReduction>(
      problem_.getFormulas(), problem_.getFormula(),
      isOverApproximating_ ? Approximation::Over : Approximation::Under, budget);
  const std::size_t atomCount = reduction_->formulas.getAtomCount();
  const std::size_t maxSteps = options.getValue("ltl-game.max-translation-steps");
  const std::size_t stepLimit = std::min(tickLimit, maxSteps);
  std::optional<automata::EmersonLeiAutomaton> automaton = automata::buildEmersonLeiAutomaton(
      reduction_->formulas, reduction_->objective, stepLimit, budget);
  tickCount_ += automaton ? automaton->stepCount : stepLimit;
  if (!automaton) {
    reduction_.reset();
    isApplicable_ = stepLimit < maxSteps;
    return;
  }
  isApplicable_ =
      automaton->latches.size() + atomCount <= options.getValue("ltl-game.max-variables");
  if (!isApplicable_) return;
  game_ = std::make_unique<LtlGame>(*reduction_, std::move(*automaton), budget);
}

std::optional<bool> LtlGameEngine::solveGame(std::size_t tickLimit) {
  const SatOptions& options = problem_.getOptions();
  // Where the tableau needs Safra trees, this engine gets most of the time.
  const std::uint64_t stepsPerTick =
      problem_.getFormulas().getTraits(problem_.getFormula()).needsParity
          ? options.getValue("ltl-game.parity-steps-per-tick")
          : options.getValue("ltl-game.steps-per-tick");
  const std::uint64_t firstStep = game_->getStepCount();
  std::optional<bool> isWon;
  try {
    isWon = game_->solve(stepsPerTick * tickLimit);
  } catch (const bdd::NodeLimitExceeded&) {
    isApplicable_ = false;
  }
  tickCount_ += static_cast<std::size_t>((game_->getStepCount() - firstStep) / stepsPerTick);
  if (!isApplicable_) game_.reset();
  return isWon;
}

std::optional<EngineVerdict> LtlGameEngine::run(std::size_t tickLimit) {
  lastTickLimit_ = tickLimit;
  if (!game_) buildGame(tickLimit);
  const std::optional<bool> isWon = game_ ? solveGame(tickLimit) : std::nullopt;
  if (!isWon) return std::nullopt;
  isApplicable_ = false;
  const bool isUnder = !isOverApproximating_;
  if (*isWon && isUnder)
    return EngineVerdict{true, std::make_shared<LtlGameStrategy>(*game_, problem_.getFormulas())};
  if (!*isWon && (!isUnder || reduction_->isExact)) return EngineVerdict{false};
  game_.reset();
  reduction_.reset();
  isOverApproximating_ = true;
  isApplicable_ = isUnder;
  return std::nullopt;
}

}  // namespace tactus::detail::sat
