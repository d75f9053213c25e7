#include "logic/normal_form.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/bottom_up.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/lowering/past_elimination.hpp"

namespace tactus::detail::logic {
namespace {

class NnfConverter {
 public:
  struct Options {
    bool isFinite = false;
    bool hasSharedJunctions = false;  // so that flattening them as a tree could be exponential
  };

  NnfConverter(FormulaManager& formulas, base::Budget& budget, Options options)
      : formulas_(formulas), budget_(budget), options_(options) {}

  FormulaId run(FormulaId root) {
    return base::computeBottomUp(
        stripNegations({root, true}), results_, budget_,
        [&](SignedFormula key, std::vector<SignedFormula>& dependencies) {
          listOperands(key, dependencies);
        },
        [&](SignedFormula key) { return build(key); });
  }

 private:
  using SignedFormula = std::pair<FormulaId, bool>;  // a formula and its polarity

  [[nodiscard]] SignedFormula stripNegations(SignedFormula key) const {
    while (formulas_.getOp(key.first) == Op::Not)
      key = {formulas_.getFirstOperand(key.first), !key.second};
    return key;
  }

  [[nodiscard]] std::optional<Op> findJunctionOp(SignedFormula key) const {
    const Op written = formulas_.getOp(key.first);
    const Op op = written == Op::Implies ? Op::Or : written;
    if (!isJunction(op)) return std::nullopt;
    return key.second ? op : getDual(op);
  }

  // Flattens nested junctions of one kind in a single traversal, so that a long chain takes linear
  // time.
  void listOperands(SignedFormula key, std::vector<SignedFormula>& parts) const {
    const Op op = formulas_.getOp(key.first);
    const std::optional<Op> junction = findJunctionOp(key);
    if (!junction) {
      for (const FormulaId operand : formulas_.getOperands(key.first)) {
        if (op == Op::Iff || op == Op::Xor) parts.push_back(stripNegations({operand, !key.second}));
        parts.push_back(stripNegations({operand, key.second}));
      }
      return;
    }
    base::HashSet<SignedFormula> flattened;
    for (std::vector<SignedFormula> worklist{key}; !worklist.empty();) {
      const SignedFormula part = worklist.back();
      worklist.pop_back();
      if (findJunctionOp(part) != junction) {
        parts.push_back(part);
        continue;
      }
      if (options_.hasSharedJunctions && !flattened.insert(part).second) continue;
      const auto operands = formulas_.getOperands(part.first);
      for (std::size_t i = operands.size(); i-- > 0;) {
        const bool isPremise = i == 0 && formulas_.getOp(part.first) == Op::Implies;
        worklist.push_back(stripNegations({operands[i], part.second != isPremise}));
      }
    }
  }

  FormulaId build(SignedFormula key) {
    const auto [f, positive] = key;
    std::vector<SignedFormula> parts;
    listOperands(key, parts);
    std::vector<FormulaId> operands;
    operands.reserve(parts.size());
    for (const SignedFormula& part : parts) operands.push_back(results_.at(part));
    if (const auto junction = findJunctionOp(key)) {
      return makeJunction(formulas_, *junction, std::move(operands));
    }

    const auto applyPolarity = [unnegated = positive](Op op) {
      return unnegated ? op : getDual(op);
    };
    const Op op = formulas_.getOp(f);
    switch (op) {
      case Op::Atom: return positive ? f : formulas_.make(Op::Not, {f});
      case Op::Iff:
      case Op::Xor: return buildEquivalence(operands, positive == (op == Op::Iff));
      case Op::Box:
      case Op::Diamond: operands = {formulas_.make(Op::Next, operands)}; [[fallthrough]];
      case Op::AllPaths:
      case Op::SomePath: {
        const bool all = op == Op::Box || op == Op::AllPaths;
        return formulas_.make(applyPolarity(all ? Op::Strategic : Op::DualStrategic), operands);
      }
      case Op::True:
      case Op::False:
      case Op::Postpone:
      case Op::Strategic:
      case Op::DualStrategic:
        return formulas_.make(applyPolarity(op), operands, formulas_.getCoalition(f));
      case Op::Next:
      case Op::WeakNext: {
        const bool isWeak = options_.isFinite && positive == (op == Op::WeakNext);
        return formulas_.makeBounded(isWeak ? Op::WeakNext : Op::Next, formulas_.getBounds(f),
                                     operands);
      }
      case Op::Yesterday:
      case Op::WeakYesterday:
      case Op::Once:
      case Op::Historically:
      case Op::Since:
      case Op::Triggered:
      case Op::Eventually:
      case Op::Always:
      case Op::Until:
      case Op::Release:
      case Op::WeakUntil:
      case Op::StrongRelease:
        return formulas_.makeBounded(applyPolarity(op), formulas_.getBounds(f), operands);
      // The first four are handled above, and the precondition excludes the others.
      case Op::Not:
      case Op::And:
      case Op::Or:
      case Op::Implies:
      case Op::Knows:
      case Op::EverybodyKnows:
      case Op::DistributedKnowledge:
      case Op::CommonKnowledge:
      case Op::Deontic: break;
    }
    throw std::logic_error("an operator that was not lowered reached the normal form");
  }

  // `sides` holds the left side in both polarities, then the right side in the same two.
  FormulaId buildEquivalence(const std::vector<FormulaId>& sides, bool isEquivalence) {
    const auto makeDisjunction = [&](std::size_t left, std::size_t right) {
      return makeJunction(formulas_, Op::Or, {sides[left], sides[right]});
    };
    return makeJunction(
        formulas_, Op::And,
        {makeDisjunction(0, isEquivalence ? 3 : 2), makeDisjunction(1, isEquivalence ? 2 : 3)});
  }

  FormulaManager& formulas_;
  base::Budget& budget_;
  Options options_;
  base::HashMap<SignedFormula, FormulaId> results_;
};

}  // namespace

FormulaId toNegationNormalForm(FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  f = NnfConverter(formulas, budget, {}).run(f);
  if (!formulas.getTraits(f).isExtended()) return f;
  return NnfConverter(formulas, budget, {.hasSharedJunctions = true})
      .run(eliminatePast(formulas, expandBounds(formulas, f, budget), budget));
}

FormulaId toExtendedNormalForm(FormulaManager& formulas, FormulaId f, bool isFinite,
                               base::Budget& budget) {
  return NnfConverter(formulas, budget, {.isFinite = isFinite}).run(f);
}

FormulaId makeJunction(FormulaManager& formulas, Op op, std::vector<FormulaId> operands) {
  const FormulaId neutral = op == Op::And ? kTrue : kFalse;
  const FormulaId absorbing = op == Op::And ? kFalse : kTrue;
  std::erase(operands, neutral);
  base::makeSet(operands);
  const bool absorbed = std::ranges::any_of(operands, [&](FormulaId f) {
    return f == absorbing || (formulas.getOp(f) == Op::Not &&
                              base::setContains(operands, formulas.getFirstOperand(f)));
  });
  if (absorbed) return absorbing;
  if (operands.empty()) return neutral;
  return operands.size() == 1 ? operands[0] : formulas.make(op, operands);
}

std::span<const FormulaId> getJunctionOperands(const FormulaManager& formulas, Op op,
                                               const FormulaId& f) {
  return formulas.getOp(f) == op ? formulas.getOperands(f) : std::span(&f, 1);
}

FormulaId Negator::operator()(FormulaId f) {
  return base::computeBottomUp(
      f, negations_, budget_,
      [&](FormulaId g, std::vector<FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(g));
      },
      [&](FormulaId g) {
        const FormulaId negated = negateNode(g);
        negations_.emplace(negated, g);
        return negated;
      });
}

FormulaId Negator::negateNode(FormulaId f) {
  const Op op = formulas_.getOp(f);
  switch (op) {
    case Op::Atom: return formulas_.make(Op::Not, {f});
    case Op::Not: return formulas_.getFirstOperand(f);
    case Op::True:
    case Op::False:
    case Op::And:
    case Op::Or:
    case Op::Next:
    case Op::Postpone:
    case Op::Eventually:
    case Op::Always:
    case Op::Until:
    case Op::Release:
    case Op::WeakUntil:
    case Op::StrongRelease:
    case Op::Yesterday:
    case Op::WeakYesterday:
    case Op::Once:
    case Op::Historically:
    case Op::Since:
    case Op::Triggered:
    case Op::Strategic:
    case Op::DualStrategic:
    case Op::AllPaths:
    case Op::SomePath:
    case Op::Box:
    case Op::Diamond: break;
    case Op::WeakNext:
    case Op::Xor:
    case Op::Implies:
    case Op::Iff:
    case Op::Knows:
    case Op::EverybodyKnows:
    case Op::DistributedKnowledge:
    case Op::CommonKnowledge:
    case Op::Deontic:
      throw std::logic_error("an operator that was not lowered reached the normal form");
  }
  std::vector<FormulaId> operands;
  for (const FormulaId operand : formulas_.getOperands(f))
    operands.push_back(negations_.at(operand));
  if (isJunction(op)) std::ranges::sort(operands);
  if (isTemporal(op)) return formulas_.makeBounded(getDual(op), formulas_.getBounds(f), operands);
  return formulas_.make(getDual(op), operands, formulas_.getCoalition(f));
}

}  // namespace tactus::detail::logic
