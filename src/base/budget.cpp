#include "base/budget.hpp"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "base/memory.hpp"

namespace tactus::detail::base {
namespace {

// Reading the resident size takes some microseconds, so short jobs never read it.
constexpr Seconds kMemoryInterval{0.002};
constexpr Seconds kFirstReportDelay{1.0};
constexpr Seconds kReportInterval{0.25};
constexpr std::size_t kMaxOptionalMemoryQuota = std::size_t{1} << 30U;
constexpr std::size_t kOptionalQuotaDivisor = 4;

}  // namespace

Budget::Budget(Limits limits)
    : limits_(std::move(limits)),
      start_(Clock::now()),
      nextMemoryCheck_(kMemoryInterval),
      nextReport_(kFirstReportDelay) {}

void Budget::check() {
  if (isExhausted() && stopReason_) throw BudgetExhausted(*stopReason_);
}

bool Budget::isExhausted() {
  if (stopReason_) return true;
  const Seconds now = getElapsedTime();
  if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) {
    stopReason_ = StopReason::Cancelled;
  } else if (limits_.time && now >= *limits_.time) {
    stopReason_ = StopReason::Time;
  } else if (now >= nextMemoryCheck_) {
    checkMemory(now);
  }
  return stopReason_.has_value();
}

std::size_t Budget::getMemoryCap() {
  if (!limits_.memoryBytes) limits_.memoryBytes = getDefaultMemoryCap();
  return *limits_.memoryBytes;
}

std::size_t Budget::getOptionalMemoryQuota() {
  return std::min(kMaxOptionalMemoryQuota, getMemoryCap() / kOptionalQuotaDivisor);
}

std::size_t Budget::getThreadCount() const {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  if (limits_.threads > 0) return limits_.threads;
  cpu_set_t processors;
  // The call fails only on a machine with more processors than the set can hold.
  if (sched_getaffinity(0, sizeof(processors), &processors) != 0) return CPU_SETSIZE;
  return static_cast<std::size_t>(CPU_COUNT(&processors));
#endif
}

Budget Budget::createWorkerBudget(const std::atomic<bool>& cancel) {
  Budget worker({.time = limits_.time,
                 .memoryBytes = getMemoryCap(),
                 .cancel = &cancel,
                 .options = limits_.options,
                 .threads = 1});
  worker.start_ = start_;
  worker.isWorker_ = true;
  return worker;
}

void Budget::checkMemory(Seconds now) {
  nextMemoryCheck_ = now + kMemoryInterval;
  const std::size_t resident = readResidentBytes();
  if (resident > getMemoryCap() / (isWorker_ ? 2 : 1)) stopReason_ = StopReason::Memory;
  if (limits_.onProgress && now >= nextReport_) {
    nextReport_ = now + kReportInterval;
    limits_.onProgress({.elapsed = now, .residentBytes = resident, .explored = exploredCount_});
  }
}

}  // namespace tactus::detail::base
