#include "sat/tableau/compatibility_abstraction.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace tactus::detail::sat {

bool CompatibilityAbstraction::isRefined(QuantifierId quantifier, RefinementLevel level) const {
  if (level == kFullyRefined) return true;
  const auto entry = refinedAt_.find(quantifier);
  return entry != refinedAt_.end() && entry->second <= level;
}

bool CompatibilityAbstraction::isFullyRefined() const {
  // Before the first step <<>> may be the only quantifier.
  return !refinedAt_.empty() && refinedAt_.size() + 1 == obligations_.getQuantifierCount();
}

// A strategy that is incompatible with many others is in few compatible sets. So the member of the
// pair with more conflicts is refined, and with it every quantifier that has at least as many,
// which saves one refinement for each member of a symmetric specification.
void CompatibilityAbstraction::refine(IncompatiblePair incompatible,
                                      std::span<const NextObligation> nextObligations) {
  if (isRefined(incompatible.first, level_) || isRefined(incompatible.second, level_)) return;
  std::vector<StrategyKey> strategies;
  strategies.reserve(nextObligations.size());
  for (const NextObligation& nextObligation : nextObligations)
    strategies.push_back(nextObligation.strategy);
  base::makeSet(strategies);
  base::HashMap<QuantifierId, std::size_t> counts;
  for (const StrategyKey strategy : strategies) {
    const auto [entry, isNew] = counts.try_emplace(strategy.quantifier);
    if (!isNew) continue;
    for (const StrategyKey other : strategies) {
      budget_.poll();
      if (other != strategy && !obligations_.areCompatible(strategy.quantifier, other.quantifier))
        ++entry->second;
    }
  }
  const std::size_t threshold =
      std::max(counts.at(incompatible.first), counts.at(incompatible.second));
  level_ = base::toId<RefinementLevel>(base::toIndex(level_) + 1);
  if (!obligations_.getOptions().isEnabled("abstraction.refine-symmetric")) {
    refinedAt_.try_emplace(
        counts.at(incompatible.first) == threshold ? incompatible.first : incompatible.second,
        level_);
    return;
  }
  for (const auto& [quantifier, count] : counts) {
    if (count >= threshold) refinedAt_.try_emplace(quantifier, level_);
  }
}

}  // namespace tactus::detail::sat
