#include "sat/engines/symbolic_game.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "bdd/partitioned_relation.hpp"
#include "logic/formula_to_bdd.hpp"

namespace tactus::detail::sat {

SymbolicGame::SymbolicGame(const StepCircuit& circuit, std::span<const StepCircuit::Variable> order,
                           base::Budget& budget)
    : manager_(budget), circuit_(circuit), variables_(order.size()) {
  for (const StepCircuit::Variable variable : order)
    variables_[variable] = manager_.createVariable();
}

bool SymbolicGame::solve() {
  buildStepRelation();
  buildCompatibilityRelation();
  for (const StepCircuit::Variable current : circuit_.root) root_ &= getBdd(current);
  if (!computeSafetyFixpoint()) return false;
  const std::vector<StepCircuit::Eventuality>& all = circuit_.eventualities;
  for (std::size_t next = 0, unchanged = 0; unchanged < all.size();
       next = (next + 1) % all.size()) {
    const bdd::Bdd remaining =
        getBdd(all[next].current).ite(computeFulfilmentRegion(all[next], nullptr), winningRegion_) &
        winningRegion_;
    ++unchanged;
    if (std::exchange(winningRegion_, remaining) == remaining) continue;
    unchanged = 0;
    if (!computeSafetyFixpoint()) return false;
  }
  return true;
}

bdd::Bdd SymbolicGame::getBdd(std::optional<StepCircuit::Variable> variable) {
  return variable ? manager_.makeLiteral(variables_[*variable]) : bdd::Bdd(true);
}

std::vector<bdd::BddVariable> SymbolicGame::collectVariables(
    std::initializer_list<StepCircuit::Role> roles) const {
  std::vector<bdd::BddVariable> found;
  for (const StepCircuit::Variable variable : variables_.getIds()) {
    if (std::count(roles.begin(), roles.end(), circuit_.roles[variable]) > 0)
      found.push_back(variables_[variable]);
  }
  base::makeSet(found);
  return found;
}

void SymbolicGame::buildStepRelation() {
  base::IdVector<StepCircuit::GateId, bdd::Bdd> gates;
  for (const StepCircuit::Gate& gate : circuit_.gates) {
    gates.add(gate.op == logic::Op::Atom
                  ? getBdd(gate.variable)
                  : logic::combineBdds(gate.op, std::span(gate.inputs),
                                       [&](StepCircuit::GateId input) { return gates[input]; }));
  }
  stepConjuncts_.reserve(circuit_.invariants.size() + circuit_.currentVariables.size());
  for (const StepCircuit::GateId invariant : circuit_.invariants)
    stepConjuncts_.push_back(gates[invariant]);
  for (const StepCircuit::CurrentStateVariable& current : circuit_.currentVariables)
    stepConjuncts_.push_back(getBdd(current.variable).ite(gates[current.step], bdd::Bdd(true)));
  stepPreimage_ = bdd::PartitionedRelation(manager_, stepConjuncts_,
                                           collectVariables({StepCircuit::Role::Atom}))
                      .buildImageComputation(
                          collectVariables({StepCircuit::Role::Next, StepCircuit::Role::Deferral}));
}

// The relation between next obligations and the subsets of their compatible sets.
void SymbolicGame::buildCompatibilityRelation() {
  std::vector<bdd::Bdd> parts;
  const std::vector<StepCircuit::StrategyVariable>& strategyVariables = circuit_.strategyVariables;
  for (const StepCircuit::StrategyVariable& one : strategyVariables) {
    std::vector<bdd::BddLiteral> incompatible;
    for (const StepCircuit::StrategyVariable& other : strategyVariables) {
      if (variables_[other.variable] > variables_[one.variable] &&
          !circuit_.areCompatible(one, other))
        incompatible.push_back({variables_[other.variable], false});
    }
    parts.push_back(getBdd(one.variable).ite(manager_.makeCube(incompatible), bdd::Bdd(true)));
  }
  for (const StepCircuit::CurrentStateVariable& current : circuit_.currentVariables) {
    bdd::Bdd& implication = parts.emplace_back(~getBdd(current.variable));
    for (const auto& [nextVariable, strategy] : current.nextVariables)
      implication |= getBdd(nextVariable) & getBdd(strategy);
  }
  std::vector<bdd::BddVariable> traced;
  for (const StepCircuit::Eventuality& eventuality : circuit_.eventualities) {
    if (eventuality.strategyVariable) traced.push_back(variables_[*eventuality.strategyVariable]);
  }
  base::makeSet(traced);
  std::vector<bdd::BddVariable> hidden = collectVariables({StepCircuit::Role::Strategy});
  std::erase_if(hidden, [&](bdd::BddVariable v) { return base::setContains(traced, v); });
  const bdd::PartitionedRelation relation(manager_, parts, hidden);
  successorPreimage_ = relation.buildImageComputation(
      base::uniteSets(collectVariables({StepCircuit::Role::Current}), traced));
}

bool SymbolicGame::computeSafetyFixpoint() {
  while (winningRegion_.intersects(root_)) {
    safeSteps_ = ~successorPreimage_(~winningRegion_);
    const bdd::Bdd remaining = winningRegion_ & stepPreimage_(safeSteps_);
    if (std::exchange(winningRegion_, remaining) == remaining) return true;
  }
  return false;
}

bdd::Bdd SymbolicGame::computeFulfilmentRegion(const StepCircuit::Eventuality& eventuality,
                                               std::vector<Ring>* rings) {
  const bdd::Bdd current = getBdd(eventuality.current);
  const bdd::Bdd target = winningRegion_.cofactor(current);
  bdd::Bdd reached;
  for (bdd::Bdd escapingSteps(true); reached != target;
       escapingSteps =
           successorPreimage_((target - reached) & getBdd(eventuality.strategyVariable))) {
    const bdd::Bdd steps = safeSteps_ - (getBdd(eventuality.deferral) & escapingSteps);
    const bdd::Bdd extended = stepPreimage_(steps & current).cofactor(current) & target;
    if (rings != nullptr) rings->push_back({extended, steps});
    if (std::exchange(reached, extended) == extended || extended == target) break;
  }
  return reached;
}

std::vector<SymbolicGame::Ring> SymbolicGame::computeRings(
    const StepCircuit::Eventuality& eventuality) {
  std::vector<Ring> rings;
  computeFulfilmentRegion(eventuality, &rings);
  return rings;
}

}  // namespace tactus::detail::sat
