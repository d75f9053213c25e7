#include "monitor/prefix_signals.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/bottom_up.hpp"

namespace tactus::detail::monitor {

logic::Signal readAtomSignal(StepRange range, logic::AtomId atom) {
  logic::Signal signal;
  std::int64_t begin = 0;
  StepBlock::Word previous = 0;  // the value at the step before the word
  for (std::size_t start = 0; start < range.length; start += StepBlock::kWordBits) {
    StepBlock::Word word =
        range.block->loadWord(range.slots[base::toIndex(atom)], range.start + start);
    if (range.length - start < StepBlock::kWordBits)
      word &= (StepBlock::Word{1} << (range.length - start)) - 1;
    for (StepBlock::Word changes = word ^ ((word << 1U) | previous); changes != 0;
         changes &= changes - 1) {
      const std::int64_t step = static_cast<std::int64_t>(start) + std::countr_zero(changes);
      if (previous == 0) {
        begin = step;
      } else {
        signal.push_back({begin, step});
      }
      previous ^= 1U;
    }
  }
  if (previous != 0) signal.push_back({begin, static_cast<std::int64_t>(range.length)});
  return signal;
}

PrefixSignals::PrefixSignals(const logic::FormulaManager& formulas, logic::FormulaId root,
                             StepRange range, base::Budget& budget)
    : formulas_(formulas), range_(range), length_(static_cast<std::int64_t>(range.length)) {
  base::HashSet<logic::FormulaId> outermost;
  for (std::vector<std::pair<logic::FormulaId, bool>> worklist{{root, false}}; !worklist.empty();) {
    const auto [f, isNested] = worklist.back();
    worklist.pop_back();
    if (!(isNested ? nested_ : outermost).insert(f).second) continue;
    for (const logic::FormulaId operand : formulas.getOperands(f))
      worklist.emplace_back(operand, isNested || logic::isTemporal(formulas.getOp(f)));
  }
  base::computeBottomUp(
      root, values_, budget,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas.getOperands(f));
      },
      [&](logic::FormulaId f) { return computeValues(f); });
}

PrefixSignals::Values PrefixSignals::computeValues(logic::FormulaId f) const {
  const logic::Op op = formulas_.getOp(f);
  if (op == logic::Op::Atom) return {readAtomSignal(range_, formulas_.getAtom(f))};
  // The residual of a binary temporal operator depends on its own later values.
  const bool isFirstStepEnough = isOutermost(f) && !(logic::isTemporal(op) && logic::isInfix(op));
  const logic::StepInterval range{0, isFirstStepEnough ? 1 : length_};
  std::vector<const logic::Signal*> certain;
  std::vector<const logic::Signal*> possible;
  for (const logic::FormulaId operand : formulas_.getOperands(f)) {
    certain.push_back(&values_.at(operand).certain);
    possible.push_back(&values_.at(operand).getPossible());
  }
  Values values{logic::applyOperator(formulas_, f, certain, range, {length_, false})};
  if (certain == possible && (!logic::isTemporal(op) || logic::isPast(op))) return values;
  values.possible = logic::applyOperator(formulas_, f, possible, range, {length_, true});
  values.unknown = logic::intersectSignals(values.possible,
                                           logic::complementSignal(values.certain, range), range);
  return values;
}

std::optional<bool> PrefixSignals::findValue(logic::FormulaId f, std::int64_t step) const {
  const Values& values = values_.at(f);
  if (logic::containsStep(values.unknown, step)) return std::nullopt;
  return logic::containsStep(values.certain, step);
}

std::int64_t PrefixSignals::findUnknownStep(logic::FormulaId f, std::int64_t step) const {
  const auto intervals = logic::skipIntervalsBefore(values_.at(f).unknown, step);
  return intervals.empty() ? logic::kInfiniteStep : std::max(step, intervals[0].begin);
}

logic::Signal PrefixSignals::computeDecidedSuffixSteps(logic::FormulaId f) const {
  const Values& operand = values_.at(formulas_.getFirstOperand(f));
  const bool isStrong = logic::isStrong(formulas_.getOp(f));
  const logic::StepInterval suffix{length_, logic::kInfiniteStep};
  const logic::Signal signal = logic::applyOperator(
      formulas_, f, std::array{isStrong ? &operand.certain : &operand.getPossible()}, suffix,
      {length_, !isStrong});
  return isStrong ? signal : logic::complementSignal(signal, suffix);
}

}  // namespace tactus::detail::monitor
