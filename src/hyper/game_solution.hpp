// Solves the game, one strongly connected component of the automaton after another, until the
// initial position has a winner.
//
// If one player has all the choices and the BDDs grow large, random simulation alternates with the
// fixpoint: a leak through code with large BDDs is often easy to find by sampling.
#pragma once

#include <deque>
#include <optional>
#include <random>
#include <vector>

#include "hyper/position.hpp"

namespace tactus::detail::hyper {

class HyperSolution {
 public:
  HyperSolution(HyperGame& game, base::Budget& budget);
  HyperSolution(const HyperSolution&) = delete;
  HyperSolution& operator=(const HyperSolution&) = delete;
  ~HyperSolution() = default;

  [[nodiscard]] games::Player getWinner() const { return winner_; }
  // Positions with their choices, from the initial one. The winner's strategy starts with them.
  [[nodiscard]] const std::vector<HyperPosition>& getSimulatedPrefix() const {
    return simulatedPrefix_;
  }
  // The winner's move at a position that the strategy reaches after the simulated prefix, and that
  // is not a sink. Undefined if the winner is Even and never has a choice.
  [[nodiscard]] games::SemiSymbolicArena::StrategyTarget getStrategyMove(
      const HyperPosition& position) const;
  // Those of later components have lower numbers.
  [[nodiscard]] std::size_t getComponent(games::LocationId location) const;

 private:
  // Throws once the initial position has a winner.
  games::SemiSymbolicArena::Region computeAttractor(
      games::SemiSymbolicArena& arena, games::Player player,
      const games::SemiSymbolicArena::Region& subgame);
  bool simulateRandomPlays(games::Player player, std::size_t stepLimit);
  [[nodiscard]] bool isWonBy(games::Player player, const HyperPosition& position) const;

  HyperGame& game_;
  base::Budget& budget_;
  base::SccDecomposition components_;
  games::SemiSymbolicArena::WinningRegions winnings_;
  std::deque<games::SemiSymbolicArena> arenas_;  // by component
  games::Player winner_ = games::Player::Even;
  std::vector<HyperPosition> simulatedPrefix_;

  std::mt19937 random_;
};

}  // namespace tactus::detail::hyper
