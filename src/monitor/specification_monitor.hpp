// Monitors all requirements of a specification. Those with bounds in time go to the
// `ViolationTracker`, since their satisfiability is undecidable, and the others to the exact
// `TraceMonitor`. The verdict is the earliest that both together give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "monitor/trace_monitor.hpp"
#include "monitor/violation_tracker.hpp"

namespace tactus::detail::monitor {

struct MonitorOptions {
  bool isFinite = false;
  bool listsAllViolations = false;
  std::size_t maxRecordedSteps = 0;  // from the start of the trace
  std::size_t contextStepCount = 0;  // to keep on each side of the first failure
};

class SpecificationMonitor {
 public:
  SpecificationMonitor(logic::FormulaManager& formulas,
                       std::span<const logic::Requirement> requirements, MonitorOptions options,
                       PrefixClassifier& classifier, base::Budget& budget);

  // As for `TraceMonitor`.
  void addBlock(StepBlock block, std::span<const std::size_t> slots);
  void updateVerdict() { exact_.updateVerdict(); }
  void finishTrace();

  [[nodiscard]] Verdict getVerdict() const;
  // Whether more steps may change the result.
  [[nodiscard]] bool needsSteps() const;
  // The first conclusive step, or else the last.
  [[nodiscard]] StepSnapshot getVerdictStep() const;
  [[nodiscard]] std::uint64_t getStepCount() const { return lastStep_.step; }
  // For the verdict `Fails`.
  [[nodiscard]] ViolationCause findViolationCause() const;
  // The tracked violations that became evident at the verdict's step.
  [[nodiscard]] std::span<const StepRun> getFirstViolations() const;

  [[nodiscard]] const TraceMonitor& getExactMonitor() const { return exact_; }
  // Null if no requirement is tracked.
  [[nodiscard]] ViolationTracker* getTracker() const { return tracker_.get(); }
  [[nodiscard]] bool hasTimedRequirement() const { return hasTimedRequirement_; }
  [[nodiscard]] const auto& getRecordedSteps() const { return recordedSteps_; }

  struct ContextBlock {
    StepBlock block;
    std::uint64_t previousStepCount;
  };
  // Consecutive blocks around the first failure, or else up to the last step.
  [[nodiscard]] const std::deque<ContextBlock>& getContext() const { return context_; }

 private:
  [[nodiscard]] bool isExactFailureFirst() const;
  void trimContext();

  MonitorOptions options_;
  PrefixClassifier& classifier_;
  std::vector<bool> isTimed_;  // by requirement
  bool hasTimedRequirement_;
  TraceMonitor exact_;
  std::unique_ptr<ViolationTracker> tracker_;
  StepLocation lastStep_;
  bool isFinished_ = false;
  std::vector<std::vector<logic::AtomId>> recordedSteps_;
  std::deque<ContextBlock> context_;
};

}  // namespace tactus::detail::monitor
