// Model-checks a synthesised controller, through the front end that `check` uses for circuits.
#pragma once

#include "aig/circuit.hpp"
#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::api {

// Throws `std::logic_error` unless each run of `circuit` satisfies the LTL `formula`, whose atoms
// name its signals.
void verifyController(aig::Circuit circuit, logic::FormulaId formula,
                      logic::FormulaManager& formulas, base::Budget& budget);

// The same for the finite trace that ends where `isLastStep` first holds. That is a literal of
// `monitor`, which has the inputs of `circuit`.
void verifyFiniteController(aig::Circuit circuit, const aig::Circuit& monitor,
                            aig::Literal isLastStep, logic::FormulaId formula,
                            logic::FormulaManager& formulas, base::Budget& budget);

}  // namespace tactus::detail::api
