#include "monitor/progression.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "logic/formula_builder.hpp"
#include "logic/formula_copy.hpp"
#include "logic/lowering/bounds.hpp"
#include "monitor/prefix_signals.hpp"
#include "monitor/residual_builder.hpp"

namespace tactus::detail::monitor {
namespace {

class Progression {
 public:
  Progression(logic::FormulaManager& formulas, logic::FormulaId root, StepRange range,
              base::Budget& budget)
      : formulas_(formulas),
        budget_(budget),
        length_(static_cast<std::int64_t>(range.length)),
        signals_(formulas, root, range, budget),
        builder_(formulas, budget) {}

  logic::FormulaId computeResidual(logic::FormulaId root) {
    return builder_.limitGrowth(base::computeBottomUp(
        makeStepKey(root, 0), residuals_, budget_,
        [&](const Key& key, std::vector<Key>& dependencies) {
          missingKeys_ = &dependencies;
          buildResidual(key);
          missingKeys_ = nullptr;
        },
        [&](const Key& key) { return buildResidual(key); }));
  }

 private:
  // A formula at the step `begin`, which is `length_` for its form in the suffix. If `end` is
  // positive, the junction that the window takes of its operand from `begin` up to `end`.
  using Key = std::tuple<logic::FormulaId, std::int64_t, std::int64_t>;

  static Key makeStepKey(logic::FormulaId f, std::int64_t step) { return {f, step, 0}; }

  // `buildResidual` runs twice for each key. The first run only lists the keys that it asks for.
  logic::FormulaId getResidual(const Key& key) {
    if (missingKeys_ == nullptr) return residuals_.at(key);
    missingKeys_->push_back(key);
    return logic::kTrue;
  }

  logic::FormulaId getAtStep(logic::FormulaId f, std::int64_t step) {
    if (step == length_ && !formulas_.getTraits(f).hasPast) return f;
    const std::optional<bool> value = step < length_ ? signals_.findValue(f, step) : std::nullopt;
    return value ? logic::makeConstant(*value) : getResidual(makeStepKey(f, step));
  }

  logic::FormulaId makeJunction(logic::Op junction, const std::vector<logic::FormulaId>& operands) {
    return missingKeys_ == nullptr ? builder_.makeJunction(junction, operands) : logic::kTrue;
  }

  static logic::Op getOuterJunction(logic::Op op) {
    const bool isDisjunctive = logic::isInfix(op) && !logic::isPast(op)
                                   ? logic::hasDisjunctiveUnfolding(op)
                                   : logic::isStrong(op);
    return isDisjunctive ? logic::Op::Or : logic::Op::And;
  }

  logic::FormulaId buildResidual(const Key& key) {
    const auto [f, step, end] = key;
    const logic::Op op = formulas_.getOp(f);
    if (end > 0) return buildRange(f, {step, end});
    if (const auto value = step < length_ ? signals_.findValue(f, step) : std::nullopt)
      return logic::makeConstant(*value);
    if (!logic::isJunction(op) && step < length_)
      return logic::isInfix(op) ? unfoldBinary(f, step) : buildWindow(f, step);
    std::vector<logic::FormulaId> operands;
    for (const logic::FormulaId operand : formulas_.getOperands(f))
      operands.push_back(getAtStep(operand, step));
    if (logic::isJunction(op)) return makeJunction(op, operands);
    if (!logic::isPast(op)) return formulas_.replaceOperands(f, operands);
    return logic::isInfix(op) ? addBinaryHistory(f, operands) : addWindowHistory(f, operands[0]);
  }

  logic::FormulaId buildWindow(logic::FormulaId f, std::int64_t step) {
    const logic::Op op = formulas_.getOp(f);
    const logic::StepInterval window = logic::getWindow(formulas_, f);
    std::vector<logic::FormulaId> parts{getRange(f, {step + window.begin, step + window.end})};
    if (step + window.end > length_) {
      parts.push_back(
          builder_.makeWindow(op, {step + window.begin - length_, step + window.end - length_},
                              getAtStep(formulas_.getFirstOperand(f), length_)));
    }
    return makeJunction(getOuterJunction(op), parts);
  }

  // The steps at which the operand of `window` is known are neutral, or else the window is known.
  logic::FormulaId getRange(logic::FormulaId window, logic::StepInterval range) {
    range = {std::max<std::int64_t>(range.begin, 0), std::min(range.end, length_)};
    const logic::FormulaId operand = formulas_.getFirstOperand(window);
    if (signals_.findUnknownStep(operand, range.begin) >= range.end)
      return logic::makeConstant(!logic::isStrong(formulas_.getOp(window)));
    return getResidual({window, range.begin, range.end});
  }

  // Long ranges split at aligned steps, as in a segment tree, so that overlapping ones share work.
  logic::FormulaId buildRange(logic::FormulaId window, logic::StepInterval range) {
    constexpr std::int64_t kMaxUnsplitLength = 8;
    std::vector<logic::FormulaId> parts;
    if (range.end - range.begin > kMaxUnsplitLength && !signals_.isOutermost(window)) {
      const auto alignment = static_cast<std::int64_t>(
          std::bit_floor(static_cast<std::uint64_t>(range.begin ^ (range.end - 1))));
      const std::int64_t middle = (range.end - 1) / alignment * alignment;
      parts = {getRange(window, {range.begin, middle}), getRange(window, {middle, range.end})};
    } else {
      const logic::FormulaId operand = formulas_.getFirstOperand(window);
      for (std::int64_t step = signals_.findUnknownStep(operand, range.begin); step < range.end;
           step = signals_.findUnknownStep(operand, step + 1))
        parts.push_back(getAtStep(operand, step));
    }
    return makeJunction(getOuterJunction(formulas_.getOp(window)), parts);
  }

  // Where `f` is unknown and both operands are known, it has the value of the next step, so a
  // future operator skips such steps.
  logic::FormulaId unfoldBinary(logic::FormulaId f, std::int64_t step) {
    const logic::Op op = formulas_.getOp(f);
    const logic::FormulaId left = formulas_.getFirstOperand(f);
    const logic::FormulaId right = formulas_.getLastOperand(f);
    std::int64_t next = step - 1;
    if (!logic::isPast(op)) {
      const bool isNextKnown = step + 1 < length_ && signals_.findValue(f, step + 1);
      next = isNextKnown ? step + 1
                         : std::min({signals_.findUnknownStep(left, step + 1),
                                     signals_.findUnknownStep(right, step + 1), length_});
    }
    const logic::FormulaId rest =
        next < 0 ? logic::makeConstant(!logic::isStrong(op)) : getAtStep(f, next);
    const logic::Op outer = getOuterJunction(op);
    return makeJunction(outer,
                        {getAtStep(right, step),
                         makeJunction(logic::getDual(outer), {getAtStep(left, step), rest})});
  }

  // At the steps of the suffix in `range`, this is `value` at its first step. Elsewhere it is
  // neutral for the past operator `op`.
  logic::FormulaId makeHistory(logic::Op op, logic::StepInterval range, logic::FormulaId value) {
    const logic::Op firstStepTest =
        logic::isStrong(op) ? logic::Op::WeakYesterday : logic::Op::Yesterday;
    const logic::FormulaId test =
        formulas_.make(firstStepTest, {logic::makeConstant(!logic::isStrong(op))});
    return builder_.makeWindow(op, range,
                               makeJunction(logic::getDual(getOuterJunction(op)), {test, value}));
  }

  logic::FormulaId addBinaryHistory(logic::FormulaId f,
                                    const std::vector<logic::FormulaId>& operands) {
    const logic::Op op = formulas_.getOp(f);
    const logic::Op outer = getOuterJunction(op);
    const logic::StepInterval always{0, logic::kInfiniteStep};
    const logic::FormulaId continued = makeJunction(
        logic::getDual(outer), {builder_.makeWindow(logic::getDual(op), always, operands[0]),
                                makeHistory(op, always, getAtStep(f, length_ - 1))});
    return makeJunction(outer, {formulas_.replaceOperands(f, operands), continued});
  }

  logic::FormulaId addWindowHistory(logic::FormulaId f, logic::FormulaId suffixOperand) {
    const logic::Op op = formulas_.getOp(f);
    const logic::FormulaId operand = formulas_.getFirstOperand(f);
    const logic::StepInterval window = logic::getWindow(formulas_, f);
    // Y true is true from now on, and Z false is false.
    if (logic::isShift(op) && logic::isConstant(operand) &&
        (operand == logic::kTrue) == logic::isStrong(op))
      return operand;
    std::vector<logic::FormulaId> parts{
        builder_.makeWindow(op, {1 - window.end, 1 - window.begin}, suffixOperand)};
    for (const auto [begin, end] : signals_.computeDecidedSuffixSteps(f))
      parts.push_back(makeHistory(op, {begin - length_, end - length_},
                                  logic::makeConstant(logic::isStrong(op))));
    for (std::int64_t step = signals_.findUnknownStep(operand, length_ + window.begin);
         step < length_; step = signals_.findUnknownStep(operand, step + 1)) {
      parts.push_back(
          makeHistory(op, {step - length_ + 1 - window.end, step - length_ + 1 - window.begin},
                      getAtStep(operand, step)));
    }
    return makeJunction(getOuterJunction(op), parts);
  }

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::int64_t length_;
  PrefixSignals signals_;
  ResidualBuilder builder_;
  base::HashMap<Key, logic::FormulaId> residuals_;
  std::vector<Key>* missingKeys_ = nullptr;
};

}  // namespace

// The intermediate formulas stay in a temporary manager for each chunk of steps, so that memory
// does not grow with the trace. A chunk is longer than the residual, whose copies thus take linear
// time.
logic::FormulaId progressFormula(logic::FormulaManager& formulas, logic::FormulaId f,
                                 StepRange range, base::Budget& budget) {
  constexpr std::size_t kMinChunkSteps = 16384;
  constexpr std::size_t kChunkStepsPerNode = 4;
  std::unique_ptr<logic::FormulaManager> temporary;
  while (range.length > 0 && !logic::isConstant(f)) {
    auto next = std::make_unique<logic::FormulaManager>(logic::copyAtoms(formulas));
    logic::FormulaMap copies;
    f = logic::copyFormula(temporary ? *temporary : formulas, f, *next, copies, budget);
    temporary = std::move(next);
    StepRange chunk = range;
    chunk.length =
        std::min(range.length, std::max(kMinChunkSteps, kChunkStepsPerNode * copies.size()));
    f = Progression(*temporary, f, chunk, budget).computeResidual(f);
    range.start += chunk.length;
    range.length -= chunk.length;
  }
  logic::FormulaMap copies;
  return temporary ? logic::copyFormula(*temporary, f, formulas, copies, budget) : f;
}

bool evaluateAtEnd(const logic::FormulaManager& formulas, logic::FormulaId residual,
                   base::Budget& budget) {
  base::HashMap<logic::FormulaId, bool> values;
  return base::computeBottomUp(
      residual, values, budget,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        if (logic::isJunction(formulas.getOp(f)))
          base::append(dependencies, formulas.getOperands(f));
      },
      [&](logic::FormulaId f) {
        const logic::Op op = formulas.getOp(f);
        if (logic::isConstant(f)) return f == logic::kTrue;
        if (!logic::isJunction(op)) return !logic::isStrong(op);
        const auto isTrue = [&](logic::FormulaId operand) { return values.at(operand); };
        return op == logic::Op::And ? std::ranges::all_of(formulas.getOperands(f), isTrue)
                                    : std::ranges::any_of(formulas.getOperands(f), isTrue);
      });
}

}  // namespace tactus::detail::monitor
