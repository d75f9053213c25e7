#include "automata/history_encoding.hpp"

#include <algorithm>

#include "base/bottom_up.hpp"

namespace tactus::detail::automata {

bool HistoryEncoder::isBoundedNext(logic::FormulaId f) {
  return formulas_.getOp(f) == logic::Op::Next && negate_.isBounded(f);
}

std::size_t HistoryEncoder::computeLookahead(logic::FormulaId root) {
  return base::computeBottomUp(
      root, lookaheads_, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        std::size_t lookahead = 0;
        for (const logic::FormulaId operand : formulas_.getOperands(f))
          lookahead = std::max(lookahead, lookaheads_.at(operand));
        return lookahead + (isBoundedNext(f) ? 1 : 0);
      });
}

void HistoryEncoder::listDependencies(Delayed key, std::vector<Delayed>& dependencies) {
  const auto [f, delay] = key;
  if (delay == 0) return;
  if (formulas_.getOp(f) == logic::Op::Atom) dependencies.emplace_back(f, delay - 1);
  for (const logic::FormulaId operand : formulas_.getOperands(f))
    dependencies.emplace_back(operand, isBoundedNext(f) ? delay - 1 : delay);
}

logic::FormulaId HistoryEncoder::buildDelayed(Delayed key) {
  std::vector<Delayed> dependencies;
  listDependencies(key, dependencies);
  std::vector<logic::FormulaId> operands;
  operands.reserve(dependencies.size());
  for (const Delayed& dependency : dependencies) operands.push_back(results_.at(dependency));
  const logic::Op op = formulas_.getOp(key.first);
  if (operands.empty()) return key.first;
  if (op == logic::Op::Atom)
    return latches_.emplace_back(makeFreshAtom(formulas_), operands[0], false).atom;
  if (isBoundedNext(key.first)) return operands[0];
  return logic::isJunction(op) ? logic::makeJunction(formulas_, op, std::move(operands))
                               : formulas_.make(op, operands);
}

logic::FormulaId HistoryEncoder::encode(logic::FormulaId f) {
  const std::size_t lookahead = computeLookahead(f);
  logic::FormulaId result = base::computeBottomUp(
      {f, lookahead}, results_, budget_,
      [&](Delayed key, std::vector<Delayed>& dependencies) { listDependencies(key, dependencies); },
      [&](Delayed key) { return buildDelayed(key); });
  for (std::size_t step = 0; step < lookahead; ++step)
    result = formulas_.make(logic::Op::Next, {result});
  return result;
}

}  // namespace tactus::detail::automata
