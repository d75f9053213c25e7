#include "cli/batch.hpp"

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <format>
#include <map>
#include <memory>
#include <vector>

#include "logic/lexer.hpp"
#include "logic/parser.hpp"
#include "render/outcome_text.hpp"
#include "tactus/json.hpp"

namespace tactus::detail::cli {
namespace {

constexpr int kProgressMilliseconds = 250;
// Their product is far below the size of a socket buffer, so pipelining never blocks.
constexpr std::size_t kMaxPipelinedLines = 8;
constexpr std::size_t kMaxPipelinedLineBytes = 4096;

class Batch {
 public:
  Batch(const std::string& path, const JobOptions& options, const LineHandler& handleLine)
      : options_(options),
        handleLine_(handleLine),
        lines_(path, logic::kMaxFormulaBytes),
        slots_(options.jobs) {}

  ExitStatus run() {
    while (true) {
      const bool needsInput = !dispatchLines() && !lines_.hasReadAll();
      if (replies_.empty() && !needsInput) return status_;
      pollOnce(needsInput);
      printFinishedReplies();
    }
  }

 private:
  struct WorkerSlot {
    std::unique_ptr<Worker> worker;
    std::deque<io::LineReader::Line> pendingLines;  // the worker is answering the first
  };

  std::optional<io::LineReader::Line> takeNextLine() {
    if (!unassignedLines_.empty()) {
      io::LineReader::Line line = std::move(unassignedLines_.front());
      unassignedLines_.pop_front();
      return line;
    }
    std::optional<io::LineReader::Line> line = lines_.takeLine();
    while (line && line->text.size() <= logic::kMaxFormulaBytes && logic::isBlank(line->text))
      line = lines_.takeLine();
    if (line) replies_[line->number];
    return line;
  }

  // Returns whether every slot is busy. Lines are pipelined to a single worker, so that it never
  // waits. With several workers, that could delay a line behind a long job.
  bool dispatchLines() {
    for (WorkerSlot& slot : slots_) {
      while (slot.pendingLines.size() < (slots_.size() == 1 ? kMaxPipelinedLines : 1)) {
        std::optional<io::LineReader::Line> line = takeNextLine();
        if (!line) return false;
        if (!slot.pendingLines.empty() && line->text.size() > kMaxPipelinedLineBytes) {
          unassignedLines_.push_front(std::move(*line));
          break;
        }
        if (!slot.worker) slot.worker = std::make_unique<Worker>(handleLine_);
        slot.worker->sendLine(*line);
        slot.pendingLines.push_back(std::move(*line));
      }
    }
    return true;
  }

  void pollOnce(bool needsInput) {
    // `poll` ignores negative descriptors.
    std::vector<pollfd> descriptors;
    descriptors.reserve(slots_.size() + 1);
    for (const WorkerSlot& slot : slots_) {
      descriptors.push_back({slot.pendingLines.empty() ? -1 : slot.worker->getSocket(), POLLIN, 0});
    }
    descriptors.push_back({needsInput ? lines_.getDescriptor() : -1, POLLIN, 0});
    poll(descriptors.data(), descriptors.size(), kProgressMilliseconds);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (descriptors[i].revents != 0) receiveReply(slots_[i]);
    }
    if (descriptors.back().revents != 0) lines_.readSome();
  }

  void receiveReply(WorkerSlot& slot) {
    const std::size_t line = slot.pendingLines.front().number;
    slot.pendingLines.pop_front();
    std::optional<Reply>& reply = replies_[line] = slot.worker->receiveReply();
    if (!reply) {
      const Outcome crashOutcome{
          .verdict = Verdict::Unknown, .reason = StopReason::WorkerDied, .error = {}};
      reply = Reply{crashOutcome.verdict, options_.json ? toJson(crashOutcome, line)
                                                        : render::formatVerdict(crashOutcome)};
    }
    if (!slot.worker->hasExited()) return;
    unassignedLines_.insert(unassignedLines_.begin(), slot.pendingLines.begin(),
                            slot.pendingLines.end());
    slot = {};
  }

  void printFinishedReplies() {
    for (auto next = replies_.begin(); next != replies_.end(); next = replies_.erase(next)) {
      const std::optional<Reply>& reply = next->second;
      if (!reply) return showPendingLine(next->first);
      printLine(reply->text);
      const ExitStatus status = getExitStatus(reply->verdict);
      if (status != ExitStatus::Yes && status != ExitStatus::No &&
          status_ != ExitStatus::BadInput) {
        status_ = status;
      }
    }
  }

  void showPendingLine(std::size_t line) {
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    if (elapsed < nextReport_) return;
    nextReport_ = elapsed + std::chrono::milliseconds(kProgressMilliseconds);
    showProgress(std::format("{:.0f} s, at line {}", elapsed.count(), line));
  }

  const JobOptions& options_;
  const LineHandler& handleLine_;
  io::LineReader lines_;
  std::vector<WorkerSlot> slots_;
  std::deque<io::LineReader::Line> unassignedLines_;     // read, but with no worker
  std::map<std::size_t, std::optional<Reply>> replies_;  // by line, until they are printed
  ExitStatus status_ = ExitStatus::Yes;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds nextReport_{1};
};

}  // namespace

ExitStatus runBatch(const std::string& path, const JobOptions& options,
                    const LineHandler& handleLine) {
  return Batch(path, options, handleLine).run();
}

}  // namespace tactus::detail::cli
