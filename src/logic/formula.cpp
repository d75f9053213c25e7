#include "logic/formula.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::logic {

bool FormulaManager::Node::operator==(const Node& other) const {
  return op == other.op && label == other.label &&
         std::equal(operands, operands + arity, other.operands, other.operands + other.arity);
}

FormulaManager::FormulaManager() {
  coalitions_.intern({});
  intern(Op::True, {}, 0);
  intern(Op::False, {}, 0);
}

FormulaId FormulaManager::makeAtom(std::string_view name) {
  return intern(Op::Atom, {}, base::toIndex(atoms_.intern(name)));
}

FormulaId FormulaManager::makeComparison(std::string_view name,
                                         std::shared_ptr<const Comparison> comparison) {
  if (hasAtom(name)) return makeAtom(name);
  const FormulaId f = makeAtom(name);
  comparisonAtoms_.push_back(getAtom(f));
  comparisons_.push_back(std::move(comparison));
  return f;
}

const Comparison* FormulaManager::findComparison(AtomId atom) const {
  const auto entry = std::ranges::lower_bound(comparisonAtoms_, atom);
  if (entry == comparisonAtoms_.end() || *entry != atom) return nullptr;
  return comparisons_[static_cast<std::size_t>(entry - comparisonAtoms_.begin())].get();
}

FormulaId FormulaManager::make(Op op, std::span<const FormulaId> operands, Coalition coalition) {
  return intern(op, operands, base::toIndex(coalition));
}

FormulaId FormulaManager::makeBounded(Op op, StepBounds bounds,
                                      std::span<const FormulaId> operands) {
  if (bounds == getDefaultBounds(op)) return intern(op, operands, 0);
  const auto [entry, isNew] =
      boundsLabels_.try_emplace({bounds.first, bounds.last, bounds.unit}, bounds_.size() + 1);
  hasTimeBounds_ = hasTimeBounds_ || bounds.unit > 0;
  if (isNew) bounds_.push_back(bounds);
  return intern(op, operands, entry->second);
}

Coalition FormulaManager::internCoalition(std::vector<AgentId> members) {
  base::makeSet(members);
  return coalitions_.intern(members);
}

FormulaId FormulaManager::intern(Op op, std::span<const FormulaId> operands, std::uint32_t label) {
  std::size_t hash = base::hashBytes(operands);
  boost::hash_combine(hash, (std::uint64_t{label} << 8U) | std::to_underlying(op));
  Node node{.operands = operands.data(),
            .arity = static_cast<std::uint32_t>(operands.size()),
            .label = label,
            .hash = static_cast<std::uint32_t>(hash),
            .op = op,
            .traits = {}};
  if (const auto entry = ids_.find(node); entry != ids_.end()) return entry->second;
  node.operands = operandPool_.store(operands).data();
  node.traits = computeTraits(op, operands, label);
  const FormulaId id = nodes_.add(node);
  ids_.emplace(node, id);
  return id;
}

// Pure eventualities and purely universal formulas are defined in Etessami and Holzmann,
// "Optimizing Büchi automata".
Traits FormulaManager::computeTraits(Op op, std::span<const FormulaId> operands,
                                     std::uint32_t label) const {
  Traits result{.isPureEventuality = op != Op::Atom, .isPureUniversality = op != Op::Atom};
  for (const FormulaId operand : operands) {
    const Traits operandTraits = getTraits(operand);
    result.isPropositional = result.isPropositional && operandTraits.isPropositional;
    result.isStateFormula = result.isStateFormula && operandTraits.isStateFormula;
    result.isGuarantee = result.isGuarantee && operandTraits.isGuarantee;
    result.isRecurrence = result.isRecurrence && operandTraits.isRecurrence;
    result.isPureEventuality = result.isPureEventuality && operandTraits.isPureEventuality;
    result.isPureUniversality = result.isPureUniversality && operandTraits.isPureUniversality;
    result.needsParity = result.needsParity || operandTraits.needsParity;
    result.hasPast = result.hasPast || operandTraits.hasPast;
    result.hasBounds = result.hasBounds || operandTraits.hasBounds;
    result.hasWeakNext = result.hasWeakNext || operandTraits.hasWeakNext;
  }
  switch (getOperatorInfo(op).operatorClass) {
    case OperatorClass::Propositional: return result;
    case OperatorClass::Strategic:
    case OperatorClass::PathQuantifier:
    case OperatorClass::Modal:
    case OperatorClass::Epistemic: {
      const bool isExistential = op == Op::DualStrategic && Coalition{label} == kEmptyCoalition;
      return {.isPropositional = false,
              .needsParity = result.needsParity || (!isExistential && !result.isRecurrence),
              .hasPast = result.hasPast,
              .hasBounds = result.hasBounds,
              .hasWeakNext = result.hasWeakNext};
    }
    case OperatorClass::Past: result.hasPast = true; break;
    case OperatorClass::Next: break;
    case OperatorClass::GreatestFixpoint: result.isGuarantee = false; break;
    case OperatorClass::LeastFixpoint: {
      const FormulaId goal = op == Op::StrongRelease ? operands.front() : operands.back();
      result.isRecurrence = result.isRecurrence && getTraits(goal).isGuarantee;
      break;
    }
  }
  result.isPropositional = result.isStateFormula = false;
  if (label != 0) result.hasBounds = true;
  if (op == Op::WeakNext) result.hasWeakNext = true;
  if (op == Op::Eventually) result.isPureEventuality = true;
  if (op == Op::Always) result.isPureUniversality = true;
  return result;
}

}  // namespace tactus::detail::logic
