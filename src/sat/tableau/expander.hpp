// Expands prestates into states on demand, with one incremental SAT solver.
//
// The prestate's obligations are the assumptions. When it has no further state the solver gives a
// core, and a learned clause keeps that core out of the successors of later states. Every clause
// can be derived again, so the solver is reset when unused variables and clauses slow it down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"
#include "sat/tableau/step_encoding.hpp"
#include "sat/tableau/tableau.hpp"

namespace tactus::detail::sat {

struct ExpansionQuery {
  PrestateId prestate;
  ObligationSet focus = kNoObligations;
  bool fulfil = false;              // the state does not defer the focus
  bool useBlockingClauses = false;  // the state satisfies the blocking clauses
  bool excludeSubsumed = false;     // no existing state subsumes it
  // States with different labels count as different, and states with a refuted successor are
  // returned too.
  bool distinguishLabels = false;
};

struct ExpansionResult {
  enum class Kind : std::uint8_t {
    Found,            // see `state`
    NoMatchingState,  // the subset `core` of the prestate has no state that matches the query
    Unsatisfiable,    // the prestate has no state at all, and is marked unsatisfiable
    Pending,          // no result yet; repeat the query
  };
  Kind kind = Kind::Pending;
  StateId state = {};
  std::vector<ObligationId> core = {};
};

class Expander {
 public:
  Expander(Tableau& tableau, base::Budget& budget);

  ExpansionResult findState(const ExpansionQuery& query);
  // Shrinks `core`, from a query that has just given `NoMatchingState`, so that it has few
  // obligations outside `preferred`.
  std::vector<ObligationId> minimizeCore(const ExpansionQuery& query,
                                         std::vector<ObligationId> core,
                                         const base::HashSet<ObligationId>& preferred);

  // Whether `state` is not spurious and has no refuted successor. If it has one, its core is
  // learned.
  bool isAlive(StateId state);
  // Records a refutation that was not found by `findState`.
  void markUnsatisfiable(PrestateId prestate, Refutation refutation);

  // Excludes, from queries with `useBlockingClauses`, the states that like `state` have a successor
  // that contains `cube` and defer `deferred`.
  void addBlockingClause(StateId state, std::span<const ObligationId> cube, ObligationSet deferred);
  void removeBlockingClauses();

  [[nodiscard]] std::span<const logic::FormulaId> getPromises(automata::PromiseSet set) const {
    return disjunctions_.automaton.getPromises(set);
  }
  // Work so far, in deterministic units of roughly 100 ns.
  [[nodiscard]] std::size_t getTickCount() const {
    return tickCount_ + disjunctions_.automaton.getStepCount() / 2;
  }

 private:
  // Guards clauses that apply only while it is assumed. It is created with the first such clause.
  using ActivationLiteral = std::optional<sat_solver::Literal>;
  // `core` must not hold in the current state or, with `predecessor`, be in a successor under the
  // same strategies as in that state.
  struct LearnedCore {
    ObligationSet core;
    std::optional<StateId> predecessor;
  };
  struct Usage {
    std::size_t variables = 0;  // added to the solver for this obligation
    std::size_t lastCall = 0;
  };

  void resetSolverIfSlow();
  void resetSolver();
  std::vector<sat_solver::Literal> buildAssumptions(const ExpansionQuery& query);
  void countUsage(ObligationId obligation);
  void excludeKnownStates(const ExpansionQuery& query);
  ExpansionResult addDecodedState(const ExpansionQuery& query);
  ExpansionResult analyseFailure(const ExpansionQuery& query,
                                 std::span<const sat_solver::Literal> assumptions);
  std::vector<sat_solver::Literal> buildBlockingClause(StateId state,
                                                       std::span<const ObligationId> cube);
  void learnCore(LearnedCore learned);
  void addGuardedClause(ActivationLiteral& activation, std::vector<sat_solver::Literal> clause);
  void deactivateClauses(ActivationLiteral& activation);

  Tableau& tableau_;
  Obligations& obligations_;
  const SatOptions& options_ = obligations_.getOptions();
  base::Budget& budget_;
  DisjunctionAutomaton disjunctions_;
  std::unique_ptr<StepEncoding> encoding_;
  ActivationLiteral coreActivation_;
  ActivationLiteral blockingActivation_;
  ActivationLiteral subsumptionActivation_;
  std::optional<PrestateId> subsumptionPrestate_;
  std::size_t excludedStateCount_ = 0;
  base::HashSet<StateId> analysedStates_;
  base::HashMap<ObligationId, Usage> usage_;
  std::size_t attributedVariableCount_ = 0;
  std::optional<PrestateId> lastQueried_;
  std::size_t callCount_ = 0;
  std::size_t lastResetCheck_ = 0;
  std::size_t addedClauseCount_ = 0;
  std::size_t clauseLimit_;
  std::size_t conflictLimit_;
  std::size_t tickCount_ = 0;
  Step step_;
};

}  // namespace tactus::detail::sat
