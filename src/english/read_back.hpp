// Says in plain words what the formula of a sentence demands, including what the sentence left
// implicit: at which steps it applies, and whether there is a deadline.
#pragma once

#include <string>

#include "logic/formula.hpp"

namespace tactus::detail::english {

// `f` is the formula of a sentence in the controlled grammar or in EARS.
std::string readBackFormula(const logic::FormulaManager& formulas, logic::FormulaId f);

}  // namespace tactus::detail::english
