// Decides many queries of the form "a constraint and a subset of these conjuncts".
//
// One incremental encoding of a short lasso answers the satisfiable queries, each conjunct being an
// assumption. For another query it yields a minimal subset without such a lasso. Each proper subset
// of that has a model, so one exact query on it alone shows that it is a minimal unsatisfiable
// subset. If it is satisfiable, a longer lasso is tried, and then the whole query.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/formula_builder.hpp"
#include "sat/engines/lasso_encoding.hpp"
#include "sat/options.hpp"

namespace tactus::detail::sat {

class SubsetSolver {
 public:
  using Conjuncts = std::span<const logic::FormulaId>;

  // `invariant` is part of each query.
  SubsetSolver(logic::FormulaManager& formulas, logic::FormulaId invariant, base::Budget& budget);

  bool isSatisfiable(logic::FormulaId constraint, Conjuncts conjuncts);
  // It may be false for a satisfiable query.
  bool hasShortModel(logic::FormulaId constraint, Conjuncts conjuncts);
  // The indices of a minimal unsatisfiable subset of `conjuncts`, if there is one.
  std::optional<std::vector<std::size_t>> findConflict(logic::FormulaId constraint,
                                                       Conjuncts conjuncts);

 private:
  using Answer = sat_solver::SatSolver::Answer;
  struct Level {
    std::size_t length;
    std::unique_ptr<LassoEncoding> encoding = {};
    int credit = 0;         // its successes minus its failures; it is skipped below a limit
    bool hasModel = false;  // of the conjuncts of some query
  };
  struct BoundedResult {
    Answer answer = Answer::Undecided;
    std::vector<std::size_t> core = {};
  };

  // The negation normal form of `f`, or nullopt if its bounds are too large to expand.
  std::optional<logic::FormulaId> normalize(logic::FormulaId f);
  // An unsatisfiable answer reduces `indices` to its core.
  Answer solveSubset(LassoEncoding& encoding, logic::FormulaId constraint, Conjuncts conjuncts,
                     std::vector<std::size_t>& indices);
  BoundedResult solveBounded(Level& level, logic::FormulaId constraint, Conjuncts conjuncts,
                             bool needsCore);
  // The constraint, followed by the conjuncts at `indices`.
  std::vector<logic::FormulaId> buildQuery(logic::FormulaId constraint, Conjuncts conjuncts,
                                           std::span<const std::size_t> indices);

  logic::FormulaManager& formulas_;
  logic::FormulaId invariant_;
  base::Budget& budget_;
  SatOptions options_{budget_};
  std::vector<Level> levels_;
  base::HashMap<logic::FormulaId, std::optional<logic::FormulaId>> normalForms_;
};

}  // namespace tactus::detail::sat
