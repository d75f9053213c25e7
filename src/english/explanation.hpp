// Translates LTL to sentences that `parseRequirements` accepts.
#pragma once

#include <string>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::english {

// One sentence for each temporal conjunct. Throws `InputError` if one would exceed the nesting
// limit.
std::vector<std::string> explainFormula(const logic::FormulaManager& formulas,
                                        logic::FormulaId formula, base::Budget& budget);

}  // namespace tactus::detail::english
