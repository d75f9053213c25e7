// A TLSF file as a synthesis problem.
#pragma once

#include "synth/problem.hpp"

namespace tactus::detail::api {

// `request.formula` is the file's text. Throws `InputError`.
synth::Problem readTlsfProblem(const SynthRequest& request, logic::FormulaManager& formulas,
                               base::Budget& budget);

}  // namespace tactus::detail::api
