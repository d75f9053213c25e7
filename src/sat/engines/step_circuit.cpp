#include "sat/engines/step_circuit.hpp"

#include <algorithm>
#include <utility>

#include "automata/unfolding.hpp"
#include "base/bottom_up.hpp"
#include "bdd/static_ordering.hpp"
#include "logic/normal_form.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {

StepCircuit::StepCircuit(logic::FormulaManager& formulas, logic::FormulaId formula,
                         bool isSinglePath, std::size_t maxVariables, base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      obligations_(formulas, {.eagerDisjunctions = isSinglePath, .split = false}, budget) {
  std::vector<logic::FormulaId> bodies;
  for (const ObligationId obligation : obligations_.getConjuncts(kAllPaths, formula)) {
    const logic::FormulaId f = obligations_[obligation].formula;
    if (formulas.getOp(f) == logic::Op::Always) {
      invariantObligations_.insert(obligation);
      const logic::FormulaId body = formulas.getFirstOperand(f);
      base::append(bodies, logic::getJunctionOperands(formulas, logic::Op::And, body));
    } else {
      const std::size_t index = internCurrentVariable(obligation);
      root.push_back(currentVariables[index].variable);
      currentVariables[index].nextVariables.push_back({roles.add(Role::Next), {}});
    }
  }
  for (std::size_t i = 0; i < bodies.size() && roles.size() <= maxVariables; ++i)
    invariants.push_back(encodeFormula(bodies[i], {}));
  for (std::size_t i = 0; i < currentVariables.size() && roles.size() <= maxVariables; ++i) {
    const Obligation obligation = obligations_[currentObligations_[i]];
    const GateId step = encodeFormula(obligation.formula, {obligation.quantifier});
    currentVariables[i].step = step;
  }
}

StepCircuit::Key StepCircuit::makeKey(logic::FormulaId f, StrategyKey strategy) const {
  if (formulas_.getTraits(f).isStateFormula) strategy = {};
  return {f, strategy.quantifier, strategy.assertedFormula};
}

StepCircuit::GateId StepCircuit::encodeFormula(logic::FormulaId f, StrategyKey strategy) {
  return base::computeBottomUp(
      makeKey(f, strategy), gateIds_, budget_,
      [&](const Key& key, std::vector<Key>& parts) { listParts(key, parts); },
      [&](const Key& key) { return buildGate(key); });
}

void StepCircuit::listParts(const Key& key, std::vector<Key>& parts) {
  const auto [f, quantifier, assertedFormula] = key;
  switch (getExpansionRule(formulas_.getOp(f))) {
    case ExpansionRule::Strategic:
      parts.push_back(
          makeKey(formulas_.getFirstOperand(f), StrategyKey::fromAssertion(f, obligations_)));
      break;
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always:
      parts.push_back(
          makeKey(automata::unfoldFixpoint(formulas_, f), {quantifier, assertedFormula}));
      break;
    case ExpansionRule::Not:
    case ExpansionRule::And:
    case ExpansionRule::Or:
      for (const logic::FormulaId operand : formulas_.getOperands(f))
        parts.push_back(makeKey(operand, {quantifier, assertedFormula}));
      break;
    case ExpansionRule::True:
    case ExpansionRule::False:
    case ExpansionRule::Atom:
    case ExpansionRule::Next:
    case ExpansionRule::Postpone: break;
  }
}

StepCircuit::GateId StepCircuit::buildGate(const Key& key) {
  const auto [f, quantifier, assertedFormula] = key;
  const StrategyKey strategy{quantifier, assertedFormula};
  const logic::Op op = formulas_.getOp(f);
  isExact = isExact && !obligations_.isPathDisjunction(quantifier, f);
  std::vector<Key> parts;
  listParts(key, parts);
  Gate gate{op};
  for (const Key& part : parts) gate.inputs.push_back(gateIds_.at(part));
  switch (getExpansionRule(op)) {
    case ExpansionRule::Atom:
      return addInputGate(atoms.emplace_back(roles.add(Role::Atom), formulas_.getAtom(f)).first);
    case ExpansionRule::Next:
      return encodeNextFormula(strategy, formulas_.getFirstOperand(f), false);
    case ExpansionRule::Postpone:
      return encodeNextFormula(strategy, formulas_.getFirstOperand(f), strategy.isFromPrestate());
    case ExpansionRule::True:
    case ExpansionRule::False:
    case ExpansionRule::Not:
    case ExpansionRule::And:
    case ExpansionRule::Or: return gates.add(std::move(gate));
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always:
    case ExpansionRule::Strategic: return gate.inputs[0];
  }
  std::unreachable();
}

StepCircuit::GateId StepCircuit::encodeNextFormula(StrategyKey strategy, logic::FormulaId f,
                                                   bool defersEventuality) {
  Gate all{logic::Op::And};
  for (ObligationId obligation : obligations_.getConjuncts(strategy.quantifier, f)) {
    const logic::FormulaId conjunct = obligations_[obligation].formula;
    if (formulas_.getTraits(conjunct).isStateFormula)
      obligation = obligations_.intern(kAllPaths, conjunct);
    if (invariantObligations_.contains(obligation)) continue;
    const std::size_t index = internCurrentVariable(obligation);
    const auto [entry, isNew] =
        nextGates_.try_emplace(Key(conjunct, strategy.quantifier, strategy.assertedFormula));
    if (isNew) {
      const Variable nextVariable = roles.add(Role::Next);
      currentVariables[index].nextVariables.push_back(
          {nextVariable, internStrategyVariable(strategy)});
      entry->second = addInputGate(nextVariable);
    }
    all.inputs.push_back(entry->second);
    if (!defersEventuality) continue;
    eventualities.push_back({currentVariables[index].variable, roles.add(Role::Deferral),
                             internStrategyVariable(strategy)});
    all.inputs.push_back(addInputGate(eventualities.back().deferral));
  }
  return gates.add(std::move(all));
}

std::size_t StepCircuit::internCurrentVariable(ObligationId obligation) {
  const auto [entry, isNew] = currentIndices_.try_emplace(obligation, currentVariables.size());
  if (isNew) {
    currentVariables.push_back({roles.add(Role::Current), obligations_[obligation].formula});
    currentObligations_.push_back(obligation);
  }
  return entry->second;
}

std::optional<StepCircuit::Variable> StepCircuit::internStrategyVariable(StrategyKey strategy) {
  if (strategy.quantifier == kAllPaths) return std::nullopt;
  const auto [entry, isNew] =
      strategyVariableIds_.try_emplace(std::pair(strategy.quantifier, strategy.assertedFormula));
  if (isNew) strategyVariables.push_back({entry->second = roles.add(Role::Strategy), strategy});
  return entry->second;
}

// A block holds an obligation's current-state and next-state variables, its atom if it is a
// literal, and the strategy variables that first occur in it. Its id is one of its variables.
base::IdVector<StepCircuit::Variable, std::size_t> StepCircuit::computeBlocks() const {
  base::IdVector<Variable, std::size_t> blockIds;
  for (const Variable variable : roles.getIds()) blockIds.add(base::toIndex(variable));
  for (const CurrentStateVariable& entry : currentVariables) {
    const Gate& step = gates[entry.step];
    const Gate& core = step.op == logic::Op::Not ? gates[step.inputs[0]] : step;
    const std::size_t block = blockIds[entry.variable] =
        base::toIndex(core.op == logic::Op::Atom ? core.variable : entry.variable);
    for (const auto& [nextVariable, strategy] : entry.nextVariables) {
      blockIds[nextVariable] = block;
      if (strategy && blockIds[*strategy] == base::toIndex(*strategy)) blockIds[*strategy] = block;
    }
  }
  for (const Eventuality& entry : eventualities) blockIds[entry.deferral] = blockIds[entry.current];
  return blockIds;
}

std::vector<StepCircuit::Variable> StepCircuit::computeVariableOrder() const {
  using BlockList = std::vector<std::size_t>;
  const base::IdVector<Variable, std::size_t> blockIds = computeBlocks();
  bdd::StaticOrdering arrangement;
  std::vector<std::vector<Variable>> members(roles.size());
  for (const Variable variable : roles.getIds()) {
    arrangement.addVariable(1);
    members[blockIds[variable]].push_back(variable);
  }
  const auto addHyperedge = [&](BlockList hyperedge) {
    base::makeSet(hyperedge);
    arrangement.addHyperedge(hyperedge);
  };
  base::IdVector<GateId, BlockList> supports;  // the first few blocks that each gate depends on
  for (const Gate& gate : gates) {
    budget_.poll();
    BlockList all;
    if (gate.op == logic::Op::Atom) all.push_back(blockIds[gate.variable]);
    for (const GateId part : gate.inputs) base::append(all, supports[part]);
    base::makeSet(all);
    if (gate.op == logic::Op::Or) addHyperedge(all);
    all.resize(std::min(all.size(), bdd::StaticOrdering::kMaxHyperedgeSize));
    supports.add(std::move(all));
  }
  for (const CurrentStateVariable& entry : currentVariables) {
    const Gate& step = gates[entry.step];
    for (const GateId part : step.op == logic::Op::And ? step.inputs : std::vector{entry.step})
      addHyperedge(base::uniteSets(supports[part], {blockIds[entry.variable]}));
    for (const auto& [nextVariable, strategy] : entry.nextVariables)
      addHyperedge({blockIds[nextVariable], blockIds[strategy.value_or(nextVariable)]});
  }
  // One bit records whether an agent is in use, so an agent in many coalitions adds no hyperedge.
  base::IdVector<logic::AgentId, BlockList> users(formulas_.getAgentCount());
  for (const auto& [variable, strategy] : strategyVariables) {
    for (const logic::AgentId agent :
         formulas_.getMembers(obligations_[strategy.quantifier].coalition))
      users[agent].push_back(blockIds[variable]);
  }
  for (BlockList& blocks : users) {
    base::makeSet(blocks);
    if (blocks.size() <= bdd::StaticOrdering::kMaxHyperedgeSize) addHyperedge(blocks);
  }
  std::vector<Variable> order;
  for (const std::size_t block : arrangement.computeOrder(budget_))
    base::append(order, members[block]);
  return order;
}

}  // namespace tactus::detail::sat
