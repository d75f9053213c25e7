#include "monitor/prefix_classifier.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/minimal_subset.hpp"

namespace tactus::detail::monitor {

PrefixClassifier::PrefixClassifier(logic::FormulaManager& formulas,
                                   logic::IsSatisfiable isSatisfiable, base::Budget& budget)
    : isSatisfiable_(std::move(isSatisfiable)), negation_(formulas, budget) {}

Verdict PrefixClassifier::classifyPrefix(const ActiveStates& activeStates) {
  std::vector<logic::FormulaId> allStates;
  for (const std::vector<logic::FormulaId>& requirementStates : activeStates)
    base::append(allStates, requirementStates);
  base::makeSet(allStates);
  if (base::setContains(allStates, logic::kTrue)) return Verdict::Fails;
  if (std::none_of(allStates.begin(), allStates.end(),
                   [&](logic::FormulaId f) { return isStateSatisfiable(f); }))
    return Verdict::Holds;
  if (base::isSubset(allStates, falsifiableStates_)) return Verdict::Open;
  // Usually one suffix falsifies every state seen so far, so caching the union avoids most queries.
  std::vector<logic::FormulaId> merged = base::uniteSets(allStates, falsifiableStates_);
  if (merged.size() > allStates.size() && areNegationsSatisfiable(merged)) {
    falsifiableStates_ = std::move(merged);
  } else if (areNegationsSatisfiable(allStates)) {
    falsifiableStates_ = std::move(allStates);
  } else {
    return Verdict::Fails;
  }
  return Verdict::Open;
}

ViolationCause PrefixClassifier::findViolationCause(const ActiveStates& activeStates) {
  std::vector<std::size_t> indices(activeStates.size());
  std::iota(indices.begin(), indices.end(), 0);
  ViolationCause cause;
  std::copy_if(indices.begin(), indices.end(), std::back_inserter(cause.requirements),
               [&](std::size_t i) { return !hasSatisfyingSuffix(activeStates[i]); });
  if (!cause.requirements.empty()) return cause;
  const auto isConflict = [&](const std::vector<std::size_t>& subset) {
    std::vector<logic::FormulaId> subsetStates;
    for (const std::size_t i : subset) base::append(subsetStates, activeStates[i]);
    return !hasSatisfyingSuffix(std::move(subsetStates));
  };
  return {base::findMinimalSubset(std::move(indices), isConflict), true};
}

bool PrefixClassifier::hasSatisfyingSuffix(std::vector<logic::FormulaId> activeStates) {
  base::makeSet(activeStates);
  return base::isSubset(activeStates, falsifiableStates_) ||
         (!base::setContains(activeStates, logic::kTrue) && areNegationsSatisfiable(activeStates));
}

bool PrefixClassifier::isStateSatisfiable(logic::FormulaId activeState) {
  if (!isSatisfiable_) return activeState != logic::kFalse;
  if (const auto cached = satisfiabilityCache_.find(activeState);
      cached != satisfiabilityCache_.end())
    return cached->second;
  return satisfiabilityCache_[activeState] = isSatisfiable_({&activeState, 1});
}

bool PrefixClassifier::areNegationsSatisfiable(std::span<const logic::FormulaId> activeStates) {
  if (!isSatisfiable_) return true;
  std::vector<logic::FormulaId> negations;
  for (const logic::FormulaId activeState : activeStates)
    negations.push_back(negation_(activeState));
  return isSatisfiable_(negations);
}

}  // namespace tactus::detail::monitor
