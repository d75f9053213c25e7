// Translates the specifications and fairness constraints of an SMV model to Tactus's syntax. Each
// maximal expression without a temporal operator becomes an atom.
#pragma once

#include "models/smv/smv_model.hpp"

namespace tactus::detail::models::smv {

// Sets the formulas, fairness constraints and atoms of `model`. An error in a specification
// becomes its `formulaError`, and any other is thrown as `InputError`.
void compileSpecifications(SmvModel& model, ExpressionCompiler& compiler);

}  // namespace tactus::detail::models::smv
