// A concurrent game structure before it has actions: each state lists its outcomes, and the subsets
// of them that coalitions must be able to force. Any game forms with these abilities give a model.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "logic/formula.hpp"
#include "models/explicit/model.hpp"
#include "sat/evidence/game_form.hpp"

namespace tactus::detail::sat {

struct Effectivity {
  std::vector<models::ModelState> outcomes;  // distinct, and at least one
  std::vector<Ability> abilities = {};       // their sets hold indices into `outcomes`
};

// Atom and agent ids are those of a `FormulaManager`. The first state is initial.
struct GameStructure {
  base::IdVector<models::ModelState, std::vector<logic::AtomId>> labels;  // sets
  base::IdVector<models::ModelState, Effectivity> effectivities;
};

// `effectivity` with normalised abilities, and the outcome `targets[i]` in place of the one with
// index `i`. An outcome without a target is removed.
Effectivity mapOutcomes(const Effectivity& effectivity,
                        const std::vector<std::optional<models::ModelState>>& targets,
                        const logic::FormulaManager& formulas, base::Budget& budget);

// The reachable part of the quotient by alternating bisimulation, with normalised abilities.
GameStructure computeQuotient(const GameStructure& structure, const logic::FormulaManager& formulas,
                              base::Budget& budget);

// Equal for normalised abilities that differ only in the formulas of their goals.
std::vector<std::size_t> encodeAbilities(const std::vector<Ability>& abilities);

}  // namespace tactus::detail::sat
