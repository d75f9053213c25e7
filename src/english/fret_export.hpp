// Reads the JSON that FRET exports: an array of requirements, or an object with `requirements` and
// `variables`.
#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "english/requirement_file.hpp"

namespace tactus::detail::english {

// Throws `InputError`.
RequirementFile readFretExport(std::string_view text, logic::FormulaManager& formulas,
                               base::Budget& budget);

}  // namespace tactus::detail::english
