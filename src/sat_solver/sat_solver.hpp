// An incremental SAT solver with assumptions, which polls the job's budget. It wraps CaDiCaL.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>

#include "base/budget.hpp"

namespace tactus::detail::sat_solver {

// As in DIMACS: a variable numbered from 1, or its negative for the negation.
enum class Literal : std::int32_t {};

constexpr Literal operator~(Literal literal) {
  return Literal{-static_cast<std::int32_t>(literal)};
}

constexpr bool isNegative(Literal literal) {
  return static_cast<std::int32_t>(literal) < 0;
}

constexpr std::size_t getVariable(Literal literal) {
  return static_cast<std::size_t>(isNegative(literal) ? ~literal : literal);
}

class SatSolver {
 public:
  enum class Answer : std::uint8_t { Satisfiable, Unsatisfiable, Undecided };

  explicit SatSolver(base::Budget& budget);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  // The initial decision order prefers the newest variables.
  Literal createVariable();
  [[nodiscard]] std::size_t getVariableCount() const {
    return static_cast<std::size_t>(variableCount_);
  }
  // Summed over all calls.
  [[nodiscard]] std::size_t getConflictCount() const;
  // Sets the decision phase of the variable of `literal` to its sign.
  void setPhase(Literal literal);

  void addClause(std::span<const Literal> clause);
  void addClause(std::initializer_list<Literal> clause) {
    addClause(std::span(clause.begin(), clause.size()));
  }

  // `clause` holds only in the next call of `solve`, and must not be empty.
  void assumeClause(std::span<const Literal> clause);

  // Returns `Undecided` after `maxConflicts` conflicts. Learned clauses are kept for the next call.
  Answer solve(std::span<const Literal> assumptions, int maxConflicts);
  // `solve` may exceed `maxConflicts` by far. This returns nullopt at twice that number, after
  // which the solver must not be used.
  std::optional<Answer> solveOrAbandon(int maxConflicts);
  // These two query the last result, and are valid until the next `addClause` or `setPhase`.
  [[nodiscard]] bool isTrue(Literal literal) const;
  [[nodiscard]] bool isInCore(Literal assumption) const;

 private:
  class Backend;
  std::unique_ptr<Backend> backend_;
  std::int32_t variableCount_ = 0;
};

}  // namespace tactus::detail::sat_solver
