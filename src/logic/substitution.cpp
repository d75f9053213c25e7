#include "logic/substitution.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::logic {
namespace {

bool isLiteral(Op op) {
  return op == Op::Atom || op == Op::Not;
}

// Rebuilds `root` from the literals up, and passes each rebuilt formula through `rewrite`.
template <class Rewrite>
FormulaId rewriteBottomUp(FormulaManager& formulas, FormulaId root, base::Budget& budget,
                          Rewrite rewrite) {
  base::HashMap<FormulaId, FormulaId> results;
  return base::computeBottomUp(
      root, results, budget,
      [&](FormulaId f, std::vector<FormulaId>& dependencies) {
        if (!isLiteral(formulas.getOp(f))) base::append(dependencies, formulas.getOperands(f));
      },
      [&](FormulaId f) {
        const Op op = formulas.getOp(f);
        if (isLiteral(op)) return rewrite(f);
        std::vector<FormulaId> operands;
        for (const FormulaId operand : formulas.getOperands(f))
          operands.push_back(results.at(operand));
        if (std::ranges::equal(operands, formulas.getOperands(f))) return rewrite(f);
        if (isJunction(op)) return rewrite(makeJunction(formulas, op, std::move(operands)));
        return rewrite(formulas.make(op, operands, formulas.getCoalition(f)));
      });
}

}  // namespace

LiteralOccurrences collectLiterals(const FormulaManager& formulas, FormulaId f,
                                   base::Budget& budget) {
  LiteralOccurrences found;
  base::HashSet<FormulaId> visited{f};
  for (std::vector<FormulaId> worklist{f}; !worklist.empty();) {
    budget.poll();
    const FormulaId g = worklist.back();
    worklist.pop_back();
    if (isLiteral(formulas.getOp(g))) {
      found.literals.push_back(g);
      continue;
    }
    for (const FormulaId operand : formulas.getOperands(g)) {
      if (visited.insert(operand).second) worklist.push_back(operand);
    }
  }
  base::makeSet(found.literals);
  found.subformulaCount = visited.size();
  return found;
}

std::vector<AtomId> collectAtoms(const FormulaManager& formulas,
                                 std::span<const FormulaId> literals) {
  std::vector<AtomId> atoms;
  for (const FormulaId literal : literals) {
    atoms.push_back(formulas.getAtom(
        formulas.getOp(literal) == Op::Not ? formulas.getFirstOperand(literal) : literal));
  }
  base::makeSet(atoms);
  return atoms;
}

FormulaId assumeLiterals(FormulaManager& formulas, FormulaId f,
                         const std::vector<FormulaId>& literals, base::Budget& budget) {
  return rewriteBottomUp(formulas, f, budget,
                         [&](FormulaId g) { return base::setContains(literals, g) ? kTrue : g; });
}

FormulaId eraseQuantifiers(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  return rewriteBottomUp(formulas, f, budget, [&](FormulaId g) {
    return isStrategic(formulas.getOp(g)) ? formulas.getFirstOperand(g) : g;
  });
}

FormulaId relaxToPath(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  const auto listCurrentOperands = [&](FormulaId g, std::vector<FormulaId>& parts) {
    if (formulas.getTraits(g).isStateFormula) return;
    switch (formulas.getOp(g)) {
      case Op::Next:
      case Op::Postpone:
      case Op::Eventually: return;
      case Op::Always:
      case Op::Release:
      case Op::StrongRelease: return base::append(parts, formulas.getOperands(g).last(1));
      case Op::And:
      case Op::Or:
      case Op::Until:
      case Op::WeakUntil: return base::append(parts, formulas.getOperands(g));
      case Op::True:
      case Op::False:
      case Op::Atom:
      case Op::Not:
      case Op::Xor:
      case Op::Implies:
      case Op::Iff:
      case Op::Strategic:
      case Op::DualStrategic:
      case Op::AllPaths:
      case Op::SomePath:
      case Op::Box:
      case Op::Diamond:
      case Op::WeakNext:
      case Op::Yesterday:
      case Op::WeakYesterday:
      case Op::Once:
      case Op::Historically:
      case Op::Since:
      case Op::Triggered:
      case Op::Knows:
      case Op::EverybodyKnows:
      case Op::DistributedKnowledge:
      case Op::CommonKnowledge:
      case Op::Deontic: break;
    }
    throw std::logic_error("an operator that was not lowered reached a substitution");
  };
  base::HashMap<FormulaId, FormulaId> currentConstraints;
  const auto buildCurrentConstraint = [&](FormulaId g) {
    std::vector<FormulaId> parts;
    listCurrentOperands(g, parts);
    if (parts.empty()) return formulas.getTraits(g).isStateFormula ? g : kTrue;
    for (FormulaId& part : parts) part = currentConstraints.at(part);
    return makeJunction(formulas, formulas.getOp(g) == Op::And ? Op::And : Op::Or,
                        std::move(parts));
  };
  return rewriteBottomUp(formulas, f, budget, [&](FormulaId g) {
    if (!isStrategic(formulas.getOp(g))) return g;
    if (formulas.isPathQuantifier(g, Op::Strategic)) return formulas.getFirstOperand(g);
    return base::computeBottomUp(formulas.getFirstOperand(g), currentConstraints, budget,
                                 listCurrentOperands, buildCurrentConstraint);
  });
}

FormulaId deferDisjunctions(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  return rewriteBottomUp(formulas, f, budget, [&](FormulaId g) {
    const Traits traits = formulas.getTraits(g);
    if (formulas.getOp(g) != Op::Or || !traits.isPureEventuality) return g;
    std::vector<FormulaId> disjuncts;
    base::append(disjuncts, formulas.getOperands(g));
    const auto recurring = std::ranges::find_if(
        disjuncts, [&](FormulaId h) { return formulas.startsWithDualPair(h, Op::Always); });
    for (FormulaId& disjunct : disjuncts) {
      if (recurring == disjuncts.end() || !formulas.startsWithDualPair(disjunct, Op::Eventually))
        continue;
      const FormulaId persistent = formulas.getFirstOperand(formulas.getFirstOperand(disjunct));
      disjunct = formulas.make(
          Op::Always,
          {makeJunction(formulas, Op::Or, {persistent, formulas.getFirstOperand(*recurring)})});
    }
    return formulas.make(Op::Eventually, {makeJunction(formulas, Op::Or, std::move(disjuncts))});
  });
}

FormulaId delayPrefixIndependent(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  const auto delay = [&](FormulaId g) {
    return formulas.getTraits(g).isPrefixIndependent() ? formulas.make(Op::Next, {g}) : g;
  };
  return rewriteBottomUp(formulas, f, budget, [&](FormulaId g) {
    if (!isStrategic(formulas.getOp(g))) return g;
    FormulaId path = delay(formulas.getFirstOperand(g));
    if (const Op op = formulas.getOp(path); isJunction(op)) {
      std::vector<FormulaId> parts;
      for (const FormulaId part : formulas.getOperands(path)) parts.push_back(delay(part));
      path = makeJunction(formulas, op, std::move(parts));
    }
    return formulas.make(formulas.getOp(g), {path}, formulas.getCoalition(g));
  });
}

}  // namespace tactus::detail::logic
