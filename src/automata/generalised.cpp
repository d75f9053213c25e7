#include "automata/generalised.hpp"

#include <algorithm>
#include <utility>

#include "logic/implication.hpp"

namespace tactus::detail::automata {
namespace {

constexpr std::size_t kMaxCompared = 64;

class StateTable {
 public:
  StateTable(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas),
        implies_(formulas, logic::ImplicationChecker::Precision::Thorough),
        negation_(formulas, budget) {}

  AutomatonState internState(std::vector<logic::FormulaId> conjuncts) {
    const logic::FormulaId conjunction = logic::makeJunction(formulas_, logic::Op::And, conjuncts);
    if (const auto cached = stateIds_.find(conjunction); cached != stateIds_.end())
      return cached->second;
    removeImpliedConjuncts(conjuncts);
    const logic::FormulaId kept =
        logic::makeJunction(formulas_, logic::Op::And, std::move(conjuncts));
    const auto [entry, isNew] = stateIds_.try_emplace(kept);
    if (isNew) entry->second = states.add(kept);
    const AutomatonState state = entry->second;
    return stateIds_[conjunction] = state;
  }

  base::IdVector<AutomatonState, logic::FormulaId> states;

 private:
  // A conjunct is not removed for being implied by a formula that may contain it, which could
  // postpone it forever. That is impossible if X is that formula's only temporal operator.
  void removeImpliedConjuncts(std::vector<logic::FormulaId>& conjuncts) {
    if (conjuncts.size() > kMaxCompared) return;
    for (std::size_t i = conjuncts.size(); i-- > 0;) {
      const logic::FormulaId candidate = conjuncts[i];
      if (std::ranges::any_of(conjuncts, [&](logic::FormulaId other) {
            return (other < candidate || (other > candidate && negation_.isBounded(other))) &&
                   implies_(other, candidate);
          })) {
        conjuncts.erase(conjuncts.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
  }

  logic::FormulaManager& formulas_;
  logic::ImplicationChecker implies_;
  logic::Negator negation_;
  base::HashMap<logic::FormulaId, AutomatonState> stateIds_;
};

}  // namespace

SymbolicAutomaton trimGeneralisedAutomaton(SymbolicAutomaton automaton,
                                           const BddDictionary& dictionary) {
  const base::Digraph graph = buildDigraph(automaton);
  const base::SccDecomposition components(graph);
  std::vector<bool> canAccept(components.size());
  for (std::size_t c = 0; c < components.size(); ++c)
    canAccept[c] = SccAcceptance(automaton, components, c, dictionary).canAccept;
  const std::vector<bool> isUseful =
      components.findComponentsReaching(graph, [&](std::size_t c) { return canAccept[c]; });
  StateMap kept = makeIdentityMap(automaton);
  for (const AutomatonState state : automaton.getIds()) {
    const std::size_t component = components.getComponent(base::toIndex(state));
    if (!isUseful[component]) kept[state] = kNoState;
    for (SymbolicEdge& edge : automaton[state].edges) {
      const bool isInside = components.getComponent(base::toIndex(edge.target)) == component;
      if (isInside && canAccept[component]) continue;
      edge.label = edge.label.exists(dictionary.getPromiseCube()) & dictionary.getPromiseCube();
    }
  }
  return buildQuotient(automaton, kept);
}

SccAcceptance::SccAcceptance(const SymbolicAutomaton& automaton,
                             const base::SccDecomposition& components, std::size_t component,
                             const BddDictionary& dictionary) {
  if (!components.isCyclic(component)) return;
  bdd::Bdd inside;
  for (const std::size_t member : components.getMembers(component)) {
    for (const SymbolicEdge& edge : automaton[base::toId<AutomatonState>(member)].edges) {
      if (components.getComponent(base::toIndex(edge.target)) != component) continue;
      inside |= edge.label;
      if (edge.label.exists(dictionary.getPromiseCube()) != edge.label)
        base::append(promises, edge.label.computeSupport());
    }
  }
  base::makeSet(promises);
  std::erase_if(promises, [&](bdd::BddVariable v) { return !dictionary.isPromise(v); });
  canAccept = std::ranges::none_of(
      promises, [&](bdd::BddVariable v) { return inside.implies(dictionary.makeLiteral(v)); });
}

std::optional<SymbolicAutomaton> buildGeneralisedAutomaton(logic::FormulaManager& formulas,
                                                           logic::FormulaId formula,
                                                           BddDictionary& dictionary,
                                                           std::size_t maxSteps,
                                                           base::Budget& budget) {
  Expansion expand(formulas, dictionary, budget, maxSteps);
  StateTable stateTable(formulas, budget);
  stateTable.internState({formula});
  SymbolicAutomaton automaton;
  while (automaton.size() < stateTable.states.size()) {
    budget.countExplored();
    auto terms = expand(stateTable.states[base::toId<AutomatonState>(automaton.size())]);
    if (!terms) return std::nullopt;
    SymbolicState state{.edges = {}, .isAccepting = true};
    state.edges.reserve(terms->size());
    for (Term<bdd::Bdd>& term : *terms)
      state.edges.push_back({stateTable.internState(std::move(term.next)), std::move(term.guard)});
    mergeParallelEdges(state.edges);
    automaton.add(std::move(state));
  }
  return trimGeneralisedAutomaton(std::move(automaton), dictionary);
}

}  // namespace tactus::detail::automata
