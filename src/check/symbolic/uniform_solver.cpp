#include "check/symbolic/uniform_solver.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "base/evidence_too_large.hpp"
#include "bdd/reduction.hpp"

namespace tactus::detail::check {
namespace {

constexpr std::size_t kMaxTableRowCount = 2000;
// Added to the BDD steps of a search, as the basis of the limit for the simulation.
constexpr std::uint64_t kSimulationBaseSteps = 20'000;

// Keeps only the actions in `preferred`, for the observations that have one.
void preferActions(bdd::Bdd& relation, const bdd::Bdd& preferred, const CoalitionMember& member) {
  relation &= preferred | ~relation.andExists(preferred, member.actionCube);
}

}  // namespace

SymbolicUniformSolver::SymbolicUniformSolver(models::SymbolicModel& model,
                                             ControllablePredecessor& cpre,
                                             logic::FormulaManager& formulas,
                                             logic::Coalition coalition, Strategies strategies,
                                             const SearchObjective<bdd::Bdd>& objective,
                                             StageBuilder buildStages)
    : model_(model),
      cpre_(cpre),
      formulas_(formulas),
      isSubjective_(strategies == Strategies::UniformSubjective),
      violation_(objective.violation),
      buildStages_(std::move(buildStages)),
      members_(listMembers(model, cpre.getMembers(), strategies == Strategies::Memoryless)),
      game_(model, cpre, members_, preferred_, objective),
      automaton_(formulas, coalition, violation_.formula, model.getManager().getBudget()),
      upperBound_(game_.getRegion(automaton_.getBounds(violation_.formula).canWin)),
      losing_(~filterByStarts(upperBound_)) {}

void SymbolicUniformSolver::buildPreferredStrategy() {
  bdd::Bdd goodMoves;
  try {
    for (const StrategyStage& stage : buildStages_(upperBound_))
      goodMoves |= cpre_.computeForcingMoves(stage.targets, stage.sources);
  } catch (const base::EvidenceTooLarge&) {
    goodMoves = {};  // the search is complete from any first candidate
  }
  goodMoves &= model_.getReachableStates();
  UniformStrategy strategy;
  strategy.reserve(members_.size());
  for (const CoalitionMember& member : members_) {
    const bdd::Bdd ownMoves = goodMoves.exists(cpre_.getActionCube().exists(member.actionCube));
    bdd::Bdd relation = member.protocol;
    preferActions(relation, ownMoves.exists(member.hiddenCube), member);
    preferActions(relation,
                  ~ownMoves.exists(member.actionCube).andExists(~ownMoves, member.hiddenCube),
                  member);
    for (const bdd::BddVariable bit : model_.getEncoding().getBits({&member.action, 1}))
      preferActions(relation, ~model_.getManager().makeLiteral(bit), member);
    goodMoves &= relation;
    strategy.push_back(std::move(relation));
  }
  tryCandidate(strategy, {});
  preferred_ = std::move(strategy);
}

bdd::Bdd SymbolicUniformSolver::computeStarts(const bdd::BddValuation& state) const {
  bdd::Bdd starts = model_.encodeState(state);
  for (const CoalitionMember& member : members_) {
    if (isSubjective_)
      starts |= member.encodeObservation(model_.getEncoding(), state) & model_.getReachableStates();
  }
  return starts;
}

bdd::Bdd SymbolicUniformSolver::filterByStarts(const bdd::Bdd& region) const {
  bdd::Bdd filtered = region;
  for (const CoalitionMember& member : members_) {
    if (isSubjective_)
      filtered -= model_.getReachableStates().andExists(~region, member.hiddenCube);
  }
  return filtered;
}

bdd::Bdd SymbolicUniformSolver::computeLosingStates(const UniformStrategy& strategy,
                                                    const bdd::Bdd& starts,
                                                    SymbolicPath* counterexample) {
  bdd::Manager& manager = model_.getManager();
  if (!regionAutomaton_) {
    regionAutomaton_.emplace(violation_, model_.getReachableStates(), formulas_, manager,
                             manager.getBudget());
  }
  const models::ActionRestriction restriction(model_, cpre_.getImages(), bdd::conjoinAll(strategy),
                                              cpre_.getActionCube());
  SymbolicBuchiProduct product(model_, *regionAutomaton_);
  bdd::Bdd losing = product.getWinningStates()[0];
  if (counterexample != nullptr && losing.intersects(starts))
    *counterexample = findAcceptedPath(model_, product, model_.pickState(losing & starts));
  return losing;
}

SymbolicPath SymbolicUniformSolver::tryCandidate(UniformStrategy strategy, const bdd::Bdd& starts) {
  SymbolicPath counterexample;
  const bdd::Bdd won = filterByStarts(~computeLosingStates(strategy, starts, &counterexample));
  if (!model_.isEmpty(won - winning_)) {
    strategies_.emplace_back(won, std::move(strategy));
    winning_ |= won;
  }
  return counterexample;
}

bool SymbolicUniformSolver::searchFrom(const bdd::BddValuation& state) {
  const bdd::Bdd starts = computeStarts(state);
  game_.clearSample();
  game_.renewQuota();
  StrategySearch search(game_, automaton_, model_.getManager().getBudget());
  sampledStarts_ = {game_.internState(state)};
  search.addStart(sampledStarts_.back());
  while (search.findStrategy()) {
    SymbolicPath path = tryCandidate(game_.buildStrategy(search.listDecisions()), starts);
    if (path.states.empty()) return true;
    if (path.loopStart) path.states.push_back(path.states[*path.loopStart]);
    search.addStart(sampledStarts_.emplace_back(game_.internState(path.states[0])));
    for (std::size_t i = 1; i < path.states.size(); ++i) {
      const models::ModelState source = game_.internState(path.states[i - 1]);
      game_.addMove(source, search.getJointAction(source), game_.internState(path.states[i]));
    }
    game_.renewQuota();
  }
  return false;
}

void SymbolicUniformSolver::recordFailure(const bdd::BddValuation& state, const bdd::Bdd& undecided,
                                          std::uint64_t searchSteps) {
  losing_ |= model_.encodeState(state);
  if (isSubjective_) {
    bdd::Bdd sameStarts(true);
    for (const CoalitionMember& member : members_)
      sameStarts &= member.encodeObservation(model_.getEncoding(), state);
    losing_ |= sameStarts;
  }
  const std::size_t factor =
      CheckOptions(model_.getManager().getBudget()).getValue("check.strategies.simulation");
  if (factor == 0 || undecided.implies(losing_)) return;
  model_.getManager().runWithStepLimit(factor * (searchSteps + kSimulationBaseSteps), [&] {
    // A state loses if each sampled start is simulated by one of its own starts.
    const auto simulating = game_.computeSimulation(formulas_);
    bdd::Bdd lost(true);
    for (const models::ModelState start : sampledStarts_)
      lost -= filterByStarts(~simulating[start]);
    losing_ |= lost;
  });
}

bdd::Bdd SymbolicUniformSolver::computeWinningStates(const bdd::Bdd& care) {
  const bdd::Bdd relevant = care & model_.getReachableStates();
  while (true) {
    const bdd::Bdd undecided = relevant - losing_ - winning_;
    if (undecided.isFalse()) return winning_;
    if (preferred_.empty()) {
      buildPreferredStrategy();
      continue;
    }
    const bdd::BddValuation state = model_.pickState(undecided);
    const std::uint64_t startStep = model_.getManager().getStepCount();
    if (!searchFrom(state))
      recordFailure(state, undecided, model_.getManager().getStepCount() - startStep);
  }
}

bdd::Bdd SymbolicUniformSolver::appendRows(const CoalitionMember& member, const bdd::Bdd& relation,
                                           const bdd::Bdd& states, ObservationTable& table) {
  const models::Encoding& encoding = model_.getEncoding();
  bdd::Bdd described = member.protocol;
  if (model_.getSystem().getActionCount(member.agent) == 0) return described;
  bdd::Bdd covered;
  for (bdd::Bdd rest = states.exists(member.hiddenCube); !rest.isFalse();) {
    table.isComplete = table.rows.size() < kMaxTableRowCount;
    if (!table.isComplete) return relation;
    const bdd::BddValuation move = model_.pickState(rest & relation);
    const auto action = encoding.decodeValues(move, {&member.action, 1});
    const bdd::Bdd actionCube = encoding.encodeValues(action);
    const ObservationTable::Row& row = table.rows.emplace_back(ObservationTable::Row{
        findSeparatingValues(encoding, move, rest - relation.cofactor(actionCube)), action[0]});
    for (const models::VariableValue tested : row.condition) {
      if (!base::setContains(member.observables, tested.variable))
        throw std::logic_error("a uniform strategy tests a hidden variable");
    }
    const bdd::Bdd matching = encoding.encodeValues(row.condition);
    preferActions(described, (matching - covered) & actionCube, member);
    covered |= matching;
    rest -= matching;
  }
  return described;
}

ObservationTable SymbolicUniformSolver::extractTable(const bdd::BddValuation& start,
                                                     const bdd::Bdd& terminals,
                                                     bool isFirstStepOnly, MoveLister& listMoves) {
  if (!computeWinningStates(model_.encodeState(start)).evaluate(start))
    throw std::logic_error("a winning state has no uniform strategy");
  const UniformStrategy strategy = std::ranges::find_if(strategies_, [&](const auto& entry) {
                                     return entry.first.evaluate(start);
                                   })->second;
  const bdd::Bdd starts = computeStarts(start);
  const bdd::Bdd moves = bdd::conjoinAll(strategy);
  bdd::Bdd visited = starts - terminals;
  for (bdd::Bdd frontier = visited; !isFirstStepOnly && !frontier.isFalse();) {
    frontier = cpre_.computeOutcomes(frontier & moves, {}) - terminals - visited;
    visited |= frontier;
  }
  ObservationTable table;
  UniformStrategy described;
  described.reserve(members_.size());
  for (std::size_t i = 0; i < members_.size(); ++i)
    described.push_back(
        appendRows(members_[i], strategy[i], visited - model_.getDeadlockStates(), table));
  if (computeLosingStates(described, starts, nullptr).intersects(starts))
    throw std::logic_error("a uniform strategy loses a play");
  listMoves = [this, played = visited & moves](const bdd::Bdd& state) -> std::vector<StrategyMove> {
    const bdd::Bdd move = state & played;
    if (move.isFalse()) return {};
    std::vector<models::VariableId> actions;
    for (const CoalitionMember& member : members_) {
      if (model_.getSystem().getActionCount(member.agent) > 0) actions.push_back(member.action);
    }
    return {{{},
             model_.getEncoding().decodeValues(model_.pickState(move), actions),
             cpre_.computeOutcomes(move, {})}};
  };
  return table;
}

}  // namespace tactus::detail::check
