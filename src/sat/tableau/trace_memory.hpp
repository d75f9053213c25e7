// The memory that turns "no trace is bad" into a parity condition.
//
// The focus selects the eventualities round-robin, those with one quantifier and `maxDisjunct`
// together, and follows them while they are deferred. That suffices for ATL, ATL+, CTL and LTL. A
// Safra tree follows the path disjunctions whose traces can be bad without being deferred for ever.
// The focus is ranked by age among the tree's nodes: it is marked in each step in which it is
// deferred, and is removed and recreated when its traces end.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "automata/safra.hpp"
#include "games/parity.hpp"
#include "sat/tableau/expander.hpp"
#include "sat/tableau/tableau.hpp"

namespace tactus::detail::sat {

struct TraceMemoryState {
  ObligationSet focus = kNoObligations;
  automata::TreeId tree = {};
  std::uint32_t nodesOlderThanFocus = 0;

  bool operator==(const TraceMemoryState&) const = default;
};

// What `focus` becomes in `successor` of `state`: the empty set if it is fulfilled.
ObligationSet computeDeferredFocus(Tableau& tableau, ObligationSet focus, const State& state,
                                   Successor successor);

class TraceMemory {
 public:
  struct Update {
    TraceMemoryState memory;
    games::Priority priority;  // Builder is Even
    bool isFocusDeferred;
  };

  TraceMemory(Tableau& tableau, const Expander& expander);

  TraceMemoryState createInitialState(PrestateId prestate);
  Update computeUpdate(TraceMemoryState memory, StateId state, Successor successor);

 private:
  ObligationSet selectNextFocus(ObligationSet previous, PrestateId prestate);
  [[nodiscard]] std::vector<automata::SafraEdge> collectSafraEdges(const State& state,
                                                                   Successor successor) const;

  Tableau& tableau_;
  const Expander& expander_;
  automata::SafraTreeTable trees_;
};

}  // namespace tactus::detail::sat
