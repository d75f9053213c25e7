#include "models/aiger/aiger_model.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "aig/aig_to_bdd.hpp"
#include "logic/formula_to_bdd.hpp"
#include "logic/normal_form.hpp"
#include "logic/parser.hpp"
#include "models/aiger/signal_names.hpp"
#include "models/symbolic/model_circuit.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {

// What all cones of one circuit share.
struct AigerModel::NamedCircuit {
  aig::Circuit circuit;
  SignalNames names{circuit};
};

namespace {

// Returns a literal that is true while every constraint has held in every step.
aig::Literal addConstraintMonitor(aig::Circuit& circuit) {
  if (circuit.constraints.empty()) return aig::Literal::True;
  aig::Literal isValid = circuit.addLatch(aig::ResetValue::One, "constraints held before");
  for (const aig::Signal& constraint : circuit.constraints)
    isValid = circuit.graph.makeAnd(isValid, constraint.literal);
  return circuit.latches.back().next = isValid;
}

logic::FormulaId parseSignalCondition(const FrontEnd& model, std::string_view condition,
                                      logic::FormulaManager& formulas, base::Budget& budget) {
  const logic::FormulaId formula =
      logic::parseFormula(
          condition, formulas, budget,
          {.validateAtom = [&](std::string_view name) { return model.validateAtom(name); }})
          .formula;
  if (!formulas.getTraits(formula).isPropositional) throw text::InputError("it is not Boolean");
  return logic::toNegationNormalForm(formulas, formula, budget);
}

}  // namespace

AigerModel::AigerModel(aig::Circuit circuit, base::Budget& budget) {
  const auto named = std::make_shared<NamedCircuit>(std::move(circuit));
  circuit_ = named;
  formulaSectionName = "bad-state or justice properties";
  const auto makeAtom = [&](std::string name, aig::Literal literal) {
    budget.poll();
    return text::quoteString(named->names.addUniqueName(std::move(name), literal));
  };
  const aig::Literal isValid = addConstraintMonitor(named->circuit);
  if (isValid != aig::Literal::True) fairness.push_back(makeAtom("constraints", isValid));
  // A bad state needs the constraints only on the path to it, and no fairness.
  const std::string validity = fairness.empty() ? "" : fairness[0] + " & ";
  for (const auto& [literal, name] : named->circuit.badStates)
    formulas.push_back({.text = std::format("AG ~({}{})", validity, makeAtom(name, literal)),
                        .ignoresFairness = true});
  for (const auto& [literal, name] : named->circuit.fairness)
    fairness.push_back(makeAtom(name, literal));
  for (std::size_t i = 0; i < named->circuit.justice.size(); ++i) {
    const auto& [literals, name] = named->circuit.justice[i];
    std::vector<std::string> atoms = fairness;
    for (std::size_t j = 0; j < literals.size(); ++j) {
      atoms.push_back(makeAtom(std::format("{}_{}", name.empty() ? std::format("j{}", i) : name, j),
                               literals[j]));
    }
    formulas.push_back(
        {.text = atoms.empty() ? "false" : "A ~(G F " + text::joinStrings(atoms, " & G F ") + ")",
         .ignoresFairness = true});
  }
  std::vector<aig::Literal> roots = named->circuit.listRoots();
  for (const aig::Latch& latch : named->circuit.latches) roots.push_back(latch.literal);
  for (const aig::Signal& input : named->circuit.inputs) roots.push_back(input.literal);
  selectCone(roots);
}

AigerModel::AigerModel(std::shared_ptr<const NamedCircuit> circuit,
                       std::span<const aig::Literal> roots)
    : circuit_(std::move(circuit)) {
  selectCone(roots);
}

void AigerModel::selectCone(std::span<const aig::Literal> roots) {
  const aig::Circuit& circuit = circuit_->circuit;
  cone_ = computeConeOfInfluence(circuit, roots);
  std::vector<bool> isInCone(circuit.graph.getNodeCount());
  isInCone[0] = true;
  for (const aig::NodeId node : cone_) isInCone[base::toIndex(node)] = true;
  const auto contains = [&](aig::Literal literal) -> bool {
    return isInCone[base::toIndex(getNode(literal))];
  };
  for (const aig::NodeId node : base::makeIdRange<aig::NodeId>(isInCone.size())) {
    if (circuit.graph.isGate(node))
      isInCone[base::toIndex(node)] = std::ranges::all_of(circuit.graph.getFanins(node), contains);
  }
  const auto addAtom = [&](aig::Literal literal, const std::string& name) {
    if (circuit_->names.findSignal(name) == literal) names.atoms.intern(name);
  };
  const auto addVariable = [&](aig::Literal literal, const std::string& name) {
    if (!contains(literal)) return;
    variablesByNode_.emplace(
        getNode(literal),
        variables.add({.name = name, .owner = {}, .type = VariableType::Integer, .domainSize = 2}));
  };
  for (const auto& [literal, name] : circuit.inputs) {
    addVariable(literal, name);
    if (contains(literal)) addAtom(literal, name);
  }
  for (const aig::Latch& latch : circuit.latches) addVariable(latch.literal, latch.name);
  base::HashSet<std::string> variableNames;
  for (const Variable& variable : variables) variableNames.insert(variable.name);
  for (const aig::Signal& output : circuit.outputs) {
    if (!contains(output.literal)) continue;
    addAtom(output.literal, output.name);
    if (variableNames.insert(output.name).second) outputs_.push_back(output);
  }
}

std::unique_ptr<const FrontEnd> AigerModel::restrictToAtoms(
    std::span<const std::string_view> atoms) const {
  std::vector<aig::Literal> roots;
  for (const std::string_view atom : atoms)
    roots.push_back(circuit_->names.findSignal(atom).value_or(aig::Literal::False));
  return std::make_unique<AigerModel>(circuit_, roots);
}

std::vector<bdd::Bdd> AigerModel::encodeLiterals(std::span<const aig::Literal> literals,
                                                 const Encoding& encoding) const {
  return buildBdds(circuit_->circuit.graph, literals, [&](aig::NodeId node) {
    return encoding.encodeBit(variablesByNode_.at(node), 0);
  });
}

TransitionSystem AigerModel::buildTransitionSystem(bdd::Manager& manager) const {
  if (cone_.size() > kMaxCircuitVariables) {
    throw text::InputError(
        std::format("the formula depends on {} inputs and latches; the limit is {}", cone_.size(),
                    kMaxCircuitVariables));
  }
  base::HashMap<aig::NodeId, const aig::Latch*> latchesByNode;
  for (const aig::Latch& latch : circuit_->circuit.latches)
    latchesByNode.emplace(getNode(latch.literal), &latch);
  BitOrder order;
  std::vector<const aig::Latch*> latches;
  std::vector<aig::Literal> nextValues;
  Evolution freeInputs{bdd::Bdd(true), {}, {}};
  for (const aig::NodeId node : cone_) {
    order.push_back({variablesByNode_.at(node), 0});
    if (const auto entry = latchesByNode.find(node); entry != latchesByNode.end()) {
      nextValues.push_back(latches.emplace_back(entry->second)->next);
    } else {
      freeInputs.variables.push_back(order.back().variable);
    }
  }
  TransitionSystem system{Encoding(variables, order, manager)};
  const std::vector<bdd::Bdd> functions = encodeLiterals(nextValues, system.encoding);
  std::vector<VariableValue> resetValues;
  for (std::size_t i = 0; i < latches.size(); ++i) {
    const VariableId variable = variablesByNode_.at(getNode(latches[i]->literal));
    system.evolutions.push_back(
        {~(system.encoding.encodeBit(variable, 0, TimeFrame::Next) ^ functions[i]),
         {variable},
         {}});
    if (latches[i]->reset != aig::ResetValue::Uninitialized)
      resetValues.push_back({variable, latches[i]->reset == aig::ResetValue::One ? 1U : 0U});
  }
  system.evolutions.push_back(std::move(freeInputs));
  for (const VariableId variable : variables.getIds()) system.mutableVariables.push_back(variable);
  system.initialCondition = system.encoding.encodeValues(resetValues);
  return system;
}

// The conditions of formulas are signals.
std::unique_ptr<ModelCircuit> AigerModel::buildCircuit(std::span<const std::string_view> conditions,
                                                       std::uint64_t /*stepLimit*/,
                                                       base::Budget& /*budget*/) const {
  auto result = std::make_unique<ModelCircuit>();
  result->problem.circuit = circuit_->circuit;
  result->bits = base::IdVector<VariableId, aig::BitVector>(variables.size());
  for (const auto& [node, variable] : variablesByNode_)
    result->bits[variable] = {makeLiteral(node)};
  for (const std::string_view name : conditions)
    result->conditions.push_back(circuit_->names.findSignal(name).value_or(aig::Literal::False));
  return result;
}

std::string AigerModel::validateAtom(std::string_view name) const {
  return circuit_->names.findSignal(name) ? "" : circuit_->names.describeFailure(name);
}

void AigerModel::validateStateCondition(std::string_view condition) const {
  if (circuit_->names.findSignal(condition)) return;
  logic::FormulaManager formulaManager;
  base::Budget budget;
  try {
    parseSignalCondition(*this, condition, formulaManager, budget);
  } catch (const text::InputError& error) {
    throw text::InputError(std::format(
        "the state of a circuit is given as a condition, such as 'l0 & ~i0': {}", error.what()));
  }
}

bdd::Bdd AigerModel::compileCondition(std::string_view condition, const TransitionSystem& system,
                                      std::vector<ErrorCondition>& /*errors*/) const {
  const auto encodeSignal = [&](std::string_view name) {
    const aig::Literal literal = circuit_->names.findSignal(name).value_or(aig::Literal::False);
    return encodeLiterals({&literal, 1}, system.encoding)[0];
  };
  if (circuit_->names.findSignal(condition)) return encodeSignal(condition);
  logic::FormulaManager formulaManager;
  base::Budget& budget = system.encoding.getManager().getBudget();
  base::HashMap<logic::FormulaId, bdd::Bdd> memo;
  return buildBdd(formulaManager, parseSignalCondition(*this, condition, formulaManager, budget),
                  memo, budget, [&](logic::FormulaId atom) {
                    return encodeSignal(formulaManager.getName(formulaManager.getAtom(atom)));
                  });
}

void AigerModel::appendDerivedValues(std::span<const VariableValue> state,
                                     NamedValues& values) const {
  std::vector<aig::Literal> literals;
  literals.reserve(outputs_.size());
  for (const aig::Signal& output : outputs_) literals.push_back(output.literal);
  const std::vector<bdd::Bdd> constants =
      buildBdds(circuit_->circuit.graph, literals, [&](aig::NodeId node) {
        return bdd::Bdd(state[base::toIndex(variablesByNode_.at(node))].value != 0);
      });
  for (std::size_t i = 0; i < outputs_.size(); ++i)
    values.emplace_back(outputs_[i].name, constants[i].isTrue() ? "1" : "0");
}

}  // namespace tactus::detail::models
