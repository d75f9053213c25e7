// Translates the protocols and evolutions of an ISPL model to a `TransitionSystem`, with the
// conditions under which they deadlock, overflow or divide by zero.
#pragma once

#include <vector>

#include "models/ispl/ispl_model.hpp"

namespace tactus::detail::models {

TransitionSystem buildIsplSystem(const IsplModel& model, bdd::Manager& manager);

// The states that satisfy `condition`. Appends to `errors` where it is undefined.
bdd::Bdd compileIsplCondition(const IsplExpression& condition, const TransitionSystem& system,
                              std::vector<ErrorCondition>& errors);

}  // namespace tactus::detail::models
