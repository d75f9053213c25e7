#include "sat/tableau/eventuality_search.hpp"

#include <algorithm>
#include <cassert>

#include "sat/tableau/trace_memory.hpp"

namespace tactus::detail::sat {

EventualitySearch::SubgoalId EventualitySearch::internSubgoal(PrestateId prestate,
                                                              ObligationSet focus) {
  const auto [entry, isNew] = subgoalIds_.try_emplace(std::pair(prestate, focus));
  if (isNew) entry->second = subgoals_.add({.prestate = prestate, .focus = focus});
  return entry->second;
}

std::optional<EventualitySearch::SubgoalId> EventualitySearch::findChildSubgoal(
    const Subgoal& subgoal, StateId state, Successor successor) {
  const ObligationSet focus =
      computeDeferredFocus(tableau_, subgoal.focus, tableau_[state], successor);
  if (focus == kNoObligations) return std::nullopt;
  return internSubgoal(successor.prestate, focus);
}

std::optional<StateId> EventualitySearch::findWitnessState(PrestateId prestate,
                                                           ObligationSet focus) {
  const SubgoalId subgoal = internSubgoal(prestate, focus);
  if (const auto witnessState = subgoals_[subgoal].witnessState;
      witnessState && !expander_.isAlive(*witnessState))
    invalidateWitness(subgoal);
  return subgoals_[subgoal].witnessState;
}

void EventualitySearch::invalidateWitness(SubgoalId subgoal) {
  ++invalidationCount_;
  for (std::vector<SubgoalId> worklist{subgoal}; !worklist.empty();) {
    Subgoal& invalidated = subgoals_[worklist.back()];
    worklist.pop_back();
    invalidated.witnessState.reset();
    base::append(worklist, std::exchange(invalidated.dependants, {}));
  }
}

void EventualitySearch::startSearch(PrestateId prestate, ObligationSet focus) {
  relevant_.clear();
  openSubgoal(internSubgoal(prestate, focus));
}

void EventualitySearch::abortSearch() {
  for (const Frame& frame : stack_) subgoals_[frame.subgoal].isOpen = false;
  stack_.clear();
  clearBlockingClauses();
}

void EventualitySearch::openSubgoal(SubgoalId subgoal) {
  assert(!subgoals_[subgoal].isOpen && !subgoals_[subgoal].witnessState);
  subgoals_[subgoal].isOpen = true;
  stack_.push_back({.subgoal = subgoal});
  getBlockingClause(subgoal);
}

void EventualitySearch::advance() {
  if (std::exchange(needsBlockingClauses_, false)) {
    // The other open subgoals are blocked again when the search reaches them.
    const std::size_t count =
        std::min(stack_.size(), options_.getValue("eventuality.restored-clauses"));
    for (const Frame& frame : std::span(stack_).last(count)) {
      getBlockingClause(frame.subgoal);
    }
  }
  Frame& frame = stack_.back();
  if (tableau_[subgoals_[frame.subgoal].prestate].refutation) {
    closeSubgoal();
  } else if (!frame.candidate) {
    chooseCandidate();
  } else if (expander_.isAlive(*frame.candidate)) {
    examineCandidate(*frame.candidate);
  } else {
    frame.candidate.reset();
  }
}

// States that fulfil the focus immediately come first, and existing states before new ones.
void EventualitySearch::chooseCandidate() {
  Frame& frame = stack_.back();
  Subgoal& subgoal = subgoals_[frame.subgoal];
  frame.witnessedSuccessorCount = 0;
  const std::vector<StateId>& known = tableau_[subgoal.prestate].states;
  if (!options_.isEnabled("eventuality.reuse-states")) frame.triedStateCount = known.size();
  while (frame.triedStateCount < known.size()) {
    const StateId state = known[frame.triedStateCount++];
    if ((subgoal.cannotFulfilNow || fulfilsFocus(state, subgoal.focus)) &&
        expander_.isAlive(state)) {
      frame.candidate = state;
      return;
    }
  }
  const bool fulfil = !subgoal.cannotFulfilNow;
  const std::size_t previousStateCount = known.size();
  const ExpansionQuery query{.prestate = subgoal.prestate,
                             .focus = subgoal.focus,
                             .fulfil = fulfil,
                             .useBlockingClauses = !fulfil};
  ExpansionResult answer = expander_.findState(query);
  frame.triedStateCount += tableau_[subgoal.prestate].states.size() - previousStateCount;
  if (answer.kind == ExpansionResult::Kind::Found) frame.candidate = answer.state;
  if (answer.kind != ExpansionResult::Kind::NoMatchingState) return;
  // Each obligation that becomes relevant can double the number of abstract subgoals.
  if (!fulfil || stack_.size() == 1)
    answer.core = expander_.minimizeCore(query, std::move(answer.core), relevant_);
  if (!fulfil) return recordFailure(std::move(answer.core));
  subgoal.cannotFulfilNow = true;
  frame.triedStateCount = 0;
  if (stack_.size() == 1 && addRelevant(answer.core)) clearBlockingClauses();
}

bool EventualitySearch::fulfilsFocus(StateId state, ObligationSet focus) const {
  return tactus::detail::sat::fulfilsFocus(tableau_[state].traceEdges, tableau_[focus]);
}

void EventualitySearch::examineCandidate(StateId candidate) {
  Frame& frame = stack_.back();
  if (fulfilsFocus(candidate, subgoals_[frame.subgoal].focus)) return acceptWitness(candidate);
  const std::vector<Successor>& successors = tableau_[candidate].successors;
  for (; frame.witnessedSuccessorCount < successors.size(); ++frame.witnessedSuccessorCount) {
    const auto next = findChildSubgoal(subgoals_[frame.subgoal], candidate,
                                       successors[frame.witnessedSuccessorCount]);
    if (!next || findWitnessState(subgoals_[*next].prestate, subgoals_[*next].focus)) continue;
    if (!subgoals_[*next].isOpen && !blockingClauses_.contains(computeAbstraction(*next)))
      return openSubgoal(*next);
    BlockingClause& blockingClause = getBlockingClause(*next);
    blockingClause.isUsed = true;
    expander_.addBlockingClause(candidate, tableau_[blockingClause.cube], subgoals_[*next].focus);
    frame.candidate.reset();
    return;
  }
  if (tableau_.hasAllSuccessors(candidate)) return acceptWitness(candidate);
  tableau_.addMoreSuccessors(candidate);
}

void EventualitySearch::acceptWitness(StateId witnessState) {
  Frame& frame = stack_.back();
  const std::vector<Successor>& successors = tableau_[witnessState].successors;
  for (std::size_t i = 0; i < successors.size(); ++i) {
    const auto next = findChildSubgoal(subgoals_[frame.subgoal], witnessState, successors[i]);
    if (!next) continue;
    if (!subgoals_[*next].witnessState) {  // invalidated since it was examined
      frame.witnessedSuccessorCount = i;
      return;
    }
    subgoals_[*next].dependants.push_back(frame.subgoal);
  }
  subgoals_[frame.subgoal].witnessState = witnessState;
  closeSubgoal();
}

// Pops a subgoal that has not failed. Failures that depended on its blocking clause become invalid.
void EventualitySearch::closeSubgoal() {
  const SubgoalId subgoal = stack_.back().subgoal;
  stack_.pop_back();
  subgoals_[subgoal].isOpen = false;
  const auto blockingClause = blockingClauses_.find(computeAbstraction(subgoal));
  if (stack_.empty() ||
      (blockingClause != blockingClauses_.end() && blockingClause->second.isUsed)) {
    clearBlockingClauses();
  } else if (blockingClause != blockingClauses_.end()) {
    blockingClauses_.erase(blockingClause);
  }
}

void EventualitySearch::recordFailure(std::vector<ObligationId> core) {
  const SubgoalId subgoal = stack_.back().subgoal;
  if (addRelevant(core)) {
    stack_.back().triedStateCount = 0;
    return clearBlockingClauses();
  }
  base::append(core, tableau_[subgoals_[subgoal].focus]);
  base::makeSet(core);
  failed_.emplace_back(subgoal, getBlockingClause(subgoal).cube = tableau_.internSet(core));
  stack_.pop_back();
  subgoals_[subgoal].isOpen = false;
  if (!stack_.empty()) return;

  for (const auto& [failed, failedCore] : failed_) {
    expander_.markUnsatisfiable(subgoals_[failed].prestate,
                                {.reason = Refutation::Reason::Unfulfilled,
                                 .core = failedCore,
                                 .eventualities = subgoals_[failed].focus});
  }
  clearBlockingClauses();
}

EventualitySearch::Abstraction EventualitySearch::computeAbstraction(SubgoalId id) {
  const Subgoal& subgoal = subgoals_[id];
  if (!options_.isEnabled("eventuality.abstraction"))
    return {tableau_.internSet(tableau_[subgoal.prestate].obligations), subgoal.focus};
  std::vector<ObligationId> visible;
  for (const ObligationId obligation : tableau_[subgoal.prestate].obligations) {
    if (relevant_.contains(obligation) || base::setContains(tableau_[subgoal.focus], obligation)) {
      visible.push_back(obligation);
    }
  }
  return {tableau_.internSet(visible), subgoal.focus};
}

EventualitySearch::BlockingClause& EventualitySearch::getBlockingClause(SubgoalId subgoal) {
  const Abstraction abstraction = computeAbstraction(subgoal);
  return blockingClauses_.try_emplace(abstraction, BlockingClause{.cube = abstraction.first})
      .first->second;
}

// Returns whether any was new.
bool EventualitySearch::addRelevant(std::span<const ObligationId> obligations) {
  if (!options_.isEnabled("eventuality.abstraction")) return false;
  const std::size_t before = relevant_.size();
  relevant_.insert(obligations.begin(), obligations.end());
  return relevant_.size() > before;
}

void EventualitySearch::clearBlockingClauses() {
  expander_.removeBlockingClauses();
  if (!blockingClauses_.empty()) blockingClauses_ = {};
  failed_.clear();
  needsBlockingClauses_ = true;
}

}  // namespace tactus::detail::sat
