#include "automata/acceptance_formula.hpp"

#include <algorithm>
#include <utility>

#include "automata/delta2_rewriting.hpp"
#include "base/bottom_up.hpp"

namespace tactus::detail::automata {

logic::FormulaId AcceptanceBuilder::makeFairness(logic::Op outer, logic::FormulaId letter) {
  return makeFolded(formulas_, outer, {makeFolded(formulas_, logic::getDual(outer), {letter})});
}

logic::FormulaId AcceptanceBuilder::getColour(logic::FormulaId fairness) {
  const logic::FormulaId letter = getLetter(fairness);
  return formulas_.getOp(fairness) == logic::Op::Always ? letter : negate_(letter);
}

logic::FormulaId AcceptanceBuilder::getOrigin(logic::FormulaId colour) const {
  const auto entry = origins_.find(colour);
  return entry == origins_.end() ? colour : entry->second;
}

logic::FormulaId AcceptanceBuilder::extendLetter(logic::FormulaId fairness, logic::Op op,
                                                 std::vector<logic::FormulaId> extra) {
  extra.push_back(getLetter(fairness));
  const logic::FormulaId extended =
      makeFairness(formulas_.getOp(fairness), makeFolded(formulas_, op, std::move(extra)));
  if (!formulas_.getTraits(extended).isStateFormula) {
    const logic::FormulaId origin = getOrigin(getColour(fairness));
    origins_.try_emplace(getColour(extended), origin);
  }
  return extended;
}

logic::FormulaId AcceptanceBuilder::distribute(logic::Op op, logic::FormulaId weak,
                                               logic::FormulaId acceptance) {
  base::HashMap<logic::FormulaId, logic::FormulaId> results;
  return base::computeBottomUp(
      acceptance, results, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        if (logic::isJunction(formulas_.getOp(f)))
          base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        if (!logic::isJunction(formulas_.getOp(f))) return extendLetter(f, op, {weak});
        std::vector<logic::FormulaId> operands;
        for (const logic::FormulaId operand : formulas_.getOperands(f))
          operands.push_back(results.at(operand));
        return makeFolded(formulas_, formulas_.getOp(f), std::move(operands));
      });
}

logic::FormulaId AcceptanceBuilder::makeJunction(logic::Op op,
                                                 const std::vector<logic::FormulaId>& operands) {
  const logic::Op mergeable = op == logic::Op::Or ? logic::Op::Always : logic::Op::Eventually;
  std::vector<logic::FormulaId> letters;
  std::vector<logic::FormulaId> merged;
  std::vector<logic::FormulaId> others;
  for (const logic::FormulaId& operand : operands) {
    if (formulas_.getTraits(operand).isStateFormula) {
      letters.push_back(operand);
      continue;
    }
    for (const logic::FormulaId part : logic::getJunctionOperands(formulas_, op, operand))
      (formulas_.getOp(part) == mergeable ? merged : others).push_back(part);
  }
  if (!merged.empty()) {
    for (const logic::FormulaId part : merged) letters.push_back(getLetter(part));
    others.push_back(extendLetter(merged[0], op, std::move(letters)));
    return makeFolded(formulas_, op, std::move(others));
  }
  const logic::FormulaId weak = makeFolded(formulas_, op, std::move(letters));
  const logic::FormulaId rest = makeFolded(formulas_, op, std::move(others));
  if (weak <= logic::kFalse || rest <= logic::kFalse)
    return makeFolded(formulas_, op, {weak, rest});
  return distribute(op, weak, rest);
}

logic::FormulaId AcceptanceBuilder::makeRoot(std::vector<logic::FormulaId> conjuncts) {
  for (logic::FormulaId& conjunct : conjuncts) {
    if (formulas_.getTraits(conjunct).isStateFormula)
      conjunct = makeFairness(logic::Op::Eventually, conjunct);
  }
  return makeJunction(logic::Op::And, conjuncts);
}

std::vector<logic::FormulaId> AcceptanceBuilder::listColours(logic::FormulaId acceptance) {
  std::vector<std::vector<logic::FormulaId>> groups;
  base::HashMap<logic::FormulaId, std::size_t> groupIndices;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector worklist{acceptance}; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (f <= logic::kFalse || !visited.insert(f).second) continue;
    if (logic::isJunction(formulas_.getOp(f))) {
      // Nested junctions are visited first, since only they constrain the order.
      const auto operands = formulas_.getOperands(f);
      const auto first = worklist.insert(worklist.end(), operands.rbegin(), operands.rend());
      std::stable_partition(first, worklist.end(), [&](logic::FormulaId operand) {
        return !logic::isJunction(formulas_.getOp(operand));
      });
    } else if (const logic::FormulaId colour = getColour(f); visited.insert(colour).second) {
      const auto [entry, isNew] = groupIndices.try_emplace(getOrigin(colour), groups.size());
      if (isNew) groups.emplace_back();
      groups[entry->second].push_back(colour);
    }
  }
  std::vector<logic::FormulaId> colours;
  for (const std::vector<logic::FormulaId>& group : groups) base::append(colours, group);
  return colours;
}

}  // namespace tactus::detail::automata
