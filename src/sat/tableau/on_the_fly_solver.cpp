#include "sat/tableau/on_the_fly_solver.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include "sat/tableau/partial_game.hpp"

namespace tactus::detail::sat {

OnTheFlySolver::OnTheFlySolver(logic::FormulaManager& formulas, GameOptions gameOptions,
                               base::Budget& budget)
    : budget_(budget),
      obligations_(formulas, gameOptions, budget),
      tableau_(obligations_, budget),
      expander_(tableau_, budget),
      memory_(tableau_, expander_),
      eventualitySearch_(tableau_, expander_),
      positions_(tableau_) {}

PrestateId OnTheFlySolver::internFormula(logic::FormulaId formula) {
  return tableau_.intern(obligations_.getConjuncts(kAllPaths, formula));
}

void OnTheFlySolver::startSearch(PrestateId root) {
  eventualitySearch_.abortSearch();
  root_ = positions_.intern(root, memory_.createInitialState(root));
  startSweep();
}

std::optional<bool> OnTheFlySolver::getVerdict() const {
  if (tableau_[getRoot()].refutation) return false;
  if (positions_.findWinningPosition(getRoot())) return true;
  return std::nullopt;
}

std::size_t OnTheFlySolver::getTickCount() const {
  return tickCount_ + expander_.getTickCount() + tableau_.getTickCount() +
         positions_.getComparisonCount() / options_.getValue("sweep.comparisons-per-tick");
}

void OnTheFlySolver::advance() {
  budget_.poll();
  ++tickCount_;
  if (eventualitySearch_.isRunning()) return eventualitySearch_.advance();
  if (queue_.empty()) return finishSweep();
  visitPosition(queue_.front());
}

bool OnTheFlySolver::buildFullTableau(PrestateId root, std::size_t maxSize) {
  buildsFullTableau_ = true;
  const auto isTooLarge = [&] {
    return tableau_.getPrestateCount() + tableau_.getStateCount() > maxSize ||
           getTickCount() / options_.getValue("sweep.full-ticks-per-node") > maxSize;
  };
  for (std::size_t index = 0; index < tableau_.getPrestateCount(); ++index) {
    const auto prestate = base::toId<PrestateId>(index);
    while (!tableau_[prestate].isFullyExpanded && !tableau_[prestate].refutation) {
      const ExpansionResult answer = expander_.findState(
          {.prestate = prestate, .excludeSubsumed = true, .distinguishLabels = true});
      if (answer.kind == ExpansionResult::Kind::NoMatchingState)
        tableau_.markFullyExpanded(prestate);
      while (answer.kind == ExpansionResult::Kind::Found &&
             !tableau_.hasAllSuccessors(answer.state) && !isTooLarge()) {
        tableau_.addMoreSuccessors(answer.state);
      }
      if (isTooLarge()) return false;
    }
  }
  for (std::size_t index = tableau_.getPrestateCount(); index-- > 0;) {
    for (startSearch(base::toId<PrestateId>(index)); !getVerdict(); advance()) {
      if (isTooLarge()) return false;
    }
  }
  startSearch(root);
  return true;
}

void OnTheFlySolver::startSweep() {
  ++sweep_;
  queue_.clear();
  swept_.clear();
  backtracksBeforeSweep_ = getBacktrackCount();
  enqueuePosition(root_, root_);
}

std::size_t OnTheFlySolver::getBacktrackCount() const {
  return tableau_.getUnsatisfiablePrestates().size() + eventualitySearch_.getInvalidationCount() +
         lateRevisionCount_;
}

void OnTheFlySolver::finishSweep() {
  if (getBacktrackCount() != backtracksBeforeSweep_) return startSweep();
  std::vector<PositionId> open;
  for (const PositionId id : swept_) {
    if (isSafraFree(id)) {
      positions_.markWon(id, 0);
    } else {
      open.push_back(id);
    }
  }
  if (getVerdict()) return;

  const PartialSolution solution = solvePartialGame(positions_, open, budget_);
  tickCount_ += solution.size;
  for (const auto& [id, move] : solution.won) positions_.markWon(id, move);
  for (const PositionId id : solution.lost) {
    refuteWithoutCore(positions_[id].prestate, Refutation::Reason::BadTrace);
  }
  if (solution.lost.empty()) {
    assert(getVerdict() || !solution.undecided.empty());
    for (const PositionId id : solution.undecided) {
      positions_[id].requiredMoveCount =
          2 * static_cast<std::uint32_t>(positions_[id].moves.size());
    }
  }
  startSweep();
}

void OnTheFlySolver::refuteWithoutCore(PrestateId prestate, Refutation::Reason reason) {
  markUnsatisfiable(prestate,
                    {.reason = reason, .core = tableau_.internSet(tableau_[prestate].obligations)});
}

bool OnTheFlySolver::isSafraFree(PositionId id) const {
  return !buildsFullTableau_ && tableau_[positions_[id].prestate].isSafraFree;
}

void OnTheFlySolver::visitPosition(PositionId id) {
  const Visit seen = visits_[id];
  if (id != root_ && visits_[seen.parent].revision != seen.parentRevision) {
    dequeuePosition();
    visits_[id].sweep = seen.isSwept ? sweep_ : 0;
    return;
  }
  if (tableau_[positions_[id].prestate].refutation) {
    dequeuePosition();
    recordRevision(id);
    ++lateRevisionCount_;
    Visit& parent = visits_[seen.parent];
    parent.sweptEdgeCount = 0;
    parent.isQueued = true;
    queue_.push_front(seen.parent);
    return;
  }
  if (!ensureMoves(id)) return;

  dequeuePosition();
  if (!std::exchange(visits_[id].isSwept, true)) swept_.push_back(id);
  bool hasMore = false;
  for (std::size_t i = 0; i < positions_[id].moves.size(); ++i) {
    const StateId state = positions_[id].moves[i].state;
    if (!tableau_.hasAllSuccessors(state) &&
        positions_[id].moves[i].edges.size() == tableau_[state].successors.size()) {
      tableau_.addMoreSuccessors(state);
    }
    hasMore = hasMore || !tableau_.hasAllSuccessors(state);
    sweepEdges(id, i, visits_[id].sweptEdgeCount);
  }
  const std::vector<Move>& moves = positions_[id].moves;
  visits_[id].sweptEdgeCount =
      moves.size() == 1 ? static_cast<std::uint32_t>(moves[0].edges.size()) : 0;
  if (hasMore) {
    visits_[id].isQueued = true;
    queue_.push_back(id);
  }
}

// Returns false while the position does not yet have the moves that it requires.
bool OnTheFlySolver::ensureMoves(PositionId id) {
  Position& position = positions_[id];
  if (std::erase_if(position.moves, [&](const Move& m) { return !expander_.isAlive(m.state); }) >
      0) {
    recordRevision(id);
  }
  if (buildsFullTableau_) position.requiredMoveCount = std::numeric_limits<std::uint32_t>::max();
  if (!buildsFullTableau_ && position.memory.focus != kNoObligations && !addWitnessMove(id))
    return false;
  while (positions_[id].moves.empty() ||
         (positions_[id].moves.size() < positions_[id].requiredMoveCount &&
          !positions_[id].hasAllMoves)) {
    if (!addAnotherMove(id)) return false;
  }
  return true;
}

bool OnTheFlySolver::addWitnessMove(PositionId id) {
  Position& position = positions_[id];
  const std::optional<StateId> witnessState =
      eventualitySearch_.findWitnessState(position.prestate, position.memory.focus);
  if (!witnessState) {
    eventualitySearch_.startSearch(position.prestate, position.memory.focus);
    return false;
  }
  if (isSafraFree(id) && !position.moves.empty() && position.moves[0].state != *witnessState) {
    position.moves.clear();
    recordRevision(id);
  }
  addMove(id, *witnessState);
  return true;
}

// Returns false after a SAT call or a refutation, so that the caller yields.
bool OnTheFlySolver::addAnotherMove(PositionId id) {
  Position& position = positions_[id];
  const Prestate& prestate = tableau_[position.prestate];
  if (position.offeredStateCount < prestate.states.size()) {
    const StateId state = prestate.states[position.offeredStateCount++];
    if (expander_.isAlive(state)) addMove(id, state);
    return true;
  }
  const bool excludeSubsumed = !position.moves.empty();
  if (excludeSubsumed && prestate.isFullyExpanded) {
    position.hasAllMoves = true;
    return true;
  }
  if (buildsFullTableau_) {
    refuteWithoutCore(position.prestate, Refutation::Reason::EarlierCore);
    return false;
  }
  const ExpansionResult answer =
      expander_.findState({.prestate = position.prestate, .excludeSubsumed = excludeSubsumed});
  if (answer.kind == ExpansionResult::Kind::NoMatchingState)
    tableau_.markFullyExpanded(position.prestate);
  return false;
}

void OnTheFlySolver::addMove(PositionId id, StateId state) {
  std::vector<Move>& moves = positions_[id].moves;
  if (std::none_of(moves.begin(), moves.end(), [&](const Move& m) { return m.state == state; })) {
    moves.push_back({.state = state});
    visits_[id].sweptEdgeCount = 0;
  }
}

void OnTheFlySolver::sweepEdges(PositionId id, std::size_t moveIndex, std::size_t firstEdge) {
  const StateId state = positions_[id].moves[moveIndex].state;
  // Adding a position invalidates references to the others, so the edges are moved out meanwhile.
  std::vector<PositionEdge> edges = std::move(positions_[id].moves[moveIndex].edges);
  const std::vector<Successor>& successors = tableau_[state].successors;
  for (std::size_t i = firstEdge; i < successors.size(); ++i) {
    budget_.poll();
    ++tickCount_;
    if (i == edges.size()) {
      edges.push_back(buildEdge(id, state, successors[i]));
    } else if (const PrestateId target = positions_[edges[i].target].prestate;
               tableau_[target].refutation) {
      edges[i] = buildEdge(id, state, successors[i]);
    } else if (const auto winner = positions_.findWinningPosition(target)) {
      edges[i].target = *winner;
    }
    if (!positions_[edges[i].target].isWon) enqueuePosition(edges[i].target, id);
  }
  positions_[id].moves[moveIndex].edges = std::move(edges);
}

PositionEdge OnTheFlySolver::buildEdge(PositionId id, StateId state, Successor successor) {
  const TraceMemory::Update update = memory_.computeUpdate(positions_[id].memory, state, successor);
  tickCount_ += options_.getValue("sweep.ticks-per-edge") + tableau_[state].traceEdges.size();
  // While the focus is deferred, only the exact successor is known to be closer to its fulfilment.
  const bool acceptSafraFree = !buildsFullTableau_ && !update.isFocusDeferred;
  const auto subsuming =
      positions_.findSubsumingPosition(successor.prestate, update.memory, acceptSafraFree);
  return {subsuming ? *subsuming : positions_.intern(successor.prestate, update.memory),
          update.priority};
}

void OnTheFlySolver::enqueuePosition(PositionId id, PositionId parent) {
  Visit& visit = visits_.getOrGrow(id);
  if (visit.sweep != sweep_) {
    visit = {.sweep = sweep_, .isQueued = true, .revision = visit.revision};
    queue_.push_back(id);
  } else if (visit.isSwept || !visit.isQueued) {
    return;
  }
  visit.parent = parent;
  visit.parentRevision = visits_[parent].revision;
}

void OnTheFlySolver::recordRevision(PositionId id) {
  Visit& visit = visits_[id];
  ++visit.revision;
  visit.sweptEdgeCount = 0;
  if (visit.isSwept) ++lateRevisionCount_;
}

void OnTheFlySolver::dequeuePosition() {
  visits_[queue_.front()].isQueued = false;
  queue_.pop_front();
}

}  // namespace tactus::detail::sat
