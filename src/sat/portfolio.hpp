// Decides whether an ATL* formula is satisfiable, by interleaving the engines of `getEngineTable`.
//
// The exact tableau is complete. After its warm-up, every other scheduled engine has a tick quota
// that is a fixed fraction of the exact tableau's ticks. The first engine in the table that is
// below its quota runs next, and the exact tableau runs if there is none. Ticks are counted, not
// timed, so the schedule is deterministic.
//
// After `portfolio.thread-delay-us`, the engines that do not share the exact tableau start again in
// an `EnginePool`, without a quota. If that runs out of memory or threads, they return here.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/engine_pool.hpp"
#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/engines/engine_table.hpp"
#include "tactus/sat_statistics.hpp"

namespace tactus::detail::sat {

// It decides one formula. Functions that run engines throw `BudgetExhausted`.
class Portfolio {
 public:
  Portfolio(logic::FormulaManager& formulas, base::Budget& budget, SolverConfig config = {});
  Portfolio(const Portfolio&) = delete;
  Portfolio& operator=(const Portfolio&) = delete;
  ~Portfolio() = default;

  // Whether `formula` is satisfiable. Only an incomplete `SolverConfig::engine` gives no verdict.
  // Throws `InputError` if no engine has that name.
  std::optional<bool> solve(logic::FormulaId formula);
  // `solve`, where there must be a verdict.
  bool isSatisfiable(logic::FormulaId formula);
  // In place of `solve`: runs only tableau engines, until the exact one reaches `tickLimit`.
  std::optional<SolvedTableau> solveTableauWithin(logic::FormulaId formula, std::size_t tickLimit);

  [[nodiscard]] const EngineVerdict::Evidence& getEvidence() const { return evidence_; }
  // The problem, or a worker's copy of it, whose formulas the evidence refers to.
  [[nodiscard]] const DecisionProblem& getEvidenceProblem() const {
    return winningTask_ && !hasLocalEvidence_ ? winningTask_->getProblem() : *problem_;
  }
  // The tableau that proves the verdict. If the verdict came without one, the tableau engines
  // continue for at most `portfolio.evidence-ticks`.
  std::optional<SolvedTableau> findSolvedTableau();
  // Discards the tableaux with abstract successors, which cannot be displayed, and starts no more.
  void disableAbstraction();
  [[nodiscard]] const DecisionProblem& getProblem() const { return *problem_; }

  [[nodiscard]] SatStatistics getStatistics() const;
  // Summed over the tableaux that are in memory.
  [[nodiscard]] std::size_t getPrestateCount() const;
  [[nodiscard]] std::size_t getStateCount() const;

 private:
  [[nodiscard]] std::size_t findEngineIndex(std::string_view name) const;
  void preprocess(logic::FormulaId formula);
  std::optional<bool> runStandalone(std::size_t index);
  bool runAllEngines();
  std::optional<bool> runDueEngine();
  // Has no verdict if the pool ends without one.
  std::optional<bool> runInParallel();
  void startThreads();
  // Returns the verdict of a worker, if there is one.
  std::optional<bool> stopThreads();
  void destroyRemoteEngines();
  // Returns whether the formula is satisfiable.
  bool recordVerdict(std::string_view engineName, EngineVerdict verdict);
  std::optional<bool> advanceTableauGroup();
  void updateEngines(EngineInfo::Group group);
  [[nodiscard]] std::optional<std::size_t> findDueEngine(EngineInfo::Group group,
                                                         std::size_t tickQuota) const;
  std::optional<bool> runEngine(std::size_t index, std::size_t tickLimit);
  void createEngine(std::size_t index);
  void destroyEngine(std::size_t index);
  [[nodiscard]] std::size_t getExactTickCount() const;
  [[nodiscard]] std::size_t getTickQuota() const;
  [[nodiscard]] EngineStatistics getEngineStatistics(std::size_t index) const;
  // Charges the time from now on to `timer`, or to nothing if it is null.
  void switchTimer(Seconds* timer);
  [[nodiscard]] Seconds readTimer(const Seconds& timer) const;

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  SolverConfig config_;
  std::span<const EngineInfo> table_ = getEngineTable();
  std::unique_ptr<DecisionProblem> problem_;
  std::vector<std::unique_ptr<Engine>> engines_;  // parallel to `table_`
  std::size_t formulaCount_ = 0;                  // after preprocessing
  std::unique_ptr<EnginePool> pool_;              // only during `solve`
  std::shared_ptr<EngineTask> winningTask_;
  EngineVerdict::Evidence evidence_;  // it may refer to an engine, so it is destroyed first
  bool hasLocalEvidence_ = false;
  std::size_t evidenceTickLimit_ = 0;

  // Parallel to `table_`. An entry gets its name when its engine first runs, and its counts when
  // that is destroyed.
  std::vector<EngineStatistics> statistics_;
  std::string_view decidingEngine_;
  Seconds preprocessingTime_{};
  Seconds* activeTimer_ = nullptr;
  Seconds timerStart_{};
};

}  // namespace tactus::detail::sat
