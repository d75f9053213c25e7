// Checks requirements for conflicts, redundancy and vacuity, by LTL satisfiability queries.
// Requirements that share no atom or signal are independent, so each component is checked alone.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "logic/requirement.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::english {

using Indices = std::vector<std::size_t>;

// A solver for many related queries, each of which is a constraint and some conjuncts.
struct SubsetSolver {
  template <class Result>
  using Query = std::function<Result(logic::FormulaId, std::span<const logic::FormulaId>)>;

  Query<bool> isSatisfiable;
  // It may be false for a satisfiable query.
  Query<bool> hasShortModel;
  // The indices of a minimal unsatisfiable subset of the conjuncts, if there is one.
  Query<std::optional<Indices>> findConflict;
};

// The set of the plain atoms and the signals of `f`.
std::vector<std::string> listSignalNames(const logic::FormulaManager& formulas, logic::FormulaId f,
                                         base::Budget& budget);
// The components of the indices of `names` under shared names. Smaller ones come first, and each is
// in breadth-first order.
std::vector<Indices> findComponents(std::span<const std::vector<std::string>> names);

class RequirementChecker {
 public:
  RequirementChecker(logic::FormulaManager& formulas,
                     std::span<const logic::Requirement> requirements,
                     std::function<SubsetSolver()> createSolver, base::Budget& budget);

  bool isConsistent();
  // A minimal conflict that is disjoint from all earlier results, if there is one.
  std::optional<Indices> findNextConflict();
  // The requirements must be consistent. Appends to `triggers` many that one run satisfies.
  Findings findRedundantAndVacuous(std::vector<logic::FormulaId>& triggers);

 private:
  [[nodiscard]] std::vector<logic::FormulaId> listFormulas(const Indices& indices) const;
  [[nodiscard]] std::optional<Indices> findConflict(const SubsetSolver& solver,
                                                    logic::FormulaId constraint,
                                                    const Indices& candidates) const;
  // Returns a conjunction of triggers that is satisfiable with `component`.
  logic::FormulaId findVacuous(const SubsetSolver& solver, const Indices& component,
                               Findings& findings);

  logic::FormulaManager& formulas_;
  std::span<const logic::Requirement> requirements_;
  std::function<SubsetSolver()> createSolver_;
  base::Budget& budget_;
  std::vector<Indices> components_;
  std::size_t consistentCount_ = 0;  // of the first components
};

}  // namespace tactus::detail::english
