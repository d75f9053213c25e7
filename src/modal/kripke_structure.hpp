// Closes the witness edges of a tableau under the frame conditions, which gives a Kripke structure.
//
// In such a structure, distributed knowledge is the intersection of the agents' relations, which
// may link worlds that the group's own edges do not. Secret sharing separates those: each gets a
// colour, and a copy for each way to write its colour as a sum of shares, modulo the number of
// colours. Each member of the group observes one share. The whole group then distinguishes colours,
// and no other does, so the copies are bisimilar to the world.
#pragma once

#include <cstddef>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "modal/formula_graph.hpp"
#include "modal/tableau.hpp"
#include "models/explicit/model.hpp"

namespace tactus::detail::modal {

inline constexpr std::size_t kMaxStructureSize = 4'000'000;  // in transitions, or observations

// The structure starts at s0, and has all the atoms and agents of `formulas`. Throws
// `EvidenceTooLarge`.
models::ExplicitModel buildKripkeStructure(const logic::FormulaManager& formulas,
                                           const FormulaGraph& graph, const WitnessGraph& witnesses,
                                           base::Budget& budget);

}  // namespace tactus::detail::modal
