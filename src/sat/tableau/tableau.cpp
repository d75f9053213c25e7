#include "sat/tableau/tableau.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace tactus::detail::sat {
namespace {

// `cube` as next obligations from the prestate, grouped by quantifier.
std::vector<std::vector<NextObligation>> groupByQuantifier(const Obligations& obligations,
                                                           std::span<const ObligationId> cube) {
  std::vector<NextObligation> nextObligations;
  nextObligations.reserve(cube.size());
  for (const ObligationId o : cube) nextObligations.push_back({{obligations[o].quantifier}, o});
  base::makeSet(nextObligations);
  std::vector<std::vector<NextObligation>> groups;
  for (const NextObligation& nextObligation : nextObligations) {
    if (groups.empty() || groups.back()[0].strategy != nextObligation.strategy)
      groups.emplace_back();
    groups.back().push_back(nextObligation);
  }
  return groups;
}

}  // namespace

Tableau::Tableau(Obligations& obligations, base::Budget& budget)
    : obligations_(obligations), budget_(budget), abstraction_(obligations, budget) {
  sets_.intern({});
}

PrestateId Tableau::intern(std::span<const ObligationId> obligations) {
  const PrestateId id = prestateIds_.intern(obligations);
  if (!prestates_.contains(id)) {
    budget_.countExplored();
    Prestate& prestate = prestates_.getOrGrow(id);
    prestate.obligations = prestateIds_[id];
    prestate.isSafraFree = std::all_of(obligations.begin(), obligations.end(),
                                       [&](ObligationId o) { return obligations_[o].isSafraFree; });
  }
  return id;
}

StateId Tableau::addState(PrestateId prestate, const Step& step, bool distinguishLabels) {
  const FormulaSet label = formulaSets_.intern(step.label);
  const NextObligationSet nextObligations = nextObligationSets_.intern(step.nextObligations);
  const TraceEdgeSet traceEdges = traceEdgeSets_.intern(step.traceEdges);
  const RefinementLevel level =
      obligations_.getGameOptions().abstractCompatibility && prestates_[prestate].isSafraFree
          ? abstraction_.getLevel()
          : kFullyRefined;
  const auto [entry, isNew] = stateIds_.try_emplace(std::tuple(
      prestate, distinguishLabels ? label : FormulaSet{}, nextObligations, traceEdges, level));
  if (!isNew) return entry->second;
  const StateId id = entry->second =
      states_.add({.prestate = prestate,
                   .label = formulaSets_[label],
                   .nextObligations = nextObligationSets_[nextObligations],
                   .traceEdges = traceEdgeSets_[traceEdges],
                   .successors = {},
                   .unsatisfiableSuccessor = {},
                   .level = level});
  prestates_[prestate].states.push_back(id);
  PendingEnumeration source{createEnumerator(id), {}};
  tickCount_ +=
      source.enumerator.getComparisonCount() / options_.getValue("successors.comparisons-per-tick");
  hasIncompatiblePair_ = hasIncompatiblePair_ || source.enumerator.hasIncompatiblePair();
  addSuccessors(id, source);
  if (!source.enumerator.isFinished())
    pendingEnumerations_[id] = std::make_unique<PendingEnumeration>(std::move(source));
  return id;
}

CompatibleSetEnumerator Tableau::createEnumerator(StateId state) const {
  return {states_[state].nextObligations, abstraction_, states_[state].level, obligations_,
          budget_};
}

void Tableau::addMoreSuccessors(StateId state) {
  PendingEnumeration& source = *pendingEnumerations_.at(state);
  addSuccessors(state, source);
  if (source.enumerator.isFinished()) pendingEnumerations_.erase(state);
}

Successor Tableau::internSuccessor(StateId state, const CompatibleSet& compatibleSet) {
  std::vector<ObligationId> traced;
  for (const TraceEdge& traceEdge : states_[state].traceEdges) {
    if (base::setContains(compatibleSet.inherited, traceEdge.to)) traced.push_back(traceEdge.to);
  }
  base::makeSet(traced);
  return {.prestate = intern(compatibleSet.obligations), .traced = internSet(traced)};
}

void Tableau::addSuccessors(StateId id, PendingEnumeration& source) {
  for (const CompatibleSet& compatibleSet : source.enumerator.getNext()) {
    budget_.poll();
    tickCount_ += compatibleSet.obligations.size();
    const Successor successor = internSuccessor(id, compatibleSet);
    if (source.seen.emplace(successor.prestate, successor.traced).second)
      linkSuccessor(id, successor);
  }
}

void Tableau::linkSuccessor(StateId id, Successor successor) {
  State& state = states_[id];
  state.successors.push_back(successor);
  Prestate& target = prestates_[successor.prestate];
  if (target.refutation && !state.unsatisfiableSuccessor)
    state.unsatisfiableSuccessor = successor.prestate;
  target.predecessors.push_back(id);
}

// A strategy under which `state` has all of `required`, preferably the one from the prestate.
std::optional<StrategyKey> Tableau::findStrategy(StateId state,
                                                 std::span<const NextObligation> required) const {
  const auto nextObligations = states_[state].nextObligations;
  for (auto nextObligation =
           std::lower_bound(nextObligations.begin(), nextObligations.end(), required[0]);
       nextObligation != nextObligations.end() &&
       nextObligation->strategy.quantifier == required[0].strategy.quantifier;
       ++nextObligation) {
    const auto isPresent = [&](NextObligation member) {
      return base::setContains(nextObligations,
                               NextObligation{nextObligation->strategy, member.obligation});
    };
    if (nextObligation->obligation == required[0].obligation &&
        std::all_of(required.begin(), required.end(), isPresent))
      return nextObligation->strategy;
  }
  return std::nullopt;
}

std::vector<NextObligation> Tableau::findNextObligations(StateId state,
                                                         std::span<const ObligationId> cube) const {
  std::vector<NextObligation> found;
  for (const std::vector<NextObligation>& required : groupByQuantifier(obligations_, cube)) {
    const std::optional<StrategyKey> strategy = findStrategy(state, required);
    if (!strategy)
      throw std::logic_error("findNextObligations: no successor of `state` contains `cube`");
    for (const NextObligation& nextObligation : required)
      found.push_back({*strategy, nextObligation.obligation});
  }
  return found;
}

std::optional<IncompatiblePair> Tableau::findIncompatiblePair(StateId state,
                                                              std::span<const ObligationId> cube,
                                                              ObligationSet deferred) const {
  std::vector<QuantifierId> earlier;
  for (const std::vector<NextObligation>& required : groupByQuantifier(obligations_, cube)) {
    const QuantifierId quantifier = required[0].strategy.quantifier;
    // A focus has one quantifier, and its traces continue only under the prestate's strategy.
    const bool isTraced =
        deferred != kNoObligations && obligations_[sets_[deferred][0]].quantifier == quantifier;
    const std::optional<StrategyKey> strategy = findStrategy(state, required);
    if (!strategy || (isTraced && !strategy->isFromPrestate()))
      return IncompatiblePair(quantifier, quantifier);
    for (const QuantifierId other : earlier) {
      budget_.poll();
      if (!obligations_.areCompatible(other, quantifier))
        return IncompatiblePair(other, quantifier);
    }
    earlier.push_back(quantifier);
  }
  return std::nullopt;
}

bool Tableau::refineIfSpurious(StateId id, std::span<const ObligationId> cube,
                               ObligationSet deferred) {
  State& state = states_[id];
  if (state.level == kFullyRefined || state.isSpurious) return state.isSpurious;
  const std::optional<IncompatiblePair> incompatible = findIncompatiblePair(id, cube, deferred);
  if (incompatible) abstraction_.refine(*incompatible, state.nextObligations);
  return state.isSpurious = incompatible.has_value();
}

Refutation Tableau::getRefutation(PrestateId prestate) const {
  const std::optional<Refutation>& refutation = prestates_[prestate].refutation;
  if (!refutation) throw std::logic_error("getRefutation: `prestate` is not marked unsatisfiable");
  return *refutation;
}

void Tableau::markUnsatisfiable(PrestateId prestate, Refutation refutation) {
  assert(base::isSubset(sets_[refutation.core], prestates_[prestate].obligations));
  if (prestates_[prestate].refutation) return;
  prestates_[prestate].refutation = refutation;
  unsatisfiable_.push_back(prestate);
  for (const StateId predecessor : prestates_[prestate].predecessors) {
    State& state = states_[predecessor];
    if (!state.unsatisfiableSuccessor) state.unsatisfiableSuccessor = prestate;
  }
}

}  // namespace tactus::detail::sat
