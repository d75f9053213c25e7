// F, U, O and S ask for some step in an interval, so a subinterval strengthens them and a larger
// interval weakens them. For G and H it is the reverse. Other operators keep their bounds.
#include "english/bound_approximation.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula_builder.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::uint32_t kMaxShortBound = 128;

// The operator of `f` on `operands`, over a subinterval of its bounds.
logic::FormulaId shrinkInterval(logic::FormulaManager& formulas, logic::FormulaId f,
                                const std::vector<logic::FormulaId>& operands) {
  const logic::Op op = formulas.getOp(f);
  const std::uint32_t first = formulas.getBounds(f).first;
  if (first <= kMaxShortBound) return formulas.makeBounded(op, {first, kMaxShortBound}, operands);
  if (op == logic::Op::Until && operands[1] == logic::kTrue)
    return formulas.make(logic::Op::Always, {operands[0]});
  return op == logic::Op::Always || op == logic::Op::Historically ? logic::kTrue : logic::kFalse;
}

logic::FormulaId extendInterval(logic::FormulaManager& formulas, logic::FormulaId f,
                                const std::vector<logic::FormulaId>& operands) {
  return formulas.makeBounded(formulas.getOp(f),
                              {.first = std::min(formulas.getBounds(f).first, kMaxShortBound)},
                              operands);
}

// `stronger` and `weaker` approximate the operands of `f`.
BoundApproximation approximateOperator(logic::FormulaManager& formulas, logic::FormulaId f,
                                       std::vector<logic::FormulaId> stronger,
                                       std::vector<logic::FormulaId> weaker) {
  using enum logic::Op;
  const logic::Op op = formulas.getOp(f);
  if (op == Iff || op == Xor) return {f, f};
  if (op == Not || op == Implies) std::swap(stronger[0], weaker[0]);
  if (formulas.hasOwnBounds(f) && logic::getReach(formulas.getBounds(f)) > kMaxShortBound) {
    if (op == Eventually || op == Until || op == Once || op == Since)
      return {shrinkInterval(formulas, f, stronger), extendInterval(formulas, f, weaker)};
    if (op == Always || op == Historically)
      return {extendInterval(formulas, f, stronger), shrinkInterval(formulas, f, weaker)};
  }
  return {formulas.replaceOperands(f, stronger), formulas.replaceOperands(f, weaker)};
}

}  // namespace

BoundApproximation approximateLongBounds(logic::FormulaManager& formulas, logic::FormulaId f,
                                         base::Budget& budget) {
  base::HashMap<logic::FormulaId, logic::FormulaId> weakerByFormula;
  const auto getWeaker = [&](logic::FormulaId g) {
    const auto entry = weakerByFormula.find(g);
    return entry == weakerByFormula.end() ? g : entry->second;
  };
  logic::FormulaMap strongerByFormula;
  const logic::FormulaId stronger = logic::rewriteBottomUp(
      formulas, f, strongerByFormula, budget,
      [&](logic::FormulaId g) { return formulas.getTraits(g).hasBounds; },
      [&](logic::FormulaId g, const std::vector<logic::FormulaId>& strongerOperands) {
        std::vector<logic::FormulaId> weakerOperands;
        base::append(weakerOperands, formulas.getOperands(g));
        std::ranges::transform(weakerOperands, weakerOperands.begin(), getWeaker);
        const BoundApproximation result =
            approximateOperator(formulas, g, strongerOperands, std::move(weakerOperands));
        weakerByFormula.try_emplace(g, result.weaker);
        return result.stronger;
      });
  return {stronger, getWeaker(f)};
}

}  // namespace tactus::detail::english
