// Zielonka's recursive algorithm for parity games ("Infinite games on finitely coloured graphs with
// applications to automata on infinite trees"), over any arena that computes attractors. Even wins
// a play iff the minimum priority that occurs infinitely often is even.
//
// Each iteration removes the attractor of the minimum priority and solves the rest recursively.
// Invariant: every vertex of the subgame has a successor in it.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

namespace tactus::detail::games {

enum class Player : std::uint8_t { Even, Odd };
enum class Priority : std::uint32_t {};

constexpr Player getOpponent(Player player) {
  return player == Player::Even ? Player::Odd : Player::Even;
}

constexpr Player getFavouredPlayer(Priority priority) {
  return static_cast<std::uint32_t>(priority) % 2 == 0 ? Player::Even : Player::Odd;
}

// A region is a set of vertices. To extract strategies, an arena records the moves that
// `computeAttractor` and `recordMovesWithin` choose. The last move recorded for a vertex is winning
// if its owner wins there.
template <class Arena>
concept ParityArena =
    requires(Arena arena, typename Arena::Region region, Player player, Priority priority) {
      { region | region } -> std::convertible_to<typename Arena::Region>;
      { region - region } -> std::convertible_to<typename Arena::Region>;
      { arena.makeEmptyRegion() } -> std::same_as<typename Arena::Region>;
      { arena.isEmpty(region) } -> std::same_as<bool>;
      { arena.findMinPriority(region) } -> std::same_as<std::optional<Priority>>;
      { arena.filterByPriority(priority, region) } -> std::same_as<typename Arena::Region>;
      // The vertices of the second region from which the player can force a visit to the first.
      { arena.computeAttractor(player, region, region) } -> std::same_as<typename Arena::Region>;
      // The subgame that remains of the first region after removing the second, an attractor of the
      // player.
      {
        arena.removeAttractor(region, region, player)
      } -> std::convertible_to<typename Arena::Region>;
      // Records a move into the second region for each of the player's vertices in the first.
      arena.recordMovesWithin(player, region, region);
    };

// Even's winning region in `subgame`, in which every vertex must have a successor.
template <ParityArena Arena>
// NOLINTNEXTLINE(misc-no-recursion): one level for each priority
typename Arena::Region computeEvenWinningRegion(Arena& arena, typename Arena::Region subgame) {
  using Region = typename Arena::Region;
  Region wonByEven = arena.makeEmptyRegion();
  while (const std::optional<Priority> minPriority = arena.findMinPriority(subgame)) {
    const Player player = getFavouredPlayer(*minPriority);
    const Region minPriorityVertices = arena.filterByPriority(*minPriority, subgame);
    const Region rest = arena.removeAttractor(
        subgame, arena.computeAttractor(player, minPriorityVertices, subgame), player);
    const Region restWonByEven = computeEvenWinningRegion(arena, rest);
    const Region wonByOpponent = player == Player::Even ? rest - restWonByEven : restWonByEven;
    if (arena.isEmpty(wonByOpponent)) {
      arena.recordMovesWithin(player, minPriorityVertices, subgame);
      return player == Player::Even ? wonByEven | subgame : wonByEven;
    }
    const Region opponentAttractor =
        arena.computeAttractor(getOpponent(player), wonByOpponent, subgame);
    if (player == Player::Odd) wonByEven = wonByEven | opponentAttractor;
    subgame = arena.removeAttractor(subgame, opponentAttractor, getOpponent(player));
  }
  return wonByEven;
}

}  // namespace tactus::detail::games
