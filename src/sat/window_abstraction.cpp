#include "sat/window_abstraction.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <string>
#include <utility>

#include "logic/formula_builder.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/signal.hpp"

namespace tactus::detail::sat {
namespace {

// The steps at which a subformula matters, relative to the anchor.
using RelevantSteps = base::HashSet<std::pair<logic::FormulaId, std::int64_t>>;

// The operand of a window matters at both its ends. That of an unbounded operator matters at its
// own step and at each of `seeds`. Gives up above `maxCount` steps.
std::vector<std::int64_t> collectRelevantSteps(const logic::FormulaManager& formulas,
                                               logic::FormulaId root,
                                               const std::vector<std::int64_t>& seeds,
                                               std::size_t maxCount, base::Budget& budget) {
  base::HashSet<std::int64_t> steps;
  RelevantSteps visited;
  std::vector<std::pair<logic::FormulaId, std::int64_t>> worklist{{root, 0}};
  while (!worklist.empty() && steps.size() <= maxCount) {
    budget.poll();
    const auto [f, step] = worklist.back();
    worklist.pop_back();
    steps.insert(step);
    if (!formulas.getTraits(f).hasBounds || !visited.emplace(f, step).second) continue;
    std::vector<std::int64_t> operandSteps{step};
    if (logic::isTemporal(formulas.getOp(f))) {
      const logic::StepInterval window = logic::getWindow(formulas, f);
      operandSteps = window.end - window.begin > logic::kInfiniteStep / 2
                         ? seeds
                         : std::vector<std::int64_t>();
      if (window.begin > -logic::kInfiniteStep) operandSteps.push_back(step + window.begin);
      if (window.end < logic::kInfiniteStep) operandSteps.push_back(step + window.end - 1);
    }
    for (const logic::FormulaId operand : formulas.getOperands(f)) {
      for (const std::int64_t operandStep : operandSteps)
        worklist.emplace_back(operand, operandStep);
    }
  }
  return {steps.begin(), steps.end()};
}

}  // namespace

WindowAbstraction::WindowAbstraction(logic::FormulaManager& formulas, logic::FormulaId formula,
                                     bool isFinite, std::uint32_t maxExactBound,
                                     base::Budget& budget)
    : formulas_(formulas),
      formula_(formula),
      isFinite_(isFinite),
      maxExactBound_(maxExactBound),
      budget_(budget) {}

void WindowAbstraction::refinePhases(std::size_t maxPhaseCount, std::uint32_t maxExactBound) {
  maxExactBound_ = maxExactBound;
  std::vector<std::int64_t> cuts{0, 1};
  for (const std::int64_t step :
       collectRelevantSteps(formulas_, formula_, cuts_, maxPhaseCount, budget_))
    cuts.insert(cuts.end(), {step, step + 1});
  base::makeSet(cuts);
  if (cuts.size() <= maxPhaseCount) cuts_ = std::move(cuts);
}

std::vector<logic::FormulaId> WindowAbstraction::listAnchoredFormulas() {
  if (cuts_.empty()) return {formula_};
  const logic::FormulaId anchor =
      logic::makeAnd(formulas_, makeReached(0), logic::makeNot(formulas_, makeReached(1)));
  const logic::FormulaId base = logic::makeAnd(formulas_, formula_, definePhases());
  std::vector<logic::FormulaId> variants{logic::makeAnd(formulas_, base, anchor)};
  for (const logic::FormulaId conjunct :
       logic::getJunctionOperands(formulas_, logic::Op::And, formula_)) {
    const logic::FormulaId anchored = placeAnchor(conjunct, anchor);
    if (anchored != logic::kTrue && anchored != logic::makeAnd(formulas_, conjunct, anchor))
      variants.push_back(logic::makeAnd(formulas_, base, anchored));
  }
  return variants;
}

// A formula that some choice of the anchor satisfies on each model of `root`: true, or one with the
// anchor at a step where `root` requires a large window.
logic::FormulaId WindowAbstraction::placeAnchor(logic::FormulaId root, logic::FormulaId anchor) {
  const auto anchorNode = [&](logic::FormulaId f, std::vector<logic::FormulaId> operands) {
    const logic::Op op = formulas_.getOp(f);
    if (isLarge(f)) return logic::makeAnd(formulas_, f, anchor);
    // An operand without bounds comes back unchanged, and has no anchor.
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!formulas_.getTraits(formulas_.getOperands(f)[i]).hasBounds && op != logic::Op::Or)
        operands[i] = logic::kTrue;
    }
    if (op == logic::Op::Or) return logic::makeJunction(formulas_, op, std::move(operands));
    if (op == logic::Op::And) {
      const auto anchored =
          std::ranges::find_if(operands, [](auto g) { return g != logic::kTrue; });
      return anchored == operands.end() ? logic::kTrue : logic::makeAnd(formulas_, f, *anchored);
    }
    if (operands.back() == logic::kTrue) return logic::kTrue;
    if (logic::isStrong(op)) {
      return formulas_.makeBounded(logic::getWindowOperator(op), formulas_.getBounds(f),
                                   {operands.back()});
    }
    const bool holdsNow = formulas_.getBounds(f).first == 0 && op != logic::Op::WeakUntil;
    return holdsNow && formulas_.getOp(formulas_.getLastOperand(f)) != logic::Op::Or
               ? operands.back()
               : logic::kTrue;
  };
  logic::FormulaMap results;
  const auto hasBounds = [&](logic::FormulaId f) { return formulas_.getTraits(f).hasBounds; };
  return hasBounds(root)
             ? logic::rewriteBottomUp(formulas_, root, results, budget_, hasBounds, anchorNode)
             : logic::kTrue;
}

bool WindowAbstraction::isLarge(logic::FormulaId f) const {
  return formulas_.hasOwnBounds(f) && logic::getReach(formulas_.getBounds(f)) > maxExactBound_;
}

// The atom that holds from the step `cut` on.
logic::FormulaId WindowAbstraction::makeReached(std::int64_t cut) {
  return formulas_.makeAtom("\nreached " + std::to_string(cut));
}

logic::FormulaId WindowAbstraction::definePhases() {
  const auto makeImplication = [&](logic::FormulaId premise, logic::FormulaId conclusion) {
    return formulas_.make(logic::Op::Implies, {premise, conclusion});
  };
  const auto makeNext = [&](logic::FormulaId f) {
    return formulas_.make(logic::Op::WeakNext, {f});
  };
  std::vector<logic::FormulaId> rules;
  for (std::size_t index = 0; index < cuts_.size(); ++index) {
    const logic::FormulaId reached = makeReached(cuts_[index]);
    rules.push_back(makeImplication(reached, makeNext(reached)));
    if (index + 1 == cuts_.size()) break;
    const logic::FormulaId passed = makeReached(cuts_[index + 1]);
    rules.push_back(makeImplication(passed, reached));
    rules.push_back(makeImplication(logic::makeNot(formulas_, reached),
                                    makeNext(logic::makeNot(formulas_, passed))));
    if (cuts_[index + 1] == cuts_[index] + 1)
      rules.push_back(makeImplication(reached, makeNext(passed)));
  }
  const logic::FormulaId ends =
      isFinite_ ? logic::kTrue : formulas_.make(logic::Op::Eventually, {makeReached(cuts_.back())});
  return logic::makeAnd(formulas_, ends,
                        formulas_.make(logic::Op::Always, {formulas_.make(logic::Op::And, rules)}));
}

// The phases that overlap the steps from `begin` up to `end`, or those that lie within them.
logic::FormulaId WindowAbstraction::makePhaseRange(std::int64_t begin, std::int64_t end,
                                                   Direction direction) {
  const auto makeReachedRounded = [&](std::int64_t step, bool isRoundedDown) {
    if (std::abs(step) > logic::kInfiniteStep / 2) return logic::makeConstant(step < 0);
    if (isRoundedDown) {
      const auto above = std::ranges::upper_bound(cuts_, step);
      return above == cuts_.begin() ? logic::kTrue : makeReached(*std::prev(above));
    }
    const auto cut = std::ranges::lower_bound(cuts_, step);
    return cut == cuts_.end() ? logic::kFalse : makeReached(*cut);
  };
  if (begin >= end) return logic::kFalse;
  const bool isOver = direction == Direction::Over;
  return logic::makeAnd(formulas_, makeReachedRounded(begin, isOver),
                        logic::makeNot(formulas_, makeReachedRounded(end, !isOver)));
}

// Approximates F or O of `operand` with the bounds of `window`, whatever the phase.
logic::FormulaId WindowAbstraction::truncateWindow(logic::FormulaId window,
                                                   logic::FormulaId operand, Direction direction) {
  const logic::Op op =
      logic::isPast(formulas_.getOp(window)) ? logic::Op::Once : logic::Op::Eventually;
  const std::uint32_t first = formulas_.getBounds(window).first;
  const std::uint32_t last = formulas_.getBounds(window).last;
  if (direction == Direction::Over)
    return formulas_.makeBounded(op, {.first = std::min(first, maxExactBound_)}, {operand});
  if (first <= maxExactBound_) return formulas_.makeBounded(op, {first, maxExactBound_}, {operand});
  if (isFinite_ || op == logic::Op::Once) return logic::kFalse;
  const logic::FormulaId soon =
      formulas_.makeBounded(op, {0, std::min(last - first, maxExactBound_)}, {operand});
  return formulas_.makeBounded(logic::Op::Always, {.first = maxExactBound_}, {soon});
}

// The same, with the phases.
logic::FormulaId WindowAbstraction::approximateWindow(logic::FormulaId window,
                                                      logic::FormulaId operand, Direction direction,
                                                      bool isStretched) {
  const logic::Op op =
      logic::isPast(formulas_.getOp(window)) ? logic::Op::Once : logic::Op::Eventually;
  const logic::StepInterval offsets = logic::getWindow(formulas_, window);
  const bool isOver = direction == Direction::Over;
  std::vector<logic::FormulaId> cases{truncateWindow(window, operand, direction)};
  if (!isOver && isStretched && !cuts_.empty()) {
    // Stretching a phase would move a later witness out of the truncated window.
    const logic::FormulaId isInPhases = makePhaseRange(cuts_.front(), cuts_.back(), direction);
    cases[0] = logic::makeAnd(formulas_, logic::makeNot(formulas_, isInPhases), cases[0]);
    if (formulas_.getBounds(window).first == 0) cases.push_back(operand);
  }
  for (std::size_t index = 1; index < cuts_.size(); ++index) {
    const std::int64_t first = cuts_[index - 1];
    const std::int64_t last = cuts_[index] - 1;
    const logic::FormulaId targets = makePhaseRange(
        (isOver ? first : last) + offsets.begin, (isOver ? last : first) + offsets.end, direction);
    const logic::FormulaId phase = makePhaseRange(first, last + 1, direction);
    const logic::FormulaId found =
        formulas_.make(op, {logic::makeAnd(formulas_, operand, targets)});
    cases.push_back(formulas_.make(isOver ? logic::Op::Implies : logic::Op::And, {phase, found}));
  }
  return logic::makeJunction(formulas_, isOver ? logic::Op::And : logic::Op::Or, std::move(cases));
}

logic::FormulaId WindowAbstraction::approximateFormula(logic::FormulaId anchored,
                                                       Direction direction) {
  const Direction opposite = direction == Direction::Over ? Direction::Under : Direction::Over;
  logic::FormulaMap results;
  return logic::rewriteBottomUp(
      formulas_, anchored, results, budget_,
      [&](logic::FormulaId f) { return formulas_.getTraits(f).hasBounds; },
      [&](logic::FormulaId f, const std::vector<logic::FormulaId>& operands) {
        if (!isLarge(f)) return formulas_.replaceOperands(f, operands);
        if (logic::isStrong(formulas_.getOp(f)))
          return approximateWindow(f, operands[0], direction, direction == Direction::Under);
        return logic::makeNot(
            formulas_,
            approximateWindow(f, logic::makeNot(formulas_, operands[0]), opposite, false));
      });
}

// The middle step is repeated, since the steps at the ends of a phase may depend on their
// neighbours.
void WindowAbstraction::stretchPhases(logic::Trace& trace) {
  const auto findFirstIndex = [&](std::int64_t cut) {
    const logic::AtomId atom = formulas_.getAtom(makeReached(cut));
    return std::ranges::find_if(trace.segments,
                                [&](const logic::Trace::Segment& segment) {
                                  return base::setContains(segment.atoms, atom);
                                }) -
           trace.segments.begin();
  };
  for (std::size_t index = 1; index < cuts_.size(); ++index) {
    const std::ptrdiff_t begin = findFirstIndex(cuts_[index - 1]);
    const std::ptrdiff_t end = findFirstIndex(cuts_[index]);
    const std::int64_t missingCount = cuts_[index] - cuts_[index - 1] - (end - begin);
    if (begin < end && end < std::ssize(trace.segments) && missingCount > 0)
      trace.segments[static_cast<std::size_t>((begin + end) / 2)].length += missingCount;
  }
}

// A window of F or O is rounded inwards, unless that empties it, and one of G or H outwards.
logic::FormulaId scaleWindows(logic::FormulaManager& formulas, logic::FormulaId f,
                              std::uint32_t factor, base::Budget& budget) {
  const auto scaleNode = [&](logic::FormulaId g, const std::vector<logic::FormulaId>& operands) {
    if (!formulas.hasOwnBounds(g) && !logic::isShift(formulas.getOp(g)))
      return formulas.replaceOperands(g, operands);
    const logic::StepBounds bounds = formulas.getBounds(g);
    const auto divide = [&](std::uint32_t bound, bool isRoundedUp) {
      if (bound == logic::StepBounds::kInfinite) return bound;
      return (bound + (isRoundedUp ? factor - 1 : 0)) / factor;
    };
    const logic::Op op = logic::getWindowOperator(formulas.getOp(g));
    const logic::StepBounds inner{divide(bounds.first, true), divide(bounds.last, false)};
    if (logic::isStrong(op) && inner.first <= inner.last)
      return formulas.makeBounded(op, inner, operands);
    return formulas.makeBounded(logic::isStrong(op) ? logic::getDual(op) : op,
                                {divide(bounds.first, false), divide(bounds.last, true)}, operands);
  };
  logic::FormulaMap results;
  return logic::rewriteBottomUp(
      formulas, f, results, budget,
      [&](logic::FormulaId g) { return !formulas.getTraits(g).isPropositional; }, scaleNode);
}

}  // namespace tactus::detail::sat
