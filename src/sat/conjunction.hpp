// Satisfiability of a conjunction of LTL formulas, for jobs that make many queries. Each query
// copies its formulas into a private table, so `formulas` does not grow.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/trace.hpp"

namespace tactus::detail::sat {

// Only these two accept past operators and bounds.
bool isConjunctionSatisfiable(const logic::FormulaManager& formulas,
                              std::span<const logic::FormulaId> conjuncts, base::Budget& budget);

std::optional<logic::Trace> findSatisfyingTrace(const logic::FormulaManager& formulas,
                                                std::span<const logic::FormulaId> conjuncts,
                                                base::Budget& budget);

// `conjuncts` must be unsatisfiable. Returns a minimal subset of those after the first that
// conflicts with the first, as indices that count from the second.
std::vector<std::size_t> findMinimalConflict(const logic::FormulaManager& formulas,
                                             std::span<const logic::FormulaId> conjuncts,
                                             base::Budget& budget);

}  // namespace tactus::detail::sat
