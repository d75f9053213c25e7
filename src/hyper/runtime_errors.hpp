// Reduces the absence of runtime errors, such as an index out of range, to an invariant.
#pragma once

#include <optional>

#include "hyper/hyper_formula.hpp"
#include "tactus/hyper.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::hyper {

// A formula over one copy, which fails at the step after an error. It adds a ghost variable to
// `program`. Returns nullopt if no instruction can have an error.
std::optional<HyperFormula> buildErrorFreedomFormula(Program& program);

// Replays `run`, a counterexample to that formula, and describes its error.
text::InputError describeRuntimeError(const Program& program, const HyperPlay::Run& run,
                                      base::Budget& budget);

}  // namespace tactus::detail::hyper
