#include "modal/formula_graph.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::modal {

FormulaGraph::FormulaGraph(const logic::FrameInfo& frames, base::Budget& budget)
    : frames_(frames), budget_(budget) {
  relations_.intern({});
  intern(Kind::And, 0, {});
  serialityLiteral_ = ~makeBox(kTransitions, kFalseLiteral);
}

Literal FormulaGraph::intern(Kind kind, std::uint32_t label, std::span<const Literal> operands) {
  budget_.poll();
  std::vector<Literal> key(operands.begin(), operands.end());
  key.push_back(Literal{std::to_underlying(kind)});
  key.push_back(Literal{label});
  const NodeId node = nodes_.intern(key);
  const Literal literal{2 * base::toIndex(node)};
  if (entries_.contains(literal)) return literal;

  std::uint32_t depth = 0;
  std::vector<Literal> negations;
  for (const Literal operand : operands) {
    depth = std::max(depth, entries_[operand].modalDepth);
    negations.push_back(~operand);
  }
  if (kind >= Kind::Box) {
    ++depth;
    entries_[operands.front()].isModalOperand = true;
    entries_[negations.front()].isModalOperand = true;
  }
  entries_.add({nodes_[node].first(operands.size()), label, depth, kind});
  entries_.add({negatedOperands_.store(negations), label, depth,
                static_cast<Kind>(std::to_underlying(kind) + 1)});
  return literal;
}

Literal FormulaGraph::makeAtom(logic::AtomId atom) {
  return intern(Kind::Atom, base::toIndex(atom), {});
}

Literal FormulaGraph::makeAnd(std::vector<Literal> operands) {
  std::erase(operands, kTrueLiteral);
  base::makeSet(operands);
  const auto areComplementary = [](Literal left, Literal right) { return left == ~right; };
  if (base::setContains(operands, kFalseLiteral) ||
      std::ranges::adjacent_find(operands, areComplementary) != operands.end())
    return kFalseLiteral;
  return operands.size() == 1 ? operands.front() : intern(Kind::And, 0, operands);
}

Literal FormulaGraph::makeBox(Relation relation, Literal operand) {
  const logic::FrameInfo& frames = getFrames(relation);
  const bool isIdempotent = frames.isReflexive && frames.isTransitive &&
                            getKind(operand) == Kind::Box && getRelation(operand) == relation;
  if (operand == kTrueLiteral || (operand == kFalseLiteral && frames.isSerial) || isIdempotent ||
      isInvariant(operand, relation))
    return operand;
  return intern(Kind::Box, base::toIndex(relation), std::span(&operand, 1));
}

Literal FormulaGraph::makeCommonKnowledge(std::span<const logic::AgentId> group, Literal operand) {
  const Relation relation = internRelation(group);
  if (group.size() == 1) return makeBox(relation, operand);
  if (operand == kTrueLiteral || operand == kFalseLiteral) return operand;
  if (std::vector<Relation>& relations = agentRelations_[relation]; relations.empty()) {
    for (const logic::AgentId& agent : group) relations.push_back(internRelation({&agent, 1}));
  }
  return intern(Kind::CommonKnowledge, base::toIndex(relation), std::span(&operand, 1));
}

bool FormulaGraph::isInvariant(Literal literal, Relation relation) const {
  if (!isModal(literal) || !getFrames(relation).isEuclidean) return false;
  const Relation own = getRelation(literal);
  if (own == relation) return true;
  if (getKind(literal) >= Kind::CommonKnowledge)
    return !base::areDisjoint(getGroup(own), getGroup(relation));
  return own != kTransitions && base::isSubset(getGroup(own), getGroup(relation));
}

}  // namespace tactus::detail::modal
