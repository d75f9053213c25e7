#include "check/symbolic/properties.hpp"

#include <algorithm>
#include <format>

#include "check/goals.hpp"
#include "logic/parser.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::check {

SymbolicProperties::SymbolicProperties(const models::FrontEnd& model, base::Budget& budget)
    : model_(model), budget_(budget) {
  for (const std::string& text : model.fairness) fairness.push_back(parse(text));
}

void SymbolicProperties::addProperty(std::string_view text, logic::ParseOptions options) {
  specifications.push_back(toStateFormula(formulas, parse(text, std::move(options))));
}

logic::FormulaId SymbolicProperties::parse(std::string_view text, logic::ParseOptions options) {
  const std::size_t previousCount = formulas.size();
  options.vocabulary = &model_.names;
  options.validateAtom = [this](std::string_view name) { return model_.validateAtom(name); };
  const logic::FormulaId formula = logic::parseFormula(text, formulas, budget_, options).formula;
  for (std::size_t i = previousCount; i < formulas.size(); ++i) {
    const auto f = base::toId<logic::FormulaId>(i);
    if (formulas.getOp(f) == logic::Op::Atom) atoms.push_back(formulas.getAtom(f));
    const bool isRestricted = strategies != Strategies::Perfect &&
                              logic::isStrategic(formulas.getOp(f)) &&
                              formulas.getCoalition(f) != logic::kEmptyCoalition;
    if (isRestricted || logic::isEpistemic(formulas.getOp(f)) ||
        std::ranges::any_of(formulas.getOperands(f), [&](logic::FormulaId operand) {
          return needingReachable_.contains(operand);
        }))
      needingReachable_.insert(f);
    if (formulas.getOp(f) != logic::Op::Knows && formulas.getOp(f) != logic::Op::Deontic) continue;
    const std::string_view name =
        formulas.getName(formulas.getMembers(formulas.getCoalition(f))[0]);
    if (model_.getMembers(name).size() > 1)
      throw text::InputError(
          std::format("K and O take one agent, but {} is a group, which has EK, DK and CK", name));
  }
  return formula;
}

bool SymbolicProperties::needsReachableStates(logic::FormulaId formula) const {
  return needingReachable_.contains(formula) ||
         std::ranges::any_of(fairness,
                             [&](logic::FormulaId f) { return needingReachable_.contains(f); });
}

}  // namespace tactus::detail::check
