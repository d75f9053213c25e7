// Builds the residual formulas of a progression, and keeps them small. Each simplification also
// holds on a finite or empty suffix.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/signal.hpp"

namespace tactus::detail::monitor {

class ResidualBuilder {
 public:
  ResidualBuilder(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget) {}

  // F, G, O or H, with the direction and strength of `op`, over the non-negative `distances`.
  logic::FormulaId makeWindow(logic::Op op, logic::StepInterval distances,
                              logic::FormulaId operand);
  // Windows over one operand are merged, or dropped if another implies them.
  logic::FormulaId makeJunction(logic::Op junction, const std::vector<logic::FormulaId>& operands);
  // Nested untils unfold further with each step. Where the junctions far outnumber the temporal
  // formulas that they combine, this rebuilds them from a BDD.
  logic::FormulaId limitGrowth(logic::FormulaId residual);

 private:
  void mergeWindows(logic::Op junction, std::vector<logic::FormulaId>& windows);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
};

}  // namespace tactus::detail::monitor
