// Comparisons of words in a formula, such as `guess_p == guess_q` and `key_p[3] < 0x80`.
//
// The common grammar has no words. So each comparison becomes a formula over single bits, and a
// quoted atom of the same length masks its text for the common parser.
#pragma once

#include <string_view>

#include "hyper/hyper_formula.hpp"
#include "logic/parser.hpp"

namespace tactus::detail::hyper {

// Parses the LTL in `body`, a view into `options.enclosingText`, into `formula.formulas`. It adds
// the first entries of `formula.signals`; any later atom is one that `options` has validated.
logic::FormulaId parseWithComparisons(std::string_view body, const logic::ParseOptions& options,
                                      const VariableTable& table, HyperFormula& formula,
                                      base::Budget& budget);

}  // namespace tactus::detail::hyper
