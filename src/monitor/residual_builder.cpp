#include "monitor/residual_builder.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

#include "bdd/manager.hpp"
#include "logic/formula_builder.hpp"
#include "logic/formula_to_bdd.hpp"
#include "logic/lowering/bounds.hpp"

namespace tactus::detail::monitor {
namespace {

// Flattening larger junctions at each level of a chain would take quadratic time.
constexpr std::size_t kMaxFlattenedArity = 16;
constexpr std::size_t kMaxJunctionsPerLeaf = 8;

// `function` must be monotone in its variables, which stand for `leaves`.
logic::FormulaId convertMonotoneBdd(const bdd::Bdd& function,
                                    const std::vector<logic::FormulaId>& leaves,
                                    logic::FormulaManager& formulas, base::Budget& budget) {
  base::HashMap<bdd::BddId, bdd::Bdd> nodes{{function.getId(), function}};
  base::HashMap<bdd::BddId, logic::FormulaId> results{{bdd::BddId::False, logic::kFalse},
                                                      {bdd::BddId::True, logic::kTrue}};
  return base::computeBottomUp(
      function.getId(), results, budget,
      [&](bdd::BddId id, std::vector<bdd::BddId>& dependencies) {
        for (const bdd::Bdd& child : {nodes.at(id).getLow(), nodes.at(id).getHigh()})
          dependencies.push_back(nodes.try_emplace(child.getId(), child).first->first);
      },
      [&](bdd::BddId id) {
        const bdd::Bdd& node = nodes.at(id);
        const logic::FormulaId leaf = leaves[base::toIndex(node.getTopVariable())];
        return logic::makeOr(formulas, results.at(node.getLow().getId()),
                             logic::makeAnd(formulas, leaf, results.at(node.getHigh().getId())));
      });
}

}  // namespace

logic::FormulaId ResidualBuilder::makeWindow(logic::Op op, logic::StepInterval distances,
                                             logic::FormulaId operand) {
  const logic::FormulaId neutral = logic::makeConstant(!logic::isStrong(op));
  if (distances.end <= 0 || operand == neutral) return neutral;
  const logic::StepBounds bounds{
      static_cast<std::uint32_t>(std::max<std::int64_t>(distances.begin, 0)),
      distances.end > logic::kInfiniteStep / 2 ? logic::StepBounds::kInfinite
                                               : static_cast<std::uint32_t>(distances.end - 1)};
  if (logic::isPast(op)) {
    // O Z false and O true hold everywhere, and their duals nowhere.
    const logic::Op firstStepTest = logic::getShift(logic::getDual(op));
    const bool isFirstStepTest =
        formulas_.getOp(operand) == firstStepTest && formulas_.getFirstOperand(operand) == neutral;
    if ((isFirstStepTest && bounds == logic::StepBounds()) ||
        (logic::isConstant(operand) && bounds.first == 0))
      return logic::makeNot(formulas_, neutral);
    if (logic::isShift(op) && bounds == logic::getDefaultBounds(op))
      return formulas_.make(op, {operand});
  }
  return formulas_.makeBounded(logic::getWindowOperator(op), bounds, {operand});
}

logic::FormulaId ResidualBuilder::makeJunction(logic::Op junction,
                                               const std::vector<logic::FormulaId>& operands) {
  std::vector<logic::FormulaId> parts;
  std::vector<logic::FormulaId> windows;
  for (const logic::FormulaId& operand : operands) {
    const bool isFlattened = formulas_.getOperands(operand).size() <= kMaxFlattenedArity;
    for (const logic::FormulaId part :
         isFlattened ? logic::getJunctionOperands(formulas_, junction, operand)
                     : std::span(&operand, 1)) {
      const logic::Op op = formulas_.getOp(part);
      (logic::isTemporal(op) && op == logic::getWindowOperator(op) ? windows : parts)
          .push_back(part);
    }
  }
  if (windows.size() > 1) mergeWindows(junction, windows);
  base::append(parts, windows);
  return logic::makeJunction(formulas_, junction, std::move(parts));
}

void ResidualBuilder::mergeWindows(logic::Op junction, std::vector<logic::FormulaId>& windows) {
  struct Window {
    logic::Op op;
    logic::FormulaId operand;
    logic::StepBounds bounds;
  };
  std::vector<Window> sorted;
  sorted.reserve(windows.size());
  for (const logic::FormulaId f : windows)
    sorted.push_back({formulas_.getOp(f), formulas_.getFirstOperand(f), formulas_.getBounds(f)});
  std::ranges::sort(sorted, {}, [](const Window& w) {
    return std::tuple(w.op, w.operand, w.bounds.first, ~w.bounds.last);
  });
  std::vector<Window> merged;
  for (const Window& window : sorted) {
    const auto isComparable = [&] {
      return !merged.empty() && merged.back().op == window.op &&
             merged.back().operand == window.operand;
    };
    if (logic::isStrong(window.op) != (junction == logic::Op::Or)) {
      while (isComparable() && merged.back().bounds.last >= window.bounds.last) merged.pop_back();
    } else if (isComparable() &&
               window.bounds.first <= std::uint64_t{merged.back().bounds.last} + 1) {
      merged.back().bounds.last = std::max(merged.back().bounds.last, window.bounds.last);
      continue;
    }
    merged.push_back(window);
  }
  windows.clear();
  for (const Window& window : merged)
    windows.push_back(formulas_.makeBounded(window.op, window.bounds, {window.operand}));
}

logic::FormulaId ResidualBuilder::limitGrowth(logic::FormulaId residual) {
  std::vector<logic::FormulaId> leaves;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector<logic::FormulaId> worklist{residual}; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (!visited.insert(f).second) continue;
    if (logic::isJunction(formulas_.getOp(f))) {
      base::append(worklist, formulas_.getOperands(f));
    } else {
      leaves.push_back(f);
    }
  }
  if (visited.size() <= kMaxJunctionsPerLeaf * leaves.size() ||
      leaves.size() > bdd::kMaxBddVariables)
    return residual;
  bdd::Manager manager(budget_);
  base::HashMap<logic::FormulaId, bdd::Bdd> bdds;
  for (const logic::FormulaId leaf : leaves)
    bdds.emplace(leaf, manager.makeLiteral(manager.createVariable()));
  const auto getLeafBdd = [&](logic::FormulaId leaf) { return bdds.at(leaf); };
  return convertMonotoneBdd(logic::buildBdd(formulas_, residual, bdds, budget_, getLeafBdd), leaves,
                            formulas_, budget_);
}

}  // namespace tactus::detail::monitor
