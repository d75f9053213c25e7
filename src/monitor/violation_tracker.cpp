#include "monitor/violation_tracker.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "base/minimal_subset.hpp"
#include "logic/normal_form.hpp"
#include "monitor/options.hpp"
#include "monitor/pending_obligations.hpp"

namespace tactus::detail::monitor {
namespace {

// Joins the runs of one requirement that overlap or adjoin.
std::vector<StepRun> mergeRuns(std::vector<StepRun> runs) {
  std::ranges::sort(runs, {},
                    [](const StepRun& run) { return std::pair(run.requirement, run.first.step); });
  std::vector<StepRun> merged;
  for (const StepRun& run : runs) {
    if (merged.empty() || merged.back().requirement != run.requirement ||
        merged.back().last.step + 1 < run.first.step) {
      merged.push_back(run);
    } else if (merged.back().last.step < run.last.step) {
      merged.back().last = run.last;
    }
  }
  std::ranges::stable_sort(merged, {}, [](const StepRun& run) { return run.first.step; });
  return merged;
}

}  // namespace

logic::Signal ViolationTracker::Conjunct::selectSteps(const logic::Signal& steps) const {
  return isInvariant ? steps : logic::intersectSignals(steps, {{0, 1}}, {0, 1});
}

ViolationTracker::ViolationTracker(logic::FormulaManager& formulas,
                                   std::span<const logic::Requirement> requirements,
                                   const std::vector<bool>& isTimed, bool listsAll,
                                   base::Budget& budget)
    : listsAll_(listsAll),
      minCompactedSteps_(static_cast<std::int64_t>(
          base::OptionValues<kMonitorOptionTable>(budget).getValue("monitor.compaction-steps"))),
      mdd_(budget),
      network_(history_, mdd_, budget) {
  SignalNetwork::EdgeCache cache;
  for (std::size_t index = 0; index < requirements.size(); ++index) {
    if (!isTimed[index] && !listsAll) continue;
    const logic::FormulaId f =
        logic::toExtendedNormalForm(formulas, requirements[index].formula, true, budget);
    for (const logic::FormulaId part : logic::getJunctionOperands(formulas, logic::Op::And, f)) {
      const bool isGlobal = isInvariant(formulas, part);
      const logic::FormulaId body = isGlobal ? formulas.getFirstOperand(part) : part;
      conjuncts_.push_back({index, network_.addFormula(formulas, body, !isGlobal, cache), isGlobal,
                            isTimed[index], PendingSteps(listsAll ? kMaxListedViolations : 1)});
    }
  }
}

// No conjunct may have been violated before the last round of `network`.
Verdict ViolationTracker::classify(const SignalNetwork& network) const {
  bool isOpen = std::ranges::none_of(conjuncts_, &Conjunct::isTimed);
  for (const Conjunct& conjunct : conjuncts_) {
    if (!conjunct.selectSteps(network.getDecided(conjunct.edge, false)).empty() ||
        conjunct.pendingSteps.hasValue(network, TernaryId::False))
      return Verdict::Fails;
    isOpen = isOpen ||
             (conjunct.isTimed &&
              (conjunct.isInvariant || logic::containsStep(network.getUnknown(conjunct.edge), 0) ||
               conjunct.pendingSteps.hasValue(network, TernaryId::Unknown)));
  }
  return isOpen ? Verdict::Open : Verdict::Holds;
}

void ViolationTracker::addBlock(const StepBlock& block, std::span<const std::size_t> slots) {
  if (verdict_ != Verdict::Open && !listsAll_) return;
  const auto previousStepCount = static_cast<std::uint64_t>(history_.getStepCount());
  history_.append(block);
  const std::optional<SignalNetwork> before =
      verdict_ != Verdict::Fails && block.size() > 1 ? std::optional(network_) : std::nullopt;
  network_.advance({&block, slots, 0, block.size()});
  const auto advanceCopy = [&](std::size_t stepCount) {
    if (!before) return network_;
    SignalNetwork copy = *before;
    copy.advance({&block, slots, 0, stepCount});
    return copy;
  };
  if (const Verdict verdict = verdict_ == Verdict::Fails ? verdict_ : classify(network_);
      verdict != verdict_) {
    verdict_ = verdict;
    const std::size_t stepCount = base::findFirstTrue(0, block.size(), [&](std::size_t count) {
      return classify(advanceCopy(count)) == verdict;
    });
    conclusiveStep_ = block.takeSnapshot(slots, stepCount - 1, previousStepCount);
    recordFirstViolations(advanceCopy(stepCount));
  }
  finishRound();
  if (history_.getStepCount() - history_.getFirstStep() >= nextCompactionSize_) compactSteps();
}

void ViolationTracker::finishRound() {
  if (listsAll_) recordViolations();
  for (Conjunct& conjunct : conjuncts_) conjunct.pendingSteps.removeDecidedSteps(network_);
}

void ViolationTracker::compactSteps() {
  NetworkCompactor compactor(network_);
  compactor.compactNetwork();
  std::size_t recordCount = 0;
  for (Conjunct& conjunct : conjuncts_) {
    const std::int64_t firstRetainedStep = compactor.getFirstRetainedStep(conjunct.edge);
    conjunct.pendingSteps.addSteps(
        compactor, conjunct.edge,
        conjunct.isInvariant ? firstRetainedStep : std::min<std::int64_t>(firstRetainedStep, 1),
        history_);
    recordCount += conjunct.pendingSteps.getRecordCount();
  }
  history_.discardSteps(network_.findFirstNeededStep());
  // A compaction takes time in proportion to what stays.
  nextCompactionSize_ =
      std::max(minCompactedSteps_, 2 * (history_.getStepCount() - history_.getFirstStep()) +
                                       static_cast<std::int64_t>(recordCount));
}

void ViolationTracker::finishTrace() {
  network_.finishTrace();
  if (verdict_ != Verdict::Fails) {
    recordFirstViolations(network_);
    verdict_ = firstViolations_.empty() ? Verdict::Holds : Verdict::Fails;
    conclusiveStep_ = {history_.getLocation(history_.getStepCount() - 1), {}};
  }
  finishRound();
}

FailedRuns ViolationTracker::listFailedRuns(const Conjunct& conjunct,
                                            const SignalNetwork& network) const {
  FailedRuns runs = conjunct.pendingSteps.listFailedRuns(network);
  for (const auto [begin, end] : conjunct.selectSteps(network.getDecided(conjunct.edge, false))) {
    const bool isNewRun = std::exchange(runs.end, end) != begin;
    if (runs.unlistedCount > 0) {
      if (isNewRun) ++runs.unlistedCount;
    } else if (isNewRun) {
      runs.listed.emplace_back(history_.getLocation(begin), history_.getLocation(end - 1));
    } else {
      runs.listed.back().second = history_.getLocation(end - 1);
    }
  }
  return runs;
}

void ViolationTracker::recordFirstViolations(const SignalNetwork& network) {
  for (const Conjunct& conjunct : conjuncts_) {
    const auto runs = listFailedRuns(conjunct, network).listed;
    if (!runs.empty())
      firstViolations_.push_back({conjunct.requirement, runs[0].first, runs[0].second});
  }
  firstViolations_ = mergeRuns(std::move(firstViolations_));
}

void ViolationTracker::recordViolations() {
  std::vector<std::pair<Conjunct*, FailedRuns>> failures;
  for (Conjunct& conjunct : conjuncts_) {
    if (FailedRuns runs = listFailedRuns(conjunct, network_); !runs.listed.empty())
      failures.emplace_back(&conjunct, std::move(runs));
  }
  // The first step of each run, and its indices in `failures`.
  std::vector<std::tuple<std::uint64_t, std::size_t, std::size_t>> order;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const auto& listed = failures[i].second.listed;
    for (std::size_t j = 0; j < listed.size(); ++j) order.emplace_back(listed[j].first.step, i, j);
  }
  if (failures.size() > 1) std::ranges::sort(order);
  for (const auto& [step, i, j] : order) {
    const auto& [conjunct, runs] = failures[i];
    recordViolation(*conjunct,
                    {conjunct->requirement, runs.listed[j].first, runs.listed[j].second});
  }
  for (const auto& [conjunct, runs] : failures) {
    if (runs.unlistedCount == 0) continue;
    unlistedCount_ += runs.unlistedCount;
    conjunct->lastRunEnd = runs.end;
    conjunct->lastRunIndex = kMaxListedViolations;
  }
}

void ViolationTracker::recordViolation(Conjunct& conjunct, const StepRun& run) {
  const std::int64_t previousEnd =
      std::exchange(conjunct.lastRunEnd, static_cast<std::int64_t>(run.last.step));
  if (std::cmp_equal(previousEnd, run.first.step - 1)) {
    if (conjunct.lastRunIndex < violations_.size())
      violations_[conjunct.lastRunIndex].last = run.last;
    return;
  }
  if (onViolation) onViolation(run);
  conjunct.lastRunIndex = violations_.size();
  if (violations_.size() < kMaxListedViolations) {
    violations_.push_back(run);
  } else {
    ++unlistedCount_;
  }
}

std::vector<StepRun> ViolationTracker::listViolations() const {
  return listsAll_ ? mergeRuns(violations_) : firstViolations_;
}

std::map<std::size_t, StepLocation> ViolationTracker::findFirstPendingSteps() const {
  std::map<std::size_t, StepLocation> locations;
  for (const Conjunct& conjunct : conjuncts_) {
    const logic::Signal steps = conjunct.selectSteps(network_.getUnknown(conjunct.edge));
    std::optional<StepLocation> first = conjunct.pendingSteps.findFirstStep();
    if (!first && !steps.empty()) first = history_.getLocation(steps[0].begin);
    if (!first) continue;
    StepLocation& location = locations.try_emplace(conjunct.requirement, *first).first->second;
    if (first->step < location.step) location = *first;
  }
  return locations;
}

}  // namespace tactus::detail::monitor
