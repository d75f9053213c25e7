#include "tlsf/specification.hpp"

#include <utility>

#include "logic/formula_builder.hpp"

namespace tactus::detail::tlsf {

logic::FormulaId buildFormula(std::span<const Statement> statements, bool isStrict,
                              logic::FormulaManager& formulas) {
  using logic::FormulaId;
  using logic::Op;
  const auto conjoinSection = [&](Section section) {
    std::vector<FormulaId> conjuncts;
    for (const Statement& statement : statements) {
      if (statement.section == section) conjuncts.push_back(statement.formula);
    }
    return makeJunction(formulas, Op::And, std::move(conjuncts));
  };
  const auto makeAlways = [&](FormulaId f) {
    return isConstant(f) ? f : formulas.make(Op::Always, {f});
  };
  const auto makeImplies = [&](FormulaId premise, FormulaId conclusion) {
    if (premise == logic::kTrue || conclusion == logic::kTrue) return conclusion;
    return formulas.make(Op::Implies, {premise, conclusion});
  };
  const FormulaId required = conjoinSection(Section::Require);
  const FormulaId asserted = conjoinSection(Section::Assert);
  const FormulaId assumptions =
      makeAnd(formulas, makeAlways(required), conjoinSection(Section::Assume));
  FormulaId unconditional = conjoinSection(Section::Preset);
  FormulaId guarantees = conjoinSection(Section::Guarantee);
  if (!isStrict) {
    guarantees = makeAnd(formulas, makeAlways(asserted), guarantees);
  } else if (required == logic::kTrue || asserted == logic::kTrue) {
    unconditional = makeAnd(formulas, unconditional, makeAlways(asserted));
  } else {
    unconditional = makeAnd(formulas, unconditional,
                            formulas.make(Op::WeakUntil, {asserted, makeNot(formulas, required)}));
  }
  return makeImplies(conjoinSection(Section::Initially),
                     makeAnd(formulas, unconditional, makeImplies(assumptions, guarantees)));
}

}  // namespace tactus::detail::tlsf
