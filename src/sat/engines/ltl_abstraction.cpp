#include "sat/engines/ltl_abstraction.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"
#include "logic/simplifier.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {

LtlAbstraction::LtlAbstraction(logic::FormulaManager& source, base::Budget& budget)
    : source_(source), budget_(budget), negation_(source, budget) {
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(source.getAgentCount()))
    formulas_.internAgent(source.getName(agent));
}

logic::FormulaId LtlAbstraction::translate(logic::FormulaId f) {
  return base::computeBottomUp(
      f, translations_, budget_,
      [&](logic::FormulaId g, std::vector<logic::FormulaId>& dependencies) {
        if (!logic::isStrategic(source_.getOp(g)) || isTranslatedWithGoal(g))
          base::append(dependencies, source_.getOperands(g));
      },
      [&](logic::FormulaId g) { return translateNode(g); });
}

logic::FormulaId LtlAbstraction::translateGoal(logic::FormulaId atom) {
  const logic::FormulaId strategic = sources_[formulas_.getAtom(atom)];
  const logic::FormulaId goal = translate(source_.getFirstOperand(strategic));
  return isUnfolding_ ? addUnfolding(strategic, goal) : goal;
}

void LtlAbstraction::enableUnfolding() {
  isUnfolding_ = true;
  translations_.clear();
}

// The operators that distribute over conjunction are kept, so that each conjunct counts by itself.
std::optional<logic::FormulaId> LtlAbstraction::buildSkeleton(logic::FormulaId f,
                                                              std::size_t maxOperatorCount) {
  struct Skeleton {
    logic::FormulaId formula;
    std::size_t operatorCount;  // outside quantifiers, and at most `maxOperatorCount` + 1
  };
  base::HashMap<logic::FormulaId, Skeleton> skeletons;
  bool isWeakened = false;
  const auto listOperands = [&](logic::FormulaId g, std::vector<logic::FormulaId>& dependencies) {
    base::append(dependencies, source_.getOperands(g));
  };
  const auto buildNode = [&](logic::FormulaId g) -> Skeleton {
    const logic::Op op = source_.getOp(g);
    std::size_t count = logic::isLeastFixpoint(op) || logic::isGreatestFixpoint(op) ? 1 : 0;
    std::vector<logic::FormulaId> operands;
    for (const logic::FormulaId operand : source_.getOperands(g)) {
      operands.push_back(skeletons.at(operand).formula);
      count = std::min(count + skeletons.at(operand).operatorCount, maxOperatorCount + 1);
    }
    if (logic::isStrategic(op)) count = 0;
    const bool isKept = count <= maxOperatorCount || op == logic::Op::And ||
                        op == logic::Op::Always || op == logic::Op::Next;
    isWeakened = isWeakened || !isKept;
    return {isKept ? copyNode(g, std::move(operands)) : logic::kTrue, count};
  };
  const logic::FormulaId skeleton =
      base::computeBottomUp(f, skeletons, budget_, listOperands, buildNode).formula;
  tickCount_ += skeletons.size();
  if (!isWeakened) return std::nullopt;
  return logic::Simplifier(formulas_, budget_)(skeleton);
}

std::optional<logic::FormulaId> LtlAbstraction::findStrategic(logic::FormulaId literal) const {
  if (formulas_.getOp(literal) != logic::Op::Atom) return std::nullopt;
  const logic::FormulaId f = sources_[formulas_.getAtom(literal)];
  return logic::isStrategic(source_.getOp(f)) ? std::optional(f) : std::nullopt;
}

std::optional<logic::FormulaId> LtlAbstraction::findOpposite(logic::FormulaId atom) {
  const auto entry = atoms_.find(negation_(sources_[formulas_.getAtom(atom)]));
  return entry == atoms_.end() ? std::nullopt : std::optional(entry->second);
}

logic::FormulaId LtlAbstraction::internAtom(logic::FormulaId f) {
  const auto [entry, isNew] = atoms_.try_emplace(f);
  if (isNew) entry->second = formulas_.makeAtom(std::to_string(base::toIndex(sources_.add(f))));
  return entry->second;
}

bool LtlAbstraction::isTranslatedWithGoal(logic::FormulaId f) const {
  return isUnfolding_ && source_.isPathQuantifier(f, logic::Op::Strategic);
}

logic::FormulaId LtlAbstraction::translateNode(logic::FormulaId f) {
  ++tickCount_;
  const logic::Op op = source_.getOp(f);
  if (isTranslatedWithGoal(f)) {
    const logic::FormulaId goal = addUnfolding(f, translations_.at(source_.getFirstOperand(f)));
    return logic::makeJunction(formulas_, logic::Op::And, {internAtom(f), goal});
  }
  if (logic::isStrategic(op)) return internAtom(f);
  std::vector<logic::FormulaId> operands;
  for (const logic::FormulaId operand : source_.getOperands(f))
    operands.push_back(translations_.at(operand));
  return copyNode(f, std::move(operands));
}

logic::FormulaId LtlAbstraction::copyNode(logic::FormulaId f,
                                          std::vector<logic::FormulaId> operands) {
  const logic::Op op = source_.getOp(f);
  if (op == logic::Op::Atom) return internAtom(f);
  if (logic::isJunction(op)) return logic::makeJunction(formulas_, op, std::move(operands));
  if (!logic::isStrategic(op)) return formulas_.make(op, operands);
  const auto members = source_.getMembers(source_.getCoalition(f));
  const logic::Coalition coalition = formulas_.internCoalition({members.begin(), members.end()});
  return logic::makeJunction(formulas_, logic::Op::And,
                             {internAtom(f), formulas_.make(op, operands, coalition)});
}

// After a prefix of an outcome, the same strategy enforces what remains of each conjunct. For
// example, <<a>>G p holds in each state of an outcome of its strategy.
logic::FormulaId LtlAbstraction::addUnfolding(logic::FormulaId strategic, logic::FormulaId goal) {
  const auto quantify = [&](logic::FormulaId path) {
    return internAtom(
        source_.make(source_.getOp(strategic), {path}, source_.getCoalition(strategic)));
  };
  const auto isStateFormula = [&](logic::FormulaId f) {
    return source_.getTraits(f).isStateFormula;
  };
  const logic::FormulaId path = source_.getFirstOperand(strategic);
  std::vector<logic::FormulaId> parts{goal};
  std::vector<logic::FormulaId> invariants;
  for (const logic::FormulaId conjunct :
       logic::getJunctionOperands(source_, logic::Op::And, path)) {
    ++tickCount_;
    if (isStateFormula(conjunct)) continue;
    const ExpansionRule rule = getExpansionRule(source_.getOp(conjunct));
    const logic::FormulaId first = source_.getFirstOperand(conjunct);
    const logic::FormulaId last = source_.getLastOperand(conjunct);
    if (source_.getTraits(conjunct).isPureUniversality) {
      invariants.push_back(conjunct);
    } else if (rule == ExpansionRule::Next && !isStateFormula(first)) {
      parts.push_back(formulas_.make(logic::Op::Next, {quantify(first)}));
    } else if (rule == ExpansionRule::Until && isStateFormula(last)) {
      parts.push_back(
          formulas_.make(logic::Op::Release, {translations_.at(last), quantify(conjunct)}));
    } else if (rule == ExpansionRule::Release && isStateFormula(first)) {
      parts.push_back(
          formulas_.make(logic::Op::Release, {translations_.at(first), quantify(conjunct)}));
    }
  }
  if (!invariants.empty()) {
    const logic::FormulaId invariant =
        logic::makeJunction(source_, logic::Op::And, std::move(invariants));
    parts.push_back(formulas_.make(logic::Op::Always, {quantify(invariant)}));
  }
  return logic::makeJunction(formulas_, logic::Op::And, std::move(parts));
}

}  // namespace tactus::detail::sat
