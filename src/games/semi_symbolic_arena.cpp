#include "games/semi_symbolic_arena.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

namespace tactus::detail::games {
namespace {

constexpr std::uint32_t kMaxTimestamp = std::numeric_limits<std::uint32_t>::max();

}  // namespace

SemiSymbolicArena::Region SemiSymbolicArena::Region::operator|(const Region& other) const {
  Region result = *this;
  for (std::size_t i = 0; i < inside.size(); ++i) result.inside[i] |= other.inside[i];
  return result;
}

SemiSymbolicArena::Region SemiSymbolicArena::Region::operator-(const Region& other) const {
  Region result = *this;
  for (std::size_t i = 0; i < inside.size(); ++i) result.inside[i] -= other.inside[i];
  return result;
}

SemiSymbolicArena::SemiSymbolicArena(SemiSymbolicGame& game, std::vector<LocationId> locations,
                                     WinningRegions& winningRegions, base::Budget& budget)
    : game_(game),
      locations_(std::move(locations)),
      winningRegions_(winningRegions),
      budget_(budget),
      predecessors_(locations_.size()) {
  for (const LocationId location : locations_)
    indexByLocation_.emplace(location, indexByLocation_.size());
  for (std::uint32_t i = 0; i < locations_.size(); ++i) {
    for (const SemiSymbolicGame::Round& round :
         rounds_.emplace_back(game.listRounds(locations_[i]))) {
      if (!indexByLocation_.contains(round.targets[0])) continue;
      priorities_.push_back(round.priority);
      for (const LocationId target : round.targets)
        predecessors_[indexByLocation_.at(target)].push_back(i);
    }
  }
  if (priorities_.empty()) priorities_.emplace_back();
  base::makeSet(priorities_);
}

bool SemiSymbolicArena::hasFavourablePriority(Player player) const {
  return std::ranges::any_of(priorities_,
                             [&](Priority p) { return getFavouredPlayer(p) == player; });
}

void SemiSymbolicArena::solve(
    const bdd::Bdd& invariant,
    const std::function<Region(Player, const Region&)>& attractOutsideWins) {
  Region subgame{std::vector(locations_.size(), invariant),
                 std::vector<bdd::Bdd>(locations_.size())};
  // Zielonka's algorithm requires a subgame in which neither player can force a visit to an outside
  // position that they win. The removal is unnecessary if every priority inside favours that
  // player.
  for (const Player player : {Player::Odd, Player::Even}) {
    if (hasFavourablePriority(getOpponent(player)))
      subgame = removeAttractor(subgame, attractOutsideWins(player, subgame), player);
  }
  const Region even = computeEvenWinningRegion(*this, subgame);
  for (std::size_t i = 0; i < locations_.size(); ++i) {
    const bdd::Bdd wonByEven = even.inside[i] | subgame.evenOutside[i];
    winningRegions_[locations_[i]] = {wonByEven, ~wonByEven};
  }
}

SemiSymbolicArena::Region SemiSymbolicArena::makeEmptyRegion() const {
  return {std::vector<bdd::Bdd>(locations_.size()), {}};
}

bool SemiSymbolicArena::isEmpty(const Region& region) {
  return std::ranges::all_of(region.inside, [](const bdd::Bdd& set) { return set.isFalse(); });
}

// A round that leaves the arena occurs at most once in a play, so it gets the least significant
// priority.
Priority SemiSymbolicArena::getEffectivePriority(const SemiSymbolicGame::Round& round) const {
  return indexByLocation_.contains(round.targets[0]) ? round.priority : priorities_.back();
}

std::optional<Priority> SemiSymbolicArena::findMinPriority(const Region& region) const {
  std::optional<Priority> minPriority;
  for (std::size_t i = 0; i < locations_.size(); ++i) {
    for (const SemiSymbolicGame::Round& round : rounds_[i]) {
      if ((!minPriority || getEffectivePriority(round) < *minPriority) &&
          round.label.intersects(region.inside[i]))
        minPriority = getEffectivePriority(round);
    }
  }
  return minPriority;
}

SemiSymbolicArena::Region SemiSymbolicArena::filterByPriority(Priority priority,
                                                              const Region& region) const {
  if (priorities_.size() == 1) return region;
  Region result = makeEmptyRegion();
  for (std::size_t i = 0; i < locations_.size(); ++i) {
    for (const SemiSymbolicGame::Round& round : rounds_[i]) {
      if (getEffectivePriority(round) == priority) result.inside[i] |= round.label;
    }
    result.inside[i] &= region.inside[i];
  }
  return result;
}

SemiSymbolicArena::StrategyRecord SemiSymbolicArena::makeRecord(Player player, const Region& target,
                                                                const Region& within) const {
  StrategyRecord record{player, {}};
  for (std::size_t i = 0; i < locations_.size(); ++i) {
    const bdd::Bdd& even = within.evenOutside[i];
    record.versions.push_back(
        {{0, target.inside[i] | (player == Player::Even ? even : ~(even | within.inside[i]))}});
  }
  return record;
}

PositionSet SemiSymbolicArena::getSetBefore(const StrategyRecord& record,
                                            std::uint32_t time) const {
  return [this, &record, time](LocationId location) -> const bdd::Bdd& {
    const auto entry = indexByLocation_.find(location);
    if (entry == indexByLocation_.end())
      return winningRegions_[location][base::toIndex(record.player)];
    const std::vector<Version>& versions = record.versions[entry->second];
    return std::prev(std::ranges::partition_point(versions,
                                                  [&](const Version& v) { return v.time < time; }))
        ->set;
  };
}

SemiSymbolicArena::Region SemiSymbolicArena::computeAttractor(Player player, const Region& target,
                                                              const Region& within,
                                                              const GrowthCallback& onGrowth) {
  StrategyRecord& record = records_.emplace_back(makeRecord(player, target, within));
  const PositionSet attracted = getSetBefore(record, kMaxTimestamp);
  // Locations are numbered in discovery order, and the attractor propagates backwards.
  std::deque<std::uint32_t> queue;
  for (std::uint32_t i = 0; i < locations_.size(); ++i) queue.push_front(i);
  std::vector<bool> isQueued(locations_.size(), true);
  for (std::uint32_t time = 0; !queue.empty(); queue.pop_front()) {
    budget_.poll();
    const std::uint32_t i = queue.front();
    isQueued[i] = false;
    const bdd::Bdd old = record.versions[i].back().set;
    if (within.inside[i].implies(old)) continue;
    const bdd::Bdd grown =
        old |
        (game_.computeControllablePredecessor(locations_[i], player, attracted) & within.inside[i]);
    if (grown == old) continue;
    record.versions[i].push_back({++time, grown});
    if (onGrowth) onGrowth(locations_[i], grown);
    for (const std::uint32_t source : predecessors_[i]) {
      if (!isQueued[source]) queue.push_back(source);
      isQueued[source] = true;
    }
  }
  Region result = makeEmptyRegion();
  for (std::size_t i = 0; i < locations_.size(); ++i)
    result.inside[i] = record.versions[i].back().set & within.inside[i];
  return result;
}

SemiSymbolicArena::Region SemiSymbolicArena::removeAttractor(const Region& subgame,
                                                             const Region& attracted,
                                                             Player player) {
  Region rest = subgame - attracted;
  for (std::size_t i = 0; i < rest.inside.size() && player == Player::Even; ++i)
    rest.evenOutside[i] |= attracted.inside[i];
  return rest;
}

void SemiSymbolicArena::recordMovesWithin(Player player, const Region& from, const Region& within) {
  records_.emplace_back(makeRecord(player, within, within)).from = from.inside;
}

std::optional<SemiSymbolicArena::StrategyTarget> SemiSymbolicArena::findStrategyTarget(
    Player player, LocationId location, const bdd::BddValuation& values) const {
  const std::uint32_t i = indexByLocation_.at(location);
  for (auto record = records_.rbegin(); record != records_.rend(); ++record) {
    if (record->player != player) continue;
    if (!record->from.empty()) {
      if (record->from[i].evaluate(values)) return StrategyTarget{getSetBefore(*record, 1), false};
      continue;
    }
    const std::vector<Version>& versions = record->versions[i];
    const auto first = std::ranges::partition_point(
        versions, [&](const Version& v) { return !v.set.evaluate(values); });
    if (first != versions.begin() && first != versions.end())
      return StrategyTarget{getSetBefore(*record, first->time), true};
  }
  return std::nullopt;
}

std::vector<std::pair<bdd::Bdd, PositionSet>> SemiSymbolicArena::listStrategyTargets(
    Player player, LocationId location) const {
  const std::uint32_t i = indexByLocation_.at(location);
  std::vector<std::pair<bdd::Bdd, PositionSet>> targets;
  bdd::Bdd uncovered = winningRegions_[location][base::toIndex(player)];
  const auto addTarget = [&](const bdd::Bdd& valuations, const StrategyRecord& record,
                             std::uint32_t time) {
    if (valuations.intersects(uncovered))
      targets.emplace_back(valuations & uncovered, getSetBefore(record, time));
    uncovered -= valuations;
  };
  for (auto record = records_.rbegin(); record != records_.rend(); ++record) {
    if (record->player != player) continue;
    if (!record->from.empty()) addTarget(record->from[i], *record, 1);
    const std::vector<Version>& versions = record->versions[i];
    for (std::size_t k = 1; k < versions.size(); ++k)
      addTarget(versions[k].set - versions[0].set, *record, versions[k].time);
  }
  return targets;
}

}  // namespace tactus::detail::games
