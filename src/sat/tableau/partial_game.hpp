// Solves the parity game on the positions built so far, twice. Pessimistically, Builder has only
// his current moves, and a win is final. Optimistically, he wins every position that may have more
// moves, and a loss is final. For the rest, Refuter's strategy shows where to add moves.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "sat/tableau/positions.hpp"

namespace tactus::detail::sat {

struct PartialSolution {
  std::vector<std::pair<PositionId, std::size_t>> won;  // with the index of the winning move
  std::vector<PositionId> lost;
  // Positions that may have more moves, and that Refuter's strategy lets Builder reach.
  std::vector<PositionId> undecided;
  std::size_t size = 0;  // of the game, in edges
};

// `open` starts with the root, and its edges lead only into it or to positions that are won.
PartialSolution solvePartialGame(const Positions& positions, std::span<const PositionId> open,
                                 base::Budget& budget);

}  // namespace tactus::detail::sat
