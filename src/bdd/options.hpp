// The tuning constants and heuristic switches of variable reordering and image computation. A step
// is a miss of the computed table.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::bdd {

// Name, default, minimum, maximum, description.
inline constexpr auto kBddOptionTable = std::to_array<OptionInfo>({
    {"bdd.reorder", 1, 0, 1, "Sift the variables in check and in the ltl-game engine"},
    {"bdd.reorder.first-step", 100'000, 1, 1'000'000'000, "Steps before the first sifting"},
    {"bdd.reorder.growth", 3, 2, 100, "Factor between the steps of consecutive siftings"},
    {"bdd.reorder.ticks-per-step", 3, 1, 1000,
     "Quota of a sifting for each step so far, in tenths of a step; a failure halves it"},
    {"bdd.reorder.samples", 1, 0, 1,
     "Sift a copy of an earlier iterate in place of all live nodes"},
    {"bdd.cluster-nodes", 2500, 1, 1'000'000, "Nodes up to which parts of a relation are merged"},
    {"bdd.monolithic", 1, 0, 1, "Try a monolithic relation when images get expensive"},
    {"bdd.schedule-search", 1, 0, 1, "Search for a better order of the clusters at the same time"},
});

using BddOptions = base::OptionValues<kBddOptionTable>;

}  // namespace tactus::detail::bdd
