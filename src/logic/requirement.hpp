// A named LTL formula in a specification, which is the conjunction of its requirements.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "logic/formula.hpp"

namespace tactus::detail::logic {

struct Requirement {
  std::string name;
  std::string text;  // as it was written
  std::size_t line = 0;
  FormulaId formula = kTrue;
  // Holds on the runs that satisfy the requirement's antecedent at least once.
  FormulaId trigger = kTrue;
};

// Whether some run satisfies all the given LTL formulas.
using IsSatisfiable = std::function<bool(std::span<const FormulaId>)>;

}  // namespace tactus::detail::logic
