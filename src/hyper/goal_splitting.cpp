#include "hyper/goal_splitting.hpp"

#include <algorithm>
#include <utility>

#include "logic/simplifier.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::size_t kMaxSplitDepth = 6;
constexpr std::size_t kMaxPersistenceGroupSize = 4;

enum class Granularity : std::uint8_t { Goals, Subgoals };

class GoalSplitter {
 public:
  GoalSplitter(logic::FormulaManager& formulas, Granularity granularity, base::Budget& budget)
      : formulas_(formulas),
        granularity_(granularity),
        budget_(budget),
        negation_(formulas, budget) {}

  // NOLINTBEGIN(misc-no-recursion): `depth` bounds it
  std::vector<logic::FormulaId> splitFormula(logic::FormulaId f, std::size_t depth) {
    budget_.poll();
    if (depth == kMaxSplitDepth || negation_.isBounded(f)) return {f};
    const logic::Op op = formulas_.getOp(f);
    if (op == logic::Op::And) return splitConjunction(f, depth);
    if (op == logic::Op::Or) return splitDisjunction(f, depth);
    if (granularity_ == Granularity::Subgoals &&
        formulas_.startsWithDualPair(f, logic::Op::Eventually))
      return splitPersistence(f);
    if (op != logic::Op::Always && op != logic::Op::Next) return {f};
    std::vector<logic::FormulaId> conjuncts = splitFormula(formulas_.getFirstOperand(f), depth + 1);
    for (logic::FormulaId& conjunct : conjuncts) conjunct = formulas_.make(op, {conjunct});
    return conjuncts;
  }

 private:
  // The bounded operands make one letter of the automaton, and so stay together.
  std::vector<logic::FormulaId> splitConjunction(logic::FormulaId f, std::size_t depth) {
    std::vector<logic::FormulaId> conjuncts;
    std::vector<logic::FormulaId> bounded;
    for (const logic::FormulaId operand : formulas_.getOperands(f))
      base::append(negation_.isBounded(operand) ? bounded : conjuncts,
                   splitFormula(operand, depth + 1));
    if (!bounded.empty())
      conjuncts.insert(conjuncts.begin(), logic::makeJunction(formulas_, logic::Op::And, bounded));
    return conjuncts;
  }

  // Only the operand with the most conjuncts is split.
  std::vector<logic::FormulaId> splitDisjunction(logic::FormulaId f, std::size_t depth) {
    std::vector<logic::FormulaId> operands;
    base::append(operands, formulas_.getOperands(f));
    std::vector<logic::FormulaId> conjuncts;
    std::size_t splitIndex = 0;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      std::vector<logic::FormulaId> operandConjuncts = splitFormula(operands[i], depth + 1);
      if (operandConjuncts.size() > conjuncts.size())
        std::tie(conjuncts, splitIndex) = std::pair(std::move(operandConjuncts), i);
    }
    for (logic::FormulaId& conjunct : conjuncts) {
      operands[splitIndex] = conjunct;
      conjunct = logic::makeJunction(formulas_, logic::Op::Or, operands);
    }
    return conjuncts;
  }
  // NOLINTEND(misc-no-recursion)

  std::vector<logic::FormulaId> splitPersistence(logic::FormulaId f) {
    const logic::FormulaId body = formulas_.getFirstOperand(formulas_.getFirstOperand(f));
    std::vector<std::vector<logic::FormulaId>> groups;
    for (const logic::FormulaId part :
         logic::getJunctionOperands(formulas_, logic::Op::And, body)) {
      if (groups.empty() || groups.back().size() == kMaxPersistenceGroupSize) groups.emplace_back();
      groups.back().push_back(part);
    }
    std::vector<logic::FormulaId> conjuncts;
    conjuncts.reserve(groups.size());
    for (std::vector<logic::FormulaId>& group : groups) {
      const logic::FormulaId conjunction =
          logic::makeJunction(formulas_, logic::Op::And, std::move(group));
      conjuncts.push_back(formulas_.make(logic::Op::Eventually,
                                         {formulas_.make(logic::Op::Always, {conjunction})}));
    }
    return conjuncts;
  }

  logic::FormulaManager& formulas_;
  Granularity granularity_;
  base::Budget& budget_;
  logic::Negator negation_;
};

}  // namespace

std::vector<HyperGoal> splitIntoGoals(HyperFormula& formula, base::Budget& budget) {
  if (!formula.isUniversal()) return {{formula.body, {formula.body}}};
  logic::FormulaManager& formulas = formula.formulas;
  const logic::FormulaId normal = logic::Simplifier(
      formulas, budget)(logic::toNegationNormalForm(formulas, formula.body, budget));
  GoalSplitter subgoalSplitter(formulas, Granularity::Subgoals, budget);
  std::vector<HyperGoal> goals;
  for (const logic::FormulaId goal :
       GoalSplitter(formulas, Granularity::Goals, budget).splitFormula(normal, 0))
    goals.push_back({goal, subgoalSplitter.splitFormula(goal, 0)});
  return goals;
}

}  // namespace tactus::detail::hyper
