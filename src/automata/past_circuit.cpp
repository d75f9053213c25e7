#include "automata/past_circuit.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "logic/formula_builder.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/lowering/past_latches.hpp"

namespace tactus::detail::automata {
namespace {

// The reachable valuations of the latches, as the states of a complete deterministic automaton.
struct LatchMachine {
  SymbolicAutomaton automaton;
  base::IdVector<AutomatonState, bdd::Bdd> cubes;
};

LatchMachine exploreLatches(const std::vector<Latch>& latches, BddDictionary& dictionary) {
  LatchMachine machine;
  base::HashMap<bdd::BddId, AutomatonState> states;
  const auto internState = [&](std::vector<bdd::BddLiteral> valuation) {
    const bdd::Bdd cube = dictionary.getManager().makeCube(std::move(valuation));
    const auto [entry, isNew] = states.try_emplace(cube.getId());
    if (isNew) entry->second = machine.cubes.add(cube);
    return entry->second;
  };
  std::vector<bdd::BddLiteral> initial;
  for (const Latch& latch : latches) {
    dictionary.registerFormula(latch.atom);
    dictionary.registerFormula(latch.next);
    initial.push_back({dictionary.getBdd(latch.atom).getTopVariable(), latch.initialValue});
  }
  internState(initial);
  while (machine.automaton.size() < machine.cubes.size()) {
    const bdd::Bdd cube = machine.cubes[base::toId<AutomatonState>(machine.automaton.size())];
    std::vector<std::pair<bdd::Bdd, std::vector<bdd::BddLiteral>>> cells{{bdd::Bdd(true), initial}};
    for (std::size_t index = 0; index < latches.size(); ++index) {
      const bdd::Bdd next = dictionary.getBdd(latches[index].next).cofactor(cube);
      for (std::size_t cell = cells.size(); cell-- > 0;) {
        const bdd::Bdd set = cells[cell].first & next;
        cells[cell].second[index].value = !set.isFalse();
        if (set.isFalse() || set == cells[cell].first) continue;
        cells.emplace_back(std::exchange(cells[cell].first, set) - next,
                           std::vector(cells[cell].second));
        cells.back().second[index].value = false;
      }
    }
    SymbolicState state;
    for (auto& [guard, valuation] : cells)
      state.edges.push_back({internState(std::move(valuation)), guard});
    machine.automaton.add(std::move(state));
  }
  return machine;
}

}  // namespace

PastCircuit::PastCircuit(logic::FormulaManager& formulas, logic::FormulaId formula,
                         base::Budget& budget)
    : budget_(budget), remainingFormula_(formula) {
  if (!formulas.getTraits(formula).hasPast) return;
  const auto isPropositional = [&](logic::FormulaId f) {
    return formulas.getTraits(f).isPropositional;
  };
  const auto replaceNode = [&](logic::FormulaId f, const std::vector<logic::FormulaId>& operands) {
    const logic::Op op = formulas.getOp(f);
    if (!logic::isPast(op) || !std::ranges::all_of(operands, isPropositional))
      return logic::rebuildFormula(formulas, f, operands);
    const logic::FormulaId latch = makeFreshAtom(formulas);
    const logic::FormulaId next = logic::makeRememberedValue(formulas, op, operands, latch);
    latches_.push_back({latch, next, !logic::isStrong(op)});
    return logic::isShift(op) ? latch : next;
  };
  logic::FormulaMap results;
  remainingFormula_ = logic::rewriteBottomUp(
      formulas,
      logic::expandBounds(formulas, logic::toExtendedNormalForm(formulas, formula, false, budget),
                          budget),
      results, budget, [&](logic::FormulaId f) { return formulas.getTraits(f).hasPast; },
      replaceNode);
}

SymbolicAutomaton PastCircuit::buildProduct(SymbolicAutomaton automaton,
                                            BddDictionary& dictionary) const {
  if (latches_.empty()) return automaton;
  const LatchMachine machine = exploreLatches(latches_, dictionary);
  SymbolicAutomaton product;
  std::vector<std::pair<AutomatonState, AutomatonState>> pairs{{kInitialState, kInitialState}};
  base::HashMap<std::pair<AutomatonState, AutomatonState>, AutomatonState> states{
      {pairs[0], kInitialState}};
  while (product.size() < pairs.size()) {
    budget_.countExplored();
    const auto [source, valuation] = pairs[product.size()];
    SymbolicState state{.edges = {}, .isAccepting = automaton[source].isAccepting};
    for (const SymbolicEdge& edge : automaton[source].edges) {
      const bdd::Bdd label = edge.label.cofactor(machine.cubes[valuation]);
      for (const SymbolicEdge& step : machine.automaton[valuation].edges) {
        if (!label.intersects(step.label)) continue;
        const auto [entry, isNew] = states.try_emplace({edge.target, step.target},
                                                       base::toId<AutomatonState>(pairs.size()));
        if (isNew) pairs.push_back(entry->first);
        state.edges.push_back({entry->second, label & step.label, edge.priority});
      }
    }
    mergeParallelEdges(state.edges);
    product.add(std::move(state));
  }
  return product;
}

}  // namespace tactus::detail::automata
