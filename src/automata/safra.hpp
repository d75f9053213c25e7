// Safra's determinisation, with nodes numbered by age as in Piterman, "From nondeterministic Büchi
// and Streett automata to deterministic parity automata", for automata with promises on edges.
//
// A run may start in any state at any step. Some run is accepting iff some node is eventually never
// removed and is marked infinitely often. Invariant: each state belongs to one node. If several
// runs reach a state, the first node in post-order keeps it, with older siblings first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/parity.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::automata {

enum class SafraState : std::uint32_t {};

struct SafraEdge {
  SafraState from;
  SafraState to;
  std::span<const logic::FormulaId> promises;  // a set
};

struct SafraTree {
  // The root is node 0. It contains all states that are not in `runs`, and is never marked.
  using Node = std::uint32_t;

  struct Run {
    SafraState state;
    Node node;
    // A degeneralisation counter: the promises below this id have been fulfilled since the run last
    // accepted.
    logic::FormulaId nextPromise;
    bool operator==(const Run&) const = default;
  };

  std::vector<Node> parents{0};  // oldest node first
  std::vector<Run> runs;         // by state
  bool operator==(const SafraTree&) const = default;
};

enum class NodeEvent : std::uint8_t { Unchanged, Marked, Removed };

struct SafraStep {
  SafraTree tree;
  std::vector<NodeEvent> events;  // of the nodes of the old tree
};

// Moves all runs along `edges`, which are those that one letter enables.
SafraStep computeSafraStep(const SafraTree& tree, std::span<const SafraEdge> edges);

// The minimum priority that occurs infinitely often is even iff some node is eventually never
// removed and is marked infinitely often.
games::Priority computeStepPriority(std::span<const NodeEvent> events);

enum class TreeId : std::uint32_t {};

// Assigns ids to trees in order of first occurrence, starting with `kEmptyTree`.
class SafraTreeTable {
 public:
  SafraTreeTable() { intern({}); }

  TreeId intern(SafraTree tree);
  const SafraTree& operator[](TreeId id) const { return trees_[id]; }
  [[nodiscard]] std::size_t size() const { return trees_.size(); }

 private:
  enum class ParentList : std::uint32_t {};
  enum class RunList : std::uint32_t {};

  base::IdVector<TreeId, SafraTree> trees_;
  base::SequenceTable<ParentList, SafraTree::Node> parentLists_;
  base::SequenceTable<RunList, SafraTree::Run> runLists_;
  base::HashMap<std::pair<ParentList, RunList>, TreeId> ids_;
};

inline constexpr TreeId kEmptyTree{0};

}  // namespace tactus::detail::automata
