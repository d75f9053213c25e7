// Checks that the transitions of a model are in a frame class, from the definitions alone.
#pragma once

#include "base/budget.hpp"
#include "models/explicit/model.hpp"
#include "tactus/frames.hpp"

namespace tactus::detail::modal {

bool satisfiesFrameCondition(const models::ExplicitModel& model, FrameClass frames,
                             base::Budget& budget);

}  // namespace tactus::detail::modal
