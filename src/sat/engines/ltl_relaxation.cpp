#include "sat/engines/ltl_relaxation.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "logic/substitution.hpp"

namespace tactus::detail::sat {

LtlRelaxation::LtlRelaxation(DecisionProblem& problem)
    : problem_(problem),
      exactSolver_(problem.getExactSolver()),
      tableau_(exactSolver_.getTableau()),
      budget_(problem.getBudget()),
      ltlSolver_(problem.getFormulas(),
                 {.eagerDisjunctions = true, .split = problem.getOptions().isEnabled("split")},
                 budget_) {}

bool LtlRelaxation::isApplicable() const {
  return !sources_.empty() || nextPrestateIndex_ < tableau_.getPrestateCount();
}

std::optional<EngineVerdict> LtlRelaxation::run(std::size_t /*tickLimit*/) {
  advanceQuery();
  if (exactSolver_.getVerdict() != false) return std::nullopt;
  return EngineVerdict{false, SolvedTableau{&exactSolver_, problem_.isSinglePath()}};
}

void LtlRelaxation::advanceQuery() {
  if (sources_.empty()) return startNextPrestateQuery();
  const std::optional<bool> hasPath = ltlSolver_.getVerdict();
  if (hasPath == false) return recordRefutation();
  if (hasPath ||
      (queriedPrestate_ && exactSolver_.getPositions().findWinningPosition(*queriedPrestate_)))
    return sources_.clear();
  ltlSolver_.advance();
}

void LtlRelaxation::startNextPrestateQuery() {
  queriedPrestate_ = base::toId<PrestateId>(nextPrestateIndex_++);
  const Prestate& prestate = tableau_[*queriedPrestate_];
  const Obligations& obligations = tableau_.getObligations();
  const bool hasPathDisjunction =
      std::any_of(prestate.obligations.begin(), prestate.obligations.end(),
                  [&](ObligationId o) { return obligations[o].isPathDisjunction; });
  if (prestate.isSafraFree && !hasPathDisjunction && !problem_.isStandalone()) return;
  // Of the refuted prestates, only those at powers of two are queried, to reach their predecessors.
  if (prestate.refutation && std::popcount(nextPrestateIndex_) > 1) return;
  for (const ObligationId o : prestate.obligations) addRelaxedFormula(o, obligations[o].formula);
  startQuery();
}

// Queries the asserted formulas and obligations from which `state` derives `core`, together with
// the other asserted formulas that are compatible with them.
void LtlRelaxation::startPredecessorQuery(StateId state, ObligationSet core) {
  Obligations& obligations = tableau_.getObligations();
  const logic::FormulaManager& formulas = obligations.getFormulas();
  std::vector<StrategyKey> strategies{{}};
  for (const NextObligation& nextObligation : tableau_.findNextObligations(state, tableau_[core]))
    strategies.push_back(nextObligation.strategy);
  base::makeSet(strategies);
  for (const ObligationId o : tableau_[tableau_[state].prestate].obligations) {
    if (base::setContains(strategies, StrategyKey{obligations[o].quantifier}))
      addRelaxedFormula(o, obligations[o].formula);
  }
  std::vector<StrategyKey> compatibleSet = strategies;
  for (const logic::FormulaId assertedFormula : tableau_[state].label) {
    if (!logic::isStrategic(formulas.getOp(assertedFormula))) continue;
    const StrategyKey strategy{obligations.internQuantifier(assertedFormula), assertedFormula};
    const auto isCompatible = [&](StrategyKey other) {
      budget_.poll();
      return obligations.areCompatible(strategy.quantifier, other.quantifier);
    };
    if (base::setContains(strategies, strategy) ||
        std::all_of(compatibleSet.begin(), compatibleSet.end(), isCompatible)) {
      compatibleSet.push_back(strategy);
      addRelaxedFormula(obligations.intern(kAllPaths, assertedFormula),
                        formulas.getFirstOperand(assertedFormula));
    }
  }
  startQuery();
}

void LtlRelaxation::addRelaxedFormula(ObligationId source, logic::FormulaId path) {
  Obligations& ltl = ltlSolver_.getTableau().getObligations();
  if (!relaxations_.contains(path)) {
    relaxations_[path] =
        ltl.getConjuncts(kAllPaths, logic::relaxToPath(ltl.getFormulas(), path, budget_));
  }
  for (const ObligationId part : relaxations_[path]) sources_.try_emplace(part, 1, source);
}

void LtlRelaxation::startQuery() {
  std::vector<ObligationId> relaxed;
  relaxed.reserve(sources_.size());
  for (const auto& [part, sources] : sources_) relaxed.push_back(part);
  ltlSolver_.startSearch(ltlSolver_.getTableau().intern(relaxed));
}

void LtlRelaxation::recordRefutation() {
  const Tableau& ltlTableau = ltlSolver_.getTableau();
  std::vector<ObligationId> core;
  for (const ObligationId part : ltlTableau[ltlTableau.getRefutation(ltlSolver_.getRoot()).core]) {
    base::append(core, sources_.at(part));
  }
  base::makeSet(core);
  sources_.clear();
  const Refutation refutation{.reason = Refutation::Reason::NoPath,
                              .core = tableau_.internSet(core)};
  const std::optional<PrestateId> queried = std::exchange(queriedPrestate_, std::nullopt);
  exactSolver_.markUnsatisfiable(queried ? *queried : tableau_.intern(core), refutation);
  if (queried && !tableau_[*queried].predecessors.empty() &&
      problem_.getOptions().isEnabled("ltl-relaxation.predecessors")) {
    startPredecessorQuery(tableau_[*queried].predecessors.front(), refutation.core);
  }
}

}  // namespace tactus::detail::sat
