// The times and lines of the recent steps of a trace.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "monitor/step_block.hpp"

namespace tactus::detail::monitor {

// Steps count from 0.
class StepHistory {
 public:
  void append(const StepBlock& block);
  void discardSteps(std::int64_t firstKeptStep);

  [[nodiscard]] std::int64_t getFirstStep() const { return firstStep_; }
  [[nodiscard]] std::int64_t getStepCount() const { return firstStep_ + std::ssize(lines_); }
  // `step` must be recent.
  [[nodiscard]] std::int64_t getTime(std::int64_t step) const {
    return times_[static_cast<std::size_t>(step - firstStep_)];
  }
  // The first recent step whose time is at least `time`, or else the number of steps.
  [[nodiscard]] std::int64_t findFirstStep(std::int64_t time) const;
  // `step` must be recent.
  [[nodiscard]] StepLocation getLocation(std::int64_t step) const;

 private:
  std::int64_t firstStep_ = 0;
  std::vector<std::uint64_t> lines_;
  std::vector<std::int64_t> times_;  // empty without a clock
};

}  // namespace tactus::detail::monitor
