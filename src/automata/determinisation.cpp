#include "automata/determinisation.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "automata/bisimulation.hpp"
#include "automata/safra.hpp"

namespace tactus::detail::automata {
namespace {

constexpr games::Priority kAccepting{0};
constexpr games::Priority kRejecting{1};

SymbolicAutomaton completeAutomaton(SymbolicAutomaton deterministic) {
  const AutomatonState sink = deterministic.add({});
  for (SymbolicState& state : deterministic) {
    bdd::Bdd missing(true);
    for (SymbolicEdge& edge : state.edges) {
      edge.priority = state.isAccepting ? kAccepting : kRejecting;
      missing -= edge.label;
    }
    if (!missing.isFalse()) state.edges.push_back({sink, missing, kRejecting});
    state.isAccepting = false;
  }
  return deterministic;
}

class Determiniser {
 public:
  Determiniser(const SymbolicAutomaton& buchi, base::Budget& budget)
      : buchi_(buchi), budget_(budget), universal_(findUniversalState(buchi)) {}

  std::optional<SymbolicAutomaton> run(std::size_t maxEdges) {
    const TreeId initial = internSingletonTree(kInitialState);
    SymbolicAutomaton parity;
    std::size_t edges = 0;
    while (parity.size() < trees_.size()) {
      budget_.countExplored();
      const SafraTree tree = trees_[base::toId<TreeId>(parity.size())];
      const std::vector<Letter>* letters = getLetters(tree, maxEdges);
      if (letters == nullptr || edges + letters->size() > maxEdges) return std::nullopt;
      edges += letters->size();
      SymbolicState state;
      for (const Letter& letter : *letters) state.edges.push_back(computeEdge(tree, letter));
      mergeParallelEdges(state.edges);
      parity.add(std::move(state));
    }
    return buildQuotient(parity, makeIdentityMap(parity),
                         base::toId<AutomatonState>(base::toIndex(initial)));
  }

 private:
  struct Letter {
    bdd::Bdd label;
    std::vector<SafraEdge> edges;
    bool acceptsAll = false;
  };

  TreeId internSingletonTree(AutomatonState state) {
    return trees_.intern(
        {.runs = {{base::toId<SafraState>(base::toIndex(state)), 0, logic::FormulaId{}}}});
  }

  SymbolicEdge computeEdge(const SafraTree& tree, const Letter& letter) {
    budget_.poll();
    const auto toState = [](TreeId id) { return base::toId<AutomatonState>(base::toIndex(id)); };
    if (letter.acceptsAll)
      return {toState(internSingletonTree(universal_)), letter.label, kAccepting};
    SafraStep step = computeSafraStep(tree, letter.edges);
    return {toState(trees_.intern(std::move(step.tree))), letter.label,
            computeStepPriority(step.events)};
  }

  // The result is cached by state set, since many trees have the same states.
  const std::vector<Letter>* getLetters(const SafraTree& tree, std::size_t maxLetters) {
    std::vector<AutomatonState> treeStates;
    treeStates.reserve(tree.runs.size());
    for (const SafraTree::Run& run : tree.runs)
      treeStates.push_back(base::toId<AutomatonState>(base::toIndex(run.state)));
    if (const auto cached = letters_.find(treeStates); cached != letters_.end())
      return &cached->second;

    static constexpr std::array<logic::FormulaId, 1> kOnePromise{};
    std::vector<SymbolicEdge> edges;
    std::vector<SafraEdge> safraEdges;
    for (const AutomatonState state : treeStates) {
      base::append(edges, buchi_[state].edges);
      for (const SymbolicEdge& edge : buchi_[state].edges) {
        safraEdges.push_back(
            {base::toId<SafraState>(base::toIndex(state)),
             base::toId<SafraState>(base::toIndex(edge.target)),
             std::span(kOnePromise).first(buchi_[edge.target].isAccepting ? 0 : 1)});
      }
    }
    std::optional<std::vector<LetterCell>> cells = partitionLetters(edges, maxLetters);
    if (!cells) return nullptr;
    std::vector<Letter>& letters = letters_[treeStates];
    for (LetterCell& cell : *cells) {
      Letter& letter = letters.emplace_back(Letter{std::move(cell.label), {}});
      for (const std::uint32_t edgeIndex : cell.enabled) {
        letter.edges.push_back(safraEdges[edgeIndex]);
        letter.acceptsAll = letter.acceptsAll || edges[edgeIndex].target == universal_;
      }
    }
    return &letters;
  }

  const SymbolicAutomaton& buchi_;
  base::Budget& budget_;
  AutomatonState universal_;
  SafraTreeTable trees_;
  base::HashMap<std::vector<AutomatonState>, std::vector<Letter>> letters_;
};

// Each iteration assigns the final priority to the minimum-priority edges of each SCC, and removes
// them from the graph.
class PriorityMinimiser {
 public:
  explicit PriorityMinimiser(SymbolicAutomaton& parity)
      : unassigned_(parity.size()), levels_(parity.size()) {
    for (const AutomatonState state : parity.getIds()) {
      for (SymbolicEdge& edge : parity[state].edges) unassigned_[state].push_back(&edge);
    }
  }

  // Returns false once all edges have their final priority.
  bool assignMinPriorities() {
    base::Digraph graph;
    for (const auto& edges : unassigned_) {
      for (const SymbolicEdge* edge : edges) graph.addEdge(base::toIndex(edge->target));
      graph.finishVertex();
    }
    const base::SccDecomposition components(graph);
    for (std::size_t component = 0; component < components.size(); ++component)
      assignMinPriorities(components, component);
    return graph.getEdgeCount() > 0;
  }

 private:
  void assignMinPriorities(const base::SccDecomposition& components, std::size_t component) {
    const auto isInside = [&](const SymbolicEdge* edge) {
      return components.getComponent(base::toIndex(edge->target)) == component;
    };
    games::Priority minPriority{std::numeric_limits<std::uint32_t>::max()};
    for (const std::size_t member : components.getMembers(component)) {
      for (const SymbolicEdge* edge : unassigned_[base::toId<AutomatonState>(member)]) {
        if (isInside(edge)) minPriority = std::min(minPriority, edge->priority);
      }
    }
    for (const std::size_t member : components.getMembers(component)) {
      games::Priority& level = levels_[base::toId<AutomatonState>(member)];
      if (components.isCyclic(component) &&
          games::getFavouredPlayer(level) != games::getFavouredPlayer(minPriority))
        level = base::toId<games::Priority>(base::toIndex(level) + 1);
    }
    for (const std::size_t member : components.getMembers(component)) {
      std::erase_if(unassigned_[base::toId<AutomatonState>(member)], [&](SymbolicEdge* edge) {
        if (isInside(edge) && edge->priority != minPriority) return false;
        edge->priority = levels_[edge->target];
        return true;
      });
    }
  }

  base::IdVector<AutomatonState, std::vector<SymbolicEdge*>> unassigned_;
  base::IdVector<AutomatonState, games::Priority> levels_;
};

}  // namespace

std::optional<SymbolicAutomaton> determinise(const SymbolicAutomaton& buchi, std::size_t maxEdges,
                                             base::Budget& budget) {
  if (isDeterministic(buchi)) return completeAutomaton(buchi);
  return Determiniser(buchi, budget).run(maxEdges);
}

SymbolicAutomaton reduceParityAutomaton(SymbolicAutomaton parity, base::Budget& budget) {
  for (PriorityMinimiser minimiser(parity); minimiser.assignMinPriorities();) budget.check();
  return reduceByBisimulation(parity, budget);
}

SymbolicAutomaton complementParityAutomaton(SymbolicAutomaton parity) {
  for (SymbolicState& state : parity) {
    for (SymbolicEdge& edge : state.edges)
      edge.priority = base::toId<games::Priority>(base::toIndex(edge.priority) + 1);
  }
  return parity;
}

}  // namespace tactus::detail::automata
