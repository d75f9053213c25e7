// Finds the steps at which requirements are violated, with a `SignalNetwork`. An invariant `G p` is
// violated at each step where `p` is false, and any other conjunct at the first step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "logic/requirement.hpp"
#include "monitor/pending_steps.hpp"
#include "monitor/signal_network.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::monitor {

inline constexpr std::size_t kMaxListedViolations = 100'000;

// Consecutive steps at which a requirement is violated.
struct StepRun {
  std::size_t requirement;
  StepLocation first;
  StepLocation last;
};

class ViolationTracker {
 public:
  // It tracks the requirements that `isTimed` selects and, with `listsAll`, the others too. Without
  // `listsAll` it stops at the first conclusive step.
  ViolationTracker(logic::FormulaManager& formulas,
                   std::span<const logic::Requirement> requirements,
                   const std::vector<bool>& isTimed, bool listsAll, base::Budget& budget);
  ViolationTracker(const ViolationTracker&) = delete;
  ViolationTracker& operator=(const ViolationTracker&) = delete;

  // Called for each new violation, which may grow later.
  std::function<void(const StepRun&)> onViolation;

  void addBlock(const StepBlock& block, std::span<const std::size_t> slots);
  void finishTrace();

  // `Holds` is about the timed requirements alone.
  [[nodiscard]] Verdict getVerdict() const { return verdict_; }
  [[nodiscard]] const StepSnapshot& getConclusiveStep() const { return conclusiveStep_; }
  // Those that became evident at that step.
  [[nodiscard]] const std::vector<StepRun>& getFirstViolations() const { return firstViolations_; }
  // Ordered by their first steps.
  [[nodiscard]] std::vector<StepRun> listViolations() const;
  [[nodiscard]] std::uint64_t getUnlistedCount() const { return unlistedCount_; }
  // The first unknown step of each requirement that has one.
  [[nodiscard]] std::map<std::size_t, StepLocation> findFirstPendingSteps() const;

 private:
  struct Conjunct {
    std::size_t requirement;
    SignalNetwork::Edge edge;
    bool isInvariant;
    bool isTimed;
    PendingSteps pendingSteps;  // those that the network no longer has
    std::int64_t lastRunEnd = -1;
    std::size_t lastRunIndex = 0;  // in `violations_`, if it is listed

    [[nodiscard]] logic::Signal selectSteps(const logic::Signal& steps) const;
  };

  [[nodiscard]] Verdict classify(const SignalNetwork& network) const;
  // Those that the last round of `network` decided.
  [[nodiscard]] FailedRuns listFailedRuns(const Conjunct& conjunct,
                                          const SignalNetwork& network) const;
  void recordFirstViolations(const SignalNetwork& network);
  void recordViolations();
  void recordViolation(Conjunct& conjunct, const StepRun& run);
  void finishRound();
  void compactSteps();

  bool listsAll_;
  std::int64_t minCompactedSteps_;
  std::int64_t nextCompactionSize_ = minCompactedSteps_;  // of the history
  StepHistory history_;
  TernaryMdd mdd_;
  SignalNetwork network_;
  std::vector<Conjunct> conjuncts_;
  Verdict verdict_ = Verdict::Open;
  StepSnapshot conclusiveStep_;
  std::vector<StepRun> firstViolations_;
  std::vector<StepRun> violations_;
  std::uint64_t unlistedCount_ = 0;
};

}  // namespace tactus::detail::monitor
