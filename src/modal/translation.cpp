#include "modal/translation.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "base/bottom_up.hpp"
#include "modal/options.hpp"

namespace tactus::detail::modal {
namespace {

using logic::FormulaId;
using logic::Op;

class Translator {
 public:
  Translator(const logic::FormulaManager& formulas, FormulaGraph& graph, base::Budget& budget)
      : formulas_(formulas), graph_(graph), budget_(budget), uses_(formulas.size()) {}

  Translation translate(std::span<const FormulaId> conjuncts) {
    recordUses(conjuncts);
    for (const FormulaId conjunct : conjuncts) {
      result_.conjuncts.push_back(base::computeBottomUp(
          conjunct, literals_, budget_,
          [&](FormulaId f, std::vector<FormulaId>& dependencies) {
            for (const SignedFormula operand : listOperands(f))
              dependencies.push_back(operand.formula);
          },
          [&](FormulaId f) { return translateNode(f); }));
    }
    return std::move(result_);
  }

 private:
  struct Uses {
    std::uint32_t count = 0;
    bool isPositive = false;
    bool isNegative = false;
  };
  struct SignedFormula {
    FormulaId formula;
    bool isNegated;
  };

  static bool negatesOperand(Op op, std::size_t index) {
    return op == Op::Not || (op == Op::Implies && index == 0);
  }
  static bool isDisjunction(Op op) { return op == Op::Or || op == Op::Implies; }

  void recordUses(std::span<const FormulaId> conjuncts) {
    // A count of 2 prevents flattening.
    for (const FormulaId conjunct : conjuncts) uses_[conjunct] = {.count = 2, .isPositive = true};
    for (std::size_t index = formulas_.size(); index-- > 0;) {
      budget_.poll();
      const auto f = base::toId<FormulaId>(index);
      const Uses parent = uses_[f];
      if (parent.count == 0) continue;
      const Op op = formulas_.getOp(f);
      const bool isEquivalence = op == Op::Iff || op == Op::Xor;
      const auto operands = formulas_.getOperands(f);
      for (std::size_t i = 0; i < operands.size(); ++i) {
        Uses& uses = uses_[operands[i]];
        const bool isNegated = negatesOperand(op, i);
        ++uses.count;
        uses.isPositive |= isEquivalence || (isNegated ? parent.isNegative : parent.isPositive);
        uses.isNegative |= isEquivalence || (isNegated ? parent.isPositive : parent.isNegative);
      }
    }
  }

  // For a conjunction, its conjuncts, and for a disjunction those of its negation. Shared
  // subformulas are not flattened.
  std::vector<SignedFormula> listOperands(FormulaId root) {
    const Op rootOp = formulas_.getOp(root);
    std::vector<SignedFormula> result;
    if (rootOp != Op::And && !isDisjunction(rootOp)) {
      for (const FormulaId operand : formulas_.getOperands(root))
        result.push_back({operand, false});
      return result;
    }
    for (std::vector<SignedFormula> worklist{{root, rootOp != Op::And}}; !worklist.empty();) {
      budget_.poll();
      const auto [f, isNegated] = worklist.back();
      worklist.pop_back();
      const Op op = formulas_.getOp(f);
      const bool isFlattened = op == Op::Not || (isNegated ? isDisjunction(op) : op == Op::And);
      if (!isFlattened || (f != root && uses_[f].count > 1)) {
        result.push_back({f, isNegated});
        continue;
      }
      const auto operands = formulas_.getOperands(f);
      for (std::size_t i = operands.size(); i-- > 0;)
        worklist.push_back({operands[i], isNegated != negatesOperand(op, i)});
    }
    return result;
  }

  Literal translateAtom(FormulaId f) {
    const Uses uses = uses_[f];
    if (uses.isPositive == uses.isNegative || !options_.isEnabled("modal.pure-atoms"))
      return graph_.makeAtom(formulas_.getAtom(f));
    if (uses.isNegative) return kFalseLiteral;
    result_.trueAtoms.push_back(formulas_.getAtom(f));
    return kTrueLiteral;
  }

  Literal makeXor(Literal left, Literal right) {
    return graph_.makeAnd({~graph_.makeAnd({left, right}), ~graph_.makeAnd({~left, ~right})});
  }

  Literal translateKnowledge(FormulaId f, Literal operand) {
    const auto group = formulas_.getMembers(formulas_.getCoalition(f));
    const Op op = formulas_.getOp(f);
    if (op == Op::CommonKnowledge) return graph_.makeCommonKnowledge(group, operand);
    if (op == Op::DistributedKnowledge)
      return graph_.makeBox(graph_.internRelation(group), operand);
    std::vector<Literal> boxes;
    for (const logic::AgentId& agent : group)
      boxes.push_back(graph_.makeBox(graph_.internRelation({&agent, 1}), operand));
    return graph_.makeAnd(std::move(boxes));
  }

  Literal translateNode(FormulaId f) {
    std::vector<Literal> operands;
    for (const auto [operand, isNegated] : listOperands(f))
      operands.push_back(isNegated ? ~literals_.at(operand) : literals_.at(operand));
    switch (formulas_.getOp(f)) {
      case Op::True: return kTrueLiteral;
      case Op::False: return kFalseLiteral;
      case Op::Atom: return translateAtom(f);
      case Op::Not: return ~operands[0];
      case Op::And: return graph_.makeAnd(std::move(operands));
      case Op::Or:
      case Op::Implies: return ~graph_.makeAnd(std::move(operands));
      case Op::Xor: return makeXor(operands[0], operands[1]);
      case Op::Iff: return ~makeXor(operands[0], operands[1]);
      case Op::Box: return graph_.makeBox(kTransitions, operands[0]);
      case Op::Diamond: return ~graph_.makeBox(kTransitions, ~operands[0]);
      case Op::Knows:
      case Op::EverybodyKnows:
      case Op::DistributedKnowledge:
      case Op::CommonKnowledge: return translateKnowledge(f, operands[0]);
      case Op::Next:
      case Op::Eventually:
      case Op::Always:
      case Op::Until:
      case Op::Release:
      case Op::WeakUntil:
      case Op::StrongRelease:
      case Op::WeakNext:
      case Op::Yesterday:
      case Op::WeakYesterday:
      case Op::Once:
      case Op::Historically:
      case Op::Since:
      case Op::Triggered:
      case Op::Postpone:
      case Op::Strategic:
      case Op::DualStrategic:
      case Op::AllPaths:
      case Op::SomePath:
      case Op::Deontic: break;
    }
    throw std::logic_error("a modal formula has a temporal, strategic or deontic operator");
  }

  const logic::FormulaManager& formulas_;
  FormulaGraph& graph_;
  base::Budget& budget_;
  ModalOptions options_{budget_};
  base::IdVector<FormulaId, Uses> uses_;
  base::HashMap<FormulaId, Literal> literals_;
  Translation result_;
};

}  // namespace

Translation translateConjuncts(const logic::FormulaManager& formulas,
                               std::span<const logic::FormulaId> conjuncts, FormulaGraph& graph,
                               base::Budget& budget) {
  return Translator(formulas, graph, budget).translate(conjuncts);
}

}  // namespace tactus::detail::modal
