// Decides subsets of one list of conjuncts with one exact tableau. Each conjunct keeps its own
// obligations, so a refutation names the conjuncts that it used, and later queries reuse both the
// refutations and the won positions.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

class IncrementalSolver {
 public:
  // `conjuncts` are in negation normal form. All are state formulas, or all are LTL.
  IncrementalSolver(logic::FormulaManager& formulas, std::span<const logic::FormulaId> conjuncts,
                    base::Budget& budget);

  // Whether the conjuncts at `indices` are satisfiable, or nothing after `maxTickCount` more ticks.
  std::optional<bool> solve(std::span<const std::size_t> indices, std::size_t maxTickCount);
  // After `solve` has returned false: whether its refutation may depend on the conjunct at `index`.
  [[nodiscard]] bool isInCore(std::size_t index) const;
  [[nodiscard]] std::size_t getTickCount() const { return solver_.getTickCount(); }

 private:
  OnTheFlySolver solver_;
  std::vector<std::span<const ObligationId>> obligations_;  // of each conjunct
};

}  // namespace tactus::detail::sat
