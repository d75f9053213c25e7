// The tuning constants and heuristic switches of symbolic model checking.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::models {

// Name, default, minimum, maximum, description.
inline constexpr auto kSymbolicOptionTable = std::to_array<OptionInfo>({
    {"check.chaining", 1, 0, 1, "Also search by chaining if an agent acts as a scheduler"},
    {"check.turns.delay", 2'000'000, 0, 1'000'000'000,
     "BDD steps of the main engine before other engines take turns"},
    {"check.turns.probe-divisor", 10, 1, 1'000'000,
     "Without agents, IC3 has one turn after this fraction of the delay; 1 disables it"},
    {"check.turns.sat", 100, 0, 100'000'000,
     "Work of bounded model checking and IC3, in percent of the main engine's"},
    {"check.turns.backward", 25, 0, 100'000'000,
     "The same for backward evaluation, while the reachable states are unknown"},
    {"check.turns.agents-factor", 8, 1, 1000,
     "For a model with agents, it multiplies the delay and divides both shares"},
    {"check.smv.order-span", 75, 0, 1000,
     "A computed order replaces that of declaration if its constraints span less, in percent"},
    {"check.second-model", 1, 0, 1, "Try a slow formula on a model without a reachable set"},
    {"check.second-model.min-nodes", 50'000, 0, 1'000'000'000,
     "BDD nodes of the reachable states below which it is not tried"},
    {"check.second-model.delay", 2'000'000, 0, 1'000'000'000,
     "BDD steps of a formula before it is tried, plus an eighth of the steps so far"},
    {"check.second-model.step-factor", 2, 1, 1000,
     "Limit of its run after a good trial, in multiples of the steps so far"},
});

using SymbolicOptions = base::OptionValues<kSymbolicOptionTable>;

}  // namespace tactus::detail::models
