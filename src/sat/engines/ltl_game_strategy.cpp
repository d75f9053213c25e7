#include "sat/engines/ltl_game_strategy.hpp"

#include <algorithm>

namespace tactus::detail::sat {

StrategyNode LtlGameStrategy::findRoot() {
  const automata::AutomatonBdds& circuit = game_.getCircuit();
  std::vector<bdd::Bdd> functions = circuit.colours;
  std::vector<bdd::BddLiteral> latches;
  for (const auto& [variable, next] : circuit.nextValues) {
    functions.push_back(next);
    const bdd::Bdd current = game_.getManager().makeLiteral(variable);
    if (current.implies(next)) stickyValues_.emplace_back(latches.size(), true);
    if (next.implies(current)) stickyValues_.emplace_back(latches.size(), false);
    latches.push_back({variable, game_.getAutomaton().latches[latches.size()].initialValue});
  }
  base::HashMap<bdd::BddVariable, bdd::Bdd> selectorRelevance;
  for (const LtlGameReduction::Strategy& strategy : game_.reduction_.strategies) {
    bdd::Bdd& relevant = relevance_.emplace_back();
    for (const bdd::BddVariable variable : game_.getSelectorVariables(strategy.selectors)) {
      const auto [entry, isNew] = selectorRelevance.try_emplace(variable);
      const bdd::Bdd selector = game_.getManager().makeLiteral(variable);
      for (const bdd::Bdd& f : isNew ? std::span(functions) : std::span<bdd::Bdd>())
        entry->second |=
            (f.cofactor(selector) ^ f.cofactor(~selector)).exists(game_.getMoves().oddCube);
      relevant |= entry->second;
    }
  }
  return internNode(std::move(latches), game_.getSolution().wonByEven, {});
}

std::vector<bool> LtlGameStrategy::computeConeOfInfluence(const bdd::Bdd& stuck) const {
  const bdd::BddAssignments& nextValues = game_.getCircuit().nextValues;
  const base::HashMap<bdd::BddVariable, bdd::Bdd> updates(nextValues.begin(), nextValues.end());
  std::vector<bool> cone(game_.getManager().getVariableCount());
  for (const bdd::BddVariable variable : stuck.computeSupport())
    cone[base::toIndex(variable)] = true;
  for (std::vector<bdd::Bdd> worklist = game_.getCircuit().colours; !worklist.empty();) {
    const bdd::Bdd function = worklist.back().cofactor(stuck);
    worklist.pop_back();
    for (const bdd::BddVariable variable : function.computeSupport()) {
      if (cone[base::toIndex(variable)]) continue;
      cone[base::toIndex(variable)] = true;
      if (const auto update = updates.find(variable); update != updates.end())
        worklist.push_back(update->second);
    }
  }
  return cone;
}

void LtlGameStrategy::resetIrrelevantLatches(std::vector<bdd::BddLiteral>& latches) {
  std::vector<bool> isStuck;
  std::vector<bdd::BddLiteral> stuck;
  for (const auto& [index, value] : stickyValues_) {
    isStuck.push_back(latches[index].value == value);
    if (isStuck.back()) stuck.push_back(latches[index]);
  }
  const auto [entry, isNew] = cones_.try_emplace(std::move(isStuck));
  if (isNew) entry->second = computeConeOfInfluence(game_.getManager().makeCube(std::move(stuck)));
  for (auto& [variable, value] : latches) value = value && entry->second[base::toIndex(variable)];
}

StrategyNode LtlGameStrategy::internNode(std::vector<bdd::BddLiteral> latches,
                                         const bdd::Bdd& target, games::StrategyMemory memory) {
  auto moves = safeMoves_.find(target.getId());
  if (moves == safeMoves_.end())
    moves = safeMoves_.try_emplace(target.getId(), target, game_.computeSafeMoves(target)).first;
  Node node{bdd::BddValuation(game_.getManager().getVariableCount()), std::move(memory)};
  (moves->second.second & game_.getManager().makeCube(std::move(latches)))
      .repairValuation(node.first);
  return nodes_.intern(std::move(node));
}

StrategyStep LtlGameStrategy::enterNode(StrategyNode node) {
  current_ = node;
  const bdd::BddValuation& values = nodes_[node].first;
  StrategyStep step;
  for (const auto& [formula, variable] : game_.getVariables()) {
    if (values[base::toIndex(variable)] && game_.reduction_.isSourceAtom(formula))
      step.atoms.push_back(game_.reduction_.formulas.getAtom(formula));
  }
  base::makeSet(step.atoms);
  goalVariables_.clear();
  for (std::size_t index = 0; index < relevance_.size(); ++index) {
    if (!relevance_[index].evaluate(values)) continue;
    const auto& [strategic, selectors] = game_.reduction_.strategies[index];
    goalVariables_.push_back(game_.getSelectorVariables(selectors));
    const logic::FormulaId path = source_.getFirstOperand(strategic);
    step.goals.push_back(
        {source_.getOp(strategic) == logic::Op::DualStrategic, source_.getCoalition(strategic),
         source_.getOp(path) == logic::Op::Next ? source_.getFirstOperand(path) : path});
  }
  return step;
}

StrategyEdge LtlGameStrategy::findEdge(std::span<const std::size_t> goals) {
  bdd::BddValuation vertex = nodes_[current_].first;
  for (const std::size_t goal : goals) {
    for (const bdd::BddVariable variable : goalVariables_[goal])
      vertex[base::toIndex(variable)] = true;
  }
  const auto contains = [&](const bdd::Bdd& region) { return region.evaluate(vertex); };
  auto step = games::computeStrategyStep(game_.getSolution(), nodes_[current_].second, contains);
  const bdd::Bdd target = game_.getArena().findStrategyTarget(games::Player::Even, step, contains);
  std::vector<bdd::BddLiteral> latches;
  for (const auto& [variable, next] : game_.getCircuit().nextValues)
    latches.push_back({variable, contains(next)});
  resetIrrelevantLatches(latches);
  return {internNode(std::move(latches), target, std::move(step.memory))};
}

}  // namespace tactus::detail::sat
