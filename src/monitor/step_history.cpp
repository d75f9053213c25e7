#include "monitor/step_history.hpp"

#include <algorithm>

#include "base/ids.hpp"

namespace tactus::detail::monitor {

void StepHistory::append(const StepBlock& block) {
  block.appendLines(lines_);
  base::append(times_, block.times);
}

void StepHistory::discardSteps(std::int64_t firstKeptStep) {
  const auto count = static_cast<std::ptrdiff_t>(firstKeptStep - firstStep_);
  firstStep_ = firstKeptStep;
  lines_.erase(lines_.begin(), lines_.begin() + count);
  if (!times_.empty()) times_.erase(times_.begin(), times_.begin() + count);
}

std::int64_t StepHistory::findFirstStep(std::int64_t time) const {
  return firstStep_ + (std::ranges::lower_bound(times_, time) - times_.begin());
}

StepLocation StepHistory::getLocation(std::int64_t step) const {
  StepLocation location{static_cast<std::uint64_t>(step) + 1};
  location.line = lines_[static_cast<std::size_t>(step - firstStep_)];
  if (!times_.empty()) location.time = getTime(step);
  return location;
}

}  // namespace tactus::detail::monitor
