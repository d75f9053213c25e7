// The reference against which the other engines and the options are tested.
#pragma once

#include "helpers/formulas.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::test {

inline bool computeExactVerdict(FormulaFixture& bench, logic::FormulaId formula) {
  return sat::Portfolio(bench.formulas, bench.budget, {.rewrite = false, .engine = "tableau"})
      .isSatisfiable(formula);
}

}  // namespace tactus::detail::test
