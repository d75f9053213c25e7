#include "hyper/circuit_product.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "hyper/options.hpp"

namespace tactus::detail::hyper {

CircuitProduct::CircuitProduct(const NamedCircuit& source, const FormulaMonitor& monitor,
                               std::size_t copyCount, bool seeksLassos, base::Budget& budget)
    : source_(source),
      monitor_(monitor),
      seeksLassos_(seeksLassos),
      endsAtSink_(!seeksLassos || (source.isTotal && source.fairness.empty())),
      roots_{source.problem.transition} {
  for (const aig::Latch& latch : source.problem.circuit.latches)
    latches_.emplace(aig::getNode(latch.literal), &latch);
  for (const Signal& signal : monitor.signals) roots_.push_back(source.literals[signal.bit]);
  for (const auto& [premise, response] : source.fairness) {
    roots_.push_back(premise);
    roots_.push_back(response);
  }
  cone = aig::computeConeOfInfluence(source.problem.circuit, roots_);
  base::makeSet(cone);
  roots_.push_back(source.problem.initial);
  for (const aig::NodeId node : cone) {
    if (latches_.contains(node)) roots_.push_back(latches_.at(node)->next);
  }
  // Copies must be able to continue on their own after a violation, if they need to.
  const EqualCopies sharedInputs = endsAtSink_ ? findSharedInputs() : EqualCopies();
  while (images_.size() < copyCount) {
    budget.check();
    addCopy(sharedInputs);
  }
  aig::Graph& graph = problem.circuit.graph;
  for (const auto& [key, earlier] :
       findAssumedEqualities({&monitor.states[automata::kInitialState], 1})) {
    const aig::Literal latch = aig::makeLiteral(key.first);
    if (latches_.contains(key.first))
      problem.initial = graph.makeAnd(
          problem.initial, ~graph.makeXor(getImage(key.second, latch), getImage(earlier, latch)));
  }
  const std::size_t firstMonitorLatch = problem.circuit.latches.size();
  addMonitor();
  std::vector<aig::Literal> repeated;
  for (const aig::Latch& latch : std::span(problem.circuit.latches).subspan(firstMonitorLatch))
    repeated.push_back(latch.literal);
  std::vector<LiteralPair> fairness;
  for (const aig::NodeMap& images : images_) {
    for (const aig::NodeId node : cone) repeated.push_back(images[aig::makeLiteral(node)]);
    for (const auto& [premise, response] : source.fairness)
      fairness.emplace_back(images[premise], images[response]);
  }
  if (seeksLassos) addRejectingLassos(problem, priorities_, fairness, repeated);
  // A lasso's last step need not have a transition, but the earlier ones do.
  const aig::Literal care =
      seeksLassos ? problem.transition : graph.makeOr(problem.transition, problem.bad);
  if (HyperOptions(budget).isEnabled("hyper.latch-correspondence"))
    aig::mergeEquivalentLatches(problem, std::move(candidates_), care, budget);
}

CircuitProduct::EqualCopies CircuitProduct::findAssumedEqualities(
    std::span<const FormulaMonitor::State> states) const {
  base::HashMap<aig::Literal, Signal> signals;
  for (std::size_t i = 0; i < monitor_.signals.size(); ++i)
    signals.emplace(monitor_.circuit.inputs[i].literal, monitor_.signals[i]);
  const auto findInCondition = [&](aig::Literal condition) {
    EqualCopies equalities;
    for (const auto& [left, right] : listImpliedEqualities(monitor_.circuit.graph, condition)) {
      const auto first = signals.find(aig::complementIf(left, aig::isComplemented(left)));
      const auto second = signals.find(aig::complementIf(right, aig::isComplemented(left)));
      if (first == signals.end() || second == signals.end()) continue;
      const auto [earlier, later] = std::minmax({first->second, second->second});
      const aig::NodeId node = aig::getNode(source_.literals[later.bit]);
      if (earlier.bit == later.bit && !source_.problem.circuit.graph.isGate(node))
        equalities.emplace(std::pair(node, later.copy), earlier.copy);
    }
    return equalities;
  };
  std::optional<EqualCopies> common;
  for (const FormulaMonitor::State& state : states) {
    for (const FormulaMonitor::Edge& edge : state.edges) {
      if (state.kind >= FormulaMonitor::StateKind::AcceptingSink ||
          monitor_.states[edge.target].kind == FormulaMonitor::StateKind::AcceptingSink)
        continue;
      const EqualCopies equalities = findInCondition(edge.condition);
      if (!common) common = equalities;
      std::erase_if(*common, [&](const auto& entry) {
        return !equalities.contains(entry.first) || equalities.at(entry.first) != entry.second;
      });
    }
  }
  return common.value_or(EqualCopies());
}

// A free variable of SMV is a latch whose next value is an input.
CircuitProduct::EqualCopies CircuitProduct::findSharedInputs() const {
  base::HashSet<aig::NodeId> freeVariables;
  for (const BitId bit : source_.literals.getIds()) {
    if (source_.roles[bit] == NamedCircuit::Role::Input)
      freeVariables.insert(aig::getNode(source_.literals[bit]));
  }
  EqualCopies inputs;
  for (const auto& [key, earlier] :
       findAssumedEqualities({monitor_.states.begin(), monitor_.states.end()})) {
    const auto latch = latches_.find(key.first);
    if (latch == latches_.end()) {
      inputs.emplace(key, earlier);
    } else if (freeVariables.contains(key.first)) {
      inputs.emplace(std::pair(aig::getNode(latch->second->next), key.second), earlier);
    }
  }
  return inputs;
}

void CircuitProduct::addCopy(const EqualCopies& sharedInputs) {
  const aig::Graph& sourceGraph = source_.problem.circuit.graph;
  aig::Circuit& circuit = problem.circuit;
  const auto copy = base::toId<CopyId>(images_.size());
  aig::NodeMap images(sourceGraph);
  const std::size_t firstLatch = circuit.latches.size();
  for (const aig::Latch& latch : source_.problem.circuit.latches)
    images.setImage(latch.literal, circuit.addLatch(latch.reset));
  for (const aig::NodeId node : base::makeIdRange<aig::NodeId>(sourceGraph.getNodeCount())) {
    if (node == aig::NodeId{0} || sourceGraph.isGate(node) || latches_.contains(node)) continue;
    const auto shared = sharedInputs.find({node, copy});
    images.setImage(aig::makeLiteral(node), shared == sharedInputs.end()
                                                ? circuit.graph.createVariable()
                                                : getImage(shared->second, aig::makeLiteral(node)));
  }
  images.copyGates(sourceGraph, roots_, circuit.graph);
  for (std::size_t i = 0; firstLatch + i < circuit.latches.size(); ++i) {
    const aig::Latch& latch = source_.problem.circuit.latches[i];
    if (!base::setContains(cone, aig::getNode(latch.literal))) continue;
    circuit.latches[firstLatch + i].next = images[latch.next];
    if (firstLatch > 0) candidates_.push_back({i, firstLatch + i});
  }
  problem.initial = circuit.graph.makeAnd(problem.initial, images[source_.problem.initial]);
  problem.transition =
      circuit.graph.makeAnd(problem.transition, images[source_.problem.transition]);
  images_.push_back(std::move(images));
}

void CircuitProduct::addMonitor() {
  using enum FormulaMonitor::StateKind;
  aig::Circuit& circuit = problem.circuit;
  aig::Graph& graph = circuit.graph;
  aig::NodeMap images(monitor_.circuit.graph);
  for (std::size_t i = 0; i < monitor_.signals.size(); ++i)
    images.setImage(monitor_.circuit.inputs[i].literal,
                    getImage(monitor_.signals[i].copy, source_.literals[monitor_.signals[i].bit]));
  for (const aig::Latch& latch : monitor_.circuit.latches) {
    images.setImage(latch.literal, circuit.addLatch());
    circuit.latches.back().next = images[latch.next];
  }
  std::vector<aig::Literal> conditions;
  for (const FormulaMonitor::State& state : monitor_.states) {
    for (const FormulaMonitor::Edge& edge : state.edges) conditions.push_back(edge.condition);
  }
  images.copyGates(monitor_.circuit.graph, conditions, graph);

  // Only a state that has transitions gets a code.
  const auto isBad = [&](FormulaMonitor::StateKind kind) {
    return kind == RejectingSink ? endsAtSink_ : kind == OddComponent && !seeksLassos_;
  };
  base::IdVector<automata::AutomatonState, std::size_t> codes;
  std::size_t codeCount = 0;
  for (const FormulaMonitor::State& state : monitor_.states) {
    const bool hasCode = codeCount == 0 || (state.kind != AcceptingSink && !isBad(state.kind));
    codes.add(hasCode ? codeCount++ : SIZE_MAX);
  }
  StateCode stateCode;
  stateCode.reserveCodes(codeCount, circuit);
  const aig::Literal constraints = std::exchange(problem.transition, aig::Literal::False);
  for (const automata::AutomatonState state : monitor_.states.getIds()) {
    if (codes[state] == SIZE_MAX) continue;
    const aig::Literal isCurrent = stateCode.makeTest(codes[state], circuit);
    for (const auto& [target, priority, condition] : monitor_.states[state].edges) {
      const aig::Literal isTaken = graph.makeAnd(isCurrent, images[condition]);
      const FormulaMonitor::StateKind kind = monitor_.states[target].kind;
      if (isBad(kind)) {
        problem.bad = graph.makeOr(problem.bad, graph.makeAnd(isTaken, constraints));
      } else if (kind != AcceptingSink) {
        stateCode.addTransition(isTaken, codes[target], problem);
        priorities_[priority] = graph.makeOr(priorities_[priority], isTaken);
      }
    }
  }
  problem.transition = graph.makeAnd(problem.transition, constraints);
}

aig::Trace CircuitProduct::projectTrace(const aig::Trace& trace, CopyId copy) const {
  const aig::Graph& sourceGraph = source_.problem.circuit.graph;
  base::HashMap<aig::NodeId, aig::NodeId> originals;
  for (const aig::NodeId node : base::makeIdRange<aig::NodeId>(sourceGraph.getNodeCount())) {
    if (!sourceGraph.isGate(node))
      originals.emplace(aig::getNode(getImage(copy, aig::makeLiteral(node))), node);
  }
  aig::Trace projected(trace.size());
  for (std::size_t step = 0; step < trace.size(); ++step) {
    for (const aig::NodeId node : trace[step]) {
      if (originals.contains(node)) projected[step].push_back(originals.at(node));
    }
  }
  return projected;
}

}  // namespace tactus::detail::hyper
