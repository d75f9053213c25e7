#include "logic/implication.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "logic/normal_form.hpp"

namespace tactus::detail::logic {
namespace {

constexpr std::size_t kStepsPerQuery = 4;
constexpr std::size_t kQuickStepLimit = 20'000;
constexpr std::size_t kQuickMaxDepth = 150;
constexpr std::size_t kThoroughStepLimit = 20'000'000;
constexpr std::size_t kThoroughMaxDepth = 4000;

// A fixpoint operator as a binary one: F b is true U b, and G b is false R b.
struct Fixpoint {
  bool isUntilLike;  // U or W, rather than R or M
  bool isStrong;     // U or M
  FormulaId left;
  FormulaId right;
};

std::optional<Fixpoint> matchFixpoint(const FormulaManager& formulas, FormulaId f) {
  const Op op = formulas.getOp(f);
  if (op == Op::Eventually) return Fixpoint{true, true, kTrue, formulas.getFirstOperand(f)};
  if (op == Op::Always) return Fixpoint{false, false, kFalse, formulas.getFirstOperand(f)};
  if (!isLeastFixpoint(op) && !isGreatestFixpoint(op)) return std::nullopt;
  return Fixpoint{hasDisjunctiveUnfolding(op), isLeastFixpoint(op), formulas.getFirstOperand(f),
                  formulas.getLastOperand(f)};
}

bool quantifierImplies(const FormulaManager& formulas, FormulaId f, FormulaId g) {
  const auto premiseAgents = formulas.getMembers(formulas.getCoalition(f));
  const auto conclusionAgents = formulas.getMembers(formulas.getCoalition(g));
  if (formulas.getOp(g) == Op::Strategic)
    return formulas.getOp(f) == Op::Strategic && base::isSubset(premiseAgents, conclusionAgents);
  return formulas.getOp(f) == Op::Strategic ? base::areDisjoint(premiseAgents, conclusionAgents)
                                            : base::isSubset(conclusionAgents, premiseAgents);
}

}  // namespace

ImplicationChecker::ImplicationChecker(const FormulaManager& formulas, Precision precision)
    : formulas_(formulas),
      remainingSteps_(precision == Precision::Quick ? kQuickStepLimit : kThoroughStepLimit),
      maxDepth_(precision == Precision::Quick ? kQuickMaxDepth : kThoroughMaxDepth) {}

bool ImplicationChecker::operator()(FormulaId premise, FormulaId conclusion) {
  remainingSteps_ += kStepsPerQuery;
  return implies(premise, conclusion);
}

ImplicationChecker::Window ImplicationChecker::getWindow(FormulaId f) {
  const Op op = formulas_.getOp(f);
  // The operand that contains the rest of a window was created after the others.
  const auto hasTail = [&](FormulaId junction) {
    return formulas_.getOp(junction) == op && (op == Op::And || op == Op::Or) &&
           formulas_.getOp(formulas_.getLastOperand(junction)) == Op::Next;
  };
  std::vector<FormulaId> junctions;
  for (; hasTail(f) && !windows_.contains(f);
       f = formulas_.getFirstOperand(formulas_.getLastOperand(f)))
    junctions.push_back(f);
  Window window = hasTail(f) ? windows_.at(f) : Window{op, f, 1};
  for (const FormulaId junction : std::views::reverse(junctions)) {
    const auto operands = formulas_.getOperands(junction);
    const auto head = operands.first(operands.size() - 1);
    const bool isExtension =
        (head.size() == 1 && head[0] == window.operand) ||
        std::ranges::equal(head, getJunctionOperands(formulas_, op, window.operand));
    window = isExtension ? Window{op, window.operand, window.length + 1} : Window{op, junction, 1};
    windows_.emplace(junction, window);
  }
  return window;
}

// NOLINTBEGIN(misc-no-recursion): `maxDepth_` bounds it

bool ImplicationChecker::implies(FormulaId f, FormulaId g) {
  if (f == g || f == kFalse || g == kTrue) return true;
  if (remainingSteps_ == 0 || depth_ == maxDepth_) return false;
  --remainingSteps_;
  const auto isLeaf = [&](FormulaId h) {
    return formulas_.getOperands(h).empty() || formulas_.getOp(h) == Op::Not;
  };
  if (isLeaf(f) && isLeaf(g)) return false;
  // The rules would take as many steps as the windows are long.
  if (formulas_.getOp(f) == formulas_.getOp(g)) {
    const Window premise = getWindow(f);
    const Window conclusion = getWindow(g);
    if (premise.operand == conclusion.operand && std::min(premise.length, conclusion.length) > 1)
      return (premise.length < conclusion.length) == (premise.op == Op::Or);
  }
  if (const auto entry = cache_.find({f, g}); entry != cache_.end()) return entry->second;
  ++depth_;
  const bool isProved =
      impliesByJunctions(f, g) || impliesByQuantifiers(f, g) || impliesByTemporalOperators(f, g);
  --depth_;
  cache_.emplace(std::pair(f, g), isProved);
  return isProved;
}

bool ImplicationChecker::impliesByJunctions(FormulaId f, FormulaId g) {
  const auto fs = formulas_.getOperands(f);
  const auto gs = formulas_.getOperands(g);
  const auto isImpliedByPremise = [&](FormulaId part) { return implies(f, part); };
  const auto impliesConclusion = [&](FormulaId part) { return implies(part, g); };
  if (formulas_.getOp(g) == Op::And) return std::ranges::all_of(gs, isImpliedByPremise);
  if (formulas_.getOp(f) == Op::Or) return std::ranges::all_of(fs, impliesConclusion);
  return (formulas_.getOp(f) == Op::And && std::ranges::any_of(fs, impliesConclusion)) ||
         (formulas_.getOp(g) == Op::Or && std::ranges::any_of(gs, isImpliedByPremise));
}

bool ImplicationChecker::impliesByQuantifiers(FormulaId f, FormulaId g) {
  const bool fQuantifies = isStrategic(formulas_.getOp(f));
  const bool gQuantifies = isStrategic(formulas_.getOp(g));
  if (fQuantifies && gQuantifies) {
    return quantifierImplies(formulas_, f, g) &&
           implies(formulas_.getFirstOperand(f), formulas_.getFirstOperand(g));
  }
  if (fQuantifies)
    return formulas_.getTraits(g).isStateFormula && implies(formulas_.getFirstOperand(f), g);
  return gQuantifies && formulas_.getTraits(f).isStateFormula &&
         implies(f, formulas_.getFirstOperand(g));
}

bool ImplicationChecker::impliesByTemporalOperators(FormulaId f, FormulaId g) {
  const bool fIsNext = formulas_.getOp(f) == Op::Next;
  const bool isPremiseUniversal = formulas_.getTraits(f).isPureUniversality;
  const bool isConclusionEventual = formulas_.getTraits(g).isPureEventuality;
  if (formulas_.getOp(g) == Op::Next) {
    if (fIsNext) return implies(formulas_.getFirstOperand(f), formulas_.getFirstOperand(g));
    if (isPremiseUniversal && implies(f, formulas_.getFirstOperand(g))) return true;
  }
  if (fIsNext && isConclusionEventual && implies(formulas_.getFirstOperand(f), g)) return true;

  const auto from = matchFixpoint(formulas_, f);
  const auto to = matchFixpoint(formulas_, g);
  if (from && to && from->isUntilLike == to->isUntilLike && (from->isStrong || !to->isStrong) &&
      implies(from->left, to->left) && implies(from->right, to->right)) {
    return true;
  }
  if (to && (to->isUntilLike || (isPremiseUniversal && !to->isStrong)) && implies(f, to->right))
    return true;
  if (to && to->isUntilLike && !to->isStrong && isPremiseUniversal && implies(f, to->left))
    return true;
  if (from && !from->isUntilLike && from->isStrong && isConclusionEventual &&
      implies(from->left, g))
    return true;
  return from && (!from->isUntilLike || (isConclusionEventual && from->isStrong)) &&
         implies(from->right, g);
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::logic
