// Compiles the assignments and constraints of each instance of an SMV model.
#pragma once

#include "models/smv/smv_model.hpp"

namespace tactus::detail::models::smv {

// Sets the constraints and failures of `model`, whose modules are instantiated. Throws
// `InputError`.
void compileConstraints(SmvModel& model, ExpressionCompiler& compiler);

}  // namespace tactus::detail::models::smv
