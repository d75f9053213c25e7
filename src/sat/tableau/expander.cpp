#include "sat/tableau/expander.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

namespace tactus::detail::sat {

Expander::Expander(Tableau& tableau, base::Budget& budget)
    : tableau_(tableau),
      obligations_(tableau.getObligations()),
      budget_(budget),
      disjunctions_{logic::Negator(obligations_.getFormulas(), budget),
                    automata::LazyAutomaton(obligations_.getFormulas(), budget)},
      clauseLimit_(options_.getValue("expander.reset-clauses")),
      conflictLimit_(options_.getValue("expander.initial-conflicts")) {
  resetSolver();
}

ExpansionResult Expander::findState(const ExpansionQuery& query) {
  budget_.check();
  // Consecutive queries about one prestate make progress only through the solver's clauses.
  if (std::exchange(lastQueried_, query.prestate) != query.prestate) resetSolverIfSlow();
  ++callCount_;
  const std::vector<sat_solver::Literal> assumptions = buildAssumptions(query);
  sat_solver::SatSolver& solver = encoding_->getSolver();
  tickCount_ += options_.getValue("expander.ticks-per-call") + solver.getVariableCount() / 2;
  const auto conflicts = std::min<std::size_t>(conflictLimit_, std::numeric_limits<int>::max());
  const sat_solver::SatSolver::Answer answer =
      solver.solve(assumptions, static_cast<int>(conflicts));
  if (answer == sat_solver::SatSolver::Answer::Unsatisfiable)
    return analyseFailure(query, assumptions);
  if (answer == sat_solver::SatSolver::Answer::Satisfiable) {
    const auto status = encoding_->decodeStep(
        tableau_[query.prestate].obligations,
        conflictLimit_ * options_.getValue("expander.steps-per-conflict"), step_);
    if (status == StepEncoding::DecodeStatus::Complete) return addDecodedState(query);
    if (status == StepEncoding::DecodeStatus::Blocked) return {};
  }
  tickCount_ += conflictLimit_ * options_.getValue("expander.ticks-per-conflict");
  conflictLimit_ *= 2;
  return {};
}

// The literals of the prestate's obligations come last, in its order.
std::vector<sat_solver::Literal> Expander::buildAssumptions(const ExpansionQuery& query) {
  if (query.excludeSubsumed) excludeKnownStates(query);
  std::vector<sat_solver::Literal> assumptions;
  if (query.fulfil) assumptions.push_back(encoding_->getFulfilmentLiteral());
  if (query.useBlockingClauses && blockingActivation_) assumptions.push_back(*blockingActivation_);
  if (query.excludeSubsumed && subsumptionActivation_)
    assumptions.push_back(*subsumptionActivation_);
  if (coreActivation_) assumptions.push_back(*coreActivation_);
  for (const ObligationId obligation : tableau_[query.focus]) {
    assumptions.push_back(encoding_->getFocusLiteral(obligation));
  }
  const auto obligations = tableau_[query.prestate].obligations;
  // Variables that cores and edges added count for the newest obligation, the least likely to
  // recur.
  if (!obligations.empty()) countUsage(obligations.back());
  for (const ObligationId obligation : obligations) {
    assumptions.push_back(encoding_->encodeCurrent(obligation));
    countUsage(obligation);
  }
  return assumptions;
}

void Expander::countUsage(ObligationId obligation) {
  const std::size_t variables = encoding_->getSolver().getVariableCount();
  Usage& usage = usage_[obligation];
  usage.variables += variables - std::exchange(attributedVariableCount_, variables);
  usage.lastCall = callCount_;
}

void Expander::excludeKnownStates(const ExpansionQuery& query) {
  const PrestateId prestate = query.prestate;
  if (std::exchange(subsumptionPrestate_, prestate) != prestate) {
    deactivateClauses(subsumptionActivation_);
    excludedStateCount_ = 0;
  }
  const std::vector<StateId>& states = tableau_[prestate].states;
  for (; excludedStateCount_ < states.size(); ++excludedStateCount_) {
    const State& state = tableau_[states[excludedStateCount_]];
    std::vector<sat_solver::Literal> clause;
    for (const NextObligation& nextObligation : state.nextObligations)
      clause.push_back(~encoding_->encodeNext(nextObligation));
    for (const TraceEdge& traceEdge : state.traceEdges)
      clause.push_back(~encoding_->encodeTraceEdge(traceEdge));
    for (const logic::FormulaId f :
         state.label.first(query.distinguishLabels ? state.label.size() : 0))
      clause.push_back(~encoding_->encodeCurrent(f));
    addGuardedClause(subsumptionActivation_, std::move(clause));
  }
}

ExpansionResult Expander::addDecodedState(const ExpansionQuery& query) {
  if (query.fulfil && !fulfilsFocus(step_.traceEdges, tableau_[query.focus])) return {};
  const StateId state = tableau_.addState(query.prestate, step_, query.distinguishLabels);
  tickCount_ += step_.nextObligations.size() +
                options_.getValue("expander.ticks-per-call") * tableau_[state].successors.size();
  analysedStates_.erase(state);
  if (!query.distinguishLabels && !isAlive(state)) return {};
  return {.kind = ExpansionResult::Kind::Found, .state = state};
}

ExpansionResult Expander::analyseFailure(const ExpansionQuery& query,
                                         std::span<const sat_solver::Literal> assumptions) {
  const sat_solver::SatSolver& solver = encoding_->getSolver();
  const auto obligations = tableau_[query.prestate].obligations;
  const auto literals = assumptions.last(obligations.size());
  ExpansionResult answer{.kind = ExpansionResult::Kind::NoMatchingState};
  base::HashSet<sat_solver::Literal> seen;  // one state formula may stand under several quantifiers
  for (std::size_t i = 0; i < obligations.size(); ++i) {
    if (solver.isInCore(literals[i]) && seen.insert(literals[i]).second) {
      answer.core.push_back(obligations[i]);
    }
  }
  const auto isActivationInCore = [&](const ActivationLiteral& activation) {
    return activation && solver.isInCore(*activation);
  };
  if ((query.fulfil && solver.isInCore(encoding_->getFulfilmentLiteral())) ||
      (query.useBlockingClauses && isActivationInCore(blockingActivation_)) ||
      (query.excludeSubsumed && isActivationInCore(subsumptionActivation_))) {
    return answer;
  }
  const auto reason = isActivationInCore(coreActivation_) ? Refutation::Reason::EarlierCore
                                                          : Refutation::Reason::Inconsistent;
  tableau_.markUnsatisfiable(query.prestate,
                             {.reason = reason, .core = tableau_.internSet(answer.core)});
  return {.kind = ExpansionResult::Kind::Unsatisfiable};
}

std::vector<ObligationId> Expander::minimizeCore(const ExpansionQuery& query,
                                                 std::vector<ObligationId> core,
                                                 const base::HashSet<ObligationId>& preferred) {
  const auto maxConflicts = static_cast<int>(options_.getValue("expander.minimize-conflicts"));
  if (maxConflicts == 0) return core;
  // Each candidate costs a SAT call, and invariants distinguish few subgoals, so they are kept.
  const auto isPreferred = [&](ObligationId obligation) {
    return preferred.contains(obligation) ||
           obligations_.getFormulas().getOp(obligations_[obligation].formula) == logic::Op::Always;
  };
  if (std::all_of(core.begin(), core.end(), isPreferred)) return core;
  const auto obligations = tableau_[query.prestate].obligations;
  std::vector<sat_solver::Literal> assumptions = buildAssumptions(query);
  const std::size_t fixedCount = assumptions.size() - obligations.size();
  sat_solver::SatSolver& solver = encoding_->getSolver();
  for (const ObligationId candidate : std::vector(core)) {
    if (isPreferred(candidate) || !base::setContains(core, candidate)) continue;
    std::vector<ObligationId> subset;
    std::copy_if(obligations.begin(), obligations.end(), std::back_inserter(subset),
                 [&](ObligationId o) {
                   return isPreferred(o) || (o != candidate && base::setContains(core, o));
                 });
    assumptions.resize(fixedCount);
    for (const ObligationId obligation : subset)
      assumptions.push_back(encoding_->encodeCurrent(obligation));
    tickCount_ += options_.getValue("expander.ticks-per-call") + solver.getVariableCount() / 2;
    if (solver.solve(assumptions, maxConflicts) != sat_solver::SatSolver::Answer::Unsatisfiable)
      continue;
    std::erase_if(subset,
                  [&](ObligationId o) { return !solver.isInCore(encoding_->encodeCurrent(o)); });
    core = std::move(subset);
  }
  return core;
}

bool Expander::isAlive(StateId id) {
  const State& state = tableau_[id];
  if (!state.unsatisfiableSuccessor) return !state.isSpurious;
  if (analysedStates_.insert(id).second) {
    const ObligationSet core = tableau_.getRefutation(*state.unsatisfiableSuccessor).core;
    if (!tableau_.refineIfSpurious(id, tableau_[core]))
      learnCore({.core = core, .predecessor = id});
  }
  return false;
}

void Expander::markUnsatisfiable(PrestateId prestate, Refutation refutation) {
  if (tableau_[prestate].refutation) return;
  tableau_.markUnsatisfiable(prestate, refutation);
  learnCore({.core = refutation.core, .predecessor = {}});
}

void Expander::learnCore(LearnedCore learned) {
  const auto core = tableau_[learned.core];
  std::vector<sat_solver::Literal> clause;
  if (learned.predecessor) {
    clause = buildBlockingClause(*learned.predecessor, core);
  } else {
    for (const ObligationId obligation : core)
      clause.push_back(~encoding_->encodeCurrent(obligation));
  }
  addGuardedClause(coreActivation_, std::move(clause));
}

void Expander::addBlockingClause(StateId state, std::span<const ObligationId> cube,
                                 ObligationSet deferred) {
  if (tableau_.refineIfSpurious(state, cube, deferred)) return;
  std::vector<sat_solver::Literal> clause = buildBlockingClause(state, cube);
  for (const ObligationId obligation : tableau_[deferred]) {
    clause.push_back(~encoding_->getDeferredLiteral(obligation));
  }
  addGuardedClause(blockingActivation_, std::move(clause));
}

void Expander::removeBlockingClauses() {
  deactivateClauses(blockingActivation_);
}

std::vector<sat_solver::Literal> Expander::buildBlockingClause(StateId state,
                                                               std::span<const ObligationId> cube) {
  std::vector<sat_solver::Literal> clause;
  for (const NextObligation& nextObligation : tableau_.findNextObligations(state, cube))
    clause.push_back(~encoding_->encodeNext(nextObligation));
  return clause;
}

void Expander::addGuardedClause(ActivationLiteral& activation,
                                std::vector<sat_solver::Literal> clause) {
  if (!activation) activation = encoding_->addActivationLiteral();
  clause.push_back(~*activation);
  encoding_->getSolver().addClause(clause);
  tickCount_ += clause.size();
  ++addedClauseCount_;
}

void Expander::deactivateClauses(ActivationLiteral& activation) {
  if (activation) encoding_->getSolver().addClause({~*activation});
  activation.reset();
}

// A SAT call takes time for every variable and for many clauses, whether or not they are relevant.
void Expander::resetSolverIfSlow() {
  if (!options_.isEnabled("expander.reset") ||
      callCount_ < lastResetCheck_ + options_.getValue("expander.reset-interval"))
    return;
  const auto isInUse =
      [&, since = std::exchange(lastResetCheck_, callCount_)](ObligationId obligation) {
        const auto usage = usage_.find(obligation);
        return usage != usage_.end() && usage->second.lastCall > since;
      };
  std::size_t inUse = 0;
  for (const auto& [obligation, usage] : usage_) {
    if (isInUse(obligation)) inUse += usage.variables;
  }
  if (attributedVariableCount_ > options_.getValue("expander.reset-min-variables") &&
      attributedVariableCount_ > options_.getValue("expander.reset-variable-ratio") * inUse) {
    resetSolver();
  } else if (addedClauseCount_ > clauseLimit_) {
    clauseLimit_ += clauseLimit_ / options_.getValue("expander.reset-growth-divisor");
    resetSolver();
  }
}

void Expander::resetSolver() {
  encoding_ = std::make_unique<StepEncoding>(obligations_, disjunctions_, budget_);
  coreActivation_ = blockingActivation_ = subsumptionActivation_ = {};
  subsumptionPrestate_.reset();
  usage_ = {};
  addedClauseCount_ = attributedVariableCount_ = 0;
}

}  // namespace tactus::detail::sat
