// Minimal unsatisfiable subsets (MUS) of a formula's conjuncts, by deletion. A refutation removes
// the conjuncts that it does not use, and a model is rotated to find further necessary ones.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/engines/decision_problem.hpp"

namespace tactus::detail::sat {

// The operands of the conjunctions at the top of `formula`, in order. With `throughNegation`,
// ~(a -> b) has the conjuncts a and ~b, and ~(a | b) has ~a and ~b.
std::vector<logic::FormulaId> collectTopConjuncts(logic::FormulaManager& formulas,
                                                  logic::FormulaId formula, bool throughNegation);

// The ascending indices of a minimal subset of `conjuncts` that is unsatisfiable together with
// `constraint`, as all of them must be. The set of agents stays the same.
std::vector<std::size_t> computeMus(logic::FormulaManager& formulas,
                                    std::span<const logic::FormulaId> conjuncts,
                                    logic::FormulaId constraint, base::Budget& budget,
                                    const SolverConfig& config = {});

}  // namespace tactus::detail::sat
