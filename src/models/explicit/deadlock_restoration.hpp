// Converts a model of a lowered modal formula into a model of the original formula, which may have
// deadlock states. See `lowering/modal.hpp`.
#pragma once

#include <string_view>

#include "models/explicit/model.hpp"

namespace tactus::detail::models {

// Returns `model` without the atom `marker`, the transitions from the states that it labels, and
// the states that become unreachable. States are named s0, s1, ... in breadth-first order. `model`
// must have one initial state, and no indistinguishability classes or fairness constraints.
ExplicitModel restoreDeadlocks(const ExplicitModel& model, std::string_view marker,
                               base::Budget& budget);

}  // namespace tactus::detail::models
