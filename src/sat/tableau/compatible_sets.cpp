#include "sat/tableau/compatible_sets.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::sat {

CompatibleSetEnumerator::CompatibleSetEnumerator(std::span<const NextObligation> nextObligations,
                                                 const CompatibilityAbstraction& abstraction,
                                                 RefinementLevel level, Obligations& obligations,
                                                 base::Budget& budget)
    : obligations_(obligations), budget_(budget) {
  if (nextObligations.empty()) return;
  std::vector<ObligationId> obligationIds;
  obligationIds.reserve(nextObligations.size());
  for (const NextObligation& nextObligation : nextObligations)
    obligationIds.push_back(nextObligation.obligation);
  // Obligations that are in no compatible set together may share atoms across components. Equal
  // obligations stay in one component, so that `removeSubsumedGroups` sees both.
  const auto canCooccur = [&](std::size_t i, std::size_t j) {
    const StrategyKey a = nextObligations[i].strategy;
    const StrategyKey b = nextObligations[j].strategy;
    return a == b || obligationIds[i] == obligationIds[j] ||
           obligations.areCompatible(a.quantifier, b.quantifier);
  };
  for (const Independence::Group& indices :
       obligations.computeIndependentGroups(obligationIds, canCooccur)) {
    std::vector<ObligationGroup> groups;
    for (const std::size_t index : indices) {
      const NextObligation& nextObligation = nextObligations[index];
      if (groups.empty() || groups.back().strategy != nextObligation.strategy) {
        groups.push_back({nextObligation.strategy, {}});
      }
      groups.back().obligations.push_back(nextObligation.obligation);
    }
    MaximalCliques cliques = createCliqueEnumerator(groups, abstraction, level);
    components_.push_back({std::move(groups), std::move(cliques)});
  }
}

MaximalCliques CompatibleSetEnumerator::createCliqueEnumerator(
    const std::vector<ObligationGroup>& groups, const CompatibilityAbstraction& abstraction,
    RefinementLevel level) {
  std::vector<MaximalCliques::Vertices> neighbours;
  neighbours.reserve(groups.size());
  std::vector<std::size_t> refined;
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const QuantifierId quantifier = groups[i].strategy.quantifier;
    const bool isRefined = abstraction.isRefined(quantifier, level);
    neighbours.emplace_back(groups.size()).set().reset(i);
    for (const std::size_t j : isRefined ? all : refined) {
      budget_.poll();
      ++comparisonCount_;
      if (obligations_.areCompatible(quantifier, groups[j].strategy.quantifier)) continue;
      hasIncompatiblePair_ = true;
      neighbours[i].reset(j);
      neighbours[j].reset(i);
    }
    if (isRefined) refined.push_back(i);
    all.push_back(i);
  }
  return {std::move(neighbours), options_.getValue("successors.max-pivots")};
}

std::vector<CompatibleSet> CompatibleSetEnumerator::getNext() {
  std::vector<CompatibleSet> found;
  std::erase_if(components_, [&](Component& component) { return !appendBatch(component, found); });
  isFirstBatch_ = false;
  return found;
}

std::vector<CoveringSet> CompatibleSetEnumerator::findCoveringSets(
    std::span<const StrategyKey> strategies) {
  const auto isRequested = [&](StrategyKey strategy) {
    return strategy.quantifier == kAllPaths || base::setContains(strategies, strategy);
  };
  std::vector<CoveringSet> found;
  for (const Component& component : components_) {
    std::vector<std::size_t> order = Independence::makeIndexRange(component.groups.size());
    const auto others = std::stable_partition(order.begin(), order.end(), [&](std::size_t index) {
      return isRequested(component.groups[index].strategy);
    });
    std::vector<ObligationId> requested;
    for (auto index = order.begin(); index != others; ++index)
      base::append(requested, component.groups[*index].obligations);
    std::vector<CompatibleSet> compatibleSets;
    appendClique(component, component.cliques.buildGreedyClique(order), compatibleSets);
    for (CompatibleSet& compatibleSet : compatibleSets) {
      std::vector<ObligationId> covered = requested;
      std::erase_if(covered, [&](ObligationId o) {
        return !base::setContains(compatibleSet.obligations, o);
      });
      base::makeSet(covered);
      if (!covered.empty()) found.push_back({std::move(compatibleSet), std::move(covered)});
    }
  }
  return found;
}

// Returns whether `component` may have more cliques.
bool CompatibleSetEnumerator::appendBatch(Component& component, std::vector<CompatibleSet>& out) {
  const std::size_t batchSize =
      options_.getValue("successors.batch-size") + component.groups.size();
  for (std::size_t count = 0; count < batchSize; ++count) {
    const auto clique = component.cliques.getNext(budget_);
    if (!clique) return false;
    appendClique(component, *clique, out);
  }
  // Among very many compatible sets, a few random ones soon contain any small unsatisfiable core.
  const std::size_t sampleCount = isFirstBatch_ ? 0 : options_.getValue("successors.samples");
  for (std::size_t count = 0; count < sampleCount; ++count) {
    appendClique(component, component.cliques.sampleClique(random_), out);
  }
  return true;
}

void CompatibleSetEnumerator::appendClique(const Component& component,
                                           const MaximalCliques::Clique& clique,
                                           std::vector<CompatibleSet>& out) {
  CompatibleSet whole;
  for (const std::size_t index : clique) {
    const ObligationGroup& group = component.groups[index];
    base::append(whole.obligations, group.obligations);
    if (group.strategy.isFromPrestate()) base::append(whole.inherited, group.obligations);
  }
  base::makeSet(whole.obligations);
  base::makeSet(whole.inherited);
  if (clique.size() == component.groups.size()) {
    out.push_back(std::move(whole));
    return;
  }
  for (const Independence::Group& indices :
       obligations_.computeIndependentGroups(whole.obligations)) {
    CompatibleSet& compatibleSet = out.emplace_back();
    for (const std::size_t index : indices) {
      const ObligationId obligation = whole.obligations[index];
      compatibleSet.obligations.push_back(obligation);
      if (base::setContains(whole.inherited, obligation))
        compatibleSet.inherited.push_back(obligation);
    }
  }
}

}  // namespace tactus::detail::sat
