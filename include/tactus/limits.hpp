// The resource limits of a job, with its cancellation flag, progress callback and tuning options.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace tactus {

using Seconds = std::chrono::duration<double>;

struct Progress {
  Seconds elapsed{};
  std::size_t residentBytes = 0;
  std::size_t explored = 0;  // in the job's own unit: prestates for `sat`
};

// Values of tuning options, by name.
using OptionOverrides = std::map<std::string, std::int64_t, std::less<>>;

// A job that exceeds a limit answers `unknown`.
struct Limits {
  std::optional<Seconds> time = {};
  // Resident memory of the whole process. The default is three quarters of what the machine or
  // container has.
  std::optional<std::size_t> memoryBytes = {};
  // Another thread may set this flag to stop the job.
  const std::atomic<bool>* cancel = nullptr;
  // Called a few times a second once the job has run for a second. It must not throw.
  std::function<void(const Progress&)> onProgress = {};
  // Tuning options that differ from their defaults. They affect time and memory, not verdicts.
  OptionOverrides options = {};
  // The most threads that a long query of `sat` or `synth` runs on, including the caller's. 0 is
  // one for each processor that the process may use. With 1, evidence and statistics are
  // repeatable.
  std::size_t threads = 0;
};

}  // namespace tactus
