// Deadline, memory cap, cancellation and progress in one object, which every long loop polls.
// It also carries the job's tuning options. One thread at a time may use it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <optional>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::base {

class BudgetExhausted : public std::exception {
 public:
  explicit BudgetExhausted(StopReason reason) : reason_(reason) {}
  [[nodiscard]] const char* what() const noexcept override { return "budget exhausted"; }
  [[nodiscard]] StopReason getReason() const { return reason_; }

 private:
  StopReason reason_;
};

class Budget {
 public:
  explicit Budget(Limits limits = {});

  // Throws `BudgetExhausted` soon after a limit is exceeded. It is cheap enough for inner loops.
  void poll() {
    if (++pollCount_ % kPollsPerCheck == 0) check();
  }
  // The same, for loops whose iterations take microseconds or more.
  void check();
  // The same without throwing, for callbacks from libraries.
  bool isExhausted();

  // The memory quota of an optional computation, which is abandoned when it exceeds the quota.
  std::size_t getOptionalMemoryQuota();

  // The most threads that the job may run on. It is 1 in WebAssembly.
  [[nodiscard]] std::size_t getThreadCount() const;
  // A budget for optional work in another thread, which must run on no further threads. It has the
  // same deadline and options, reports no progress, and is cancelled by `cancel` alone. It is
  // exhausted at half the memory cap, so that the job can continue without that work.
  Budget createWorkerBudget(const std::atomic<bool>& cancel);

  void countExplored(std::size_t count = 1) { exploredCount_ += count; }
  [[nodiscard]] std::size_t getExploredCount() const { return exploredCount_; }
  [[nodiscard]] Seconds getElapsedTime() const { return Clock::now() - start_; }
  [[nodiscard]] const OptionOverrides& getOptionOverrides() const { return limits_.options; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr unsigned kPollsPerCheck = 128;

  void checkMemory(Seconds now);
  std::size_t getMemoryCap();

  Limits limits_;
  Clock::time_point start_;
  Seconds nextMemoryCheck_;
  Seconds nextReport_;
  unsigned pollCount_ = 0;
  std::size_t exploredCount_ = 0;
  std::optional<StopReason> stopReason_;
  bool isWorker_ = false;
};

}  // namespace tactus::detail::base
