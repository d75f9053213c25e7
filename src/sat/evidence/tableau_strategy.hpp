// Builder's strategy in a solved tableau, as a `WinningStrategy`.
//
// The game follows one independent component at a time, and a model needs their product. So a node
// is a set of factors: positions, each of which determines its own atoms.
#pragma once

#include <memory>

#include "base/budget.hpp"
#include "sat/engines/winning_strategy.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

// Builder has won the root of `solver`.
std::unique_ptr<WinningStrategy> createTableauStrategy(OnTheFlySolver& solver,
                                                       base::Budget& budget);

}  // namespace tactus::detail::sat
