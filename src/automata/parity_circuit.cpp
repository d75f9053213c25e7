#include "automata/parity_circuit.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "automata/public_automaton.hpp"
#include "automata/translator.hpp"

namespace tactus::detail::automata {
namespace {

logic::FormulaId makeSignedAtom(logic::FormulaManager& formulas, logic::FormulaId atom,
                                bool value) {
  return value ? atom : formulas.make(logic::Op::Not, {atom});
}

logic::FormulaId convertLabel(logic::FormulaManager& formulas, const bdd::Bdd& label,
                              const BddDictionary& dictionary) {
  const Condition condition = buildCondition(label, dictionary);
  const logic::Op outer = condition.isConjunctive ? logic::Op::And : logic::Op::Or;
  std::vector<logic::FormulaId> parts;
  for (const std::vector<Condition::Literal>& part : condition.parts) {
    std::vector<logic::FormulaId> literals;
    for (const auto [index, value] : part) {
      const logic::FormulaId atom =
          formulas.makeAtom(formulas.getName(base::toId<logic::AtomId>(index)));
      literals.push_back(makeSignedAtom(formulas, atom, value));
    }
    parts.push_back(logic::makeJunction(formulas, logic::getDual(outer), std::move(literals)));
  }
  return logic::makeJunction(formulas, outer, std::move(parts));
}

bdd::Bdd buildParityCondition(bdd::Manager& manager) {
  bdd::Bdd condition;
  for (std::size_t priority = manager.getVariableCount(); priority-- > 0;) {
    const bdd::Bdd recurs = manager.makeLiteral(base::toId<bdd::BddVariable>(priority));
    condition = recurs.ite(bdd::Bdd(priority % 2 == 0), condition);
  }
  return condition;
}

EmersonLeiAutomaton encodeStates(logic::FormulaManager& formulas, const SymbolicAutomaton& parity,
                                 const BddDictionary& dictionary, base::Budget& budget) {
  EmersonLeiAutomaton circuit;
  for (std::size_t rest = parity.size() - 1; rest != 0; rest /= 2)
    circuit.latches.push_back({makeFreshAtom(formulas), logic::kFalse, false});
  const std::size_t bitCount = circuit.latches.size();
  // The disjuncts of each latch's next value, and then of each colour.
  std::vector<std::vector<logic::FormulaId>> disjuncts(bitCount);
  std::size_t number = 0;
  for (const SymbolicState& state : parity) {
    std::vector<bdd::Bdd> labels(bitCount);
    for (const SymbolicEdge& edge : state.edges) {
      const std::size_t colourIndex = bitCount + base::toIndex(edge.priority);
      labels.resize(std::max(labels.size(), colourIndex + 1));
      labels[colourIndex] |= edge.label;
      for (std::size_t bit = 0; bit < bitCount; ++bit) {
        if ((base::toIndex(edge.target) >> bit) % 2 != 0) labels[bit] |= edge.label;
      }
    }
    std::vector<logic::FormulaId> code;
    code.reserve(bitCount);
    for (const Latch& latch : circuit.latches)
      code.push_back(makeSignedAtom(formulas, latch.atom, (number >> code.size()) % 2 != 0));
    const logic::FormulaId isCurrent = logic::makeJunction(formulas, logic::Op::And, code);
    disjuncts.resize(std::max(disjuncts.size(), labels.size()));
    for (std::size_t index = 0; index < labels.size(); ++index) {
      disjuncts[index].push_back(
          logic::makeJunction(formulas, logic::Op::And,
                              {isCurrent, convertLabel(formulas, labels[index], dictionary)}));
    }
    ++number;
  }
  for (std::size_t index = 0; index < disjuncts.size(); ++index) {
    (index < bitCount ? circuit.latches[index].next : circuit.colours.emplace_back()) =
        logic::makeJunction(formulas, logic::Op::Or, std::move(disjuncts[index]));
  }
  circuit.condition = std::make_unique<games::EmersonLeiCondition>(circuit.colours.size(), budget,
                                                                   buildParityCondition);
  return circuit;
}

}  // namespace

std::optional<EmersonLeiAutomaton> buildParityCircuit(logic::FormulaManager& formulas,
                                                      logic::FormulaId formula,
                                                      std::size_t maxSteps, base::Budget& budget) {
  bdd::Manager manager(budget);
  std::optional<EmersonLeiAutomaton> circuit;
  manager.runWithStepLimit(maxSteps, [&] {
    Translator translator(formulas, formula, manager, budget);
    if (const std::optional<SymbolicAutomaton> parity = translator.tryBuildParity(maxSteps))
      circuit = encodeStates(formulas, *parity, translator.getDictionary(), budget);
  });
  return circuit;
}

}  // namespace tactus::detail::automata
