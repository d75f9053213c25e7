#include "check/symbolic/buchi_product.hpp"

#include <deque>

namespace tactus::detail::check {

SymbolicBuchiProduct::SymbolicBuchiProduct(models::SymbolicModel& model, RegionAutomaton automaton)
    : model_(model),
      automaton_(std::move(automaton)),
      incoming_(automaton_.edges.size()),
      winning_(incoming_.size()),
      fairHull_(incoming_.size()),
      preimageCache_(incoming_.size()) {
  for (std::size_t c = 0; c < automaton_.components.size(); ++c) {
    const RegionAutomaton::Component& component = automaton_.components[c];
    for (const std::size_t state : component.members) {
      for (const RegionAutomaton::Edge& edge : automaton_.edges[state]) {
        if (automaton_.componentByState[edge.target] == c)
          incoming_[edge.target].emplace_back(state, edge.guard);
        else
          winning_[state] |= edge.guard & getCachedPreimage(winning_[edge.target], edge.target);
      }
    }
    if (component.canAccept) computeFairHull(c);
    for (const std::size_t state : component.members) winning_[state] |= fairHull_[state];
    closeBackward(c, winning_, nullptr);
  }
}

const bdd::Bdd& SymbolicBuchiProduct::getCachedPreimage(const bdd::Bdd& set, std::size_t state) {
  auto& [cachedSet, image] = preimageCache_[state];
  if (cachedSet != set) image = set.isTrue() ? ~model_.getDeadEnds() : model_.computePreimage(set);
  cachedSet = set;
  return image;
}

ProductSet SymbolicBuchiProduct::computeFulfillingStates(std::size_t component,
                                                         std::optional<std::size_t> promise) {
  ProductSet retained(fairHull_.size());
  for (const std::size_t state : automaton_.components[component].members) {
    for (const RegionAutomaton::Edge& edge : automaton_.edges[state]) {
      if (automaton_.componentByState[edge.target] == component)
        retained[state] |= (promise ? edge.fulfilmentGuards[*promise] : edge.guard) &
                           getCachedPreimage(fairHull_[edge.target], edge.target);
    }
    retained[state] &= fairHull_[state];
  }
  return retained;
}

void SymbolicBuchiProduct::computeFairHull(std::size_t component) {
  for (const std::size_t state : automaton_.components[component].members)
    fairHull_[state] = bdd::Bdd(true);
  const std::size_t promiseCount = automaton_.components[component].promiseCount;
  const auto removeDeadlocks = [&] {
    while (shrinkFairHull(component, computeFulfillingStates(component, std::nullopt))) {
    }
  };
  removeDeadlocks();
  const std::size_t constraintCount = promiseCount + automaton_.streettPairs.size();
  for (std::size_t next = 0, stableCount = 0; stableCount < constraintCount;
       next = (next + 1) % constraintCount) {
    const StreettPair<bdd::Bdd>* streettPair =
        next < promiseCount ? nullptr : &automaton_.streettPairs[next - promiseCount];
    ProductSet retained = streettPair != nullptr
                              ? restrictFairHull(component, streettPair->recurrent)
                              : computeFulfillingStates(component, next);
    closeBackward(component, retained, &fairHull_);
    for (const std::size_t state : automaton_.components[component].members) {
      if (streettPair != nullptr) retained[state] |= fairHull_[state] & streettPair->persistent;
    }
    stableCount = shrinkFairHull(component, retained) ? 0 : stableCount + 1;
    if (stableCount == 0) removeDeadlocks();
  }
}

ProductSet SymbolicBuchiProduct::restrictFairHull(std::size_t component,
                                                  const bdd::Bdd& region) const {
  ProductSet part(fairHull_.size());
  for (const std::size_t state : automaton_.components[component].members)
    part[state] = fairHull_[state] & region;
  return part;
}

bool SymbolicBuchiProduct::shrinkFairHull(std::size_t component, const ProductSet& retained) {
  bool hasShrunk = false;
  for (const std::size_t state : automaton_.components[component].members) {
    if (model_.isEmpty(fairHull_[state] - retained[state])) continue;
    fairHull_[state] = model_.restrictIfLarge(retained[state]);
    hasShrunk = true;
  }
  return hasShrunk;
}

bool SymbolicBuchiProduct::addStates(bdd::Bdd& set, bdd::Bdd& frontier,
                                     const bdd::Bdd& candidates) {
  const bdd::Bdd added = candidates - set;
  if (model_.isEmpty(added)) return false;
  set = model_.restrictIfLarge(set | added);
  frontier |= added & set;
  return true;
}

void SymbolicBuchiProduct::closeBackward(std::size_t component, ProductSet& set,
                                         const ProductSet* within) {
  const std::vector<std::size_t>& members = automaton_.components[component].members;
  base::HashMap<std::size_t, bdd::Bdd> frontier;
  for (const std::size_t state : members)
    frontier[state] = set[state] = model_.restrictIfLarge(set[state]);
  for (std::deque queue(members.begin(), members.end()); !queue.empty(); queue.pop_front()) {
    const std::size_t state = queue.front();
    const bdd::Bdd added = std::exchange(frontier[state], {});
    if (added.isFalse() || incoming_[state].empty()) continue;
    const bdd::Bdd preimage =
        getCachedPreimage(added.countNodes() < set[state].countNodes() ? added : set[state], state);
    for (const auto& [source, guard] : incoming_[state]) {
      const bool isQueued = !frontier[source].isFalse();
      if (addStates(set[source], frontier[source],
                    preimage & guard & (within != nullptr ? (*within)[source] : bdd::Bdd(true))) &&
          !isQueued)
        queue.push_back(source);
    }
  }
}

}  // namespace tactus::detail::check
