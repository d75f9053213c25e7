#include "logic/lowering/modal.hpp"

#include <string>
#include <vector>

#include "base/bottom_up.hpp"

namespace tactus::detail::logic {
namespace {

FormulaId makeFreshAtom(FormulaManager& formulas, const std::string& stem) {
  std::string name = stem;
  for (std::size_t i = 2; formulas.hasAtom(name); ++i) name = stem + std::to_string(i);
  return formulas.makeAtom(name);
}

}  // namespace

ModalLowering::ModalLowering(FormulaManager& formulas, base::Budget& budget)
    : formulas_(formulas), budget_(budget), marker_(makeFreshAtom(formulas, "dead_end")) {}

FormulaId ModalLowering::lower(FormulaId formula) {
  return base::computeBottomUp(
      formula, lowered_, budget_,
      [&](FormulaId f, std::vector<FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(f));
      },
      [&](FormulaId f) {
        const Op op = formulas_.getOp(f);
        if (op == Op::Atom) return f;
        std::vector<FormulaId> operands;
        for (const FormulaId operand : formulas_.getOperands(f))
          operands.push_back(lowered_.at(operand));
        if (!isModal(op)) return formulas_.make(op, operands, formulas_.getCoalition(f));
        const FormulaId step = formulas_.make(op == Op::Box ? Op::AllPaths : Op::SomePath,
                                              {formulas_.make(Op::Next, operands)});
        return op == Op::Box ? formulas_.make(Op::Or, {marker_, step})
                             : formulas_.make(Op::And, {formulas_.make(Op::Not, {marker_}), step});
      });
}

std::string_view ModalLowering::getMarkerName() const {
  return formulas_.getName(formulas_.getAtom(marker_));
}

}  // namespace tactus::detail::logic
