// Translates parsed formulas to a `FormulaGraph`. It flattens nested junctions, and fixes the atoms
// that occur with one polarity, which preserves satisfiability since every modality is monotone.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "modal/formula_graph.hpp"

namespace tactus::detail::modal {

struct Translation {
  std::vector<Literal> conjuncts;
  std::vector<logic::AtomId> trueAtoms;  // fixed, so a model must have them at every world
};

// The modalities of `conjuncts` must be Box, Diamond, K, EK, DK and CK. Any subset of them is
// satisfiable iff its translation is.
Translation translateConjuncts(const logic::FormulaManager& formulas,
                               std::span<const logic::FormulaId> conjuncts, FormulaGraph& graph,
                               base::Budget& budget);

}  // namespace tactus::detail::modal
