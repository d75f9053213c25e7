#include "sat/tableau/trace_memory.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace tactus::detail::sat {
namespace {

games::Priority computePriority(std::size_t age, bool isMarked) {
  return base::toId<games::Priority>(2 * age + (isMarked ? 1 : 0));
}

}  // namespace

ObligationSet computeDeferredFocus(Tableau& tableau, ObligationSet focus, const State& state,
                                   Successor successor) {
  if (focus == kNoObligations || successor.traced == kNoObligations) return kNoObligations;
  std::vector<ObligationId> deferred;
  for (const TraceEdge& traceEdge : state.traceEdges) {
    if (traceEdge.defersEventuality() && base::setContains(tableau[focus], traceEdge.from) &&
        base::setContains(tableau[successor.traced], traceEdge.to)) {
      deferred.push_back(traceEdge.to);
    }
  }
  base::makeSet(deferred);
  return tableau.internSet(deferred);
}

TraceMemory::TraceMemory(Tableau& tableau, const Expander& expander)
    : tableau_(tableau), expander_(expander) {}

TraceMemoryState TraceMemory::createInitialState(PrestateId prestate) {
  return {.focus = selectNextFocus(kNoObligations, prestate)};
}

TraceMemory::Update TraceMemory::computeUpdate(TraceMemoryState memory, StateId id,
                                               Successor successor) {
  const State& state = tableau_[id];
  const ObligationSet deferred = computeDeferredFocus(tableau_, memory.focus, state, successor);
  const bool isDeferred = deferred != kNoObligations;
  Update update{.memory = {.focus = isDeferred ? deferred
                                               : selectNextFocus(memory.focus, successor.prestate)},
                .priority = computePriority(memory.nodesOlderThanFocus, isDeferred),
                .isFocusDeferred = isDeferred};

  const std::vector<automata::SafraEdge> edges = collectSafraEdges(state, successor);
  if (edges.empty() && memory.tree == automata::kEmptyTree) return update;
  automata::SafraStep step = automata::computeSafraStep(trees_[memory.tree], edges);
  std::uint32_t olderSurvivors = 0;
  for (std::size_t age = 0; age < memory.nodesOlderThanFocus; ++age) {
    const automata::NodeEvent event = step.events[age + 1];
    if (event != automata::NodeEvent::Removed) ++olderSurvivors;
    if (event != automata::NodeEvent::Unchanged) {
      update.priority =
          std::min(update.priority, computePriority(age, event == automata::NodeEvent::Marked));
    }
  }
  update.memory.nodesOlderThanFocus =
      isDeferred ? olderSurvivors : static_cast<std::uint32_t>(step.tree.parents.size() - 1);
  update.memory.tree = trees_.intern(std::move(step.tree));
  return update;
}

// The eventualities of `prestate` whose quantifier and `maxDisjunct` are next in a fixed cyclic
// order.
ObligationSet TraceMemory::selectNextFocus(ObligationSet previous, PrestateId prestate) {
  const Obligations& obligations = tableau_.getObligations();
  const auto getGroup = [&](ObligationId id) {
    return std::pair(obligations[id].maxDisjunct, obligations[id].quantifier);
  };
  const auto getCyclicRank = [&](ObligationId id) {
    const bool wraps =
        previous != kNoObligations && getGroup(id) <= getGroup(tableau_[previous][0]);
    return std::pair(wraps, getGroup(id));
  };
  std::vector<ObligationId> focus;
  for (const ObligationId id : tableau_[prestate].obligations) {
    if (!obligations[id].isEventuality) continue;
    if (!focus.empty() && getCyclicRank(id) < getCyclicRank(focus[0])) focus.clear();
    if (focus.empty() || getGroup(id) == getGroup(focus[0])) focus.push_back(id);
  }
  return tableau_.internSet(focus);
}

std::vector<automata::SafraEdge> TraceMemory::collectSafraEdges(const State& state,
                                                                Successor successor) const {
  std::vector<automata::SafraEdge> edges;
  for (const TraceEdge& traceEdge : state.traceEdges) {
    if (tableau_.getObligations()[traceEdge.to].needsSafra &&
        base::setContains(tableau_[successor.traced], traceEdge.to)) {
      edges.push_back({base::toId<automata::SafraState>(base::toIndex(traceEdge.from)),
                       base::toId<automata::SafraState>(base::toIndex(traceEdge.to)),
                       expander_.getPromises(traceEdge.promises)});
    }
  }
  return edges;
}

}  // namespace tactus::detail::sat
