// The tuning constants and heuristic switches of bounded model checking and IC3.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::aig {

// Name, default, minimum, maximum, description.
inline constexpr auto kAigOptionTable = std::to_array<OptionInfo>({
    {"aig.bmc-percent", 30, 0, 100, "Share of bounded model checking; IC3 has the rest"},
    {"aig.ic3.ctg", 3, 0, 100, "Counterexamples to generalisation that IC3 blocks in a row"},
    {"aig.ic3.solver-calls", 1000, 1, 1'000'000'000, "Calls after which a frame's solver is new"},
    {"aig.seed-percent", 100, 0, 1000,
     "Search for seeds of random simulation, in percent of its work"},
});

using AigOptions = base::OptionValues<kAigOptionTable>;

}  // namespace tactus::detail::aig
