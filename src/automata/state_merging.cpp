#include "automata/state_merging.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/interning.hpp"

namespace tactus::detail::automata {
namespace {

// Limits on the pairs of edges, and on the total size of the product graphs searched.
constexpr std::size_t kMaxEdgePairs = 200'000;
constexpr std::size_t kMaxTicks = 1'000'000;

// Caches which edge labels of an automaton intersect a given label. Many edges share a label.
class IntersectionTable {
 public:
  explicit IntersectionTable(const SymbolicAutomaton& automaton) {
    base::HashMap<bdd::BddId, std::size_t> columns;
    for (const SymbolicState& state : automaton) {
      for (const SymbolicEdge& edge : state.edges) {
        const auto [entry, isNew] = columns.try_emplace(edge.label.getId(), labels_.size());
        if (isNew) labels_.push_back(&edge.label);
        columnOfEdge_.push_back(entry->second);
      }
    }
  }

  std::size_t internRow(const bdd::Bdd& label) {
    const auto [entry, isNew] = rows_.try_emplace(label.getId(), table_.size());
    for (std::size_t i = 0; isNew && i < labels_.size(); ++i)
      table_.push_back(label.intersects(*labels_[i]) ? 1 : 0);
    return entry->second;
  }
  // `edge` is an index into the concatenated edges of all states.
  [[nodiscard]] bool intersects(std::size_t row, std::size_t edge) const {
    return table_[row + columnOfEdge_[edge]] != 0;
  }

 private:
  std::vector<const bdd::Bdd*> labels_;
  std::vector<std::size_t> columnOfEdge_;
  base::HashMap<bdd::BddId, std::size_t> rows_;
  std::vector<std::uint8_t> table_;
};

// The product of two automata from all pairs of states. Pair (p, q) is vertex p * width + q.
base::Digraph buildProductGraph(const SymbolicAutomaton& left, const SymbolicAutomaton& right) {
  IntersectionTable intersections(right);
  std::vector<std::size_t> rows;
  base::Digraph product;
  for (const SymbolicState& state : left) {
    rows.clear();
    for (const SymbolicEdge& edge : state.edges)
      rows.push_back(intersections.internRow(edge.label));
    std::size_t edgeIndex = 0;
    for (const SymbolicState& other : right) {
      for (const SymbolicEdge& edge : other.edges) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
          if (intersections.intersects(rows[i], edgeIndex))
            product.addEdge(base::toIndex(state.edges[i].target) * right.size() +
                            base::toIndex(edge.target));
        }
        ++edgeIndex;
      }
      product.finishVertex();
    }
  }
  return product;
}

// The product graph, with the states of `left` merged into classes.
class MergedProduct {
 public:
  MergedProduct(const SymbolicAutomaton& left, const SymbolicAutomaton& right)
      : left_(left),
        right_(right),
        width_(right.size()),
        product_(buildProductGraph(left, right)) {}

  // For each pair of states, whether it is reachable, and whether it has an accepting run.
  struct Analysis {
    std::vector<bool> isReached;
    std::vector<bool> isLive;
  };

  Analysis analyse(const StateMap& classes) {
    std::vector<bool> accepts(left_.size());
    for (const AutomatonState state : left_.getIds()) {
      if (left_[state].isAccepting) accepts[base::toIndex(classes[state])] = true;
    }
    const base::Digraph graph = buildMergedGraph(classes);
    const base::SccDecomposition components(graph);
    const std::vector<bool> reachesAcceptingCycle =
        components.findComponentsReaching(graph, [&](std::size_t component) {
          bool onLeft = false;
          bool onRight = false;
          for (const std::size_t pair : components.getMembers(component)) {
            onLeft = onLeft || accepts[pair / width_];
            onRight = onRight || right_[base::toId<AutomatonState>(pair % width_)].isAccepting;
          }
          return components.isCyclic(component) && onLeft && onRight;
        });
    Analysis analysis{std::vector<bool>(graph.size()), std::vector<bool>(graph.size())};
    for (std::size_t pair = 0; pair < graph.size(); ++pair) {
      // The SCC of the initial pair has the highest number among the reachable SCCs.
      analysis.isReached[pair] = components.getComponent(pair) <= components.getComponent(0);
      analysis.isLive[pair] = reachesAcceptingCycle[components.getComponent(pair)];
    }
    return analysis;
  }

  // Whether `right` accepts some word uv such that u leads to `from` and v is accepted from `to`.
  [[nodiscard]] bool isMergeRefuted(const Analysis& analysis, std::size_t from,
                                    std::size_t to) const {
    for (std::size_t q = 0; q < width_; ++q) {
      if (analysis.isReached[from * width_ + q] && analysis.isLive[to * width_ + q]) return true;
    }
    return false;
  }

  [[nodiscard]] std::size_t getTicks() const { return ticks_; }

 private:
  base::Digraph buildMergedGraph(const StateMap& classes) {
    std::vector<std::uint32_t> renamed(product_.size());
    for (std::size_t pair = 0; pair < renamed.size(); ++pair) {
      const AutomatonState state = classes[base::toId<AutomatonState>(pair / width_)];
      renamed[pair] = static_cast<std::uint32_t>(base::toIndex(state) * width_ + pair % width_);
    }
    base::Digraph graph;
    graph.reserve(product_.size(), product_.getEdgeCount());
    std::vector<std::size_t> members;
    for (const AutomatonState state : left_.getIds()) {
      members.clear();
      for (const AutomatonState member : left_.getIds()) {
        if (classes[member] == state) members.push_back(base::toIndex(member));
      }
      for (std::size_t q = 0; q < width_; ++q) {
        for (const std::size_t member : members) {
          for (const std::size_t next : product_.getSuccessors(member * width_ + q))
            graph.addEdge(renamed[next]);
        }
        graph.finishVertex();
      }
    }
    ticks_ += product_.size() + product_.getEdgeCount();
    return graph;
  }

  const SymbolicAutomaton& left_;
  const SymbolicAutomaton& right_;
  std::size_t width_;
  base::Digraph product_;
  std::size_t ticks_ = 0;
};

}  // namespace

bool haveCommonWord(const SymbolicAutomaton& left, const SymbolicAutomaton& right,
                    base::Budget& budget) {
  budget.poll();
  return MergedProduct(left, right).analyse(makeIdentityMap(left)).isLive[0];
}

SymbolicAutomaton mergeStates(SymbolicAutomaton automaton, const SymbolicAutomaton& complement,
                              base::Budget& budget) {
  if (countEdges(automaton) * countEdges(complement) > kMaxEdgePairs) return automaton;
  // A state on no cycle should not make its class accept.
  const base::SccDecomposition components(buildDigraph(automaton));
  for (const AutomatonState state : automaton.getIds()) {
    if (!components.isCyclic(components.getComponent(base::toIndex(state))))
      automaton[state].isAccepting = false;
  }
  MergedProduct product(automaton, complement);
  StateMap classes = makeIdentityMap(automaton);
  MergedProduct::Analysis analysis = product.analyse(classes);
  for (std::size_t later = 1; later < automaton.size(); ++later) {
    for (std::size_t first = 0; first < later && product.getTicks() < kMaxTicks; ++first) {
      const auto representative = base::toId<AutomatonState>(first);
      if (classes[representative] != representative ||
          product.isMergeRefuted(analysis, first, later) ||
          product.isMergeRefuted(analysis, later, first)) {
        continue;
      }
      budget.poll();
      StateMap candidateClasses = classes;
      candidateClasses[base::toId<AutomatonState>(later)] = representative;
      MergedProduct::Analysis merged = product.analyse(candidateClasses);
      if (merged.isLive[0]) continue;
      classes = std::move(candidateClasses);
      analysis = std::move(merged);
      break;
    }
  }
  return buildQuotient(automaton, classes);
}

}  // namespace tactus::detail::automata
