// The parts of evidence and statistics that the methods of `sat` share.
#pragma once

#include "api/sat_method.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::api {

// Returns `model`. Throws `std::logic_error` unless its first state satisfies the formula.
models::ExplicitModel confirmModel(models::ExplicitModel model, SatQuestion& question);

[[noreturn]] void rejectLargeModel();

// See `SatMethod::recordWork`.
void recordPortfolioWork(const sat::Portfolio& portfolio, SatResult& result);

// See `SatMethod::addTableau`. `portfolio` has decided `formula`.
void addPortfolioTableau(sat::Portfolio& portfolio, logic::FormulaId formula, SatQuestion& question,
                         SatResult& result);

// Whether the question's bounds are small enough for a tableau. If not, it adds a note.
bool checkTableauBounds(SatQuestion& question, SatResult& result);

}  // namespace tactus::detail::api
