// Existential LTL model checking on an explicit model, in time linear in its product with a
// generalised Büchi automaton.
//
// One depth-first search merges SCCs as it closes cycles (Couvreur, "On-the-fly verification of
// linear temporal logic"). Invariant: each root holds the promises that all edges of its SCC leave
// unfulfilled, so the SCC is accepting iff that set is empty. Streett pairs are checked by
// recursive SCC decomposition.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "check/explicit/letter_partition.hpp"
#include "check/latched_formula.hpp"
#include "check/streett_pairs.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

class BuchiProduct {
 public:
  BuchiProduct(const models::ExplicitModel& model, logic::FormulaManager& formulas,
               const PathFormula<StateSet>& path, base::Budget& budget);

  bool hasAcceptingPath(models::ModelState start);
  // A shortest good prefix if the search finds one, and otherwise a lasso. Requires
  // `hasAcceptingPath(start)`.
  Path extractPath(models::ModelState start);

 private:
  enum class Node : std::uint32_t {};
  enum class AutomatonState : std::uint32_t {};
  enum class PromiseSetId : std::uint32_t {};
  static constexpr PromiseSetId kNoCycle{~std::uint32_t{0}};
  static constexpr PromiseSetId kNoPromises{0};
  enum class Status : std::uint8_t { Open, Rejecting, LeadsToAccepting, Accepting };
  using StateKey = std::pair<logic::FormulaId, LatchedFormula::LatchValues>;
  static constexpr StateKey kUniversalKey{logic::kTrue, logic::kTrue};

  struct AutomatonEdge {
    AutomatonState target;
    PromiseSetId promises;
  };
  struct ProductState {
    models::ModelState state;
    AutomatonState automatonState;
    Node component = {};  // the root of its SCC, once that is complete
  };
  struct DfsFrame {
    Node node;
    std::span<const AutomatonEdge> moves;  // not yet explored
    std::span<const models::ModelState> successors;
    std::uint32_t successor = 0;
  };
  struct SccRoot {
    Node node;
    PromiseSetId entry;   // of the tree edge into `node`
    PromiseSetId common;  // shared by all edges inside the SCC
    bool leadsToAccepting = false;
  };

  AutomatonState internAutomatonState(logic::FormulaId formula, LatchedFormula::LatchValues values);
  std::span<const AutomatonEdge> getAutomatonEdges(Node node);
  PromiseSetId intersectPromises(PromiseSetId a, PromiseSetId b);
  void searchFrom(models::ModelState start);
  void visitEdge(models::ModelState state, AutomatonEdge move);
  void finishNode(Node node);
  std::vector<Node> findFairScc(std::vector<Node> component);
  void addAcceptingSccs(const std::vector<Node>& nodes, std::vector<std::vector<Node>>& parts);
  [[nodiscard]] bool isInRegion(const StateSet& region, Node node) const {
    return region[base::toIndex(nodes_[node].state)];
  }
  // `nodes` must end in an accepting SCC.
  void appendAcceptingCycle(std::vector<Node>& nodes);

  // Extends `nodes` by a shortest path to an edge that satisfies `isGoal`, through nodes that
  // satisfy `isAllowed`. Returns whether there is one.
  template <class IsOpen, class IsGoal>
  bool appendShortestPath(std::vector<Node>& nodes, IsOpen isAllowed, IsGoal isGoal);

  const models::ExplicitModel& model_;
  base::Budget& budget_;
  StreettPathFormula<StateSet> path_;
  LetterPartition letters_;
  LatchedFormula latched_;
  automata::LazyAutomaton automaton_;
  base::IdVector<AutomatonState, StateKey> stateKeys_;
  base::HashMap<StateKey, AutomatonState> automatonStates_;
  AutomatonState initial_;
  base::HashMap<std::pair<AutomatonState, LetterClass>, std::vector<AutomatonEdge>> moves_;
  base::SequenceTable<PromiseSetId, logic::FormulaId> promises_;
  base::HashMap<std::pair<PromiseSetId, PromiseSetId>, PromiseSetId> intersections_;

  ProductIdTable<Node> nodeIds_;
  base::IdVector<Node, ProductState> nodes_;  // in depth-first order
  base::IdVector<Node, Status> statuses_;     // separate from `nodes_` for cache locality
  std::vector<DfsFrame> dfsStack_;
  std::vector<SccRoot> roots_;
  std::vector<Node> sccStack_;
  base::IdVector<Node, std::uint32_t> subgraphIndices_;  // in the last decomposed subgraph
};

}  // namespace tactus::detail::check
