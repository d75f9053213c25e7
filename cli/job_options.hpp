// The options for limits and worker processes, which every command has.
#pragma once

#include <CLI/App.hpp>
#include <cstddef>
#include <optional>

#include "tactus/limits.hpp"

namespace tactus::detail::cli {

struct JobOptions {
  bool json = false;
  std::optional<double> timeoutSeconds;
  std::optional<double> memoryBytes;
  std::size_t jobs = 1;
  std::size_t threads = 0;

  // Of one problem. Workers share the default memory.
  [[nodiscard]] Limits makeLimits() const;
};

void addLimitOptions(CLI::App& command, JobOptions& options);

CLI::Option* addWorkerCountOption(CLI::App& command, JobOptions& options);

}  // namespace tactus::detail::cli
