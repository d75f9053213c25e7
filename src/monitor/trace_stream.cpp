#include "monitor/trace_stream.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <string>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::size_t kChunkBytes = 65536;
// The verdict is updated when the input is idle for `kIdleTimeout`, and otherwise at intervals of
// `kUpdateInterval`, or `kIntervalPerUpdateDuration` times the duration of the last update if that
// is longer.
constexpr std::chrono::milliseconds kIdleTimeout{2};
constexpr std::chrono::milliseconds kUpdateInterval{100};
constexpr int kIntervalPerUpdateDuration = 10;

class TraceStream {
 public:
  TraceStream(TraceReader& reader, SpecificationMonitor& monitor, const AmbiguityTracker& ambiguity,
              base::Budget& budget)
      : reader_(reader),
        monitor_(monitor),
        ambiguity_(ambiguity),
        budget_(budget),
        block_(makeEmptyBlock()) {}

  // `readSome` appends to its argument, and returns false at the end.
  template <class ReadSome>
  void run(ReadSome readSome) {
    readSteps([&] {
      bool hasMore = true;
      do {
        budget_.check();
        hasMore = readSome(buffer_);
        if (!hasMore) buffer_ += '\n';
        parseLines();
      } while (hasMore && needsInput());
      if (isOpen()) reader_.finish(buffer_);
    });
  }

  void addStep(KeyedReader& reader, const StepValues& values) {
    budget_.check();
    readSteps([&] { reader.readStep(values, block_); });
  }

  // Returns false if no input is needed or ready.
  bool waitForInput(const io::InputFile& file) {
    const bool isUpdateDue = budget_.getElapsedTime() >= nextUpdateTime_;
    if (isUpdateDue || !file.isReady(kIdleTimeout)) updateVerdict();
    while (needsInput() && !file.isReady(kUpdateInterval)) budget_.check();
    return needsInput() || file.isReady({});
  }

 private:
  // An error after a final verdict is ignored.
  template <class Read>
  void readSteps(Read read) {
    try {
      read();
    } catch (const text::InputError&) {
      if (!reader_.areStepsInvalid()) updateVerdict();
      if (reader_.areStepsInvalid() || !isVerdictFinal() ||
          monitor_.getVerdictStep().location.step == 0)
        throw;
    }
    updateVerdict();
  }

  [[nodiscard]] bool isOpen() const { return monitor_.needsSteps(); }
  [[nodiscard]] bool isVerdictFinal() const {
    return !isOpen() &&
           !ambiguity_.isVerdictProvisional(monitor_.getExactMonitor().getActiveStates());
  }
  [[nodiscard]] bool needsInput() const { return !isVerdictFinal() || reader_.needsNextLine(); }

  [[nodiscard]] StepBlock makeEmptyBlock() const {
    return StepBlock(reader_.getSlots().size(), monitor_.getExactMonitor().getBlockCapacity());
  }

  void flushBlock() {
    monitor_.addBlock(std::exchange(block_, makeEmptyBlock()), reader_.getSlots());
  }

  void updateVerdict() {
    const Seconds start = budget_.getElapsedTime();
    flushBlock();
    monitor_.updateVerdict();
    const Seconds end = budget_.getElapsedTime();
    nextUpdateTime_ =
        end + std::max<Seconds>(kUpdateInterval, kIntervalPerUpdateDuration * (end - start));
  }

  void parseLines() {
    const std::size_t size = buffer_.size();
    const std::size_t completeBytes = buffer_.find_last_of(text::kLineEnds) + 1;
    buffer_.append(TraceReader::kPadding, '\0');
    std::size_t consumedBytes = 0;
    while (consumedBytes < completeBytes) {
      consumedBytes += reader_.read(
          std::string_view(buffer_).substr(consumedBytes, completeBytes - consumedBytes), block_);
      if (!block_.isFull()) break;
      flushBlock();
    }
    buffer_.resize(size);
    buffer_.erase(0, consumedBytes);
    if (buffer_.size() > kMaxTraceLineBytes) {
      throw text::InputError(
          std::format("this line is longer than {} MiB", kMaxTraceLineBytes >> 20U),
          text::SourceLocation{reader_.getLineNumber(), 0});
    }
  }

  TraceReader& reader_;
  SpecificationMonitor& monitor_;
  const AmbiguityTracker& ambiguity_;
  base::Budget& budget_;
  std::string buffer_;
  StepBlock block_;
  Seconds nextUpdateTime_ = kUpdateInterval;
};

}  // namespace

void monitorFile(io::InputFile& file, TraceReader& reader, SpecificationMonitor& monitor,
                 const AmbiguityTracker& ambiguity, base::Budget& budget) {
  TraceStream stream(reader, monitor, ambiguity, budget);
  const bool isPipe = file.getFileSize() == 0;
  stream.run([&](std::string& buffer) {
    return isPipe && !stream.waitForInput(file) ? true : file.readSome(buffer);
  });
}

void monitorString(std::string_view text, TraceReader& reader, SpecificationMonitor& monitor,
                   const AmbiguityTracker& ambiguity, base::Budget& budget) {
  TraceStream(reader, monitor, ambiguity, budget).run([&](std::string& buffer) {
    buffer += text.substr(0, kChunkBytes);
    text.remove_prefix(std::min(text.size(), kChunkBytes));
    return !text.empty();
  });
}

void monitorStep(const StepValues& values, KeyedReader& reader, SpecificationMonitor& monitor,
                 const AmbiguityTracker& ambiguity, base::Budget& budget) {
  TraceStream(reader, monitor, ambiguity, budget).addStep(reader, values);
}

}  // namespace tactus::detail::monitor
