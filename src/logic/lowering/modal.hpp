// Reduces basic modal logic over all Kripke structures to CTL, where every state has a successor.
//
// A fresh atom marks the dead ends, whose transitions are ignored. `Box f` becomes `dead_end | A X
// f` and `Diamond f` becomes `~dead_end & E X f`. A Kripke model gives a CTL model by adding a
// marked self-loop to each dead end, and a CTL model gives a Kripke model by removing the
// transitions of the marked states.
#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

class ModalLowering {
 public:
  // The marker differs from every atom that `formulas` has now.
  ModalLowering(FormulaManager& formulas, base::Budget& budget);

  FormulaId lower(FormulaId formula);
  [[nodiscard]] std::string_view getMarkerName() const;

 private:
  FormulaManager& formulas_;
  base::Budget& budget_;
  FormulaId marker_;
  base::HashMap<FormulaId, FormulaId> lowered_;
};

}  // namespace tactus::detail::logic
