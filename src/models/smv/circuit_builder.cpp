#include "models/smv/circuit_builder.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "models/smv/system_builder.hpp"

namespace tactus::detail::models::smv {
namespace {

// Assignments that use `next` in a longer chain, or in a cycle, stay constraints.
constexpr std::size_t kMaxAssignmentChain = 32;

class TransitionConverter {
 public:
  TransitionConverter(const SmvModel& model, ModelCircuit& circuit, base::Budget& budget)
      : model_(model),
        circuit_(circuit),
        graph_(circuit.problem.circuit.graph),
        budget_(budget),
        netlist_(model.netlist),
        operators_(netlist_.graph),
        nextValues_(model.variables.size()) {}

  void convertTransitions(const base::IdVector<VariableId, aig::BitVector>& freeValues) {
    std::vector<aig::Literal> guards;
    std::vector<Assignment> pending;
    base::IdVector<VariableId, aig::BitVector> unassigned = freeValues;
    for (const Constraint& constraint : model_.transitionConstraints) {
      if (!constraint.target || constraint.updates.empty()) {
        guards.push_back(constraint.literal);
        continue;
      }
      unassigned[*constraint.target].clear();
      pending.push_back(encodeAssignment(constraint, *constraint.target));
    }
    nextValues_ = std::move(unassigned);
    aig::NodeMap images(netlist_.graph);
    isMapped_.resize(netlist_.graph.getNodeCount());
    for (std::size_t round = 0, count = 0; round < kMaxAssignmentChain && count != pending.size();
         ++round) {
      count = pending.size();
      mapNodes(images);
      std::erase_if(pending, [&](const Assignment& each) { return tryDefine(each, images); });
    }
    for (const Assignment& assignment : pending) {
      nextValues_[assignment.target] = freeValues[assignment.target];
      guards.push_back(assignment.constraint);
    }
    mapNodes(images);
    for (const aig::Literal guard : guards)
      circuit_.problem.transition = graph_.makeAnd(circuit_.problem.transition, images[guard]);
    for (const VariableId id : model_.variables.getIds()) {
      if (model_.table.domains[id].role == VariableRole::State)
        circuit_.setNextValue(id, nextValues_[id]);
    }
  }

 private:
  struct Assignment {
    VariableId target;
    aig::Literal constraint;
    // For each update, the bits of the new value, and then whether its process runs.
    std::vector<aig::BitVector> updates = {};
  };

  aig::BitVector encodeScalar(const Scalar& scalar, VariableId id) {
    aig::Graph& graph = netlist_.graph;
    const std::size_t width = model_.variables[id].getBitWidth();
    const std::vector<Scalar>& constants = model_.table.domains[id].constants;
    if (constants.empty()) {
      return aig::makeSum(graph, aig::resizeVector(scalar.bits, width, aig::Signedness::Signed),
                          aig::makeConstantVector(-model_.variables[id].minValue, width));
    }
    aig::BitVector bits(width, aig::Literal::False);
    for (std::size_t code = 1; code < constants.size(); ++code) {
      budget_.poll();
      const aig::Literal hasCode = operators_.compare("=", scalar, constants[code]);
      for (std::size_t i = 0; i < width; ++i) {
        if ((code >> i) % 2 != 0) bits[i] = graph.makeOr(bits[i], hasCode);
      }
    }
    return bits;
  }

  // A member of a set is taken if an input says so, or if no earlier one is available.
  aig::BitVector encodeValue(const Value& value, VariableId id) {
    aig::Graph& graph = netlist_.graph;
    aig::BitVector result(model_.variables[id].getBitWidth(), aig::Literal::False);
    aig::Literal hasEarlier = aig::Literal::False;
    for (const auto& [guard, scalar, extent] : value.alternatives) {
      const aig::BitVector bits = encodeScalar(
          extent == 0
              ? scalar
              : operators_.addOffset(createChoice(graph, static_cast<std::uint64_t>(extent)),
                                     scalar.minValue, scalar.minValue + extent),
          id);
      const aig::Literal isTaken =
          value.isSet ? graph.makeAnd(guard, graph.makeOr(~hasEarlier, graph.createVariable()))
                      : guard;
      result = hasEarlier == aig::Literal::False ? bits
                                                 : aig::makeSelection(graph, isTaken, bits, result);
      hasEarlier = graph.makeOr(hasEarlier, guard);
    }
    return result;
  }

  Assignment encodeAssignment(const Constraint& constraint, VariableId target) {
    Assignment assignment{target, constraint.literal};
    for (const auto& [isRunning, value] : constraint.updates)
      assignment.updates.emplace_back(encodeValue(value, target)).push_back(isRunning);
    return assignment;
  }

  [[nodiscard]] bool isMapped(aig::Literal literal) const {
    return isMapped_[base::toIndex(aig::getNode(literal))];
  }

  // Maps each node that needs no next value that is still undefined.
  void mapNodes(aig::NodeMap& images) {
    isMapped_[0] = true;
    for (const aig::NodeId node : base::makeIdRange<aig::NodeId>(isMapped_.size())) {
      budget_.poll();
      const aig::Literal literal = aig::makeLiteral(node);
      if (isMapped(literal)) continue;
      if (netlist_.graph.isGate(node)) {
        const auto [left, right] = netlist_.graph.getFanins(node);
        if (!isMapped(left) || !isMapped(right)) continue;
        images.setImage(literal, graph_.makeAnd(images[left], images[right]));
      } else if (const auto leaf = netlist_.leaves.find(node); leaf != netlist_.leaves.end()) {
        const auto [variable, bitIndex, frame] = leaf->second;
        const aig::BitVector& bits =
            (frame == TimeFrame::Next ? nextValues_ : circuit_.bits)[variable];
        if (bits.empty()) continue;
        images.setImage(literal, bits[bitIndex]);
      } else {
        images.setImage(literal, graph_.createVariable());
      }
      isMapped_[base::toIndex(node)] = true;
    }
  }

  bool tryDefine(const Assignment& assignment, const aig::NodeMap& images) {
    aig::BitVector next = circuit_.bits[assignment.target];
    for (aig::BitVector bits : assignment.updates) {
      if (!std::ranges::all_of(bits, [&](aig::Literal bit) { return isMapped(bit); })) return false;
      for (aig::Literal& bit : bits) bit = images[bit];
      const aig::Literal isRunning = bits.back();
      bits.pop_back();
      next = aig::makeSelection(graph_, isRunning, bits, next);
    }
    nextValues_[assignment.target] = std::move(next);
    return true;
  }

  const SmvModel& model_;
  ModelCircuit& circuit_;
  aig::Graph& graph_;
  base::Budget& budget_;
  Netlist netlist_;  // a copy, which also gets the values of the assignments
  ScalarOperators operators_;
  base::IdVector<VariableId, aig::BitVector> nextValues_;  // empty while undefined
  std::vector<bool> isMapped_;                             // by node of `netlist_`
};

}  // namespace

CircuitBuilder::CircuitBuilder(const SmvModel& model, ModelCircuit& circuit, base::Budget& budget)
    : circuit_(circuit), graph_(circuit.problem.circuit.graph) {
  circuit.isTotal = model.isTotal;
  circuit.addVariables(model.variables);
  for (const Variable& variable : model.variables)
    freeValues_.add(createChoice(graph_, variable.domainSize - 1));
  TransitionConverter(model, circuit, budget).convertTransitions(freeValues_);
  std::vector<aig::Literal> roots(model.initialConstraints.size());
  std::ranges::transform(model.initialConstraints, roots.begin(), &Constraint::literal);
  for (const aig::Literal literal : importLiterals(model.netlist, roots))
    circuit.problem.initial = graph_.makeAnd(circuit.problem.initial, literal);
  addFailures(model.netlist, model.failures);
}

std::vector<aig::Literal> CircuitBuilder::importLiterals(const Netlist& netlist,
                                                         std::span<const aig::Literal> roots) {
  aig::NodeMap images(netlist.graph);
  for (const auto& [node, leaf] : netlist.leaves) {
    images.setImage(aig::makeLiteral(node),
                    (leaf.frame == TimeFrame::Next ? freeValues_
                                                   : circuit_.bits)[leaf.variable][leaf.bitIndex]);
  }
  images.copyGates(netlist.graph, roots, graph_);
  std::vector<aig::Literal> literals(roots.begin(), roots.end());
  for (aig::Literal& literal : literals) literal = images[literal];
  return literals;
}

void CircuitBuilder::addFailures(const Netlist& netlist, std::span<const ModelFailure> failures) {
  std::vector<aig::Literal> roots;
  roots.reserve(failures.size());
  for (const ModelFailure& entry : failures) roots.push_back(entry.failure.condition);
  const std::vector<aig::Literal> conditions = importLiterals(netlist, roots);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const auto& [failure, isInitial] = failures[i];
    circuit_.errors.push_back(
        {graph_.makeAnd(conditions[i], isInitial ? circuit_.problem.initial : aig::Literal::True),
         formatFailure(failure), failure.sourceSpan});
  }
}

}  // namespace tactus::detail::models::smv
