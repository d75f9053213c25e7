// An Emerson-Lei game on an explicit graph, solved, with the moves of the winning strategies.
#pragma once

#include <memory>
#include <vector>

#include "base/interning.hpp"
#include "games/emerson_lei_strategy.hpp"
#include "games/explicit_game.hpp"

namespace tactus::detail::games {

class ExplicitEmersonLeiGame {
 public:
  // Every vertex must have a successor. Priorities are ignored.
  ExplicitEmersonLeiGame(const ExplicitGame& game,
                         const std::vector<ExplicitArena::Region>& colours,
                         const EmersonLeiCondition& condition, base::Budget& budget);

  [[nodiscard]] Player getWinner(Vertex vertex) const {
    return solution_->wonByEven[base::toIndex(vertex)] ? Player::Even : Player::Odd;
  }
  // Updates the `memory` of the winner of `vertex`, and returns a successor, which is the winner's
  // move if the winner owns `vertex`. A play may omit the calls at the opponent's vertices that
  // have no colour.
  Vertex advanceStrategy(Vertex vertex, StrategyMemory& memory);

 private:
  ExplicitArena arena_;
  std::unique_ptr<const EmersonLeiSolution<ExplicitArena>> solution_;
  // By attractor, computed on demand.
  base::HashMap<const void*, base::IdVector<Vertex, Vertex>> attractorMoves_;
};

}  // namespace tactus::detail::games
