// An `EmersonLeiArena` on BDDs: the product of a game with the latches of a deterministic
// automaton.
//
// A vertex is a valuation of the latches and of the game's variables. An edge is a complete round:
// the latches are updated, and both players choose the next values of the game's variables. A
// player may leave a subgame in the middle of a round, so a subgame stores the winner of each
// vertex outside it.
#pragma once

#include <functional>
#include <vector>

#include "base/interning.hpp"
#include "bdd/bdd.hpp"
#include "games/emerson_lei_strategy.hpp"
#include "games/parity.hpp"

namespace tactus::detail::games {

class SymbolicArena {
 public:
  using Region = bdd::Bdd;
  struct Subgame {
    Region inside;
    Region evenOutside = {};  // the vertices outside that Even wins
  };
  using SetFunction = std::function<bdd::Bdd(const bdd::Bdd&)>;
  // The functions treat the latches as parameters.
  struct Rules {
    // The valuations from which Even can force the game's next values into the set.
    SetFunction computeEvenPredecessor;
    // See `EmersonLeiArena`. If it is empty, all vertices of a subgame are enterable.
    std::function<bdd::Bdd(const Subgame&)> computeEnterableVertices = {};
    // If given, it replaces `computeEvenPredecessor`: the predecessor of `won | (open & set)`, as
    // a function of `set`.
    std::function<SetFunction(const bdd::Bdd& won, const bdd::Bdd& open)> preparePredecessor = {};
    // Latches, with their next values, that are likely to stay false throughout a subgame.
    bdd::BddAssignments sinkLatches = {};
  };
  // Whether the current vertex is in a region.
  using Contains = std::function<bool(const Region&)>;

  // `latchUpdate` maps each latch to its next value, and must outlive the arena.
  SymbolicArena(Rules rules, const bdd::BddSubstitution& latchUpdate);

  static Region makeEmptyRegion() { return {}; }
  static bool isEmpty(const Region& region) { return region.isFalse(); }
  static const Region& getVertices(const Subgame& subgame) { return subgame.inside; }
  [[nodiscard]] Region getEnterableVertices(const Subgame& subgame) const;
  // Appends the successive approximations to `rings`, each with the player's outside vertices.
  Region computeAttractor(Player player, const Region& target, const Subgame& subgame,
                          std::vector<Region>* rings = nullptr) const;
  static Subgame removeAttractor(const Subgame& subgame, const Region& attracted, Player player);

  // The set into which `player`, who wins the current vertex, must force the next one. `Step` is a
  // `StrategyStep`, whose solution must outlive the arena's use.
  template <class Step>
  Region findStrategyTarget(Player player, const Step& step, const Contains& contains) {
    if (step.attractor == nullptr) return step.subgame->inside | getOutside(player, *step.subgame);
    return findPreviousRing(getRings(*step.attractor), contains);
  }
  // Those of `computeAttractor`, for an attractor of a solution.
  template <class Attractor>
  const std::vector<Region>& getRings(const Attractor& attractor) {
    const auto [entry, isNew] = rings_.try_emplace(&attractor);
    if (isNew)
      computeAttractor(attractor.player, attractor.target, attractor.subgame, &entry->second);
    return entry->second;
  }

 private:
  static Region getOutside(Player player, const Subgame& subgame);
  static Region findPreviousRing(const std::vector<Region>& rings, const Contains& contains);

  Rules rules_;
  const bdd::BddSubstitution& latchUpdate_;
  base::HashMap<const void*, std::vector<Region>> rings_;  // by attractor, computed on demand
};

}  // namespace tactus::detail::games
