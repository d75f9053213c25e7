// The part of `sat` that is about frames and knowledge: which requests `ModalSolver` answers, and
// which are refused.
#pragma once

#include <string_view>

#include "logic/parser.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::api {

// Throws `InputError` if `request` has frames, and `parsed` has a temporal or strategic operator.
// `parsed` was read from `text`.
void validateFrames(const SatRequest& request, std::string_view text,
                    const logic::ParsedFormula& parsed);

// `parsed` is the whole question. Throws `InputError` if it needs `ModalSolver`, and `request` has
// an option that does not apply to that.
bool usesModalSolver(const SatRequest& request, const logic::ParsedFormula& parsed);

}  // namespace tactus::detail::api
