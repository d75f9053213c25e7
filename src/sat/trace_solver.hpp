// Decides LTL with past operators and bounds, over finite or infinite traces, by reductions to the
// `Portfolio`. Large bounds are first approximated, and are expanded only if that decides nothing.
// It works on a copy of the formulas, so the caller sees none of its new atoms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/trace.hpp"
#include "sat/options.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::sat {

class WindowAbstraction;

class TraceSolver {
 public:
  // For the conjunction of `conjuncts`, which have no quantifiers.
  TraceSolver(const logic::FormulaManager& source, std::span<const logic::FormulaId> conjuncts,
              bool isFinite, base::Budget& budget, SolverConfig config = {});

  // As `Portfolio::solve`.
  std::optional<bool> solve();
  // A model over the atoms of the source. `solve` must have returned true.
  logic::Trace extractTrace();
  // That of the last reduction, or null.
  [[nodiscard]] const Portfolio* getPortfolio() const {
    return portfolio_ ? &*portfolio_ : nullptr;
  }

 private:
  std::optional<bool> solveByExpansion(logic::FormulaId f);
  bool tryPulses();
  std::optional<bool> solveByApproximation(std::uint32_t maxBound);
  std::optional<bool> solveWithPhases(WindowAbstraction& abstraction);
  logic::Trace readTrace();
  // Keeps `candidate` if it satisfies the formula.
  bool acceptCandidate(logic::Trace candidate);

  base::Budget& budget_;
  SolverConfig config_;
  SatOptions options_{budget_};
  bool isFinite_;
  logic::FormulaManager formulas_;
  std::size_t sourceAtomCount_;
  logic::FormulaId formula_ = logic::kTrue;
  std::optional<Portfolio> portfolio_;
  std::optional<logic::Trace> trace_;
};

}  // namespace tactus::detail::sat
