// The tuning constants that the explicit and the symbolic checker share.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::check {

// Name, default, minimum, maximum, description.
inline constexpr auto kCheckOptionTable = std::to_array<OptionInfo>({
    {"check.past-latches", 3, 0, 1'000'000'000,
     "Operators S, T, O and H from which the past of a path formula is latches, not rewritten"},
    {"check.strategies.sampled-states", 256, 1, 1'000'000'000,
     "States of an ISPL model that are expanded between two checks of a candidate with BDDs"},
    {"check.strategies.sampled-successors", 16, 1, 1'000'000'000,
     "Successors that are sampled for one state and joint action"},
    {"check.strategies.simulation", 4, 0, 1000,
     "BDD steps for extending a refutation to other states, in multiples of its own"},
});

using CheckOptions = base::OptionValues<kCheckOptionTable>;

}  // namespace tactus::detail::check
