#include "synth/problem.hpp"

#include <cstddef>
#include <utility>

#include "logic/printer.hpp"

namespace tactus::detail::synth {
namespace {

constexpr std::size_t kMaxGuaranteeLength = 2000;

// An occurrence of a subformula. Its operands follow it in the list of occurrences.
struct Occurrence {
  logic::FormulaId formula;
  bool isUnderAlways = false;
  std::size_t firstOperand = 0;
  std::size_t operandCount = 0;  // 0 for a guarantee
};

std::span<const logic::FormulaId> getGuaranteeOperands(const logic::FormulaManager& formulas,
                                                       const Occurrence& occurrence) {
  const logic::Op op = formulas.getOp(occurrence.formula);
  const auto operands = formulas.getOperands(occurrence.formula);
  if (formulas.hasOwnBounds(occurrence.formula)) return {};
  if (op == logic::Op::And || op == logic::Op::Always) return operands;
  return op == logic::Op::Implies && !occurrence.isUnderAlways ? operands.last(1)
                                                               : operands.first(0);
}

// `values` has the replacement of each guarantee.
logic::FormulaId rebuildFormula(const std::vector<Occurrence>& occurrences,
                                std::vector<logic::FormulaId> values,
                                logic::FormulaManager& formulas) {
  for (std::size_t index = occurrences.size(); index-- > 0;) {
    const Occurrence& occurrence = occurrences[index];
    if (occurrence.operandCount == 0) continue;
    const logic::Op op = formulas.getOp(occurrence.formula);
    const auto operands =
        std::span(values).subspan(occurrence.firstOperand, occurrence.operandCount);
    values[index] =
        op == logic::Op::Implies
            ? formulas.make(op, {formulas.getFirstOperand(occurrence.formula), operands[0]})
            : formulas.make(op, operands);
  }
  return values[0];
}

}  // namespace

void findGuarantees(Problem& problem, const logic::DescribeOrigin& describeOrigin,
                    logic::FormulaManager& formulas, base::Budget& budget) {
  std::vector<Occurrence> occurrences{{problem.formula}};
  std::vector<std::size_t> guaranteeIndices;
  // Depth first, so that the guarantees are in the order of the text.
  for (std::vector<std::size_t> stack{0}; !stack.empty();) {
    budget.poll();
    const std::size_t index = stack.back();
    stack.pop_back();
    const Occurrence parent = occurrences[index];
    const auto operands = getGuaranteeOperands(formulas, parent);
    occurrences[index].firstOperand = occurrences.size();
    occurrences[index].operandCount = operands.size();
    const bool isUnderAlways =
        parent.isUnderAlways || formulas.getOp(parent.formula) == logic::Op::Always;
    for (const logic::FormulaId operand : operands) occurrences.push_back({operand, isUnderAlways});
    for (std::size_t count = 1; count <= operands.size(); ++count)
      stack.push_back(occurrences.size() - count);
    if (!operands.empty()) continue;
    guaranteeIndices.push_back(index);
    const logic::FormulaId guarantee =
        isUnderAlways ? formulas.make(logic::Op::Always, {parent.formula}) : parent.formula;
    const std::string origin = describeOrigin(parent.formula);
    problem.guarantees.push_back(
        {(origin.empty() ? "" : origin + ": ") +
         logic::printFormula(formulas, guarantee, {.maxLength = kMaxGuaranteeLength})});
  }
  problem.buildFormula = [&formulas, occurrences = std::move(occurrences),
                          guaranteeIndices =
                              std::move(guaranteeIndices)](std::span<const std::size_t> kept) {
    std::vector values(occurrences.size(), logic::kTrue);
    for (const std::size_t guarantee : kept)
      values[guaranteeIndices[guarantee]] = occurrences[guaranteeIndices[guarantee]].formula;
    return rebuildFormula(occurrences, std::move(values), formulas);
  };
}

}  // namespace tactus::detail::synth
