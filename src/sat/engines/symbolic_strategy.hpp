// Builder's strategy in a solved `SymbolicGame`, as a `WinningStrategy`.
//
// A node is a prestate with a focus, one of its eventualities. Its step comes from the first ring
// of the focus that contains the prestate, so a trace cannot defer the focus for ever. The focus
// then moves on, round robin.
#pragma once

#include <memory>

#include "logic/formula.hpp"
#include "sat/engines/symbolic_game.hpp"
#include "sat/engines/winning_strategy.hpp"

namespace tactus::detail::sat {

// Builder has won `game`.
std::unique_ptr<WinningStrategy> createSymbolicStrategy(std::unique_ptr<SymbolicGame> game,
                                                        logic::FormulaManager& formulas);

}  // namespace tactus::detail::sat
