#include "sat/engine_pool.hpp"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include "logic/formula_copy.hpp"

namespace tactus::detail::sat {

EngineTask::EngineTask(const EngineInfo& info, const DecisionProblem& original,
                       std::size_t formulaCount)
    : info_(info),
      original_(original),
      budget_(original.getBudget().createWorkerBudget(isCancelled_)) {
  logic::copyFormulas(original.getFormulas(), formulaCount, formulas_, original.getBudget());
}

bool EngineTask::runSlice() {
  const Seconds start = budget_.getElapsedTime();
  try {
    if (!engine_) {
      problem_ = std::make_unique<DecisionProblem>(original_, formulas_, budget_);
      engine_ = info_.create(*problem_);
    }
    const std::size_t tickLimit = std::max(
        engine_->getMinTickLimit(),
        engine_->getTickCount() + problem_->getOptions().getValue("portfolio.slice-ticks"));
    while (!verdict_ && engine_->isApplicable() && engine_->getMinTickLimit() <= tickLimit) {
      budget_.check();
      verdict_ = engine_->run(tickLimit);
    }
  } catch (const base::BudgetExhausted&) {
    publishStatistics(start);
    throw;
  }
  publishStatistics(start);
  return !verdict_ && engine_->isApplicable();
}

void EngineTask::releaseEngine() {
  engine_.reset();
  problem_.reset();
}

void EngineTask::publishStatistics(Seconds sliceStart) {
  const std::scoped_lock lock(statisticsMutex_);
  statistics_.time += budget_.getElapsedTime() - sliceStart;
  if (engine_) engine_->writeCounts(statistics_);
}

EngineStatistics EngineTask::getStatistics() const {
  const std::scoped_lock lock(statisticsMutex_);
  return statistics_;
}

void RemoteEngine::writeCounts(EngineStatistics& statistics) const {
  const EngineStatistics work = task_->getStatistics();
  statistics.time += work.time;
  statistics.ticks = work.ticks;
  statistics.prestates = work.prestates;
  statistics.states = work.states;
}

std::unique_ptr<RemoteEngine> EnginePool::startEngine(const EngineInfo& info) {
  try {
    const auto task = std::make_shared<EngineTask>(info, problem_, formulaCount_);
    auto engine = std::make_unique<RemoteEngine>(task);
    const std::scoped_lock lock(mutex_);
    slots_.push_back({task});
    if (threads_.size() < std::min(maxThreadCount_, slots_.size()))
      threads_.emplace_back(&EnginePool::runWorker, this);
    hasWork_.notify_one();
    return engine;
  } catch (const std::bad_alloc&) {
    cancelTasks();
  } catch (const std::system_error&) {
    cancelTasks();
  }
  return nullptr;
}

bool EnginePool::pollWorkers() {
  if (unreportedCount_.load(std::memory_order_relaxed) > 0)
    problem_.getBudget().countExplored(unreportedCount_.exchange(0));
  return hasEnded_;
}

std::shared_ptr<EngineTask> EnginePool::finish() {
  joinThreads();
  if (error_) std::rethrow_exception(error_);
  if (winner_) winner_->adoptBudget(problem_.getBudget());
  return winner_;
}

void EnginePool::runWorker() {
  while (const std::shared_ptr<EngineTask> task = acquireTask()) {
    try {
      runTask(task);
    } catch (const std::bad_alloc&) {
      cancelTasks();
    } catch (...) {
      cancelTasks();
      const std::scoped_lock lock(mutex_);
      error_ = std::current_exception();
    }
  }
}

std::shared_ptr<EngineTask> EnginePool::acquireTask() {
  std::unique_lock lock(mutex_);
  for (; !hasEnded_; hasWork_.wait(lock)) {
    Slot* next = nullptr;
    for (Slot& slot : slots_) {
      if (!slot.isRunning &&
          (next == nullptr || slot.task->getMinTickLimit() < next->task->getMinTickLimit()))
        next = &slot;
    }
    if (next == nullptr) continue;
    next->isRunning = true;
    return next->task;
  }
  return nullptr;
}

void EnginePool::runTask(const std::shared_ptr<EngineTask>& task) {
  const std::size_t exploredCount = task->getExploredCount();
  bool hasMoreWork = false;
  try {
    hasMoreWork = task->runSlice();
  } catch (const base::BudgetExhausted& exhausted) {
    if (exhausted.getReason() != StopReason::Cancelled) cancelTasks();
  }
  unreportedCount_ += task->getExploredCount() - exploredCount;
  const bool hasVerdict = task->getVerdict().has_value();
  if (hasVerdict) cancelTasks();
  if (!hasMoreWork && !hasEnded_) {
    task->cancel();
    task->releaseEngine();
  }
  const std::scoped_lock lock(mutex_);
  if (hasVerdict && !winner_) winner_ = task;
  const auto slot = std::ranges::find(slots_, task, &Slot::task);
  slot->isRunning = false;
  if (!hasMoreWork) slots_.erase(slot);
}

void EnginePool::cancelTasks() {
  const std::scoped_lock lock(mutex_);
  hasEnded_ = true;
  for (const Slot& slot : slots_) slot.task->cancel();
  hasWork_.notify_all();
}

void EnginePool::joinThreads() {
  cancelTasks();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

}  // namespace tactus::detail::sat
