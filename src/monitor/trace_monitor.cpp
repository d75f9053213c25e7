#include "monitor/trace_monitor.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/minimal_subset.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/simplifier.hpp"
#include "monitor/progression.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::size_t kMaxBufferedBytes = std::size_t{16} << 20U;
constexpr std::size_t kMaxCheckpoints = 32;
constexpr std::size_t kBlockStepsPerBound = 32;
constexpr std::size_t kMaxBlockCapacity = std::size_t{1} << 22U;

ActiveStates buildInitialStates(logic::FormulaManager& formulas,
                                std::span<const logic::FormulaId> requirements, bool isFinite,
                                base::Budget& budget) {
  logic::Simplifier simplify(formulas, budget);
  ActiveStates activeStates;
  for (const logic::FormulaId requirement : requirements) {
    const logic::FormulaId negation = logic::toExtendedNormalForm(
        formulas,
        formulas.make(logic::Op::Not, {logic::reduceToWindows(formulas, requirement, budget)}),
        isFinite, budget);
    const bool isPlain = !isFinite && !formulas.getTraits(negation).isExtended();
    activeStates.push_back({isPlain ? simplify(negation) : negation});
  }
  return activeStates;
}

std::size_t computeBlockCapacity(const logic::FormulaManager& formulas,
                                 std::span<const logic::FormulaId> requirements,
                                 base::Budget& budget) {
  std::size_t maxBound = 0;
  for (const logic::FormulaId requirement : requirements)
    maxBound =
        std::max<std::size_t>(maxBound, logic::computeMaxBound(formulas, requirement, budget));
  return std::max(
      StepBlock::kDefaultCapacity,
      std::min(maxBound, kMaxBlockCapacity / kBlockStepsPerBound) * kBlockStepsPerBound);
}

// Whether a requirement has failed without a satisfiability check.
bool isViolated(const ActiveStates& activeStates) {
  return std::ranges::any_of(activeStates, [](const auto& requirementStates) {
    return base::setContains(requirementStates, logic::kTrue);
  });
}

}  // namespace

TraceMonitor::TraceMonitor(logic::FormulaManager& formulas,
                           std::span<const logic::FormulaId> requirements, bool isFinite,
                           PrefixClassifier& classifier, base::Budget& budget)
    : formulas_(formulas),
      classifier_(classifier),
      budget_(budget),
      isFinite_(isFinite),
      blockCapacity_(computeBlockCapacity(formulas, requirements, budget)),
      activeStates_(buildInitialStates(formulas, requirements, isFinite, budget)),
      verdict_(classifier.classifyPrefix(activeStates_)) {}

void TraceMonitor::addBlock(StepBlock block, std::span<const std::size_t> slots) {
  if (block.size() == 0 || verdict_ != Verdict::Open) return;
  slots_ = slots;
  isVerdictCurrent_ = false;
  stepCount_ += block.size();
  bufferedBytes_ += block.getByteCount();
  const Checkpoint& checkpoint =
      checkpoints_.emplace_back(Checkpoint{std::move(block), activeStates_});
  advanceActiveStates(activeStates_, {&checkpoint.block, slots, 0, checkpoint.block.size()},
                      isFinite_, formulas_, budget_);
  if (isViolated(activeStates_) || bufferedBytes_ >= kMaxBufferedBytes ||
      checkpoints_.size() >= kMaxCheckpoints)
    updateVerdict();
}

void TraceMonitor::updateVerdict() {
  if (std::exchange(isVerdictCurrent_, true)) return;
  verdict_ = classifier_.classifyPrefix(activeStates_);
  if (verdict_ != Verdict::Open) findFirstConclusiveStep();
  checkpoints_.clear();
  bufferedBytes_ = 0;
}

void TraceMonitor::finishTrace() {
  isFinished_ = true;
  for (std::vector<logic::FormulaId>& requirementStates : activeStates_) {
    const bool failsAtEnd =
        !requirementStates.empty() && evaluateAtEnd(formulas_, requirementStates[0], budget_);
    requirementStates.assign(failsAtEnd ? 1 : 0, logic::kTrue);
  }
  verdict_ = classifier_.classifyPrefix(activeStates_);
}

TraceMonitor::Transition TraceMonitor::findFirstStep(
    const std::function<bool(const ActiveStates&)>& predicate) const {
  const std::size_t blockCount = base::findFirstTrue(
      0, checkpoints_.size(),
      [&](std::size_t count) { return predicate(checkpoints_[count].statesBefore); });
  const Checkpoint& last = checkpoints_[blockCount - 1];
  Transition step{
      last.statesBefore,
      blockCount < checkpoints_.size() ? checkpoints_[blockCount].statesBefore : activeStates_,
      {}};
  std::size_t consumedSteps = 0;  // the steps that `step.before` includes
  const std::size_t stepCount = base::findFirstTrue(0, last.block.size(), [&](std::size_t count) {
    ActiveStates states = step.before;
    advanceActiveStates(states, {&last.block, slots_, consumedSteps, count - consumedSteps},
                        isFinite_, formulas_, budget_);
    const bool isReached = predicate(states);
    (isReached ? step.after : step.before) = std::move(states);
    if (!isReached) consumedSteps = count;
    return isReached;
  });
  std::uint64_t previousStepCount = stepCount_;
  for (const Checkpoint& checkpoint : std::span(checkpoints_).subspan(blockCount - 1))
    previousStepCount -= checkpoint.block.size();
  step.snapshot = last.block.takeSnapshot(slots_, stepCount - 1, previousStepCount);
  return step;
}

// Most failures are conclusive only when they are evident, which takes one check to confirm.
void TraceMonitor::findFirstConclusiveStep() {
  const auto isConclusive = [&](const ActiveStates& activeStates) {
    return classifier_.classifyPrefix(activeStates) != Verdict::Open;
  };
  std::optional<Transition> step;
  if (isViolated(activeStates_)) step = findFirstStep(isViolated);
  if (!step || isConclusive(step->before)) step = findFirstStep(isConclusive);
  activeStates_ = std::move(step->after);
  conclusiveStep_ = std::move(step->snapshot);
}

}  // namespace tactus::detail::monitor
