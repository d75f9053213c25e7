// Extracts a play of the winner's strategy, as statements and values of the program.
#pragma once

#include "hyper/game_solution.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::hyper {

// `observed` is the formula's list of signals.
HyperPlay extractPlay(HyperGame& game, const HyperSolution& solution,
                      const base::IdVector<logic::AtomId, Signal>& observed, base::Budget& budget);

}  // namespace tactus::detail::hyper
