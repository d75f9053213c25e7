// What each member of a coalition observes and may play in a symbolic model.
#pragma once

#include <span>
#include <vector>

#include "models/symbolic/symbolic_model.hpp"

namespace tactus::detail::check {

struct CoalitionMember {
  logic::AgentId agent;
  models::VariableId action;
  bdd::Bdd protocol;  // over `observables` and `action`
  std::vector<models::VariableId> observables;
  std::vector<models::VariableId> hiddenVariables;
  bdd::Bdd hiddenCube;
  bdd::Bdd actionCube;

  // The states, reachable or not, that the member cannot distinguish from `state`.
  [[nodiscard]] bdd::Bdd encodeObservation(const models::Encoding& encoding,
                                           const bdd::BddValuation& state) const {
    return encoding.encodeValues(encoding.decodeValues(state, observables));
  }
};

// For each member, a function from its observations to its actions, as a relation.
using UniformStrategy = std::vector<bdd::Bdd>;

// With `observesState`, no variable is hidden.
std::vector<CoalitionMember> listMembers(const models::SymbolicModel& model,
                                         std::span<const logic::AgentId> agents,
                                         bool observesState);

}  // namespace tactus::detail::check
