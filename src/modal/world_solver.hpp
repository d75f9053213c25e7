// The propositional part of the tableau: an incremental SAT solver whose models are worlds.
//
// A subformula and its negation have separate variables, each of which implies its operands. They
// are decided as false, so that a world asserts few modal literals. Subformulas are encoded on
// first use. Invariant: the truth values at any world of any model satisfy all clauses.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "modal/formula_graph.hpp"
#include "modal/options.hpp"
#include "sat_solver/sat_solver.hpp"

namespace tactus::detail::modal {

// A conjunction of conditions on a world. A forbidden literal must not be asserted, which is weaker
// than asserting its negation.
struct Cube {
  std::vector<Literal> required = {};
  std::vector<Literal> forbidden = {};
};

class WorldSolver {
 public:
  // It enables clauses in the calls that assume it.
  using Selector = sat_solver::Literal;

  WorldSolver(const FormulaGraph& graph, base::Budget& budget)
      : graph_(graph), budget_(budget), solver_(budget) {}

  void encodeLiterals(std::span<const Literal> literals);
  // Those that have been encoded.
  [[nodiscard]] std::span<const Literal> getModalLiterals() const { return modalLiterals_; }

  // The literals of `cube` must have been encoded.
  bool solve(const Cube& cube, std::span<const Selector> selectors = {});
  // After a satisfiable call: the true atoms, modal literals and modal operands, sorted.
  [[nodiscard]] std::vector<Literal> getWorld() const;
  // After an unsatisfiable call with `cube`: a part of it that is unsatisfiable too.
  [[nodiscard]] Cube getCore(Cube cube) const;

  // Excludes the worlds that satisfy `cube`. Without `selector`, no model may have such a world.
  void blockCube(const Cube& cube, std::optional<Selector> selector = {});
  Selector createSelector();
  void retireSelector(Selector selector) { solver_.addClause({~selector}); }

  // Whether earlier calls have left many variables, which slow each call, and no lemma.
  [[nodiscard]] bool isReplaceable() const;
  [[nodiscard]] std::size_t getCallCount() const { return callCount_; }
  [[nodiscard]] std::size_t getTickCount() const { return tickCount_; }

 private:
  [[nodiscard]] Literal getEncodedLiteral(Literal literal) const;
  [[nodiscard]] sat_solver::Literal getSatLiteral(Literal literal) const;
  [[nodiscard]] std::span<const Literal> getImpliedOperands(Literal literal) const;
  [[nodiscard]] bool impliesSerialityLiteral(Literal literal) const;
  std::vector<Literal> collectUnencoded(std::span<const Literal> literals);
  void addDefinition(Literal literal);

  const FormulaGraph& graph_;
  base::Budget& budget_;
  ModalOptions options_{budget_};
  sat_solver::SatSolver solver_;
  base::HashMap<Literal, sat_solver::Literal> variables_;
  std::vector<Literal> modalLiterals_;
  std::vector<std::pair<Literal, sat_solver::Literal>> observedVariables_;  // for `getWorld`
  bool hasLemma_ = false;
  std::size_t initialVariableCount_ = 0;  // at the first call
  std::size_t callCount_ = 0;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::modal
