#include "models/ispl/ispl_model.hpp"

#include <format>

#include "logic/words.hpp"
#include "models/ispl/expression_parser.hpp"
#include "models/ispl/system_builder.hpp"
#include "text/spelling.hpp"

namespace tactus::detail::models {

void IsplExpression::collectVariables(std::vector<VariableId>& variables) const {
  if (kind == Kind::Variable) variables.push_back(variable);
  for (const IsplExpression& operand : operands) operand.collectVariables(variables);
}

TransitionSystem IsplModel::buildTransitionSystem(bdd::Manager& manager) const {
  return buildIsplSystem(*this, manager);
}

std::string IsplModel::validateAtom(std::string_view name) const {
  if (names.atoms.find(name)) return "";
  if (names.agents.find(name))
    return std::format(
        "{0} is not an atom; a condition on variables goes in quotes, as in \"{0}.x = 1\"", name);
  if (name == "K" || name == "GK" || name == "DK" || name == "GCK" || name == "O")
    return "MCMAS syntax applies only inside the model: write K{a} p, EK{g} p, DK{g} p, CK{g} p, "
           "O{a} p or <<g>>F p";
  if (logic::getLeadingWord(name) == name)
    return text::formatUnknownName("atom", name, names.atoms);
  try {
    readIsplCondition(*this, name);
    return "";
  } catch (const text::InputError& error) {
    return error.what();
  }
}

void IsplModel::validateStateCondition(std::string_view condition) const {
  try {
    readIsplCondition(*this, condition);
  } catch (const text::InputError& error) {
    throw text::InputError(
        std::format("the state of an ISPL model is given as a condition, such as 'Train.x = 1': {}",
                    error.what()));
  }
}

bdd::Bdd IsplModel::compileCondition(std::string_view condition, const TransitionSystem& system,
                                     std::vector<ErrorCondition>& errors) const {
  if (const std::optional<logic::AtomId> atom = names.atoms.find(condition))
    return compileIsplCondition(atoms[*atom], system, errors);
  return compileIsplCondition(readIsplCondition(*this, condition), system, errors);
}

}  // namespace tactus::detail::models
