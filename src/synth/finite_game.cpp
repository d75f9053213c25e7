#include "synth/finite_game.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "automata/dfa_translation.hpp"
#include "bdd/manager.hpp"

namespace tactus::detail::synth {

FiniteGame::FiniteGame(logic::FormulaManager& formulas, logic::FormulaId formula,
                       const Interface& interface, base::Budget& budget)
    : formulas_(formulas), interface_(interface), budget_(budget) {
  const base::HashSet<logic::FormulaId> inputs(interface.inputs.begin(), interface.inputs.end());
  std::vector<logic::FormulaId> atoms = automata::listAtomsInOrder(formulas, formula, budget);
  std::ranges::stable_partition(
      atoms, [&](logic::FormulaId atom) { return inputs.contains(atom) != interface.isMoore; });
  for (const logic::FormulaId atom : atoms) signals_.push_back({atom, inputs.contains(atom)});
  bdd::Manager manager(budget);
  dfa_ = automata::translateToDfa(formulas, formula, atoms, manager);
  computeAttractor();
}

bool FiniteGame::isWon(automata::DfaNode node) const {
  if (!node.isTerminal()) return winningValues_[node.getBranchIndex()].has_value();
  return node.isAccepting() || isStateWon_[base::toIndex(node.getTarget())];
}

// Breadth first from the accepting transitions, so that each choice leads to a node that was won
// earlier.
void FiniteGame::computeAttractor() {
  base::HashMap<std::uint32_t, std::vector<std::size_t>> parents;
  base::HashMap<std::uint32_t, automata::AutomatonState> statesByRoot;  // the DFA is minimal
  for (std::size_t index = 0; index < dfa_.branches.size(); ++index) {
    budget_.poll();
    parents[dfa_.branches[index].low.getBits()].push_back(index);
    parents[dfa_.branches[index].high.getBits()].push_back(index);
  }
  std::vector<automata::DfaNode> queue;
  for (const automata::AutomatonState state : dfa_.roots.getIds()) {
    statesByRoot.emplace(dfa_.roots[state].getBits(), state);
    queue.push_back(automata::DfaNode::makeTerminal(state, true));
  }
  isStateWon_.resize(dfa_.roots.size());
  winningValues_.resize(dfa_.branches.size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.poll();
    const automata::DfaNode node = queue[next];
    if (const auto state = statesByRoot.find(node.getBits()); state != statesByRoot.end()) {
      isStateWon_[base::toIndex(state->second)] = true;
      queue.push_back(automata::DfaNode::makeTerminal(state->second, false));
    }
    for (const std::size_t index : parents[node.getBits()]) {
      const auto& [variable, low, high] = dfa_.branches[index];
      if (winningValues_[index] ||
          (signals_[base::toIndex(variable)].isInput && !(isWon(low) && isWon(high))))
        continue;
      winningValues_[index] = node == high;
      queue.push_back(automata::DfaNode::makeBranch(index));
    }
  }
}

std::string FiniteGame::getName(logic::FormulaId atom) const {
  return std::string(formulas_.getName(formulas_.getAtom(atom)));
}

// The latches hold the state's number. A literal for each node says that the step passes through
// it.
FiniteStrategy FiniteGame::buildStrategy() const {
  aig::Circuit circuit;
  aig::Literal isLastStep = aig::Literal::False;
  aig::Graph& graph = circuit.graph;
  base::HashMap<logic::FormulaId, aig::Literal> values;
  for (const logic::FormulaId atom : interface_.inputs)
    values.emplace(atom, circuit.addInput(getName(atom)));
  while ((dfa_.roots.size() - 1) >> circuit.latches.size() != 0) circuit.addLatch();
  std::vector<aig::Literal> isVisited(dfa_.branches.size(), aig::Literal::False);
  const auto addCase = [&](aig::Literal& sum, aig::Literal condition) {
    sum = graph.makeOr(sum, condition);
  };
  const auto visit = [&](automata::DfaNode node, aig::Literal condition) {
    if (!node.isTerminal()) return addCase(isVisited[node.getBranchIndex()], condition);
    if (node.isAccepting()) return addCase(isLastStep, condition);
    for (std::uint32_t bits = base::toIndex(node.getTarget()); bits != 0; bits &= bits - 1)
      addCase(circuit.latches[static_cast<std::size_t>(std::countr_zero(bits))].next, condition);
  };
  for (const automata::AutomatonState state : dfa_.roots.getIds()) {
    budget_.poll();
    if (!isWon(dfa_.roots[state])) continue;
    aig::Literal isCurrent = aig::Literal::True;
    for (std::size_t bit = circuit.latches.size(); bit-- > 0;) {
      isCurrent =
          graph.makeAnd(isCurrent, aig::complementIf(circuit.latches[bit].literal,
                                                     ((base::toIndex(state) >> bit) & 1U) == 0));
    }
    visit(dfa_.roots[state], isCurrent);
  }
  for (std::size_t index = dfa_.branches.size(); index-- > 0;) {
    budget_.poll();
    const auto& [variable, low, high] = dfa_.branches[index];
    const Signal& signal = signals_[base::toIndex(variable)];
    aig::Literal value =
        aig::complementIf(aig::Literal::False, winningValues_[index].value_or(false));
    if (signal.isInput) value = values.at(signal.atom);
    if (!signal.isInput && value == aig::Literal::True)
      addCase(values[signal.atom], isVisited[index]);
    visit(high, graph.makeAnd(isVisited[index], value));
    visit(low, graph.makeAnd(isVisited[index], ~value));
  }
  for (const logic::FormulaId atom : interface_.outputs)
    circuit.outputs.push_back({values[atom], getName(atom)});
  return {std::move(circuit), isLastStep};
}

// Signals keep their values where they can, and the controller avoids the rejecting sink.
CounterPlay FiniteGame::findCounterPlay() const {
  CounterPlay play;
  for (const auto& [atom, isInput] : signals_) play.signals.push_back({getName(atom), isInput, {}});
  const auto sink = automata::DfaNode::makeTerminal(dfa_.findSink(false), false);
  base::HashMap<automata::AutomatonState, std::size_t> steps;
  std::vector<bool> values(signals_.size());
  auto node = automata::DfaNode::makeTerminal(automata::kInitialState, false);
  do {
    budget_.poll();
    if (const auto [entry, isNew] = steps.try_emplace(node.getTarget(), play.stepCount); !isNew) {
      play.loopStart = entry->second;
      break;
    }
    for (node = dfa_.roots[node.getTarget()]; !node.isTerminal();) {
      const auto& [variable, low, high] = dfa_.branches[node.getBranchIndex()];
      const std::size_t index = base::toIndex(variable);
      const automata::DfaNode kept = values[index] ? high : low;
      if (signals_[index].isInput ? isWon(kept) : kept == sink) values[index] = !values[index];
      node = values[index] ? high : low;
    }
    for (std::size_t index = 0; index < values.size(); ++index)
      play.signals[index].values.push_back(values[index]);
    ++play.stepCount;
  } while (node != sink);
  std::ranges::stable_partition(play.signals, &CounterPlay::Signal::isInput);
  return play;
}

}  // namespace tactus::detail::synth
