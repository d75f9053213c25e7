// Refutes prestates of the exact tableau by an LTL relaxation. Some path satisfies all obligations
// of a compatible set, so the set is unsatisfiable if its path formulas are unsatisfiable as LTL.
// LTL needs neither path disjunctions nor Safra trees and gives small cores, so the prestates with
// path disjunctions are queried.
//
// When a prestate is refuted, the formulas from which its predecessor derived it are queried too:
// one core there can exclude exponentially many steps.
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
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

class LtlRelaxation final : public Engine {
 public:
  static constexpr std::string_view kName = "ltl-relaxation";
  static constexpr bool kSharesTableau = true;
  explicit LtlRelaxation(DecisionProblem& problem);

  [[nodiscard]] std::string_view getName() const override { return kName; }
  // Whether a query is in progress, or the exact tableau has a prestate that was not yet examined.
  [[nodiscard]] bool isApplicable() const override;
  // The verdict is that of the exact tableau, once a refutation reaches its root.
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;

  [[nodiscard]] std::size_t getTickCount() const override {
    return ltlSolver_.getTickCount() + nextPrestateIndex_;
  }

 private:
  void advanceQuery();
  void startNextPrestateQuery();
  void startPredecessorQuery(StateId state, ObligationSet core);
  void addRelaxedFormula(ObligationId source, logic::FormulaId path);
  void startQuery();
  void recordRefutation();

  const DecisionProblem& problem_;
  OnTheFlySolver& exactSolver_;
  Tableau& tableau_;
  base::Budget& budget_;
  OnTheFlySolver ltlSolver_;
  base::HashMap<logic::FormulaId, std::span<const ObligationId>> relaxations_;
  // The current query: each LTL obligation, with the exact tableau's obligations that imply it.
  std::map<ObligationId, std::vector<ObligationId>> sources_;
  std::optional<PrestateId> queriedPrestate_;  // empty in a predecessor query
  std::size_t nextPrestateIndex_ = 0;
};

}  // namespace tactus::detail::sat
