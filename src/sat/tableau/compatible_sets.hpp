// Refuter's moves: the maximal sets of a step's next obligations that one joint action can enforce,
// split into components that share no atom. There may be exponentially many, so they are enumerated
// in batches.
#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "sat/options.hpp"
#include "sat/tableau/compatibility_abstraction.hpp"
#include "sat/tableau/maximal_cliques.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/step.hpp"

namespace tactus::detail::sat {

// Both members are sorted sets.
struct CompatibleSet {
  std::vector<ObligationId> obligations;
  std::vector<ObligationId> inherited;  // those whose traces continue from the prestate
};

struct CoveringSet {
  CompatibleSet compatibleSet;
  std::vector<ObligationId> requested;  // the subset that belongs to the requested strategies
};

class CompatibleSetEnumerator {
 public:
  CompatibleSetEnumerator(std::span<const NextObligation> nextObligations,
                          const CompatibilityAbstraction& abstraction, RefinementLevel level,
                          Obligations& obligations, base::Budget& budget);

  // The next batch. A compatible set may occur more than once.
  std::vector<CompatibleSet> getNext();
  [[nodiscard]] bool isFinished() const { return components_.empty(); }
  [[nodiscard]] bool hasIncompatiblePair() const { return hasIncompatiblePair_; }
  [[nodiscard]] std::size_t getComparisonCount() const { return comparisonCount_; }

  // Compatible sets that together cover <<>> and `strategies`, which are compatible. Their
  // `requested` subsets share no atom. It must precede any call of `getNext`.
  std::vector<CoveringSet> findCoveringSets(std::span<const StrategyKey> strategies);

 private:
  // The next obligations of one strategy.
  struct ObligationGroup {
    StrategyKey strategy;
    std::vector<ObligationId> obligations;
  };
  struct Component {
    std::vector<ObligationGroup> groups;
    MaximalCliques cliques;
  };

  MaximalCliques createCliqueEnumerator(const std::vector<ObligationGroup>& groups,
                                        const CompatibilityAbstraction& abstraction,
                                        RefinementLevel level);
  bool appendBatch(Component& component, std::vector<CompatibleSet>& out);
  void appendClique(const Component& component, const MaximalCliques::Clique& clique,
                    std::vector<CompatibleSet>& out);

  Obligations& obligations_;
  const SatOptions& options_ = obligations_.getOptions();
  base::Budget& budget_;
  std::vector<Component> components_;
  std::minstd_rand random_;
  bool isFirstBatch_ = true;
  bool hasIncompatiblePair_ = false;
  std::size_t comparisonCount_ = 0;
};

}  // namespace tactus::detail::sat
