// Removes past operators for satisfiability, in linear size. A new atom, a latch, stands for the
// value of a subformula at the previous step. As in Plaisted and Greenbaum's clause form, it is
// defined only in the directions in which it is used.
#pragma once

#include <span>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// What the past operator `op` remembers for the next step, given the value `previous` that it
// remembered for this one. For Y and Z that is the operand, and otherwise its own value.
FormulaId makeRememberedValue(FormulaManager& formulas, Op op, std::span<const FormulaId> operands,
                              FormulaId previous);

// `f` is LTL in extended normal form for infinite traces, without bounds. Its models are those of
// the result without the new atoms, whose names start with a newline.
FormulaId replacePastByLatches(FormulaManager& formulas, FormulaId f, base::Budget& budget);

}  // namespace tactus::detail::logic
