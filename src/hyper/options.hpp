// The tuning constants and heuristic switches of `hyper`.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::hyper {

// Name, default, minimum, maximum, description.
inline constexpr auto kHyperOptionTable = std::to_array<OptionInfo>({
    {"hyper.bdd", 1, 0, 1, "Solve the game with BDDs, even where the SAT engines apply"},
    {"hyper.turns.delay", 50'000, 0, 1'000'000'000, "BDD steps before the SAT engines start"},
    {"hyper.turns.sat", 100, 0, 10'000, "Work of the SAT engines, in percent of the BDD steps"},
    {"hyper.simulation-percent", 30, 0, 1000, "Random simulation, in percent of their other work"},
    {"hyper.turns.checker", 20'000, 1, 1'000'000'000, "Ticks in one turn of the SAT engines"},
    {"hyper.simulation-delay", 20'000, 0, 1'000'000'000, "Ticks before a program is simulated"},
    {"hyper.partial-check.delay", 100'000, 1, 1'000'000'000,
     "Ticks before a part of the product circuit is checked"},
    {"hyper.partial-check.growth", 4, 2, 100, "Growth of the product circuit between such checks"},
    {"hyper.vacuity-ticks", 300'000, 1, 1'000'000'000, "Search for an infinite run of a circuit"},
    {"hyper.abstraction-ratio", 16, 0, 1'000'000,
     "Gates for each operand and result bit above which an assignment is first uninterpreted"},
    {"hyper.latch-correspondence", 1, 0, 1, "Merge latches that are equal in copies of a circuit"},
});

using HyperOptions = base::OptionValues<kHyperOptionTable>;

}  // namespace tactus::detail::hyper
