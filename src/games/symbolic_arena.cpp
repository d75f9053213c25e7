#include "games/symbolic_arena.hpp"

#include <algorithm>
#include <utility>

#include "bdd/manager.hpp"

namespace tactus::detail::games {

SymbolicArena::SymbolicArena(Rules rules, const bdd::BddSubstitution& latchUpdate)
    : rules_(std::move(rules)), latchUpdate_(latchUpdate) {}

SymbolicArena::Region SymbolicArena::getEnterableVertices(const Subgame& subgame) const {
  return rules_.computeEnterableVertices ? rules_.computeEnterableVertices(subgame)
                                         : subgame.inside;
}

SymbolicArena::Region SymbolicArena::getOutside(Player player, const Subgame& subgame) {
  return player == Player::Even ? subgame.evenOutside : ~(subgame.inside | subgame.evenOutside);
}

SymbolicArena::Region SymbolicArena::computeAttractor(Player player, const Region& target,
                                                      const Subgame& subgame,
                                                      std::vector<Region>* rings) const {
  const bool isEven = player == Player::Even;
  const Region open = subgame.inside - target;
  if (rings != nullptr) rings->push_back(target | getOutside(player, subgame));
  if (open.isFalse()) return subgame.inside;
  const Region won = isEven ? subgame.evenOutside | target : subgame.evenOutside;
  const SetFunction computePredecessor =
      rules_.preparePredecessor ? rules_.preparePredecessor(won, open) : [&](const Region& set) {
        return rules_.computeEvenPredecessor(won | (open & set));
      };
  // Substituting their next values would only rebuild a part of `open`.
  bdd::Bdd falseLatches(true);
  for (const auto& [variable, next] : rules_.sinkLatches) {
    if (!open.intersects(next)) falseLatches -= next.getManager().makeLiteral(variable);
  }
  // The iteration is on the latch values that `player` wins, whose BDD lacks the game's relation.
  Region forcing;
  Region entering;
  while (!entering.isTrue()) {
    const Region next = isEven ? computePredecessor(entering) : ~computePredecessor(~entering);
    const Region previous = std::exchange(forcing, next.cofactor(falseLatches));
    if (previous == forcing) break;
    entering = latchUpdate_(forcing);
    if (rings != nullptr) rings->push_back(rings->front() | (open & entering));
  }
  return subgame.inside - (open - entering);
}

SymbolicArena::Subgame SymbolicArena::removeAttractor(const Subgame& subgame,
                                                      const Region& attracted, Player player) {
  return {subgame.inside - attracted,
          player == Player::Even ? subgame.evenOutside | attracted : subgame.evenOutside};
}

// The current vertex is in the last ring and not in the first.
SymbolicArena::Region SymbolicArena::findPreviousRing(const std::vector<Region>& rings,
                                                      const Contains& contains) {
  return *std::prev(std::partition_point(rings.begin() + 1, rings.end() - 1,
                                         [&](const Region& ring) { return !contains(ring); }));
}

}  // namespace tactus::detail::games
