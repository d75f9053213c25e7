// A player's strategy as a preference order on vertices.
//
// The ranks follow the recursion of the solution: dominions in the order of their removal, the
// objectives in the order of the memory's queue, and within an attractor its rings. The set into
// which `computeStrategyStep` would force the next vertex is a union of lowest ranks. So a player
// wins by always forcing the lowest rank that is possible, and need not remember that set.
#pragma once

#include <functional>

#include "games/symbolic_arena.hpp"
#include "synth/synthesis_game.hpp"

namespace tactus::detail::synth {

// Calls `visit` with the vertices of each rank of `player`, lowest first, until it returns true. A
// set may include lower ranks. Ranks that do not intersect `relevant` may be omitted, and `visit`
// may reduce that set.
void visitRanks(SynthesisGame& game, games::Player player, const games::StrategyMemory& memory,
                const bdd::Bdd& relevant, const std::function<bool(const bdd::Bdd&)>& visit);

}  // namespace tactus::detail::synth
