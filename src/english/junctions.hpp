// Junctions that keep the order and nesting of a sentence, which `logic::makeJunction` normalises.
#pragma once

#include <span>

#include "logic/formula.hpp"

namespace tactus::detail::english {

// Omits an operand that is true.
inline logic::FormulaId conjoin(logic::FormulaManager& formulas, logic::FormulaId a,
                                logic::FormulaId b) {
  if (a == logic::kTrue) return b;
  return b == logic::kTrue ? a : formulas.make(logic::Op::And, {a, b});
}

// `operands` is not empty.
inline logic::FormulaId joinOperands(logic::FormulaManager& formulas, logic::Op op,
                                     std::span<const logic::FormulaId> operands) {
  return operands.size() == 1 ? operands[0] : formulas.make(op, operands);
}

}  // namespace tactus::detail::english
