// The static BDD variable order of an ISPL model.
//
// Each protocol line, assignment and condition is a hyperedge over the variables that it mentions,
// and variables that share hyperedges are ordered close together. The bits of wide integers that
// occur in one arithmetic expression are interleaved.
#pragma once

#include "models/ispl/ispl_model.hpp"

namespace tactus::detail::models {

BitOrder computeStaticOrder(const IsplModel& model, base::Budget& budget);

}  // namespace tactus::detail::models
