#include "automata/delta2_rewriting.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "base/bottom_up.hpp"

namespace tactus::detail::automata {

logic::FormulaId makeFolded(logic::FormulaManager& formulas, logic::Op op,
                            std::vector<logic::FormulaId> operands) {
  using logic::Op;
  if (logic::isJunction(op)) return logic::makeJunction(formulas, op, std::move(operands));
  const auto isConstant = [](logic::FormulaId f) { return f <= logic::kFalse; };
  const logic::FormulaId left = operands.front();
  const logic::FormulaId right = operands.back();
  if (operands.size() == 1) return isConstant(left) ? left : formulas.make(op, operands);
  const bool isUntilLike = logic::hasDisjunctiveUnfolding(op);
  // The value of `right` that ends the fixpoint at once.
  const logic::FormulaId decisive = isUntilLike ? logic::kTrue : logic::kFalse;
  const Op unary = logic::isLeastFixpoint(op) ? Op::Eventually : Op::Always;
  const bool needsRight = op == Op::Until || op == Op::Release;
  if (right == decisive || (isConstant(left) && left != decisive)) return right;
  if (isConstant(right) && needsRight) return right;
  if (left == decisive) return needsRight ? formulas.make(unary, {right}) : left;
  return isConstant(right) ? formulas.make(unary, {left}) : formulas.make(op, operands);
}

logic::FormulaId Delta2Rewriter::applyRule(logic::FormulaId f) {
  if (const std::optional<logic::FormulaId> cases = extractPrefixIndependent(f)) return *cases;
  if (formulas_.startsWithDualPair(f, logic::Op::Always)) return rewriteRecurringGoal(f);
  if (formulas_.startsWithDualPair(f, logic::Op::Eventually))
    return negate_(rewriteRecurringGoal(negate_(f)));
  // The outermost operator stays, so G f tends to a recurrence formula, and F f to a persistence
  // one.
  if (logic::isGreatestFixpoint(formulas_.getOp(f))) return negate_(rewriteInvariant(negate_(f)));
  return rewriteInvariant(f);
}

// f[g] = (g & f[true]) | f[false] for a prefix-independent g. Several such operands of one junction
// are extracted together.
std::optional<logic::FormulaId> Delta2Rewriter::extractPrefixIndependent(logic::FormulaId f) {
  for (const logic::FormulaId parent : listSubformulas(f)) {
    std::vector<logic::FormulaId> extracted;
    std::vector<logic::FormulaId> others;
    for (const logic::FormulaId operand : formulas_.getOperands(parent)) {
      const logic::Traits traits = formulas_.getTraits(operand);
      (traits.isPrefixIndependent() && !traits.isStateFormula ? extracted : others)
          .push_back(operand);
    }
    if (extracted.empty()) continue;
    const logic::Op op = formulas_.getOp(parent);
    const auto assume = [&](logic::FormulaId value) {
      if (!logic::isJunction(op)) return substitute(f, extracted[0], value);
      return substitute(f, parent, makeFolded(formulas_, op, base::uniteSets({value}, others)));
    };
    const logic::FormulaId ifTrue = assume(logic::kTrue);
    const logic::FormulaId otherwise = assume(logic::kFalse);
    return makeCaseSplit(
        logic::isJunction(op) ? makeFolded(formulas_, op, extracted) : extracted[0], ifTrue,
        otherwise);
  }
  return std::nullopt;
}

// G F g[a W b] = (F G a & G F g[true]) | G F g[a U b].
logic::FormulaId Delta2Rewriter::rewriteRecurringGoal(logic::FormulaId f) {
  for (const logic::FormulaId weak : listSubformulas(formulas_.getFirstOperand(f))) {
    if (!logic::isGreatestFixpoint(formulas_.getOp(weak))) continue;
    const logic::FormulaId ifTrue = substitute(f, weak, logic::kTrue);
    const logic::FormulaId otherwise = substitute(f, weak, toggleStrength(weak));
    return makeCaseSplit(makeLimit(logic::Op::Eventually, getLimitOperand(weak)), ifTrue,
                         otherwise);
  }
  throw std::logic_error("rewriteRecurringGoal: `f` is a recurrence formula");
}

// g[a U b] W c = (G F b & g[a W b] W c) | g[a U b] U (c | G g[false]), for the outermost such W.
logic::FormulaId Delta2Rewriter::rewriteInvariant(logic::FormulaId f) {
  using logic::Op;
  for (const logic::FormulaId weak : listSubformulas(f)) {
    const Op op = formulas_.getOp(weak);
    if (!logic::isGreatestFixpoint(op)) continue;
    const logic::FormulaId invariant = getLimitOperand(weak);
    if (formulas_.getTraits(negate_(invariant)).isGuarantee) continue;
    const std::vector<logic::FormulaId> parts = listSubformulas(invariant);
    const logic::FormulaId strong = *std::ranges::find_if(
        parts, [&](logic::FormulaId g) { return logic::isLeastFixpoint(formulas_.getOp(g)); });
    logic::FormulaId exit =
        makeFolded(formulas_, Op::Always, {substitute(invariant, strong, logic::kFalse)});
    if (op != Op::Always) {
      const logic::FormulaId other =
          op == Op::Release ? formulas_.getFirstOperand(weak) : formulas_.getLastOperand(weak);
      exit = makeFolded(formulas_, Op::Or, {other, exit});
    }
    const logic::FormulaId finite =
        op == Op::Release ? makeFolded(formulas_, Op::StrongRelease, {exit, invariant})
                          : makeFolded(formulas_, Op::Until, {invariant, exit});
    const logic::FormulaId ifTrue = substitute(f, strong, toggleStrength(strong));
    const logic::FormulaId otherwise = substitute(f, weak, finite);
    return makeCaseSplit(makeLimit(Op::Always, getLimitOperand(strong)), ifTrue, otherwise);
  }
  throw std::logic_error("rewriteInvariant: `f` is a persistence formula");
}

std::vector<logic::FormulaId> Delta2Rewriter::listSubformulas(logic::FormulaId f) const {
  std::vector<logic::FormulaId> found{f};
  base::HashSet<logic::FormulaId> visited;
  for (std::size_t next = 0; next < found.size(); ++next) {
    budget_.poll();
    for (const logic::FormulaId operand : formulas_.getOperands(found[next])) {
      if (!formulas_.getTraits(operand).isStateFormula && visited.insert(operand).second)
        found.push_back(operand);
    }
  }
  std::ranges::sort(found, std::greater());
  return found;
}

logic::FormulaId Delta2Rewriter::substitute(logic::FormulaId f, logic::FormulaId from,
                                            logic::FormulaId to) {
  base::HashMap<logic::FormulaId, logic::FormulaId> results{{from, to}};
  const auto isUnchanged = [&](logic::FormulaId g) {
    return g < from || formulas_.getTraits(g).isStateFormula;
  };
  return base::computeBottomUp(
      f, results, budget_,
      [&](logic::FormulaId g, std::vector<logic::FormulaId>& dependencies) {
        if (!isUnchanged(g)) base::append(dependencies, formulas_.getOperands(g));
      },
      [&](logic::FormulaId g) {
        if (isUnchanged(g)) return g;
        std::vector<logic::FormulaId> operands;
        for (const logic::FormulaId operand : formulas_.getOperands(g))
          operands.push_back(results.at(operand));
        return makeFolded(formulas_, formulas_.getOp(g), std::move(operands));
      });
}

logic::FormulaId Delta2Rewriter::toggleStrength(logic::FormulaId fixpoint) {
  using logic::Op;
  const Op op = formulas_.getOp(fixpoint);
  const bool isStrong = logic::isLeastFixpoint(op);
  const auto operands = formulas_.getOperands(fixpoint);
  if (operands.size() == 1) return isStrong ? logic::kTrue : logic::kFalse;
  const Op until = isStrong ? Op::WeakUntil : Op::Until;
  const Op release = isStrong ? Op::Release : Op::StrongRelease;
  return makeFolded(formulas_, logic::hasDisjunctiveUnfolding(op) ? until : release,
                    {operands[0], operands[1]});
}

logic::FormulaId Delta2Rewriter::getLimitOperand(logic::FormulaId fixpoint) const {
  const logic::Op op = formulas_.getOp(fixpoint);
  return op == logic::Op::WeakUntil || op == logic::Op::StrongRelease
             ? formulas_.getFirstOperand(fixpoint)
             : formulas_.getLastOperand(fixpoint);
}

logic::FormulaId Delta2Rewriter::makeLimit(logic::Op outer, logic::FormulaId operand) {
  return makeFolded(formulas_, outer, {makeFolded(formulas_, logic::getDual(outer), {operand})});
}

logic::FormulaId Delta2Rewriter::makeCaseSplit(logic::FormulaId condition, logic::FormulaId ifTrue,
                                               logic::FormulaId otherwise) {
  return makeFolded(formulas_, logic::Op::Or,
                    {makeFolded(formulas_, logic::Op::And, {condition, ifTrue}), otherwise});
}

}  // namespace tactus::detail::automata
