// Modal and epistemic formulas as a hash-consed graph with complement edges. Each literal reads as
// a formula in negation normal form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "logic/frames.hpp"

namespace tactus::detail::modal {

// Twice the index of a node, plus 1 for its negation. An operand is below its parent.
enum class Literal : std::uint32_t {};

constexpr Literal operator~(Literal literal) {
  return Literal{base::toIndex(literal) ^ 1U};
}

inline constexpr Literal kTrueLiteral{0};   // the empty conjunction
inline constexpr Literal kFalseLiteral{1};  // the empty disjunction

// A set of agents, for the intersection of their equivalence relations. The empty set stands for
// the transitions, which `Box` and `Diamond` range over.
enum class Relation : std::uint32_t {};

inline constexpr Relation kTransitions{0};

// Each is followed by its dual.
enum class Kind : std::uint8_t {
  Atom,
  NegatedAtom,
  And,
  Or,
  Box,  // also K and DK
  Diamond,
  CommonKnowledge,
  Eventuality,  // the operand holds at the end of a path along the agents' relations
};

class FormulaGraph {
 public:
  FormulaGraph(const logic::FrameInfo& frames, base::Budget& budget);

  // These simplify their results.
  Literal makeAtom(logic::AtomId atom);
  Literal makeAnd(std::vector<Literal> operands);
  Literal makeBox(Relation relation, Literal operand);
  Literal makeCommonKnowledge(std::span<const logic::AgentId> group, Literal operand);
  // `group` must be sorted.
  Relation internRelation(std::span<const logic::AgentId> group) {
    return relations_.intern(group);
  }

  [[nodiscard]] Kind getKind(Literal literal) const { return entries_[literal].kind; }
  [[nodiscard]] bool isModal(Literal literal) const { return getKind(literal) >= Kind::Box; }
  // Whether it, or its negation, is the operand of a modal operator.
  [[nodiscard]] bool isModalOperand(Literal literal) const {
    return entries_[literal].isModalOperand;
  }
  [[nodiscard]] std::span<const Literal> getOperands(Literal literal) const {
    return entries_[literal].operands;
  }
  [[nodiscard]] Literal getOperand(Literal modal) const { return getOperands(modal).front(); }
  [[nodiscard]] Relation getRelation(Literal modal) const {
    return Relation{entries_[modal].label};
  }
  [[nodiscard]] logic::AtomId getAtom(Literal atom) const {
    return logic::AtomId{entries_[atom].label};
  }
  [[nodiscard]] std::size_t getModalDepth(Literal literal) const {
    return entries_[literal].modalDepth;
  }
  // True at the worlds that have a transition. In serial frames it is `kTrueLiteral`.
  [[nodiscard]] Literal getSerialityLiteral() const { return serialityLiteral_; }
  [[nodiscard]] std::size_t getNodeCount() const { return nodes_.size(); }

  [[nodiscard]] std::span<const logic::AgentId> getGroup(Relation relation) const {
    return relations_[relation];
  }
  [[nodiscard]] std::size_t getRelationCount() const { return relations_.size(); }
  [[nodiscard]] const logic::FrameInfo& getFrames(Relation relation) const {
    return relation == kTransitions ? frames_ : logic::getFrameInfo(FrameClass::S5);
  }
  // The relation of each agent in the group of a common knowledge or an eventuality.
  [[nodiscard]] std::span<const Relation> getAgentRelations(Literal literal) const {
    return agentRelations_.at(getRelation(literal));
  }
  // Whether `literal` is modal, and any two worlds that `relation` links agree on it.
  [[nodiscard]] bool isInvariant(Literal literal, Relation relation) const;

 private:
  enum class NodeId : std::uint32_t {};

  struct Entry {
    std::span<const Literal> operands;
    std::uint32_t label;  // the atom or the relation
    std::uint32_t modalDepth;
    Kind kind;
    bool isModalOperand = false;
  };

  Literal intern(Kind kind, std::uint32_t label, std::span<const Literal> operands);

  const logic::FrameInfo& frames_;
  base::Budget& budget_;
  base::SequenceTable<NodeId, Literal> nodes_;  // the operands, then the kind and the label
  base::SpanPool<Literal> negatedOperands_;
  base::IdVector<Literal, Entry> entries_;
  base::SequenceTable<Relation, logic::AgentId> relations_;
  base::HashMap<Relation, std::vector<Relation>> agentRelations_;
  Literal serialityLiteral_ = kTrueLiteral;
};

}  // namespace tactus::detail::modal
