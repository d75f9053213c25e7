#include "sat/conjunction.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"
#include "sat/evidence/unsat_core.hpp"
#include "sat/options.hpp"
#include "sat/portfolio.hpp"
#include "sat/trace_solver.hpp"

namespace tactus::detail::sat {
namespace {

// The warm-up is long: slow queries of this kind are mostly unsatisfiable, where the other engines
// only add time.
SolverConfig makeConjunctionConfig(const base::Budget& budget) {
  return {.warmupTicks = SatOptions(budget).getValue("portfolio.conjunction-warmup-ticks")};
}

class ConjunctionQuery {
 public:
  ConjunctionQuery(const logic::FormulaManager& source, std::span<const logic::FormulaId> conjuncts,
                   base::Budget& budget)
      : budget_(budget), portfolio_(formulas_, budget, makeConjunctionConfig(budget)) {
    base::HashMap<logic::FormulaId, logic::FormulaId> copies;
    std::vector<logic::FormulaId> operands;
    const auto listOperands = [&](logic::FormulaId f, std::vector<logic::FormulaId>& needed) {
      base::append(needed, source.getOperands(f));
    };
    const auto copyNode = [&](logic::FormulaId f) {
      if (source.getOp(f) == logic::Op::Atom)
        return formulas_.makeAtom(source.getName(source.getAtom(f)));
      operands.clear();
      for (const logic::FormulaId operand : source.getOperands(f))
        operands.push_back(copies.at(operand));
      return formulas_.make(source.getOp(f), operands);
    };
    for (const logic::FormulaId conjunct : conjuncts)
      conjuncts_.push_back(base::computeBottomUp(conjunct, copies, budget, listOperands, copyNode));
  }

  bool isSatisfiable() {
    return portfolio_.isSatisfiable(logic::makeJunction(formulas_, logic::Op::And, conjuncts_));
  }

  // The first conjunct is the constraint, and is not counted in the indices.
  std::vector<std::size_t> findConflict() {
    return computeMus(formulas_, std::span(conjuncts_).subspan(1), conjuncts_.front(), budget_,
                      makeConjunctionConfig(budget_));
  }

 private:
  base::Budget& budget_;
  logic::FormulaManager formulas_;
  Portfolio portfolio_;
  std::vector<logic::FormulaId> conjuncts_;
};

}  // namespace

bool isConjunctionSatisfiable(const logic::FormulaManager& formulas,
                              std::span<const logic::FormulaId> conjuncts, base::Budget& budget) {
  if (std::ranges::any_of(conjuncts, [&](auto f) { return formulas.getTraits(f).isExtended(); }))
    return TraceSolver(formulas, conjuncts, false, budget).solve() == true;
  return ConjunctionQuery(formulas, conjuncts, budget).isSatisfiable();
}

std::optional<logic::Trace> findSatisfyingTrace(const logic::FormulaManager& formulas,
                                                std::span<const logic::FormulaId> conjuncts,
                                                base::Budget& budget) {
  TraceSolver solver(formulas, conjuncts, false, budget);
  return solver.solve() == true ? std::optional(solver.extractTrace()) : std::nullopt;
}

std::vector<std::size_t> findMinimalConflict(const logic::FormulaManager& formulas,
                                             std::span<const logic::FormulaId> conjuncts,
                                             base::Budget& budget) {
  return ConjunctionQuery(formulas, conjuncts, budget).findConflict();
}

}  // namespace tactus::detail::sat
