// Zielonka's algorithm against the enumeration of positional strategies.
#include <gtest/gtest.h>

#include "games/explicit_game.hpp"
#include "helpers/graphs.hpp"
#include "helpers/property.hpp"

namespace tactus::detail::test {
namespace {

games::ExplicitGame generateGame() {
  games::ExplicitGame game;
  const std::size_t size = 1 + generateBelow(7);
  for (std::size_t i = 0; i < size; ++i) {
    const games::Player owner = generateElement({games::Player::Even, games::Player::Odd});
    const games::Vertex vertex =
        game.vertices.add({owner, base::toId<games::Priority>(generateBelow(6))});
    for (std::size_t edges = 1 + generateBelow(3); edges > 0; --edges) {
      game.edges.emplace_back(vertex, base::toId<games::Vertex>(generateBelow(size)));
    }
  }
  return game;
}

// Whether the opponent has no winning play from `start` when `player` follows `moves`.
bool isWinningStrategy(const games::ExplicitGame& game, games::Player player,
                       const base::IdVector<games::Vertex, games::Vertex>& moves,
                       std::size_t start) {
  Graph plays;
  for (const auto& [from, to] : game.edges) {
    if (game.vertices[from].owner == player && moves[from] != to) continue;
    plays.push_back(
        {base::toIndex(from), base::toIndex(to), {base::toIndex(game.vertices[from].priority)}});
  }
  return !reachesCycleOfParity(plays, start, player == games::Player::Even ? 1 : 0);
}

// Tries each positional strategy of Even.
// NOLINTNEXTLINE(misc-no-recursion): one level for each vertex
bool hasEvenWinningStrategy(const games::ExplicitGame& game,
                            base::IdVector<games::Vertex, games::Vertex> moves, std::size_t start) {
  const auto vertex = base::toId<games::Vertex>(moves.size());
  if (!game.vertices.contains(vertex))
    return isWinningStrategy(game, games::Player::Even, moves, start);
  for (const auto& [from, to] : game.edges) {
    if (from != vertex) continue;
    moves.getOrGrow(vertex) = to;
    if (hasEvenWinningStrategy(game, moves, start)) return true;
    if (game.vertices[vertex].owner == games::Player::Odd) break;
  }
  return false;
}

TEST(ParityGame, TheSolverAgreesWithStrategyEnumeration) {
  checkProperty(1500, [] {
    const games::ExplicitGame game = generateGame();
    base::Budget budget;
    const games::GameSolution solution = games::solveParityGame(game, budget);
    for (std::size_t start = 0; start < game.vertices.size(); ++start) {
      require(solution.wonByEven[start] == hasEvenWinningStrategy(game, {}, start),
              "the winner differs");
    }
  });
}

TEST(ParityGame, TheReturnedStrategiesAreWinning) {
  checkProperty(3000, [] {
    const games::ExplicitGame game = generateGame();
    base::Budget budget;
    const games::GameSolution solution = games::solveParityGame(game, budget);
    for (std::size_t start = 0; start < game.vertices.size(); ++start) {
      const auto vertex = base::toId<games::Vertex>(start);
      const games::Player winner = solution.getWinner(vertex);
      const bool isEdge =
          std::ranges::count(game.edges, std::pair(vertex, solution.strategy[vertex])) > 0;
      require(isEdge || game.vertices[vertex].owner != winner, "the move is no edge");
      require(isWinningStrategy(game, winner, solution.strategy, start), "the strategy loses");
    }
  });
}

}  // namespace
}  // namespace tactus::detail::test
