// Determinises a `CoBuchiAutomaton` as a circuit. The subset construction needs one latch for each
// state, which says whether some run is in it. An accepting SCC of several states has a second set
// of latches, for the breakpoint construction of Miyano and Hayashi, "Alternating finite automata
// on ω-words". The circuit is linear in the automaton, though it has exponentially many states.
//
// States with the same predecessors and guards share a latch, also between calls.
#pragma once

#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "automata/co_buchi_automaton.hpp"
#include "base/scc.hpp"

namespace tactus::detail::automata {

struct Latch {
  logic::FormulaId atom;  // its current value
  logic::FormulaId next;  // propositional, over the latches and the letter that is read
  bool initialValue;
};

// An atom that no formula of `formulas` has yet.
logic::FormulaId makeFreshAtom(logic::FormulaManager& formulas);

class LatchEncoder {
 public:
  LatchEncoder(logic::FormulaManager& formulas, const CoBuchiAutomaton& automaton,
               base::Budget& budget)
      : formulas_(formulas), automaton_(automaton), budget_(budget), negate_(formulas, budget) {}

  // Acceptance conditions, as for `AcceptanceBuilder`, whose disjunction holds iff one of the
  // explored states `initial` has an accepting run.
  std::vector<logic::FormulaId> encodeUnion(std::span<const logic::FormulaId> initial);
  // A formula that holds infinitely often iff the explored guarantee `goal` does.
  logic::FormulaId encodeRecurringGuarantee(logic::FormulaId goal);

  [[nodiscard]] const std::vector<Latch>& getLatches() const { return latches_; }

 private:
  struct IncomingEdge {
    std::size_t source;
    logic::FormulaId guard;
    bool isRejecting;
  };
  // The reachable states, starting with the initial ones.
  struct Graph {
    std::vector<logic::FormulaId> states;
    std::size_t initialCount = 0;
    std::vector<std::vector<IncomingEdge>> incoming;
    base::Digraph allEdges;
    base::Digraph acceptingEdges;
    bool hasRejectingEdge = false;
    // Propositional formulas that say whether some run is in each state; false until encoded.
    std::vector<logic::FormulaId> activity;
  };

  // `isRestarted` omits the edges into the initial states and out of the state `true`.
  [[nodiscard]] Graph buildGraph(std::span<const logic::FormulaId> initial, bool isRestarted) const;
  // Encodes each state that has no activity yet.
  void encodeSubsets(Graph& graph);
  logic::FormulaId internLatch(bool initialValue, logic::FormulaId entry, logic::FormulaId loop);
  // Whether a run enters `state`, given the `activity` of each source.
  logic::FormulaId buildEntry(const Graph& graph, std::size_t state,
                              std::span<const logic::FormulaId> activity, bool isAcceptingOnly);
  logic::FormulaId encodeAcceptingScc(const Graph& graph,
                                      std::span<const base::Digraph::Vertex> members);
  logic::FormulaId conjoin(logic::FormulaId left, logic::FormulaId right);
  logic::FormulaId disjoin(std::vector<logic::FormulaId> operands);

  logic::FormulaManager& formulas_;
  const CoBuchiAutomaton& automaton_;
  base::Budget& budget_;
  logic::Negator negate_;
  std::vector<Latch> latches_;
  base::HashMap<std::tuple<bool, logic::FormulaId, logic::FormulaId>, logic::FormulaId>
      sharedAtoms_;
};

}  // namespace tactus::detail::automata
