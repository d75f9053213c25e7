#include "hyper/formula_monitor.hpp"

#include <algorithm>
#include <array>

#include "aig/bdd_to_aig.hpp"
#include "automata/translator.hpp"
#include "bdd/manager.hpp"
#include "hyper/formula_abstraction.hpp"

namespace tactus::detail::hyper {
namespace {

bool isOddPriority(games::Priority priority) {
  return games::getFavouredPlayer(priority) == games::Player::Odd;
}

void classifyStates(base::IdVector<automata::AutomatonState, FormulaMonitor::State>& states) {
  using enum FormulaMonitor::StateKind;
  base::HashSet<std::size_t> oddComponents;
  for (const FormulaMonitor::State& state : states) {
    for (const FormulaMonitor::Edge& edge : state.edges) {
      if (isOddPriority(edge.priority) && states[edge.target].component == state.component)
        oddComponents.insert(state.component);
    }
  }
  for (const automata::AutomatonState id : states.getIds()) {
    FormulaMonitor::State& state = states[id];
    if (oddComponents.contains(state.component)) state.kind = OddComponent;
    if (state.edges.size() == 1 && state.edges[0].target == id)
      state.kind = state.kind == OddComponent ? RejectingSink : AcceptingSink;
  }
}

// The fanins of `literal` if it is a complemented gate, which makes it a clause.
std::optional<LiteralPair> matchClause(const aig::Graph& graph, aig::Literal literal) {
  if (!aig::isComplemented(literal) || !graph.isGate(aig::getNode(literal))) return std::nullopt;
  const auto [left, right] = graph.getFanins(aig::getNode(literal));
  return LiteralPair(left, right);
}

}  // namespace

FormulaMonitor::FormulaMonitor(HyperFormula& formula, logic::FormulaId body, base::Budget& budget) {
  FormulaAbstraction abstraction(formula, body, budget);
  std::map<Signal, aig::Literal> literals;
  for (const Signal& signal : abstraction.getSignals()) {
    for (Signal earlier{signal.copy, signal.bit}; earlier.delay <= signal.delay; ++earlier.delay) {
      if (literals.contains(earlier)) continue;
      literals[earlier] = earlier.delay == 0 ? circuit.addInput({}) : circuit.addLatch();
      if (earlier.delay == 0) {
        signals.push_back(earlier);
      } else {
        circuit.latches.back().next = literals.at({signal.copy, signal.bit, earlier.delay - 1});
      }
    }
  }
  const std::vector<aig::Literal> letters =
      abstraction.buildLetters(circuit.graph, [&](Signal signal) { return literals.at(signal); });

  bdd::Manager manager(budget);
  automata::Translator translator(abstraction.getFormulas(), abstraction.getRoot(), manager,
                                  budget);
  const automata::SymbolicAutomaton automaton = translator.buildParity();
  std::vector<aig::Literal> variableLiterals(manager.getVariableCount());
  for (const auto& [variable, letter] : translator.getDictionary().getAtoms())
    variableLiterals[base::toIndex(variable)] = letters[base::toIndex(letter)];
  const base::SccDecomposition components(automata::buildDigraph(automaton));
  for (const automata::SymbolicState& state : automaton) {
    std::vector<Edge> edges;
    edges.reserve(state.edges.size());
    for (const automata::SymbolicEdge& edge : state.edges) {
      const aig::FunctionInterval label{edge.label, edge.label};
      edges.push_back({edge.target, edge.priority,
                       aig::convertToAig({&label, 1}, variableLiterals, circuit.graph)[0]});
    }
    states.add({std::move(edges), components.getComponent(states.size()), StateKind::Neutral});
  }
  classifyStates(states);
}

void MonitorRun::readState(const std::function<bool(Signal)>& getValue) {
  const aig::Circuit& circuit = monitor_.circuit;
  for (std::size_t i = 0; getValue && i < circuit.inputs.size(); ++i)
    values_.setValue(aig::getNode(circuit.inputs[i].literal), getValue(monitor_.signals[i]));
  for (std::size_t i = 0; i < latches_.size(); ++i)
    values_.setValue(aig::getNode(circuit.latches[i].literal), latches_[i]);
  if (getValue || !latches_.empty()) values_.evaluateGates();
  for (std::size_t i = 0; i < latches_.size(); ++i) latches_[i] = values_[circuit.latches[i].next];
  const FormulaMonitor::State& source = monitor_.states[state_];
  const FormulaMonitor::Edge& edge = *std::ranges::find_if(
      source.edges, [&](const FormulaMonitor::Edge& each) { return values_[each.condition]; });
  state_ = edge.target;
  if (source.edges.size() > 1 && monitor_.states[state_].component != source.component)
    violationIndex_ = priorities_.size();
  priorities_.push_back(edge.priority);
}

void MonitorRun::appendConfiguration(std::vector<bool>& bits) const {
  base::append(bits, latches_);
  for (std::size_t i = 0; monitor_.states.size() >> i != 0; ++i)
    bits.push_back((base::toIndex(state_) >> i) % 2 != 0);
}

bool MonitorRun::rejectsLoop(std::size_t first) const {
  return isOddPriority(std::ranges::min(std::span(priorities_).subspan(first)));
}

void StateCode::reserveCodes(std::size_t count, aig::Circuit& circuit) {
  while (std::size_t{1} << latchIndices_.size() < count) {
    latchIndices_.push_back(circuit.latches.size());
    circuit.addLatch();
  }
}

aig::Literal StateCode::makeTest(std::size_t code, aig::Circuit& circuit) const {
  aig::Literal isEqual = aig::Literal::True;
  for (std::size_t i = 0; i < latchIndices_.size(); ++i)
    isEqual = circuit.graph.makeAnd(
        isEqual,
        aig::complementIf(circuit.latches[latchIndices_[i]].literal, (code >> i) % 2 == 0));
  return isEqual;
}

void StateCode::addTransition(aig::Literal guard, std::size_t code,
                              aig::SafetyProblem& problem) const {
  aig::Graph& graph = problem.circuit.graph;
  problem.transition = graph.makeOr(problem.transition, guard);
  for (std::size_t i = 0; i < latchIndices_.size(); ++i) {
    aig::Literal& next = problem.circuit.latches[latchIndices_[i]].next;
    if ((code >> i) % 2 != 0) next = graph.makeOr(next, guard);
  }
}

// An equality is two clauses, or one exclusive or.
std::vector<LiteralPair> listImpliedEqualities(const aig::Graph& graph, aig::Literal condition) {
  std::vector<LiteralPair> equalities;
  base::HashSet<aig::Literal> visited{aig::Literal::False, aig::Literal::True};
  base::HashSet<LiteralPair> excludedPairs;
  for (std::vector pending{condition}; !pending.empty();) {
    const aig::Literal conjunct = pending.back();
    pending.pop_back();
    if (!visited.insert(conjunct).second) continue;
    equalities.emplace_back(conjunct, aig::Literal::True);
    if (!aig::isComplemented(conjunct) && graph.isGate(aig::getNode(conjunct)))
      base::append(pending, graph.getFanins(aig::getNode(conjunct)));
    const std::optional<LiteralPair> excluded = matchClause(graph, conjunct);
    if (!excluded) continue;
    const auto [left, right] = *excluded;
    excludedPairs.insert(*excluded);
    if (excludedPairs.contains({~left, ~right})) equalities.emplace_back(left, ~right);
    if (const std::optional<LiteralPair> both = matchClause(graph, left);
        both && matchClause(graph, right) == LiteralPair(~both->first, ~both->second))
      equalities.push_back(*both);
  }
  return equalities;
}

void addRejectingLassos(aig::SafetyProblem& problem,
                        const std::map<games::Priority, aig::Literal>& priorities,
                        std::span<const LiteralPair> fairness,
                        std::span<const aig::Literal> repeated) {
  aig::Graph& graph = problem.circuit.graph;
  const aig::Literal finiteViolation = std::exchange(problem.bad, aig::Literal::False);
  std::vector<aig::Literal> conditions;
  for (const auto& [priority, isTaken] : priorities) {
    conditions.push_back(isTaken);
    if (isOddPriority(priority)) problem.bad = graph.makeOr(problem.bad, isTaken);
  }
  for (const auto& [premise, response] : fairness)
    base::append(conditions, std::array{premise, response});
  base::append(conditions, repeated);
  const std::vector<aig::Literal> recurs = aig::requireLasso(problem, conditions);
  aig::Literal rejects = aig::Literal::False;
  std::size_t index = priorities.size();
  for (auto entry = priorities.rbegin(); entry != priorities.rend(); ++entry)
    rejects =
        graph.makeIte(recurs[--index],
                      aig::complementIf(aig::Literal::False, isOddPriority(entry->first)), rejects);
  for (index = priorities.size(); index < priorities.size() + 2 * fairness.size(); index += 2)
    rejects = graph.makeAnd(rejects, graph.makeOr(~recurs[index], recurs[index + 1]));
  problem.bad = graph.makeOr(finiteViolation, graph.makeAnd(problem.bad, rejects));
}

}  // namespace tactus::detail::hyper
