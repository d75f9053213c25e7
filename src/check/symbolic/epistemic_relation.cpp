#include "check/symbolic/epistemic_relation.hpp"

#include <algorithm>
#include <iterator>

#include "check/accessibility.hpp"

namespace tactus::detail::check {

SymbolicEpistemicRelation::SymbolicEpistemicRelation(models::SymbolicModel& model, logic::Op kind,
                                                     const std::vector<logic::AgentId>& group,
                                                     bdd::Bdd worlds)
    : model_(model),
      isCommon_(getAccessibility(kind) == Accessibility::TransitiveClosure),
      worlds_(std::move(worlds)) {
  if (getAccessibility(kind) == Accessibility::GreenStates) {
    worlds_ -= model.getSystem().agents[group[0]].redStates;
    observers_.push_back({group, {}});
    return;
  }
  for (const logic::AgentId agent : group) {
    if (observers_.empty() || getAccessibility(kind) != Accessibility::Intersection)
      observers_.emplace_back();
    observers_.back().agents.push_back(agent);
    observers_.back().observable =
        base::uniteSets(observers_.back().observable, model.getSystem().agents[agent].observables);
  }
}

// Divide and conquer: each half of `observers` continues from the projection of `set`, which is far
// smaller.
// NOLINTNEXTLINE(misc-no-recursion): it halves the group
bdd::Bdd SymbolicEpistemicRelation::projectOntoObservers(std::span<const Observer> observers,
                                                         const bdd::Bdd& set,
                                                         const bdd::Bdd& within) {
  std::vector<models::VariableId> observable;
  for (const Observer& observer : observers) base::append(observable, observer.observable);
  base::makeSet(observable);
  std::vector<models::VariableId> hidden;
  std::ranges::set_difference(model_.getVisibleVariables(), observable, std::back_inserter(hidden));
  bdd::Bdd projection = set.andExists(within, model_.getEncoding().buildVariableCube(hidden));
  if (observers.size() == 1 || projection.isConstant()) return projection;
  const bdd::Bdd first =
      projectOntoObservers(observers.first(observers.size() / 2), projection, bdd::Bdd(true));
  return model_.restrictIfLarge(
      first |
      projectOntoObservers(observers.subspan(observers.size() / 2), projection, bdd::Bdd(true)));
}

bdd::Bdd SymbolicEpistemicRelation::computeEpistemicPreimage(const bdd::Bdd& region) {
  bdd::Bdd preimage = projectOntoObservers(observers_, region, worlds_);
  for (bdd::Bdd previous = region; isCommon_ && (preimage - previous).intersects(worlds_);)
    previous = std::exchange(preimage, projectOntoObservers(observers_, preimage, worlds_));
  return preimage;
}

std::vector<SymbolicEpistemicRelation::Link> SymbolicEpistemicRelation::findChain(
    bdd::BddValuation start, const bdd::Bdd& region) {
  std::vector<bdd::Bdd> rings{region};
  while (isCommon_) {
    bdd::Bdd nextRing = projectOntoObservers(observers_, rings.back(), worlds_);
    if (nextRing.evaluate(start)) break;
    rings.push_back(std::move(nextRing));
  }
  std::vector<Link> chain;
  for (auto ring = rings.rbegin(); ring != rings.rend(); ++ring) {
    const bdd::Bdd ringStates = *ring & worlds_;
    for (const Observer& observer : observers_) {
      const bdd::Bdd indistinguishable = model_.getEncoding().encodeValues(
          model_.getEncoding().decodeValues(start, observer.observable));
      if (!indistinguishable.intersects(ringStates)) continue;
      start = model_.pickState(indistinguishable & ringStates, start);
      chain.push_back({observer.agents, start});
      break;
    }
  }
  return chain;
}

}  // namespace tactus::detail::check
