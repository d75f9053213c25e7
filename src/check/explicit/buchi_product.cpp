#include "check/explicit/buchi_product.hpp"

#include <algorithm>
#include <iterator>

#include "base/scc.hpp"

namespace tactus::detail::check {

BuchiProduct::BuchiProduct(const models::ExplicitModel& model, logic::FormulaManager& formulas,
                           const PathFormula<StateSet>& path, base::Budget& budget)
    : model_(model),
      budget_(budget),
      path_(extractStreettPairs(formulas, path)),
      letters_(model.size(), formulas, path_.rest, budget),
      latched_(formulas, path_.rest.formula, budget),
      automaton_(formulas, budget),
      initial_(internAutomatonState(latched_.getFutureFormula(), latched_.getInitialValues())) {
  promises_.intern({});
}

BuchiProduct::AutomatonState BuchiProduct::internAutomatonState(
    logic::FormulaId formula, LatchedFormula::LatchValues values) {
  const StateKey key = formula == logic::kTrue ? kUniversalKey : StateKey(formula, values);
  const auto [entry, isNew] = automatonStates_.try_emplace(key);
  if (isNew) entry->second = stateKeys_.add(key);
  return entry->second;
}

std::span<const BuchiProduct::AutomatonEdge> BuchiProduct::getAutomatonEdges(Node node) {
  const ProductState pair = nodes_[node];
  const auto [entry, isNew] =
      moves_.try_emplace(std::pair(pair.automatonState, letters_.getClass(pair.state)));
  std::vector<AutomatonEdge>& moves = entry->second;
  if (!isNew) return moves;
  const StateKey key = stateKeys_[pair.automatonState];
  latched_.forEachStep(
      key.second, letters_.getValuation(pair.state),
      [&](const automata::Valuation& isTrue, LatchedFormula::LatchValues nextValues) {
        for (const auto& edge : automaton_.getEdges(key.first, isTrue)) {
          moves.push_back({internAutomatonState(edge.target, nextValues),
                           promises_.intern(automaton_.getPromises(edge.promises))});
        }
      });
  return moves;
}

BuchiProduct::PromiseSetId BuchiProduct::intersectPromises(PromiseSetId a, PromiseSetId b) {
  if (b < a) std::swap(a, b);
  if (a == b || a == kNoPromises || b == kNoCycle) return a;
  const auto [entry, isNew] = intersections_.try_emplace(std::pair(a, b));
  if (isNew) {
    std::vector<logic::FormulaId> shared;
    std::ranges::set_intersection(promises_[a], promises_[b], std::back_inserter(shared));
    entry->second = promises_.intern(shared);
  }
  return entry->second;
}

bool BuchiProduct::hasAcceptingPath(models::ModelState start) {
  if (nodeIds_(start, base::toIndex(initial_)) == ProductIdTable<Node>::kNone) searchFrom(start);
  return statuses_[nodeIds_(start, base::toIndex(initial_))] != Status::Rejecting;
}

void BuchiProduct::searchFrom(models::ModelState start) {
  visitEdge(start, {initial_, kNoCycle});
  while (!dfsStack_.empty()) {
    budget_.poll();
    DfsFrame& frame = dfsStack_.back();

    if (frame.moves.empty()) {
      finishNode(frame.node);
      dfsStack_.pop_back();
    } else if (frame.successor == frame.successors.size()) {
      frame.moves = frame.moves.subspan(1);
      frame.successor = 0;
    } else {
      visitEdge(frame.successors[frame.successor++], frame.moves.front());
    }
  }
}

void BuchiProduct::visitEdge(models::ModelState state, AutomatonEdge move) {
  Node& node = nodeIds_(state, base::toIndex(move.target));
  if (node == ProductIdTable<Node>::kNone) {
    node = nodes_.add({.state = state, .automatonState = move.target});
    sccStack_.push_back(node);
    roots_.push_back({.node = node, .entry = move.promises, .common = kNoCycle});
    statuses_.add(Status::Open);
    const DfsFrame& frame = dfsStack_.emplace_back(
        DfsFrame{node, getAutomatonEdges(node), model_.transitions.getTargets(state)});
    for (const AutomatonEdge next : frame.moves) {
      for (const models::ModelState successor : frame.successors)
        __builtin_prefetch(&nodeIds_(successor, base::toIndex(next.target)));
    }
    return;
  }
  if (const Status status = statuses_[node]; status != Status::Open) {
    if (status != Status::Rejecting) roots_.back().leadsToAccepting = true;
    return;
  }
  PromiseSetId common = move.promises;
  bool leadsToAccepting = false;
  for (; roots_.back().node > node; roots_.pop_back()) {
    const SccRoot& merged = roots_.back();
    common = intersectPromises(common, intersectPromises(merged.entry, merged.common));
    leadsToAccepting = leadsToAccepting || merged.leadsToAccepting;
  }
  roots_.back().common = intersectPromises(roots_.back().common, common);
  if (leadsToAccepting) roots_.back().leadsToAccepting = true;
}

void BuchiProduct::finishNode(Node node) {
  const SccRoot root = roots_.back();
  if (root.node != node) return;
  roots_.pop_back();
  std::vector<Node> accepting;
  if (root.common == kNoPromises)
    accepting = findFairScc({std::ranges::lower_bound(sccStack_, node), sccStack_.end()});
  const bool reachesAccepting = root.leadsToAccepting || !accepting.empty();
  for (; !sccStack_.empty() && sccStack_.back() >= node; sccStack_.pop_back()) {
    statuses_[sccStack_.back()] = reachesAccepting ? Status::LeadsToAccepting : Status::Rejecting;
    nodes_[sccStack_.back()].component = node;
  }
  for (const Node member : accepting) statuses_[member] = Status::Accepting;
  if (reachesAccepting && !roots_.empty()) roots_.back().leadsToAccepting = true;
}

// A strongly connected subset of `component` that fulfils all promises and satisfies all Streett
// pairs, or an empty list. If an SCC misses a pair's recurrent set, it is restricted to the
// persistent set and decomposed again.
std::vector<BuchiProduct::Node> BuchiProduct::findFairScc(std::vector<Node> component) {
  std::vector<std::vector<Node>> parts;
  for (parts.push_back(std::move(component)); !parts.empty();) {
    std::vector<Node> part = std::move(parts.back());
    parts.pop_back();
    const std::size_t size = part.size();
    for (const StreettPair<StateSet>& streettPair : path_.streettPairs) {
      budget_.poll();
      if (std::ranges::none_of(part, [&](Node n) { return isInRegion(streettPair.recurrent, n); }))
        std::erase_if(part, [&](Node n) { return !isInRegion(streettPair.persistent, n); });
    }
    if (part.size() == size) return part;
    addAcceptingSccs(part, parts);
  }
  return {};
}

void BuchiProduct::addAcceptingSccs(const std::vector<Node>& nodes,
                                    std::vector<std::vector<Node>>& parts) {
  subgraphIndices_.getOrGrow(base::toId<Node>(nodes_.size()));
  for (std::uint32_t i = 0; i < nodes.size(); ++i) subgraphIndices_[nodes[i]] = i;
  const auto forEachEdge = [&](std::size_t source, auto visit) {
    for (const AutomatonEdge move : getAutomatonEdges(nodes[source])) {
      for (const models::ModelState state :
           model_.transitions.getTargets(nodes_[nodes[source]].state)) {
        budget_.poll();
        const Node to = nodeIds_(state, base::toIndex(move.target));
        if (subgraphIndices_[to] < nodes.size() && nodes[subgraphIndices_[to]] == to)
          visit(subgraphIndices_[to], move.promises);
      }
    }
  };
  base::Digraph graph;
  for (std::size_t source = 0; source < nodes.size(); ++source) {
    forEachEdge(source,
                [&](std::size_t target, PromiseSetId /*promises*/) { graph.addEdge(target); });
    graph.finishVertex();
  }
  const base::SccDecomposition components(graph);
  for (std::size_t c = 0; c < components.size(); ++c) {
    PromiseSetId common = kNoCycle;
    std::vector<Node> part;
    for (const std::size_t member : components.getMembers(c)) {
      part.push_back(nodes[member]);
      forEachEdge(member, [&](std::size_t target, PromiseSetId promises) {
        if (components.getComponent(target) == c) common = intersectPromises(common, promises);
      });
    }
    if (common == kNoPromises) parts.push_back(std::move(part));
  }
}

template <class IsOpen, class IsGoal>
bool BuchiProduct::appendShortestPath(std::vector<Node>& nodes, IsOpen isAllowed, IsGoal isGoal) {
  const Node start = nodes.back();
  base::IdVector<Node, Node> parents(nodes_.size(), ProductIdTable<Node>::kNone);
  parents[start] = start;
  std::vector<Node> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Node from = queue[next];
    for (const AutomatonEdge move : getAutomatonEdges(from)) {
      for (const models::ModelState state : model_.transitions.getTargets(nodes_[from].state)) {
        budget_.poll();
        const Node to = nodeIds_(state, base::toIndex(move.target));
        if (!isAllowed(to)) continue;
        if (isGoal(to, move)) {
          std::vector<Node> backwards{to};
          for (Node node = from; node != start; node = parents[node]) backwards.push_back(node);
          nodes.insert(nodes.end(), backwards.rbegin(), backwards.rend());
          return true;
        }
        if (parents[to] != ProductIdTable<Node>::kNone) continue;
        parents[to] = from;
        queue.push_back(to);
      }
    }
  }
  return false;
}

void BuchiProduct::appendAcceptingCycle(std::vector<Node>& nodes) {
  const Node entry = nodes.back();
  const std::ptrdiff_t start = std::ssize(nodes) - 1;
  const auto isInside = [&](Node node) {
    return nodes_[node].component == nodes_[entry].component &&
           statuses_[node] == Status::Accepting;
  };
  for (PromiseSetId pendingPromises = kNoCycle; pendingPromises != kNoPromises;) {
    appendShortestPath(nodes, isInside, [&](Node /*to*/, AutomatonEdge move) {
      const PromiseSetId before =
          std::exchange(pendingPromises, intersectPromises(pendingPromises, move.promises));
      return pendingPromises != before;
    });
  }
  for (const StreettPair<StateSet>& streettPair : path_.streettPairs) {
    const auto isRecurrent = [&](Node node) { return isInRegion(streettPair.recurrent, node); };
    if (std::none_of(nodes.begin() + start, nodes.end(), isRecurrent))
      appendShortestPath(nodes, isInside,
                         [&](Node to, AutomatonEdge /*move*/) { return isRecurrent(to); });
  }
  if (nodes.back() != entry)
    appendShortestPath(nodes, isInside,
                       [&](Node to, AutomatonEdge /*move*/) { return to == entry; });
}

Path BuchiProduct::extractPath(models::ModelState start) {
  hasAcceptingPath(start);
  std::vector<Node> nodes{nodeIds_(start, base::toIndex(initial_))};
  const auto reachesAccepting = [&](Node node) { return statuses_[node] != Status::Rejecting; };
  const auto completesGoodPrefix = [&](Node /*to*/, AutomatonEdge move) {
    return stateKeys_[move.target] == kUniversalKey;
  };
  Path path;
  if (!path_.streettPairs.empty() || !automatonStates_.contains(kUniversalKey) ||
      !appendShortestPath(nodes, reachesAccepting, completesGoodPrefix)) {
    const auto isAccepting = [&](Node to, AutomatonEdge /*move*/) {
      return statuses_[to] == Status::Accepting;
    };
    if (!isAccepting(nodes[0], {})) appendShortestPath(nodes, reachesAccepting, isAccepting);
    path.loopStart = nodes.size() - 1;
    appendAcceptingCycle(nodes);
  }
  // The last node repeats the first of the loop, or follows the end of the good prefix.
  nodes.pop_back();
  for (const Node node : nodes) path.states.push_back(nodes_[node].state);
  return minimizeLasso(std::move(path));
}

}  // namespace tactus::detail::check
