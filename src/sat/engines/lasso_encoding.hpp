// The SAT encoding of LTL on a lasso of a fixed length (Biere, Heljanko, Junttila, Latvala and
// Schuppan, "Linear encodings of bounded LTL model checking"). A literal only implies its formula,
// so any set of them can be assumed.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/engines/engine.hpp"
#include "sat_solver/sat_solver.hpp"

namespace tactus::detail::sat {

class LassoEncoding {
 public:
  LassoEncoding(logic::FormulaManager& formulas, std::size_t length, base::Budget& budget);

  // A literal that implies `root`, which is LTL in negation normal form, at the first step.
  sat_solver::Literal encodeFormula(logic::FormulaId root);
  // The solver's last answer must be `Satisfiable`.
  [[nodiscard]] PeriodicRun decodeLasso() const;
  [[nodiscard]] sat_solver::SatSolver& getSolver() { return solver_; }
  // The literals in the clauses so far, and the X operators that were skipped for them.
  [[nodiscard]] std::size_t getLiteralCount() const { return literalCount_; }
  [[nodiscard]] std::size_t getShiftCount() const { return shiftCount_; }

 private:
  // A literal that implies `f` at `step`. Step `length_` stands for the first step of the loop.
  sat_solver::Literal getLiteral(logic::FormulaId f, std::size_t step);
  void defineLiteral(sat_solver::Literal literal, logic::FormulaId f, std::size_t step);
  void defineUnfolding(sat_solver::Literal literal, logic::FormulaId f, std::size_t step);
  void defineLoopLiteral(sat_solver::Literal literal, logic::FormulaId f);
  void addImplication(sat_solver::Literal literal, std::span<const logic::FormulaId> disjuncts,
                      std::size_t step);

  logic::FormulaManager& formulas_;
  std::size_t length_;
  base::Budget& budget_;
  sat_solver::SatSolver solver_;
  std::size_t literalCount_ = 0;
  std::size_t shiftCount_ = 0;
  base::HashMap<std::pair<logic::FormulaId, std::size_t>, sat_solver::Literal> literals_;
  std::vector<std::pair<logic::FormulaId, std::size_t>> undefined_;
  std::vector<sat_solver::Literal> startsLoop_;
  std::vector<sat_solver::Literal> isInLoop_;
};

}  // namespace tactus::detail::sat
