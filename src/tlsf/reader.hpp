// Reads a TLSF file: parses it, declares its signals, and expands its statements. It accepts
// version 1.1, with the past operators and the finite semantics of version 1.2.
#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "tactus/parameters.hpp"
#include "tlsf/specification.hpp"

namespace tactus::detail::tlsf {

// Whether `text` starts with `INFO {`, which no formula does.
bool hasTlsfHeader(std::string_view text);

// Mealy semantics with a Moore target is converted by delaying each output by one step. Throws
// `InputError`.
Specification readSpecification(std::string_view text, const Parameters& parameters,
                                logic::FormulaManager& formulas, base::Budget& budget);

}  // namespace tactus::detail::tlsf
