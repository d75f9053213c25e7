#include "monitor/step_guards.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "logic/gate.hpp"

namespace tactus::detail::monitor {
namespace {

using Guard = StepGuards::Guard;
using Word = StepBlock::Word;

template <class Operation>
Guard combineGuards(const Guard& a, const Guard& b, Operation operation) {
  auto result = std::make_shared<StepGuards::Words>(*a);
  std::transform(result->begin(), result->end(), b->begin(), result->begin(), operation);
  return result;
}

Guard subtractGuard(const Guard& a, const Guard& b) {
  return combineGuards(a, b, [](Word kept, Word dropped) { return kept & ~dropped; });
}

std::optional<Guard> discardIfEmpty(Guard guard) {
  const bool isEmpty = std::all_of(guard->begin(), guard->end(), [](Word w) { return w == 0; });
  return isEmpty ? std::nullopt : std::optional(std::move(guard));
}

}  // namespace

StepGuards::StepGuards(const logic::FormulaManager& formulas, StepRange range, base::Budget& budget)
    : formulas_(formulas), range_(range), budget_(budget), atomGuards_(formulas.getAtomCount()) {
  Words allSteps(range.length / StepBlock::kWordBits, ~Word{0});
  if (const std::size_t remainder = range.length % StepBlock::kWordBits; remainder > 0)
    allSteps.push_back((Word{1} << remainder) - 1);
  always_ = std::make_shared<const Words>(std::move(allSteps));
}

const Guard& StepGuards::getAtomGuard(logic::AtomId atom) {
  Guard& cached = atomGuards_[atom];
  if (cached) return cached;
  Words words = *always_;
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] &= range_.block->loadWord(range_.slots[base::toIndex(atom)],
                                       range_.start + i * StepBlock::kWordBits);
  }
  return cached = std::make_shared<const Words>(std::move(words));
}

std::optional<Guard> StepGuards::makeLetterGuard(logic::FormulaId letter) {
  base::HashMap<logic::FormulaId, Guard> values;
  return discardIfEmpty(base::computeBottomUp(
      letter, values, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        const auto combineOperands = [&](auto operation) {
          Guard value = values.at(formulas_.getFirstOperand(f));
          for (const logic::FormulaId operand : formulas_.getOperands(f).subspan(1))
            value = combineGuards(value, values.at(operand), operation);
          return value;
        };
        switch (logic::toGate(formulas_.getOp(f))) {
          case logic::Gate::Atom: return getAtomGuard(formulas_.getAtom(f));
          case logic::Gate::True: return always_;
          case logic::Gate::False: return subtractGuard(always_, always_);
          case logic::Gate::Not:
            return subtractGuard(always_, values.at(formulas_.getFirstOperand(f)));
          case logic::Gate::And: return combineOperands(std::bit_and());
          case logic::Gate::Or: return combineOperands(std::bit_or());
        }
        std::unreachable();
      }));
}

std::optional<Guard> StepGuards::intersect(const Guard& a, const Guard& b) const {
  if (a == always_ || b == always_) return a == always_ ? b : a;
  return discardIfEmpty(combineGuards(a, b, std::bit_and()));
}

void StepGuards::unite(Guard& guard, const Guard& added) {
  guard = combineGuards(guard, added, std::bit_or());
}

bool StepGuards::subtract(Guard& guard, const Guard& removed) const {
  if (removed == always_) return false;
  guard = subtractGuard(guard, removed);
  return discardIfEmpty(guard).has_value();
}

}  // namespace tactus::detail::monitor
