// Runs engines in worker threads. Each works on its own copy of the formulas and of the problem, so
// threads share no solver state, and an engine needs no locks.
//
// A free thread takes the idle engine with the fewest ticks, for one slice. Only the thread that
// created the pool calls its functions.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/engines/engine_table.hpp"
#include "tactus/sat_statistics.hpp"

namespace tactus::detail::sat {

// An engine with all that it refers to. One thread at a time uses the members that are not marked.
class EngineTask {
 public:
  // Copies the first `formulaCount` formulas of `original`, which must outlive the calls of
  // `runSlice`.
  EngineTask(const EngineInfo& info, const DecisionProblem& original, std::size_t formulaCount);

  // Returns whether the engine has more to do.
  bool runSlice();
  void releaseEngine();
  // From now on the engine polls a copy of `jobBudget`, for the job's thread to extract evidence.
  void adoptBudget(const base::Budget& jobBudget) { budget_ = jobBudget; }
  [[nodiscard]] const std::optional<EngineVerdict>& getVerdict() const { return verdict_; }
  [[nodiscard]] const DecisionProblem& getProblem() const { return *problem_; }
  [[nodiscard]] std::size_t getMinTickLimit() const {
    return engine_ ? engine_->getMinTickLimit() : 0;
  }
  [[nodiscard]] std::size_t getExploredCount() const { return budget_.getExploredCount(); }

  // Any thread may call these.
  [[nodiscard]] std::string_view getName() const { return info_.name; }
  [[nodiscard]] EngineStatistics getStatistics() const;
  void cancel() { isCancelled_ = true; }
  [[nodiscard]] bool isCancelled() const { return isCancelled_; }

 private:
  void publishStatistics(Seconds sliceStart);

  const EngineInfo& info_;
  const DecisionProblem& original_;
  std::atomic<bool> isCancelled_ = false;
  base::Budget budget_;
  logic::FormulaManager formulas_;
  std::unique_ptr<DecisionProblem> problem_;
  std::unique_ptr<Engine> engine_;
  std::optional<EngineVerdict> verdict_;
  mutable std::mutex statisticsMutex_;
  EngineStatistics statistics_;
};

// Stands for a task in the portfolio's list of engines, where it is never due.
class RemoteEngine final : public Engine {
 public:
  explicit RemoteEngine(std::shared_ptr<EngineTask> task) : task_(std::move(task)) {}
  RemoteEngine(const RemoteEngine&) = delete;
  RemoteEngine& operator=(const RemoteEngine&) = delete;
  ~RemoteEngine() override { task_->cancel(); }

  [[nodiscard]] std::string_view getName() const override { return task_->getName(); }
  [[nodiscard]] bool isApplicable() const override { return !task_->isCancelled(); }
  std::optional<EngineVerdict> run(std::size_t /*tickLimit*/) override { return std::nullopt; }
  [[nodiscard]] std::size_t getTickCount() const override { return task_->getStatistics().ticks; }
  [[nodiscard]] std::size_t getMinTickLimit() const override { return ~std::size_t{0}; }
  [[nodiscard]] bool isRemote() const override { return true; }
  void writeCounts(EngineStatistics& statistics) const override;

 private:
  std::shared_ptr<EngineTask> task_;
};

class EnginePool {
 public:
  // `formulaCount` is the number of formulas when `problem` had just been constructed.
  EnginePool(const DecisionProblem& problem, std::size_t formulaCount, std::size_t maxThreadCount)
      : problem_(problem), formulaCount_(formulaCount), maxThreadCount_(maxThreadCount) {}
  EnginePool(const EnginePool&) = delete;
  EnginePool& operator=(const EnginePool&) = delete;
  ~EnginePool() { joinThreads(); }

  // Returns null, and ends the pool, if there is no memory or no thread for it.
  std::unique_ptr<RemoteEngine> startEngine(const EngineInfo& info);
  // Adds the workers' progress to the job's budget. Returns whether the pool has ended, by a
  // verdict, an exhausted budget or an error.
  bool pollWorkers();
  // Stops the threads. Returns the task that has a verdict, if any, or rethrows a worker's error
  // other than an exhausted resource.
  std::shared_ptr<EngineTask> finish();

 private:
  struct Slot {
    std::shared_ptr<EngineTask> task;
    bool isRunning = false;
  };

  void runWorker();
  // Waits for an idle task. Returns null once the pool has ended.
  std::shared_ptr<EngineTask> acquireTask();
  void runTask(const std::shared_ptr<EngineTask>& task);
  void cancelTasks();
  void joinThreads();

  const DecisionProblem& problem_;
  std::size_t formulaCount_;
  std::size_t maxThreadCount_;
  std::vector<std::thread> threads_;
  std::atomic<bool> hasEnded_ = false;
  std::atomic<std::size_t> unreportedCount_ = 0;  // of explored prestates

  std::mutex mutex_;  // guards the members below
  std::condition_variable hasWork_;
  std::vector<Slot> slots_;
  std::shared_ptr<EngineTask> winner_;
  std::exception_ptr error_;
};

}  // namespace tactus::detail::sat
