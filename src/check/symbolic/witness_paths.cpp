#include "check/symbolic/witness_paths.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>

namespace tactus::detail::check {
namespace {

// Both in BDD steps. The backward search starts after the first, and each layer is charged the
// second.
constexpr std::int64_t kForwardWarmupSteps = 500;
constexpr std::int64_t kStepsPerAutomatonState = 20;

class PathSearch {
 public:
  struct Position {
    std::size_t automatonState;
    bdd::BddValuation state;
  };
  using Positions = std::vector<Position>;
  // A sparse `ProductSet` of exact sets.
  using Ring = std::map<std::size_t, bdd::Bdd>;

  PathSearch(models::SymbolicModel& model, const RegionAutomaton& automaton)
      : model_(model), automaton_(automaton) {}

  // A shortest path inside `within` to `goal` and true, or else a path to the last ring and false.
  std::pair<Positions, bool> searchBreadthFirst(Ring start, const ProductSet& within,
                                                const ProductSet& goal) {
    Ring visited = start;
    std::vector rings{std::move(start)};
    std::vector<ProductSet> backwardLayers(1, goal);
    std::int64_t backwardCredit = -kForwardWarmupSteps;
    for (bool isBackwardComplete = false;;) {
      for (const auto& [automatonState, states] : rings.back()) {
        const bdd::Bdd& meetingStates = backwardLayers.back()[automatonState];
        if (!states.intersects(meetingStates)) continue;
        Positions path =
            reconstructPath({automatonState, model_.pickState(states & meetingStates)}, rings);
        for (backwardLayers.pop_back(); !backwardLayers.empty(); backwardLayers.pop_back())
          path.push_back(pickSuccessorIn(path.back(), backwardLayers.back(), within));
        return {std::move(path), true};
      }
      const std::int64_t startStep = getStepCount();
      if (backwardCredit > 0 && !isBackwardComplete) {
        isBackwardComplete = !addBackwardLayer(backwardLayers, within);
        backwardCredit -= getStepCount() - startStep + (kStepsPerAutomatonState * std::ssize(goal));
        continue;
      }
      Ring next = computeNextRing(rings.back(), within, visited);
      if (next.empty()) break;
      rings.push_back(std::move(next));
      backwardCredit += getStepCount() - startStep;
    }
    return {
        reconstructPath(
            {rings.back().begin()->first, model_.pickState(rings.back().begin()->second)}, rings),
        false};
  }

  bool extendPath(Positions& path, const ProductSet& within, const ProductSet& goal) {
    const auto [pathStates, isFound] = searchBreadthFirst(
        {{path.back().automatonState, model_.encodeState(path.back().state)}}, within, goal);
    path.insert(path.end(), pathStates.begin() + 1, pathStates.end());
    return isFound;
  }

  // `path` must end in the fair hull. Returns the index at which the loop starts.
  std::size_t appendAcceptingCycle(Positions& path, SymbolicBuchiProduct& product) {
    const std::size_t component = automaton_.componentByState[path.back().automatonState];
    const std::size_t promiseCount = automaton_.components[component].promiseCount;
    const ProductSet core = product.restrictFairHull(component, bdd::Bdd(true));
    // If the cycle cannot be closed, start again from the path's end, which is in a later SCC.
    while (true) {
      const std::size_t start = path.size() - 1;
      ProductSet cycleStart(core.size());
      cycleStart[path.back().automatonState] = model_.encodeState(path.back().state);
      for (std::size_t k = 0; k < std::max<std::size_t>(promiseCount, 1); ++k) {
        const std::optional<std::size_t> promise =
            promiseCount > 0 ? std::optional(k) : std::nullopt;
        extendPath(path, core, product.computeFulfillingStates(component, promise));
        path.push_back(pickSuccessor(path.back(), promise, core, path[start]));
      }
      // If the cycle closes, a recurrent set that was unreachable is so from all of its states.
      for (const StreettPair<bdd::Bdd>& streettPair : automaton_.streettPairs) {
        const auto end = std::ssize(path);
        if (!extendPath(path, core, product.restrictFairHull(component, streettPair.recurrent)))
          path.erase(path.begin() + end, path.end());
      }
      if (!extendPath(path, core, cycleStart)) continue;
      path.pop_back();
      return start;
    }
  }

 private:
  [[nodiscard]] std::int64_t getStepCount() const {
    return static_cast<std::int64_t>(model_.getManager().getStepCount());
  }

  // Layer n has the positions that reach the goal in at most n steps. Returns whether it grew.
  bool addBackwardLayer(std::vector<ProductSet>& layers, const ProductSet& within) {
    ProductSet preimages(within.size());
    for (std::size_t target = 0; target < preimages.size(); ++target) {
      if (layers.size() == 1 || layers.back()[target] != layers[layers.size() - 2][target])
        preimages[target] = model_.computePreimage(layers.back()[target] & within[target]);
    }
    ProductSet layer = layers.back();
    for (std::size_t source = 0; source < layer.size(); ++source) {
      bdd::Bdd predecessors;
      for (const RegionAutomaton::Edge& edge : automaton_.edges[source])
        predecessors |= edge.guard & preimages[edge.target];
      if (!model_.isEmpty(predecessors - layer[source]))
        layer[source] = model_.restrictIfLarge(layer[source] | predecessors);
    }
    if (layer == layers.back()) return false;
    layers.push_back(std::move(layer));
    return true;
  }

  Position pickSuccessorIn(const Position& from, const ProductSet& set, const ProductSet& within) {
    const bdd::Bdd image = model_.computeImage(model_.encodeState(from.state));
    for (const RegionAutomaton::Edge& edge : automaton_.edges[from.automatonState]) {
      if (!edge.guard.evaluate(from.state)) continue;
      if (const bdd::Bdd successors = image & set[edge.target] & within[edge.target];
          !successors.isFalse())
        return {edge.target, model_.pickState(successors, from.state)};
    }
    throw std::logic_error("a position in a backward layer has no successor in the layer before");
  }

  Ring computeNextRing(const Ring& ring, const ProductSet& within, Ring& visited) {
    Ring sources;
    for (const auto& [automatonState, states] : ring) {
      for (const RegionAutomaton::Edge& edge : automaton_.edges[automatonState]) {
        if (!within[edge.target].isFalse()) sources[edge.target] |= states & edge.guard;
      }
    }
    Ring next;
    for (const auto& [automatonState, states] : sources) {
      const bdd::Bdd frontier =
          (model_.computeImage(states) & within[automatonState]) - visited[automatonState];
      if (!frontier.isFalse()) visited[automatonState] |= next[automatonState] = frontier;
    }
    return next;
  }

  Positions reconstructPath(Position end, const std::vector<Ring>& rings) {
    Positions pathStates{std::move(end)};
    for (std::size_t i = rings.size() - 1; i-- > 0;)
      pathStates.push_back(pickPredecessor(pathStates.back(), rings[i]));
    return {pathStates.rbegin(), pathStates.rend()};
  }

  Position pickPredecessor(const Position& later, const Ring& ring) {
    const bdd::Bdd preimage = model_.computePreimage(model_.encodeState(later.state));
    for (const auto& [automatonState, states] : ring) {
      for (const RegionAutomaton::Edge& edge : automaton_.edges[automatonState]) {
        if (edge.target == later.automatonState && (preimage & edge.guard).intersects(states))
          return {automatonState, model_.pickState(preimage & edge.guard & states, later.state)};
      }
    }
    return later;
  }

  // A successor that fulfils `promise`, preferably close to `cycleStart`.
  Position pickSuccessor(const Position& from, std::optional<std::size_t> promise,
                         const ProductSet& core, const Position& cycleStart) {
    const bdd::Bdd image = model_.computeImage(model_.encodeState(from.state));
    Position best = from;
    for (const RegionAutomaton::Edge& edge : automaton_.edges[from.automatonState]) {
      if (!image.intersects(core[edge.target]) ||
          !(promise ? edge.fulfilmentGuards[*promise] : edge.guard).evaluate(from.state))
        continue;
      best = {edge.target, model_.pickState(image & core[edge.target], cycleStart.state)};
      if (edge.target == cycleStart.automatonState) break;
    }
    return best;
  }

  models::SymbolicModel& model_;
  const RegionAutomaton& automaton_;
};

SymbolicPath projectToModel(PathSearch::Positions positions,
                            std::optional<std::size_t> loopStart = {}) {
  SymbolicPath path{.states = {}, .loopStart = loopStart};
  for (PathSearch::Position& position : positions) path.states.push_back(std::move(position.state));
  return path;
}

}  // namespace

SymbolicPath findShortestSymbolicPath(models::SymbolicModel& model, const bdd::Bdd& starts,
                                      const bdd::Bdd& invariant, const bdd::Bdd& target) {
  if (model.isEmpty(target)) return {};
  const RegionAutomaton invariantAutomaton(invariant);
  auto [pathStates, isFound] = PathSearch(model, invariantAutomaton)
                                   .searchBreadthFirst({{0, starts}}, {bdd::Bdd(true)}, {target});
  return isFound ? projectToModel(std::move(pathStates)) : SymbolicPath();
}

SymbolicPath findChainedPath(models::SymbolicModel& model, const bdd::Bdd& starts,
                             const bdd::Bdd& invariant, const bdd::Bdd& target) {
  std::optional<models::ChainedSearch> chaining = model.startForwardChaining(starts, invariant);
  std::vector reached{starts};
  while (!reached.back().intersects(target)) {
    if (!chaining || chaining->advance()) return {};
    if (chaining->getReached() != reached.back()) reached.push_back(chaining->getReached());
  }
  std::vector<bdd::BddValuation> pathStates{model.pickState(reached.back() & target)};
  while (!starts.evaluate(pathStates.back())) {
    const bdd::Bdd preimage =
        model.computePreimage(model.encodeState(pathStates.back())) & invariant;
    const auto earliest = std::ranges::partition_point(
        reached, [&](const bdd::Bdd& set) { return !set.intersects(preimage); });
    pathStates.push_back(model.pickState(*earliest & preimage, pathStates.back()));
  }
  return {{pathStates.rbegin(), pathStates.rend()}};
}

SymbolicPath findAcceptedPath(models::SymbolicModel& model, SymbolicBuchiProduct& product,
                              const bdd::BddValuation& start) {
  const RegionAutomaton& automaton = product.getAutomaton();
  PathSearch search(model, automaton);
  if (automaton.universalState) {
    ProductSet goodPrefixEnds(automaton.edges.size());
    for (std::size_t automatonState = 0; automatonState < goodPrefixEnds.size(); ++automatonState) {
      for (const RegionAutomaton::Edge& edge : automaton.edges[automatonState]) {
        if (edge.target == automaton.universalState) goodPrefixEnds[automatonState] |= edge.guard;
      }
    }
    if (PathSearch::Positions path{{0, start}};
        search.extendPath(path, product.getWinningStates(), goodPrefixEnds))
      return projectToModel(std::move(path));
  }
  PathSearch::Positions path{{0, start}};
  search.extendPath(path, product.getWinningStates(), product.getFairHull());
  const std::size_t loopStart = search.appendAcceptingCycle(path, product);
  return projectToModel(std::move(path), loopStart);
}

}  // namespace tactus::detail::check
