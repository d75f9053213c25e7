// Copies formulas to a manager of their own, for another thread or to keep temporary ones apart.
#pragma once

#include <cstddef>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

// Copies the first `formulaCount` formulas. `target` must be new, so that hash-consing gives each
// formula, atom and agent the id that it has in `formulas`.
void copyFormulas(const FormulaManager& formulas, std::size_t formulaCount, FormulaManager& target,
                  base::Budget& budget);

// Copies one LTL formula. Atoms are matched by name, and `copies` maps the subformulas so far.
FormulaId copyFormula(const FormulaManager& source, FormulaId root, FormulaManager& target,
                      base::HashMap<FormulaId, FormulaId>& copies, base::Budget& budget);

// A manager with only the atoms of `source`, which keep their ids.
FormulaManager copyAtoms(const FormulaManager& source);

}  // namespace tactus::detail::logic
