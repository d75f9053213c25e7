#include "automata/public_automaton.hpp"

#include <algorithm>

#include "automata/dfa_translation.hpp"
#include "automata/translator.hpp"
#include "bdd/cover.hpp"

namespace tactus::detail::automata {
namespace {

void copyStates(const SymbolicAutomaton& symbolic,
                const std::function<std::size_t(bdd::BddVariable)>& getAtomIndex,
                Automaton& automaton) {
  const bool isDfa = automaton.acceptance == Automaton::Acceptance::Finite;
  base::HashMap<bdd::BddId, std::size_t> labelIndices;
  for (const SymbolicState& state : symbolic) {
    Automaton::State& copy = automaton.states.emplace_back();
    copy.isAccepting = state.isAccepting;
    copy.edges.reserve(state.edges.size());
    for (const SymbolicEdge& edge : state.edges) {
      const auto [entry, isNew] =
          labelIndices.try_emplace(edge.label.getId(), automaton.labels.size());
      if (isNew) automaton.labels.push_back(buildCondition(edge.label, {}, getAtomIndex));
      const std::size_t priority = base::toIndex(edge.priority);
      copy.edges.push_back({base::toIndex(edge.target), entry->second, isDfa ? 0 : priority,
                            isDfa && priority == 0});
    }
  }
}

}  // namespace

std::vector<std::string> listAtomNames(const logic::FormulaManager& formulas) {
  std::vector<std::string> names;
  names.reserve(formulas.getAtomCount());
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount()))
    names.emplace_back(formulas.getName(atom));
  return names;
}

std::vector<std::string> listAtomNames(const logic::FormulaManager& formulas,
                                       const std::vector<logic::AtomId>& atoms) {
  std::vector<std::string> names;
  names.reserve(atoms.size());
  for (const logic::AtomId atom : atoms) names.emplace_back(formulas.getName(atom));
  return names;
}

Condition buildCondition(const bdd::Bdd& function, const BddDictionary& alphabet,
                         const bdd::Bdd& dontCares) {
  return buildCondition(function, dontCares, [&](bdd::BddVariable variable) -> std::size_t {
    return base::toIndex(alphabet.getAtom(variable));
  });
}

Condition buildCondition(const bdd::Bdd& function, const bdd::Bdd& dontCares,
                         const std::function<std::size_t(bdd::BddVariable)>& getAtomIndex) {
  const bdd::Cover cover = bdd::computeCover(function - dontCares, function | dontCares);
  Condition condition{.parts = {}, .isConjunctive = cover.isConjunctive};
  condition.parts.reserve(cover.parts.size());
  for (const std::vector<bdd::BddLiteral>& literals : cover.parts) {
    std::vector<Condition::Literal>& part = condition.parts.emplace_back();
    part.reserve(literals.size());
    for (const auto [variable, value] : literals) part.push_back({getAtomIndex(variable), value});
    std::sort(part.begin(), part.end(), [](auto a, auto b) { return a.atom < b.atom; });
  }
  return condition;
}

void fillPublicAutomaton(logic::FormulaManager& formulas, logic::FormulaId formula,
                         Automaton& automaton, base::Budget& budget) {
  bdd::Manager manager(budget);
  if (automaton.acceptance == Automaton::Acceptance::Finite) {
    const std::vector<logic::FormulaId> atoms = listAtomsInOrder(formulas, formula, budget);
    const auto getAtomIndex = [&](bdd::BddVariable variable) -> std::size_t {
      return base::toIndex(formulas.getAtom(atoms[base::toIndex(variable)]));
    };
    automaton.isDeterministic = true;
    return copyStates(convertDfa(translateToDfa(formulas, formula, atoms, manager), manager),
                      getAtomIndex, automaton);
  }
  Translator translation(formulas, formula, manager, budget);
  const bool isParity = automaton.acceptance == Automaton::Acceptance::Parity;
  const SymbolicAutomaton symbolic =
      isParity ? translation.buildParity() : translation.buildBuchi();
  automaton.isDeterministic = isParity || isDeterministic(symbolic);
  const auto getAtomIndex = [&](bdd::BddVariable variable) -> std::size_t {
    return base::toIndex(translation.getDictionary().getAtom(variable));
  };
  copyStates(symbolic, getAtomIndex, automaton);
}

}  // namespace tactus::detail::automata
