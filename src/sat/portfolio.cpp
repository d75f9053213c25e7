#include "sat/portfolio.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "text/input_error.hpp"

namespace tactus::detail::sat {

std::size_t Portfolio::findEngineIndex(std::string_view name) const {
  std::string names;
  for (std::size_t index = 0; index < table_.size(); ++index) {
    if (table_[index].name == name) return index;
    names.append(index == 0 ? "" : ", ").append(table_[index].name);
  }
  throw text::InputError(std::format("unknown engine '{}'; the engines are {}", name, names));
}

Portfolio::Portfolio(logic::FormulaManager& formulas, base::Budget& budget, SolverConfig config)
    : formulas_(formulas),
      budget_(budget),
      config_(std::move(config)),
      engines_(table_.size()),
      statistics_(table_.size()) {}

std::optional<bool> Portfolio::solve(logic::FormulaId formula) {
  preprocess(formula);
  const std::optional<bool> verdict =
      problem_->isStandalone() ? runStandalone(findEngineIndex(config_.engine)) : runAllEngines();
  switchTimer(nullptr);
  evidenceTickLimit_ =
      getExactTickCount() + problem_->getOptions().getValue("portfolio.evidence-ticks");
  return verdict;
}

bool Portfolio::isSatisfiable(logic::FormulaId formula) {
  const std::optional<bool> verdict = solve(formula);
  if (!verdict) throw std::logic_error(std::format("engine '{}' has no verdict", config_.engine));
  return *verdict;
}

std::optional<SolvedTableau> Portfolio::solveTableauWithin(logic::FormulaId formula,
                                                           std::size_t tickLimit) {
  preprocess(formula);
  evidenceTickLimit_ = tickLimit;
  return findSolvedTableau();
}

std::optional<SolvedTableau> Portfolio::findSolvedTableau() {
  if (!std::holds_alternative<SolvedTableau>(evidence_)) destroyRemoteEngines();
  while (!std::holds_alternative<SolvedTableau>(evidence_) &&
         getExactTickCount() < evidenceTickLimit_)
    advanceTableauGroup();
  switchTimer(nullptr);
  const auto* solved = std::get_if<SolvedTableau>(&evidence_);
  return solved == nullptr ? std::nullopt : std::optional(*solved);
}

void Portfolio::disableAbstraction() {
  problem_->disableAbstraction();
  const auto isAbstract = [](const OnTheFlySolver* solver) {
    return solver != nullptr && solver->getGameOptions().abstractCompatibility;
  };
  const auto* solved = std::get_if<SolvedTableau>(&evidence_);
  if (solved != nullptr && isAbstract(solved->solver)) evidence_ = {};
  for (std::size_t index = 0; index < engines_.size(); ++index) {
    if (engines_[index] && isAbstract(engines_[index]->getSolver())) destroyEngine(index);
  }
}

void Portfolio::preprocess(logic::FormulaId formula) {
  switchTimer(&preprocessingTime_);
  problem_ = std::make_unique<DecisionProblem>(formulas_, formula, budget_, config_);
  formulaCount_ = formulas_.size();
  engines_.back() = table_.back().create(*problem_);
}

std::optional<bool> Portfolio::runStandalone(std::size_t index) {
  if (!engines_[index]) createEngine(index);
  std::optional<bool> verdict;
  while (!verdict && engines_[index]->isApplicable())
    verdict = runEngine(index, engines_[index]->getMinTickLimit());
  return verdict;
}

bool Portfolio::runAllEngines() {
  const Seconds threadStart =
      budget_.getElapsedTime() +
      std::chrono::microseconds(problem_->getOptions().getValue("portfolio.thread-delay-us"));
  std::optional<bool> verdict;
  while (!verdict && budget_.getElapsedTime() < threadStart) verdict = runDueEngine();
  if (!verdict && budget_.getThreadCount() > 1) verdict = runInParallel();
  while (!verdict) verdict = runDueEngine();
  return *verdict;
}

std::optional<bool> Portfolio::runInParallel() {
  std::optional<bool> verdict;
  try {
    for (startThreads(); !verdict && !pool_->pollWorkers();) verdict = runDueEngine();
  } catch (const base::BudgetExhausted&) {
    // A worker may have decided during the slice that was interrupted.
    if (const std::optional<bool> remoteVerdict = stopThreads()) return remoteVerdict;
    throw;
  } catch (...) {
    pool_.reset();
    throw;
  }
  if (const std::optional<bool> remoteVerdict = stopThreads()) return remoteVerdict;
  if (!verdict) destroyRemoteEngines();
  return verdict;
}

std::optional<bool> Portfolio::runDueEngine() {
  const std::size_t tickQuota = getTickQuota();
  if (tickQuota > 0) {
    updateEngines(EngineInfo::Group::Direct);
    if (const auto due = findDueEngine(EngineInfo::Group::Direct, tickQuota))
      return runEngine(*due, tickQuota);
  }
  return advanceTableauGroup();
}

void Portfolio::startThreads() {
  pool_ = std::make_unique<EnginePool>(*problem_, formulaCount_, budget_.getThreadCount() - 1);
  for (std::size_t index = 0; index < table_.size(); ++index) {
    if (table_[index].sharesTableau || !engines_[index] || !engines_[index]->isApplicable())
      continue;
    destroyEngine(index);
    createEngine(index);
  }
}

std::optional<bool> Portfolio::stopThreads() {
  switchTimer(nullptr);
  std::shared_ptr<EngineTask> task = std::exchange(pool_, nullptr)->finish();
  const std::optional<EngineVerdict> verdict = task ? task->getVerdict() : std::nullopt;
  if (!verdict || !decidingEngine_.empty()) return std::nullopt;
  winningTask_ = std::move(task);
  return recordVerdict(winningTask_->getName(), *verdict);
}

void Portfolio::destroyRemoteEngines() {
  for (std::size_t index = 0; index < engines_.size(); ++index) {
    if (engines_[index] && engines_[index]->isRemote()) destroyEngine(index);
  }
}

std::optional<bool> Portfolio::advanceTableauGroup() {
  if (!problem_->isSinglePath() && getExactTickCount() >= problem_->getWarmupTicks()) {
    updateEngines(EngineInfo::Group::Tableau);
    const std::size_t tickQuota = getTickQuota();
    if (const auto due = findDueEngine(EngineInfo::Group::Tableau, tickQuota))
      return runEngine(*due, tickQuota);
  }
  return runEngine(table_.size() - 1, std::numeric_limits<std::size_t>::max());
}

void Portfolio::updateEngines(EngineInfo::Group group) {
  for (std::size_t index = 0; index < table_.size(); ++index) {
    if (table_[index].group != group) continue;
    const bool isScheduled = table_[index].isScheduled(*problem_, engines_);
    if (isScheduled && !engines_[index]) createEngine(index);
    if (!isScheduled && engines_[index]) destroyEngine(index);
  }
}

std::optional<std::size_t> Portfolio::findDueEngine(EngineInfo::Group group,
                                                    std::size_t tickQuota) const {
  for (std::size_t index = 0; index + 1 < table_.size(); ++index) {
    const Engine* engine = engines_[index].get();
    if (table_[index].group == group && engine != nullptr &&
        engine->getMinTickLimit() <= tickQuota && engine->isApplicable())
      return index;
  }
  return std::nullopt;
}

std::optional<bool> Portfolio::runEngine(std::size_t index, std::size_t tickLimit) {
  Engine& engine = *engines_[index];
  EngineStatistics& statistics = statistics_[index];
  if (statistics.name.empty()) statistics.name = engine.getName();
  switchTimer(&statistics.time);
  std::optional<EngineVerdict> verdict = engine.run(tickLimit);
  if (!verdict) return std::nullopt;
  hasLocalEvidence_ = true;
  return recordVerdict(engine.getName(), std::move(*verdict));
}

bool Portfolio::recordVerdict(std::string_view engineName, EngineVerdict verdict) {
  if (decidingEngine_.empty()) decidingEngine_ = engineName;
  evidence_ = std::move(verdict.evidence);
  return verdict.isSatisfiable;
}

void Portfolio::createEngine(std::size_t index) {
  const EngineInfo& info = table_[index];
  switchTimer(&statistics_[index].time);
  if (pool_ && !info.sharesTableau) {
    engines_[index] = pool_->startEngine(info);
    statistics_[index].name = info.name;
  }
  if (!engines_[index]) engines_[index] = info.create(*problem_);
}

void Portfolio::destroyEngine(std::size_t index) {
  switchTimer(nullptr);
  statistics_[index] = getEngineStatistics(index);
  engines_[index].reset();
}

std::size_t Portfolio::getExactTickCount() const {
  return problem_->getExactSolver().getTickCount();
}

std::size_t Portfolio::getTickQuota() const {
  const std::size_t ticks = getExactTickCount();
  return (ticks - std::min(ticks, problem_->getWarmupTicks())) /
         problem_->getOptions().getValue("portfolio.exact-share");
}

SatStatistics Portfolio::getStatistics() const {
  SatStatistics statistics{.decidingEngine = std::string(decidingEngine_),
                           .preprocessingTime = readTimer(preprocessingTime_),
                           .engines = {}};
  for (std::size_t index = 0; index < table_.size(); ++index) {
    if (!statistics_[index].name.empty()) statistics.engines.push_back(getEngineStatistics(index));
  }
  return statistics;
}

EngineStatistics Portfolio::getEngineStatistics(std::size_t index) const {
  EngineStatistics statistics = statistics_[index];
  statistics.time = readTimer(statistics_[index].time);
  if (!engines_[index]) return statistics;
  engines_[index]->writeCounts(statistics);
  statistics.ticks += statistics_[index].ticks;
  return statistics;
}

std::size_t Portfolio::getPrestateCount() const {
  std::size_t count = 0;
  for (std::size_t index = 0; index < engines_.size(); ++index) {
    if (engines_[index]) count += getEngineStatistics(index).prestates;
  }
  return count;
}

std::size_t Portfolio::getStateCount() const {
  std::size_t count = 0;
  for (std::size_t index = 0; index < engines_.size(); ++index) {
    if (engines_[index]) count += getEngineStatistics(index).states;
  }
  return count;
}

// The clock is read only when the engine changes.
void Portfolio::switchTimer(Seconds* timer) {
  if (timer == activeTimer_) return;
  const Seconds now = budget_.getElapsedTime();
  if (activeTimer_ != nullptr) *activeTimer_ += now - timerStart_;
  activeTimer_ = timer;
  timerStart_ = now;
}

Seconds Portfolio::readTimer(const Seconds& timer) const {
  return &timer == activeTimer_ ? timer + (budget_.getElapsedTime() - timerStart_) : timer;
}

}  // namespace tactus::detail::sat
