// A `ParityArena` with explicit control and symbolic data. A position is a location with a
// valuation, and a region has one BDD for each location. An arena covers the locations of one SCC
// of an automaton.
//
// A vertex is a position, and an edge is a complete round in which both players move. A player may
// leave a subgame in the middle of a round, so a subgame stores the winner of each position outside
// it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "bdd/bdd.hpp"
#include "games/parity.hpp"

namespace tactus::detail::games {

enum class LocationId : std::uint32_t {};

// A set of positions, as a function from a location to the BDD of its valuations.
using PositionSet = std::function<const bdd::Bdd&(LocationId)>;

class SemiSymbolicGame {
 public:
  // An edge of the automaton. The labels at a location partition the valuations.
  struct Round {
    bdd::Bdd label;
    Priority priority;
    std::vector<LocationId> targets;  // all in one arena
  };

  SemiSymbolicGame() = default;
  SemiSymbolicGame(const SemiSymbolicGame&) = delete;
  SemiSymbolicGame& operator=(const SemiSymbolicGame&) = delete;
  virtual ~SemiSymbolicGame() = default;

  [[nodiscard]] virtual std::vector<Round> listRounds(LocationId location) const = 0;
  // The valuations from which the player can force the next position into the set.
  virtual bdd::Bdd computeControllablePredecessor(LocationId location, Player player,
                                                  const PositionSet& set) = 0;
};

class SemiSymbolicArena {
 public:
  // Both members have one BDD for each location. `evenOutside` has the positions outside a subgame
  // that Even wins, and is unused in other regions.
  struct Region {
    std::vector<bdd::Bdd> inside;
    std::vector<bdd::Bdd> evenOutside;

    Region operator|(const Region& other) const;
    Region operator-(const Region& other) const;
  };
  // Called whenever the attractor grows at a location. If it throws, the strategy recorded so far
  // stays valid.
  using GrowthCallback = std::function<void(LocationId, const bdd::Bdd&)>;
  using WinningRegions = base::IdVector<LocationId, std::array<bdd::Bdd, 2>>;  // by player

  // `winningRegions` must be complete for the successor locations outside `locations`.
  SemiSymbolicArena(SemiSymbolicGame& game, std::vector<LocationId> locations,
                    WinningRegions& winningRegions, base::Budget& budget);

  // Computes the winning regions of the arena's locations, within the valuations `invariant`, which
  // must be closed under rounds. `attractOutsideWins(player, subgame)` must return the attractor of
  // the empty region, and may pass it a `GrowthCallback`.
  void solve(const bdd::Bdd& invariant,
             const std::function<Region(Player, const Region&)>& attractOutsideWins);

  // Whether some priority inside the arena has the parity of `player`.
  [[nodiscard]] bool hasFavourablePriority(Player player) const;

  [[nodiscard]] Region makeEmptyRegion() const;
  static bool isEmpty(const Region& region);
  [[nodiscard]] std::optional<Priority> findMinPriority(const Region& region) const;
  [[nodiscard]] Region filterByPriority(Priority priority, const Region& region) const;
  Region computeAttractor(Player player, const Region& target, const Region& within,
                          const GrowthCallback& onGrowth = {});
  static Region removeAttractor(const Region& subgame, const Region& attracted, Player player);
  void recordMovesWithin(Player player, const Region& from, const Region& within);

  struct StrategyTarget {
    PositionSet goal;      // the player wins by forcing the next position into it
    bool isAttractorStep;  // the move decreases the attractor rank
  };
  // The target of `player` at a position, from the last operation that recorded a move there.
  [[nodiscard]] std::optional<StrategyTarget> findStrategyTarget(
      Player player, LocationId location, const bdd::BddValuation& values) const;
  // The targets for all winning valuations of `location`, partitioned into disjoint sets.
  [[nodiscard]] std::vector<std::pair<bdd::Bdd, PositionSet>> listStrategyTargets(
      Player player, LocationId location) const;

 private:
  struct Version {
    std::uint32_t time;
    bdd::Bdd set;
  };
  // The successive approximations at each location in one operation. `from` is empty for an
  // attractor.
  struct StrategyRecord {
    Player player;
    std::vector<std::vector<Version>> versions;
    std::vector<bdd::Bdd> from = {};
  };

  [[nodiscard]] StrategyRecord makeRecord(Player player, const Region& target,
                                          const Region& within) const;
  [[nodiscard]] PositionSet getSetBefore(const StrategyRecord& record, std::uint32_t time) const;
  [[nodiscard]] Priority getEffectivePriority(const SemiSymbolicGame::Round& round) const;

  SemiSymbolicGame& game_;
  std::vector<LocationId> locations_;
  WinningRegions& winningRegions_;
  base::Budget& budget_;
  base::HashMap<LocationId, std::uint32_t> indexByLocation_;
  std::vector<std::vector<SemiSymbolicGame::Round>> rounds_;
  std::vector<std::vector<std::uint32_t>> predecessors_;
  std::vector<Priority> priorities_;  // sorted; those of rounds inside the arena
  std::vector<StrategyRecord> records_;
};

}  // namespace tactus::detail::games
