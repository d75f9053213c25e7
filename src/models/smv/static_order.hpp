// The initial BDD variable order of an SMV model. The order of declaration often keeps related
// variables together in ways that no single constraint shows. It is replaced only if an order
// computed from the small subcircuits of the constraints makes these much more local.
#pragma once

#include "models/smv/smv_model.hpp"

namespace tactus::detail::models::smv {

BitOrder computeStaticOrder(const SmvModel& model, base::Budget& budget);

}  // namespace tactus::detail::models::smv
