// The tuning constants and heuristic switches of the modal tableau.
#pragma once

#include <array>

#include "base/options.hpp"

namespace tactus::detail::modal {

// Name, default, minimum, maximum, description.
inline constexpr auto kModalOptionTable = std::to_array<OptionInfo>({
    {"modal.solver-nodes", 50, 0, 1'000'000'000,
     "Subformulas for each SAT solver of a range of modal depths; 0 for one solver"},
    {"modal.subsumption", 16, 0, 1'000'000, "Recent worlds that are tried as a diamond's witness"},
    {"modal.pure-atoms", 1, 0, 1, "Fix the atoms that occur with one polarity"},
    {"modal.local-witnesses", 32, 0, 1'000'000,
     "In reflexive frames, nested diamonds that try a world as its own witness first"},
    {"modal.solver-growth", 16, 0, 1'000'000,
     "Growth in variables after which a SAT solver without lemmas is replaced"},
    {"modal.restart-worlds", 100, 0, 1'000'000'000,
     "Worlds visited before the first restart, with diamonds in another order"},
});

using ModalOptions = base::OptionValues<kModalOptionTable>;

}  // namespace tactus::detail::modal
