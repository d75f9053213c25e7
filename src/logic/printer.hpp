// Writes a formula in ASCII operators, so that it parses back to the same formula.
#pragma once

#include <string>
#include <string_view>

#include "logic/formula.hpp"

namespace tactus::detail::logic {

struct PrintOptions {
  bool usesPathQuantifiers = false;  // write <<>> as A, and [[]] as E
  // Longer text is truncated with "...". Shared subformulas can make its length exponential.
  std::size_t maxLength = std::string::npos;
};

std::string printFormula(const FormulaManager& formulas, FormulaId formula,
                         PrintOptions options = {});

// As in `X[3]` and `F[0,3]`, with the brackets.
std::string formatBounds(Op op, StepBounds bounds);

// Returns `name`, quoted if it would not otherwise parse as that atom.
std::string printAtom(std::string_view name);

}  // namespace tactus::detail::logic
