// Refutes a formula in the manner of a lazy SMT solver. Strategic subformulas are atoms, and lemmas
// about them are learned on demand from LTL queries, which need no deterministic automata.
//
// If the strategic formulas that hold in a state are compatible, one path satisfies all their
// goals. So a query is a compatible set. If it is unsatisfiable, its core is a lemma: a cube that
// holds in no state of any model. If it has a model, each compatible set of each state of that is a
// further query, and a lemma that excludes one of those states is added to the query as an
// invariant.
//
// When a round learns nothing, the next is more precise. The first queries the goals alone. Then a
// query also has the literals of the state, and the quantifiers are unfolded. Then the outermost
// query is a game on ever larger skeletons of the formula, for arguments that need induction.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/engines/ltl_abstraction.hpp"
#include "sat/tableau/maximal_cliques.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

class LtlAbstractionEngine final : public Engine {
 public:
  static constexpr std::string_view kName = "ltl-abstraction";
  explicit LtlAbstractionEngine(DecisionProblem& problem);

  [[nodiscard]] std::string_view getName() const override { return kName; }
  [[nodiscard]] bool isApplicable() const override { return !stack_.empty(); }
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;
  [[nodiscard]] std::size_t getTickCount() const override {
    return tickCount_ + abstraction_.getTickCount() + ltlSolver_.getTickCount() +
           (skeletonSolver_ ? skeletonSolver_->getTickCount() : 0);
  }
  // The check of a state takes quadratic time, so it waits until the quota covers that.
  [[nodiscard]] std::size_t getMinTickLimit() const override;

 private:
  using Cube = std::vector<logic::FormulaId>;  // a set of LTL literals

  struct Query {
    OnTheFlySolver* solver;
    // Each obligation, with the literal that implies it, or `kTrue` for the formula or a lemma.
    std::map<ObligationId, logic::FormulaId> reasons = {};
    bool hasModel = false;
    std::vector<Cube> uncheckedStates = {};  // of that model
    // The state that is being checked, its strategic atoms, and their remaining compatible sets.
    Cube state = {};
    Cube strategicAtoms = {};
    std::optional<MaximalCliques> compatibleSets = {};
  };

  void startRound();
  bool increasePrecision();
  static void addObligations(Query& query, logic::FormulaId f, logic::FormulaId reason);
  PrestateId internQuery(const Query& query);
  void restartQuery(Query& query);
  void learnLemma();
  void readModel(Query& query);
  bool addViolatedLemmas(Query& query, const Cube& state);
  void addLemma(Query& query, const Cube& lemma);
  [[nodiscard]] std::size_t computeComparisonTicks(std::size_t atomCount) const;
  void startStateCheck(Query& query);
  void queryNextCompatibleSet(MaximalCliques& compatibleSets);

  const DecisionProblem& problem_;
  base::Budget& budget_;
  Obligations quantifiers_;  // decides which quantifiers of the problem are compatible
  LtlAbstraction abstraction_;
  OnTheFlySolver ltlSolver_;
  std::optional<OnTheFlySolver> skeletonSolver_;
  logic::FormulaId rootFormula_;      // the translation, or a skeleton
  std::size_t maxOperatorCount_ = 0;  // of that skeleton
  std::vector<Query> stack_;          // each checks a state of the one before
  base::HashMap<logic::FormulaId, std::vector<Cube>> lemmasByLastLiteral_;
  base::HashSet<PrestateId> startedQueries_;  // in this round
  bool hasNewLemma_ = false;                  // in this round
  bool usesContext_ = false;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::sat
