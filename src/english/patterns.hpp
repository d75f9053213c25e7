// The specification patterns of Dwyer, Avrunin and Corbett, "Patterns in property specifications
// for finite-state verification", in each of their scopes.
#pragma once

#include <cstdint>

#include "logic/formula.hpp"

namespace tactus::detail::english {

struct Pattern {
  enum class Kind : std::uint8_t { Always, Eventually, Precedes, Responds };

  Kind kind;
  logic::FormulaId operand;  // the operand of `Always` or `Eventually`, or the left operand
  logic::FormulaId reference = logic::kTrue;  // the right operand of `Precedes` or `Responds`
};

struct Scope {
  enum class Kind : std::uint8_t { Global, Before, After, Between, AfterUntil };

  Kind kind = Kind::Global;
  logic::FormulaId opening = logic::kTrue;
  logic::FormulaId closing = logic::kTrue;
};

logic::FormulaId translatePattern(logic::FormulaManager& formulas, Pattern pattern, Scope scope);

}  // namespace tactus::detail::english
