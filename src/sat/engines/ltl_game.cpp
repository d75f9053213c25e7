#include "sat/engines/ltl_game.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "automata/circuit_ordering.hpp"
#include "sat/options.hpp"

namespace tactus::detail::sat {
namespace {

constexpr std::size_t kMinExclusiveSelectors = 4;

// At most one of n pairwise incompatible selectors is true. At the top of the order they multiply a
// BDD's size by n, and further down they can multiply it by 2^n. This moves the blocks of one large
// such set, except those that have an atom of the formula.
void moveExclusiveSelectorsFirst(std::vector<automata::VariableBlock>& order,
                                 const LtlGameReduction& reduction, base::Budget& budget) {
  using Selector = LtlGameReduction::Selector;
  const auto countConflicts = [&](const Selector& selector) {
    budget.check();
    return std::ranges::count_if(reduction.selectors, [&](const Selector& other) {
      return !reduction.areCompatible(selector, other);
    });
  };
  std::vector<std::pair<std::ptrdiff_t, std::size_t>> candidates;
  candidates.reserve(reduction.selectors.size());
  for (const Selector& selector : reduction.selectors)
    candidates.emplace_back(-countConflicts(selector), candidates.size());
  std::ranges::sort(candidates);
  std::vector<Selector> exclusive;
  for (const auto& [rank, index] : candidates) {
    const Selector& selector = reduction.selectors[index];
    if (std::ranges::none_of(exclusive, [&](const Selector& other) {
          return reduction.areCompatible(selector, other);
        }))
      exclusive.push_back(selector);
  }
  if (exclusive.size() < kMinExclusiveSelectors) return;
  std::ranges::stable_partition(order, [&](const automata::VariableBlock& block) {
    return std::ranges::none_of(block,
                                [&](logic::FormulaId f) { return reduction.isSourceAtom(f); }) &&
           std::ranges::any_of(block, [&](logic::FormulaId f) {
             return std::ranges::contains(exclusive, f, &Selector::atom);
           });
  });
}

}  // namespace

LtlGame::LtlGame(const LtlGameReduction& reduction, automata::EmersonLeiAutomaton automaton,
                 base::Budget& budget)
    : AutomatonGame(std::move(automaton), reduction.formulas, budget,
                    SatOptions(budget).getValue("ltl-game.max-sinks")),
      reduction_(reduction) {
  getManager().setNodeLimit(budget.getOptionalMemoryQuota() / bdd::kBytesPerNode);
  std::vector<automata::VariableBlock> order =
      automata::computeCircuitOrder(getAutomaton(), reduction.formulas, budget);
  moveExclusiveSelectorsFirst(order, reduction, budget);
  createVariables(order);
}

std::vector<bdd::BddVariable> LtlGame::getSelectorVariables(
    std::span<const std::size_t> selectors) const {
  std::vector<bdd::BddVariable> variables;
  for (const std::size_t index : selectors) {
    const auto entry = getVariables().find(reduction_.selectors[index].atom);
    if (entry != getVariables().end()) variables.push_back(entry->second);
  }
  return variables;
}

bdd::Bdd LtlGame::buildCompatibility() {
  const std::vector<LtlGameReduction::Selector>& selectors = reduction_.selectors;
  const auto makeAllFalse = [&](std::span<const std::size_t> indices) {
    getManager().getBudget().poll();
    std::vector<bdd::BddLiteral> literals;
    for (const bdd::BddVariable variable : getSelectorVariables(indices))
      literals.push_back({variable, false});
    return getManager().makeCube(std::move(literals));
  };
  bdd::Bdd compatibility(true);
  std::map<QuantifierId, std::vector<std::size_t>> shared;
  for (std::size_t index = 0; index < selectors.size(); ++index) {
    std::vector<std::size_t> excluded;
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      if (!reduction_.areCompatible(selectors[index], selectors[earlier]))
        excluded.push_back(earlier);
    }
    compatibility &= makeAllFalse(std::array{index}) | makeAllFalse(excluded);
    if (selectors[index].isShared) shared[selectors[index].quantifier].push_back(index);
  }
  std::map<QuantifierId, bdd::Bdd> withinOneStrategy;
  for (const LtlGameReduction::Strategy& strategy : reduction_.strategies) {
    const LtlGameReduction::Selector& first = selectors[strategy.selectors[0]];
    if (!first.isShared) continue;
    std::vector<std::size_t> others = shared.at(first.quantifier);
    std::erase_if(others,
                  [&](std::size_t i) { return std::ranges::contains(strategy.selectors, i); });
    withinOneStrategy[first.quantifier] |= makeAllFalse(others);
  }
  for (const auto& [quantifier, valuations] : withinOneStrategy) compatibility &= valuations;
  return compatibility;
}

LtlGame::Moves LtlGame::buildMoves() {
  base::HashMap<logic::FormulaId, bdd::BddVariable> builderAtoms = getVariables();
  for (const automata::Latch& latch : getAutomaton().latches) builderAtoms.erase(latch.atom);
  std::vector<bdd::BddVariable> refuterVariables;
  for (const LtlGameReduction::Selector& selector : reduction_.selectors) {
    if (builderAtoms.erase(selector.atom) > 0)
      refuterVariables.push_back(getVariables().at(selector.atom));
  }
  std::vector<bdd::BddVariable> builderVariables;
  for (const auto& [atom, variable] : builderAtoms) builderVariables.push_back(variable);
  return {getManager().makeVariableSet(builderVariables),
          getManager().makeVariableSet(refuterVariables), buildCompatibility()};
}

}  // namespace tactus::detail::sat
