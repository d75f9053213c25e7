// Which engine of `sat` decided a formula, and how the work was divided.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tactus/limits.hpp"

namespace tactus {

struct EngineStatistics {
  std::string name;
  std::size_t ticks = 0;  // a deterministic measure of work, by which engines are scheduled
  Seconds time{};
  // Of its tableau for the formula, if it builds one.
  std::size_t prestates = 0;
  std::size_t states = 0;
};

// The work up to the verdict. It excludes parsing and evidence.
struct SatStatistics {
  std::string decidingEngine;  // empty without a verdict
  Seconds preprocessingTime{};
  std::vector<EngineStatistics> engines;  // those that have run
};

}  // namespace tactus
