#include "monitor/specification_monitor.hpp"

#include <algorithm>
#include <utility>

#include "logic/time_bounds.hpp"

namespace tactus::detail::monitor {
namespace {

std::vector<bool> findTimedRequirements(const logic::FormulaManager& formulas,
                                        std::span<const logic::Requirement> requirements,
                                        base::Budget& budget) {
  std::vector<bool> isTimed;
  isTimed.reserve(requirements.size());
  for (const logic::Requirement& requirement : requirements)
    isTimed.push_back(logic::computeTimeStep(formulas, requirement.formula, budget) > 0);
  return isTimed;
}

// A timed requirement becomes true, so that the indices stay.
std::vector<logic::FormulaId> listUntimedFormulas(std::span<const logic::Requirement> requirements,
                                                  const std::vector<bool>& isTimed) {
  std::vector<logic::FormulaId> untimed(requirements.size(), logic::kTrue);
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    if (!isTimed[i]) untimed[i] = requirements[i].formula;
  }
  return untimed;
}

}  // namespace

SpecificationMonitor::SpecificationMonitor(logic::FormulaManager& formulas,
                                           std::span<const logic::Requirement> requirements,
                                           MonitorOptions options, PrefixClassifier& classifier,
                                           base::Budget& budget)
    : options_(options),
      classifier_(classifier),
      isTimed_(findTimedRequirements(formulas, requirements, budget)),
      hasTimedRequirement_(std::ranges::contains(isTimed_, true)),
      exact_(formulas, listUntimedFormulas(requirements, isTimed_), options.isFinite, classifier,
             budget) {
  if (!hasTimedRequirement_ && !options.listsAllViolations) return;
  tracker_ = std::make_unique<ViolationTracker>(formulas, requirements, isTimed_,
                                                options.listsAllViolations, budget);
}

void SpecificationMonitor::addBlock(StepBlock block, std::span<const std::size_t> slots) {
  if (block.size() == 0 || !needsSteps()) return;
  for (std::size_t i = 0; i < block.size() && recordedSteps_.size() < options_.maxRecordedSteps;
       ++i)
    recordedSteps_.push_back(block.takeSnapshot(slots, i, 0).trueAtoms);
  const bool keepsContext =
      options_.contextStepCount > 0 &&
      (getVerdict() != Verdict::Fails ||
       lastStep_.step < getVerdictStep().location.step + options_.contextStepCount);
  if (keepsContext) context_.push_back({block, lastStep_.step});
  lastStep_ = block.getLocation(block.size() - 1, lastStep_.step);
  if (tracker_) tracker_->addBlock(block, slots);
  exact_.addBlock(std::move(block), slots);
  if (keepsContext || (tracker_ && tracker_->getVerdict() == Verdict::Fails)) updateVerdict();
  trimContext();
}

void SpecificationMonitor::trimContext() {
  while (context_.size() > 1 && getVerdict() != Verdict::Fails &&
         context_[1].previousStepCount + options_.contextStepCount <= lastStep_.step)
    context_.pop_front();
}

void SpecificationMonitor::finishTrace() {
  if (!needsSteps()) return;
  // After a failure, the end matters only for the list of violations.
  if (getVerdict() == Verdict::Open && exact_.getVerdict() == Verdict::Open) exact_.finishTrace();
  const bool hasFailed = getVerdict() == Verdict::Fails && !exact_.isFinished();
  if (tracker_) tracker_->finishTrace();
  isFinished_ = !hasFailed;
}

Verdict SpecificationMonitor::getVerdict() const {
  const Verdict exactVerdict = exact_.getVerdict();
  if (!tracker_ || exactVerdict == Verdict::Fails) return exactVerdict;
  if (tracker_->getVerdict() == Verdict::Fails) return Verdict::Fails;
  return hasTimedRequirement_ && tracker_->getVerdict() == Verdict::Open ? Verdict::Open
                                                                         : exactVerdict;
}

bool SpecificationMonitor::needsSteps() const {
  const Verdict verdict = getVerdict();
  return !isFinished_ &&
         (verdict == Verdict::Open || (verdict == Verdict::Fails && options_.listsAllViolations));
}

bool SpecificationMonitor::isExactFailureFirst() const {
  return exact_.getVerdict() == Verdict::Fails &&
         (isFinished_ || !tracker_ || tracker_->getVerdict() != Verdict::Fails ||
          exact_.getConclusiveStep().location.step <= tracker_->getConclusiveStep().location.step);
}

StepSnapshot SpecificationMonitor::getVerdictStep() const {
  const Verdict verdict = getVerdict();
  if (isFinished_ || verdict == Verdict::Open) return {lastStep_, {}};
  const StepSnapshot& exactStep = exact_.getConclusiveStep();
  const bool isExactStep =
      verdict == Verdict::Fails
          ? isExactFailureFirst()
          : !hasTimedRequirement_ ||
                exactStep.location.step >= tracker_->getConclusiveStep().location.step;
  return isExactStep ? exactStep : tracker_->getConclusiveStep();
}

std::span<const StepRun> SpecificationMonitor::getFirstViolations() const {
  if (!tracker_ || tracker_->getConclusiveStep().location.step != getVerdictStep().location.step)
    return {};
  return tracker_->getFirstViolations();
}

ViolationCause SpecificationMonitor::findViolationCause() const {
  ViolationCause cause;
  if (isExactFailureFirst()) cause = classifier_.findViolationCause(exact_.getActiveStates());
  for (const StepRun& run : getFirstViolations()) {
    if (std::exchange(cause.isJoint, false)) cause.requirements.clear();
    cause.requirements.push_back(run.requirement);
  }
  base::makeSet(cause.requirements);
  return cause;
}

}  // namespace tactus::detail::monitor
