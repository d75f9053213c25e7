#include "automata/degeneralisation.hpp"

#include <algorithm>
#include <utility>

#include "automata/generalised.hpp"

namespace tactus::detail::automata {
namespace {

// The (state, level) graph of one SCC, without the edges that leave the SCC.
struct LevelAutomaton {
  SymbolicAutomaton automaton;
  StateMap origins;
  std::vector<AutomatonState> bottomScc;
};

class SccDegeneraliser {
 public:
  SccDegeneraliser(const SymbolicAutomaton& automaton, const base::SccDecomposition& components,
                   std::size_t component, const BddDictionary& dictionary, base::Budget& budget)
      : automaton_(automaton),
        components_(components),
        component_(component),
        dictionary_(dictionary),
        budget_(budget),
        acceptance_(automaton, components, component, dictionary) {}

  LevelAutomaton build() {
    std::vector<bdd::BddVariable>& order = acceptance_.promises;
    if (!acceptance_.canAccept) order.clear();
    for (std::size_t i = order.size(); i-- > 0;) {
      if (std::ranges::any_of(order, [&](bdd::BddVariable other) {
            return other != order[i] && fulfilmentImplies(other, order[i]);
          })) {
        order.erase(order.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    LevelAutomaton best = buildWithOrder(order);
    if (order.size() < 2 || components_.getMembers(component_).size() == 1) return best;
    std::ranges::reverse(order);
    LevelAutomaton other = buildWithOrder(order);
    return other.bottomScc.size() < best.bottomScc.size() ? std::move(other) : std::move(best);
  }

 private:
  using LevelState = std::pair<AutomatonState, std::size_t>;  // a state and a level

  [[nodiscard]] bool isInside(const SymbolicEdge& edge) const {
    return components_.getComponent(base::toIndex(edge.target)) == component_;
  }

  // Whether all edges of `state` inside the SCC fulfil `promise` under `condition`.
  [[nodiscard]] bool fulfils(AutomatonState state, bdd::BddVariable promise,
                             const bdd::Bdd& condition) const {
    const bdd::Bdd fulfilled = ~dictionary_.makeLiteral(promise);
    const auto& edges = automaton_[state].edges;
    return std::ranges::all_of(edges, [&](const SymbolicEdge& edge) {
      return !isInside(edge) || (edge.label & condition).implies(edge.label.cofactor(fulfilled));
    });
  }

  [[nodiscard]] bool fulfilmentImplies(bdd::BddVariable premise, bdd::BddVariable promise) const {
    const auto members = components_.getMembers(component_);
    return std::ranges::all_of(members, [&](std::size_t member) {
      return fulfils(base::toId<AutomatonState>(member), promise,
                     ~dictionary_.makeLiteral(premise));
    });
  }

  LevelAutomaton buildWithOrder(const std::vector<bdd::BddVariable>& order) {
    LevelAutomaton levelled;
    base::IdVector<AutomatonState, LevelState> levelStates;
    base::HashMap<LevelState, AutomatonState> stateIds;
    const auto internState = [&](const LevelState reached) {
      if (const auto cached = stateIds.find(reached); cached != stateIds.end())
        return cached->second;
      // Skips the levels whose promise every outgoing edge fulfils.
      LevelState levelState = reached;
      while (levelState.second < order.size() &&
             fulfils(levelState.first, order[levelState.second], bdd::Bdd(true)))
        ++levelState.second;
      const auto [entry, isNew] = stateIds.try_emplace(levelState);
      if (isNew) entry->second = levelStates.add(levelState);
      const AutomatonState stateId = entry->second;
      return stateIds[reached] = stateId;
    };
    internState(
        {base::toId<AutomatonState>(components_.getMembers(component_).back()), order.size()});
    while (levelled.automaton.size() < levelStates.size()) {
      budget_.poll();
      const auto [origin, level] =
          levelStates[base::toId<AutomatonState>(levelled.automaton.size())];
      SymbolicState state{.edges = {},
                          .isAccepting = acceptance_.canAccept && level == order.size()};
      for (const SymbolicEdge& edge : automaton_[origin].edges) {
        if (!isInside(edge)) continue;
        splitByLevel(
            edge.label, order, level == order.size() ? 0 : level,
            [&](std::size_t reached, bdd::Bdd label) {
              state.edges.push_back({internState({edge.target, reached}), std::move(label)});
            });
      }
      levelled.origins.add(origin);
      levelled.automaton.add(std::move(state));
    }
    const base::SccDecomposition levelComponents(buildDigraph(levelled.automaton));
    for (const std::size_t member : levelComponents.getMembers(0))
      levelled.bottomScc.push_back(base::toId<AutomatonState>(member));
    return levelled;
  }

  // Calls `visit` with each level and the letters for which it is the highest level reached.
  template <class Visit>
  void splitByLevel(bdd::Bdd label, const std::vector<bdd::BddVariable>& order, std::size_t level,
                    Visit visit) const {
    bdd::Bdd letters = label.exists(dictionary_.getPromiseCube());
    for (; level < order.size() && !letters.isFalse(); ++level) {
      label -= dictionary_.makeLiteral(order[level]);
      bdd::Bdd higher = label.exists(dictionary_.getPromiseCube());
      if (higher != letters) visit(level, letters - higher);
      letters = std::move(higher);
    }
    if (!letters.isFalse()) visit(level, std::move(letters));
  }

  const SymbolicAutomaton& automaton_;
  const base::SccDecomposition& components_;
  std::size_t component_;
  const BddDictionary& dictionary_;
  base::Budget& budget_;
  SccAcceptance acceptance_;
};

}  // namespace

SymbolicAutomaton degeneralise(const SymbolicAutomaton& generalised,
                               const BddDictionary& dictionary, base::Budget& budget) {
  const base::SccDecomposition components(buildDigraph(generalised));
  SymbolicAutomaton result;
  StateMap entries(generalised.size(), kNoState);
  for (std::size_t component = 0; component < components.size(); ++component) {
    LevelAutomaton levelled =
        SccDegeneraliser(generalised, components, component, dictionary, budget).build();
    StateMap stateIds(levelled.automaton.size());
    for (const AutomatonState state : levelled.bottomScc) stateIds[state] = result.add({});
    for (const AutomatonState state : levelled.bottomScc) {
      SymbolicState& copy = result[stateIds[state]] = std::move(levelled.automaton[state]);
      for (SymbolicEdge& edge : copy.edges) edge.target = stateIds[edge.target];
      const AutomatonState origin = levelled.origins[state];
      if (entries[origin] == kNoState || copy.isAccepting) entries[origin] = stateIds[state];
      for (const SymbolicEdge& edge : generalised[origin].edges) {
        if (components.getComponent(base::toIndex(edge.target)) != component)
          copy.edges.push_back(
              {entries[edge.target], edge.label.exists(dictionary.getPromiseCube())});
      }
    }
  }
  return buildQuotient(result, makeIdentityMap(result), entries[kInitialState]);
}

}  // namespace tactus::detail::automata
