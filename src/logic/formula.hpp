// Hash-consed formulas. Equal formulas have one id, and an operand's id is below its parent's.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/operators.hpp"

namespace tactus::detail::logic {

enum class FormulaId : std::uint32_t {};
enum class AtomId : std::uint32_t {};
enum class AgentId : std::uint32_t {};
enum class Coalition : std::uint32_t {};

inline constexpr FormulaId kTrue{0};
inline constexpr FormulaId kFalse{1};
inline constexpr Coalition kEmptyCoalition{0};

// The distances from the current step that a temporal operator ranges over, both included. Those of
// a shift such as `X[3]` are equal.
struct StepBounds {
  static constexpr std::uint32_t kInfinite = ~std::uint32_t{0};

  std::uint32_t first = 0;
  std::uint32_t last = kInfinite;
  // If positive, the distances are in time, as multiples of so many nanoseconds. Only the monitor
  // and logic/time_bounds.hpp accept such bounds.
  std::int64_t unit = 0;

  bool operator==(const StepBounds&) const = default;
};

// Those of `op` where none are written.
constexpr StepBounds getDefaultBounds(Op op) {
  return isShift(op) ? StepBounds{1, 1} : StepBounds{};
}

// The greatest finite one of `bounds`.
constexpr std::uint32_t getReach(StepBounds bounds) {
  return bounds.last == StepBounds::kInfinite ? bounds.first : bounds.last;
}

// Syntactic classes. Those from `isGuarantee` to `needsParity` require negation normal form.
struct Traits {
  bool isPropositional : 1 = true;
  bool isStateFormula : 1 = true;       // no temporal operator outside quantifiers
  bool isGuarantee : 1 = true;          // no G, R or W outside quantifiers
  bool isRecurrence : 1 = true;         // no G, R or W in the goal of an eventuality
  bool isPureEventuality : 1 = false;   // equivalent to F of itself
  bool isPureUniversality : 1 = false;  // equivalent to G of itself
  bool needsParity : 1 = false;         // a quantifier other than [[]] binds a non-recurrence
  bool hasPast : 1 = false;
  bool hasBounds : 1 = false;  // other than an operator's default
  bool hasWeakNext : 1 = false;

  // Whether it has operators that `toNegationNormalForm` removes, and most algorithms lack.
  [[nodiscard]] bool isExtended() const { return hasPast || hasBounds || hasWeakNext; }
  // Whether its truth value is independent of any finite prefix of the path, as for G F p.
  [[nodiscard]] bool isPrefixIndependent() const { return isPureEventuality && isPureUniversality; }
};

// The names that a model declares.
struct Vocabulary {
  base::NameTable<AtomId> atoms;
  base::NameTable<AgentId> agents;
  bool hasRedStates = false;
};

struct Comparison;

class FormulaManager {
 public:
  FormulaManager();

  FormulaId makeAtom(std::string_view name);
  // An atom with a meaning, which a copy of the formula in another manager does not have.
  FormulaId makeComparison(std::string_view name, std::shared_ptr<const Comparison> comparison);
  FormulaId make(Op op, std::span<const FormulaId> operands, Coalition coalition = kEmptyCoalition);
  FormulaId make(Op op, std::initializer_list<FormulaId> operands,
                 Coalition coalition = kEmptyCoalition) {
    return make(op, std::span(operands.begin(), operands.size()), coalition);
  }
  // `op` must be temporal.
  FormulaId makeBounded(Op op, StepBounds bounds, std::span<const FormulaId> operands);
  FormulaId makeBounded(Op op, StepBounds bounds, std::initializer_list<FormulaId> operands) {
    return makeBounded(op, bounds, std::span(operands.begin(), operands.size()));
  }
  // `f` with other operands, and the same operator, coalition and bounds.
  FormulaId replaceOperands(FormulaId f, std::span<const FormulaId> operands) {
    return intern(getOp(f), operands, nodes_[f].label);
  }

  AgentId internAgent(std::string_view name) { return agents_.intern(name); }
  Coalition internCoalition(std::vector<AgentId> members);

  [[nodiscard]] Op getOp(FormulaId f) const { return nodes_[f].op; }
  [[nodiscard]] Traits getTraits(FormulaId f) const { return nodes_[f].traits; }
  // The span stays valid while more formulas are made.
  [[nodiscard]] std::span<const FormulaId> getOperands(FormulaId f) const {
    return {nodes_[f].operands, nodes_[f].arity};
  }
  [[nodiscard]] FormulaId getFirstOperand(FormulaId f) const { return getOperands(f).front(); }
  [[nodiscard]] FormulaId getLastOperand(FormulaId f) const { return getOperands(f).back(); }
  [[nodiscard]] AtomId getAtom(FormulaId f) const { return AtomId{nodes_[f].label}; }
  [[nodiscard]] Coalition getCoalition(FormulaId f) const { return Coalition{nodes_[f].label}; }
  // The operator of `f` must be temporal.
  [[nodiscard]] StepBounds getBounds(FormulaId f) const {
    return nodes_[f].label == 0 ? getDefaultBounds(getOp(f)) : bounds_[nodes_[f].label - 1];
  }
  // Whether the operator of `f` itself has bounds other than its default.
  [[nodiscard]] bool hasOwnBounds(FormulaId f) const {
    return nodes_[f].label != 0 && isTemporal(getOp(f));
  }
  // Whether the operator of `f` is `quantifier`, with the empty coalition.
  [[nodiscard]] bool isPathQuantifier(FormulaId f, Op quantifier) const {
    return getOp(f) == quantifier && getCoalition(f) == kEmptyCoalition;
  }

  // Whether `f` starts with F G, if `outer` is F, or with G F, if it is G.
  [[nodiscard]] bool startsWithDualPair(FormulaId f, Op outer) const {
    return getOp(f) == outer && getOp(getFirstOperand(f)) == getDual(outer);
  }

  [[nodiscard]] bool hasAtom(std::string_view name) const { return atoms_.find(name).has_value(); }
  [[nodiscard]] std::string_view getName(AtomId atom) const { return atoms_[atom]; }
  [[nodiscard]] std::string_view getName(AgentId agent) const { return agents_[agent]; }
  [[nodiscard]] std::span<const AgentId> getMembers(Coalition coalition) const {
    return coalitions_[coalition];
  }

  // Null for a plain atom.
  [[nodiscard]] const Comparison* findComparison(AtomId atom) const;
  // A set.
  [[nodiscard]] std::span<const AtomId> getComparisonAtoms() const { return comparisonAtoms_; }
  // A numeric signal ranges over the rationals unless it is declared so.
  void declareIntegerSignal(std::string name) { integerSignals_.insert(std::move(name)); }
  [[nodiscard]] bool isIntegerSignal(const std::string& name) const {
    return integerSignals_.contains(name);
  }
  // Whether any formula has bounds with a unit.
  [[nodiscard]] bool hasTimeBounds() const { return hasTimeBounds_; }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t getAtomCount() const { return atoms_.size(); }
  [[nodiscard]] std::size_t getAgentCount() const { return agents_.size(); }

 private:
  struct Node {
    const FormulaId* operands;
    std::uint32_t arity;
    std::uint32_t label;  // the atom, the coalition, or one more than an index in `bounds_`
    std::uint32_t hash;
    Op op;
    Traits traits;
    bool operator==(const Node& other) const;
  };
  struct NodeHash {
    std::size_t operator()(const Node& node) const { return node.hash; }
  };

  FormulaId intern(Op op, std::span<const FormulaId> operands, std::uint32_t label);
  [[nodiscard]] Traits computeTraits(Op op, std::span<const FormulaId> operands,
                                     std::uint32_t label) const;

  base::IdVector<FormulaId, Node> nodes_;
  base::HashMap<Node, FormulaId, NodeHash> ids_;
  base::SpanPool<FormulaId> operandPool_;
  base::NameTable<AtomId> atoms_;
  base::NameTable<AgentId> agents_;
  base::SequenceTable<Coalition, AgentId> coalitions_;
  std::vector<StepBounds> bounds_;
  base::HashMap<std::tuple<std::uint32_t, std::uint32_t, std::int64_t>, std::uint32_t>
      boundsLabels_;
  bool hasTimeBounds_ = false;
  std::vector<AtomId> comparisonAtoms_;
  std::vector<std::shared_ptr<const Comparison>> comparisons_;  // for each of those
  base::HashSet<std::string> integerSignals_;
};

}  // namespace tactus::detail::logic
