// Turns a `GameStructure` into a deterministic model with named actions.
//
// A game form need not use every outcome. Dropping the unused ones can make more states bisimilar,
// so merging and synthesis alternate until all outcomes are used.
#pragma once

#include <cstddef>
#include <optional>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "models/explicit/model.hpp"
#include "sat/evidence/game_structure.hpp"

namespace tactus::detail::sat {

// Returns nothing beyond `maxTransitionCount` transitions.
std::optional<models::ExplicitModel> synthesizeModel(GameStructure structure,
                                                     std::size_t maxTransitionCount,
                                                     const logic::FormulaManager& formulas,
                                                     base::Budget& budget);

}  // namespace tactus::detail::sat
