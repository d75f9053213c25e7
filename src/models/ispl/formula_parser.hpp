// Translates the formulas of an ISPL file from MCMAS syntax to Tactus syntax.
#pragma once

#include <string>

#include "models/ispl/ispl_model.hpp"
#include "text/scanner.hpp"

namespace tactus::detail::models {

// Reads one formula, up to its semicolon. Throws `InputError`.
std::string readIsplFormula(text::Scanner& scanner, const IsplModel& model,
                            const base::NameTable<logic::AgentId>& groups);

}  // namespace tactus::detail::models
