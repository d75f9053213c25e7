// Consecutive steps of a trace, with 64 steps of one atom in each machine word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "logic/formula.hpp"
#include "monitor/step_samples.hpp"

namespace tactus::detail::monitor {

struct StepLocation {
  std::uint64_t step = 0;  // counts from 1
  std::uint64_t line = 0;
  std::optional<std::int64_t> time = {};
};

struct StepSnapshot {
  StepLocation location;
  std::vector<logic::AtomId> trueAtoms;
  std::vector<Sample> samples = {};  // by signal
};

// The reader assigns each atom a slot, which is its index in the block.
class StepBlock {
 public:
  using Word = std::uint64_t;
  static constexpr std::size_t kWordBits = 64;

  static constexpr std::size_t kDefaultCapacity = std::size_t{1} << 16U;

  // `capacity` is in steps.
  explicit StepBlock(std::size_t slotCount, std::size_t capacity = kDefaultCapacity)
      : slotCount_(slotCount), capacity_(capacity), words_(slotCount) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t getByteCount() const {
    return (words_.size() + times.size() + 2 * lineMarks_.size()) * sizeof(Word) +
           samples.getByteCount();
  }
  [[nodiscard]] bool isFull() const { return size_ == capacity_; }

  // One word for each slot. The current step is bit `size() % kWordBits`.
  [[nodiscard]] std::span<Word> getCurrentWords() { return std::span(words_).last(slotCount_); }
  void discardStep() {
    for (Word& word : getCurrentWords()) word &= ~(Word{1} << (size_ % kWordBits));
  }
  void finishStep() {
    if (++size_ % kWordBits != 0) return;
    words_.resize(words_.size() + slotCount_);
    if (words_.size() > kMaxWords || samples.getByteCount() > kMaxSampleBytes) capacity_ = size_;
  }

  // The next step, if there is one before the next call, starts at `line`.
  void markLine(std::uint64_t line) {
    if (line - size_ != lineOffset_) addLineMark(line);
  }

  // The trace has `previousStepCount` steps before this block.
  [[nodiscard]] StepLocation getLocation(std::size_t step, std::uint64_t previousStepCount) const;
  [[nodiscard]] StepSnapshot takeSnapshot(std::span<const std::size_t> slots, std::size_t step,
                                          std::uint64_t previousStepCount) const;
  [[nodiscard]] Sample getSample(std::size_t signalIndex, std::size_t step) const {
    return samples.getSample(samples.size() / size_ * step + signalIndex);
  }
  // Appends the line of each step.
  void appendLines(std::vector<std::uint64_t>& lines) const;

  [[nodiscard]] bool isTrue(std::size_t slot, std::size_t step) const {
    return (loadWord(slot, step) & 1U) != 0;
  }
  // The values from `step` on. Bits past the last step are unspecified.
  [[nodiscard]] Word loadWord(std::size_t slot, std::size_t step) const {
    const std::size_t index = step / kWordBits * slotCount_ + slot;
    const std::size_t shift = step % kWordBits;
    if (shift == 0 || index + slotCount_ >= words_.size()) return words_[index] >> shift;
    return (words_[index] >> shift) | (words_[index + slotCount_] << (kWordBits - shift));
  }

  std::vector<std::int64_t> times;  // of each step, if the trace has a clock
  StepSamples samples;

 private:
  // From `step` on, the line of a step exceeds its index by `offset`.
  struct LineMark {
    std::size_t step;
    std::uint64_t offset;
  };

  void addLineMark(std::uint64_t line);

  static constexpr std::size_t kMaxWords = std::size_t{1} << 19U;
  static constexpr std::size_t kMaxSampleBytes = std::size_t{8} << 20U;

  std::size_t slotCount_;
  std::size_t capacity_;
  std::size_t size_ = 0;
  std::vector<Word> words_;
  std::vector<LineMark> lineMarks_;
  std::uint64_t lineOffset_ = 0;  // of the last mark
};

}  // namespace tactus::detail::monitor
