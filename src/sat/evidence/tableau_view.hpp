// Converts a tableau to a `TableauView` of printed formulas. Nodes with equal labels are merged.
#pragma once

#include <cstddef>
#include <optional>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/printer.hpp"
#include "sat/portfolio.hpp"
#include "tactus/tableau.hpp"

namespace tactus::detail::sat {

// Prestates and states together.
inline constexpr std::size_t kMaxTableauSize = 1000;

// The full tableau of `formula` if it has at most `kMaxTableauSize` nodes. Otherwise the part of a
// tableau that proves the verdict of `decided`, if one is solved within the tick limit.
std::optional<TableauView> buildTableauView(logic::FormulaId formula, Portfolio& decided,
                                            logic::PrintOptions style, base::Budget& budget);

}  // namespace tactus::detail::sat
