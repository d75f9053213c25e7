// Builds the BDDs of an SMV model. Each input is the action of an agent without a name.
#pragma once

#include <string>

#include "models/smv/smv_model.hpp"

namespace tactus::detail::models::smv {

TransitionSystem buildSystem(const SmvModel& model, bdd::Manager& manager);

std::string formatFailure(const Failure& failure);
// `condition` is the BDD of `failure`. The result has the states in which it holds for some inputs
// and next state.
ErrorCondition makeErrorCondition(const Failure& failure, bdd::Bdd condition,
                                  const TransitionSystem& system);

}  // namespace tactus::detail::models::smv
