#include "monitor/step_block.hpp"

#include <algorithm>
#include <iterator>

namespace tactus::detail::monitor {

void StepBlock::addLineMark(std::uint64_t line) {
  if (!lineMarks_.empty() && lineMarks_.back().step == size_) lineMarks_.pop_back();
  lineOffset_ = line - size_;
  lineMarks_.push_back({size_, lineOffset_});
}

StepLocation StepBlock::getLocation(std::size_t step, std::uint64_t previousStepCount) const {
  StepLocation location{previousStepCount + step + 1};
  const auto next = std::ranges::upper_bound(lineMarks_, step, {}, &LineMark::step);
  if (next != lineMarks_.begin()) location.line = std::prev(next)->offset + step;
  if (!times.empty()) location.time = times[step];
  return location;
}

StepSnapshot StepBlock::takeSnapshot(std::span<const std::size_t> slots, std::size_t step,
                                     std::uint64_t previousStepCount) const {
  StepSnapshot snapshot{getLocation(step, previousStepCount), {}};
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(slots.size())) {
    if (isTrue(slots[base::toIndex(atom)], step)) snapshot.trueAtoms.push_back(atom);
  }
  snapshot.samples.reserve(samples.size() / size_);
  for (std::size_t index = 0; index < samples.size() / size_; ++index)
    snapshot.samples.push_back(getSample(index, step));
  return snapshot;
}

void StepBlock::appendLines(std::vector<std::uint64_t>& lines) const {
  auto next = lineMarks_.begin();
  std::uint64_t offset = 0;
  for (std::size_t step = 0; step < size_; ++step) {
    if (next != lineMarks_.end() && next->step == step) offset = (next++)->offset;
    lines.push_back(offset + step);
  }
}

}  // namespace tactus::detail::monitor
