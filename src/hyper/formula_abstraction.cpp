#include "hyper/formula_abstraction.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <string>

#include "base/bottom_up.hpp"
#include "logic/gate.hpp"
#include "logic/simplifier.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::uint32_t kUnbounded = std::numeric_limits<std::uint32_t>::max();

}  // namespace

FormulaAbstraction::FormulaAbstraction(HyperFormula& source, logic::FormulaId body,
                                       base::Budget& budget)
    : source_(source), budget_(budget), negation_(source.formulas, budget) {
  const logic::FormulaId normal = logic::Simplifier(
      source.formulas, budget)(logic::toNegationNormalForm(source.formulas, body, budget));
  // The first pass finds the letters. Their common X-depth is then factored out to the root, where
  // it needs no nondeterminism.
  abstractFormula(normal);
  const auto shallowest =
      std::min_element(letters_.begin(), letters_.end(),
                       [](DelayedFormula a, DelayedFormula b) { return a.second < b.second; });
  commonDepth_ = shallowest == letters_.end() ? 0 : shallowest->second;
  formula_ = applyNext(abstractFormula(normal), commonDepth_);
  base::HashMap<DelayedFormula, bool> seen;
  for (const DelayedFormula& letter : letters_) {
    base::computeBottomUp(
        letter, seen, budget,
        [&](DelayedFormula delayedFormula, std::vector<DelayedFormula>& dependencies) {
          listOperands(delayedFormula, dependencies);
        },
        [&](DelayedFormula delayedFormula) {
          if (source.formulas.getOp(delayedFormula.first) == logic::Op::Atom)
            signals_.push_back(getSignal(delayedFormula));
          return true;
        });
  }
  base::makeSet(signals_);
}

std::uint32_t FormulaAbstraction::getNextDepth(logic::FormulaId f) {
  const logic::FormulaManager& source = source_.formulas;
  return base::computeBottomUp(
      f, depths_, budget_,
      [&](logic::FormulaId g, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, source.getOperands(g));
      },
      [&](logic::FormulaId g) {
        std::uint32_t depth =
            logic::isTemporal(source.getOp(g)) && source.getOp(g) != logic::Op::Next ? kUnbounded
                                                                                     : 0;
        for (const logic::FormulaId operand : source.getOperands(g))
          depth = std::max(depth, depths_.at(operand));
        return source.getOp(g) == logic::Op::Next && depth != kUnbounded ? depth + 1 : depth;
      });
}

logic::FormulaId FormulaAbstraction::abstractFormula(logic::FormulaId root) {
  logic::FormulaManager& source = source_.formulas;
  // The bounded operands of a junction make one part.
  const auto groupOperands = [&](logic::FormulaId f) {
    std::vector<logic::FormulaId> parts;
    std::vector<logic::FormulaId> bounded;
    for (const logic::FormulaId operand : source.getOperands(f))
      (logic::isJunction(source.getOp(f)) && getNextDepth(operand) != kUnbounded ? bounded : parts)
          .push_back(operand);
    if (!bounded.empty())
      parts.push_back(logic::makeJunction(source, source.getOp(f), std::move(bounded)));
    return parts;
  };
  base::HashMap<logic::FormulaId, logic::FormulaId> results;
  return base::computeBottomUp(
      root, results, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        if (getNextDepth(f) == kUnbounded) dependencies = groupOperands(f);
      },
      [&](logic::FormulaId f) {
        if (getNextDepth(f) != kUnbounded) return getLetter(f);
        std::vector<logic::FormulaId> parts = groupOperands(f);
        for (logic::FormulaId& part : parts) part = results.at(part);
        return formulas_.make(source.getOp(f), parts);
      });
}

// A part and its negation share a letter.
logic::FormulaId FormulaAbstraction::getLetter(logic::FormulaId part) {
  if (part == logic::kTrue || part == logic::kFalse) return part;
  const logic::FormulaId canonical = std::min(part, negation_(part));
  logic::FormulaId letter = formulas_.makeAtom(std::to_string(base::toIndex(canonical)));
  if (letters_.size() < formulas_.getAtomCount()) letters_.add({canonical, getNextDepth(part)});
  if (canonical != part) letter = formulas_.make(logic::Op::Not, {letter});
  return applyNext(letter, getNextDepth(part) - commonDepth_);
}

logic::FormulaId FormulaAbstraction::applyNext(logic::FormulaId f, std::uint32_t steps) {
  for (; steps > 0; --steps) f = formulas_.make(logic::Op::Next, {f});
  return f;
}

void FormulaAbstraction::listOperands(DelayedFormula delayedFormula,
                                      std::vector<DelayedFormula>& operands) const {
  const auto [f, delay] = delayedFormula;
  for (const logic::FormulaId operand : source_.formulas.getOperands(f))
    operands.emplace_back(operand,
                          source_.formulas.getOp(f) == logic::Op::Next ? delay - 1 : delay);
}

Signal FormulaAbstraction::getSignal(DelayedFormula atom) const {
  Signal signal = source_.signals[source_.formulas.getAtom(atom.first)];
  signal.delay = atom.second;
  return signal;
}

std::vector<aig::Literal> FormulaAbstraction::buildLetters(
    aig::Graph& graph, const std::function<aig::Literal(Signal)>& getSignalLiteral) const {
  const logic::FormulaManager& source = source_.formulas;
  base::HashMap<DelayedFormula, aig::Literal> cache;
  const auto build = [&](DelayedFormula delayedFormula) {
    const auto [f, delay] = delayedFormula;
    if (source.getOp(f) == logic::Op::Next) return cache.at({source.getFirstOperand(f), delay - 1});
    const logic::Gate gate = logic::toGate(source.getOp(f));
    if (gate == logic::Gate::Atom) return getSignalLiteral(getSignal(delayedFormula));
    if (gate == logic::Gate::Not) return ~cache.at({source.getFirstOperand(f), delay});
    const bool isDisjunction = gate == logic::Gate::Or || gate == logic::Gate::False;
    aig::Literal junction = aig::Literal::True;
    // In reverse order, so that each BDD operation adds nodes only above the existing ones.
    for (const logic::FormulaId operand : std::views::reverse(source.getOperands(f)))
      junction =
          graph.makeAnd(junction, aig::complementIf(cache.at({operand, delay}), isDisjunction));
    return aig::complementIf(junction, isDisjunction);
  };
  std::vector<aig::Literal> literals;
  literals.reserve(letters_.size());
  for (const DelayedFormula& letter : letters_) {
    literals.push_back(base::computeBottomUp(
        letter, cache, budget_,
        [&](DelayedFormula delayedFormula, std::vector<DelayedFormula>& dependencies) {
          listOperands(delayedFormula, dependencies);
        },
        build));
  }
  return literals;
}

}  // namespace tactus::detail::hyper
