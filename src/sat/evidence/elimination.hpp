// The elimination phase of a full tableau, in the order and by the rules of Goranko and Shkatov,
// "Tableau-based decision procedures for logics of strategic ability in multiagent systems". E2
// removes a state with a successor that has no state left. E3 removes one with a successor whose
// eventuality cannot be fulfilled, or which the parity game refutes.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

struct Removal {
  enum class Rule : std::uint8_t { NoSuccessorState, Unfulfilled, BadTrace };

  StateId state;
  Rule rule;
  PrestateId successor;           // that causes the removal
  ObligationId eventuality = {};  // for `Unfulfilled`
};

// `game` has built its full tableau.
std::vector<Removal> computeEliminationOrder(OnTheFlySolver& game, base::Budget& budget);

}  // namespace tactus::detail::sat
