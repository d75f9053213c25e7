// Explores a `WinningStrategy` until each compatible set of a node's goals has an outcome that
// serves it.
//
// This is Bron and Kerbosch's clique enumeration, with the goals that an edge serves in place of
// the pivot's neighbours: a compatible set is served by that edge, or has a goal outside them. So
// one edge that serves many incompatible goals stands for all their compatible sets.
#pragma once

#include <cstddef>
#include <optional>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/engines/winning_strategy.hpp"
#include "sat/evidence/game_structure.hpp"

namespace tactus::detail::sat {

// Returns nothing once the number of edges exceeds `maxEdgeCount`, or is projected to.
std::optional<GameStructure> exploreStrategy(WinningStrategy& strategy, std::size_t maxEdgeCount,
                                             const logic::FormulaManager& formulas,
                                             base::Budget& budget);

}  // namespace tactus::detail::sat
