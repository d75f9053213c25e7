#include "models/smv/system_builder.hpp"

#include <format>
#include <utility>

#include "bdd/reduction.hpp"
#include "models/smv/static_order.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models::smv {
namespace {

std::vector<bdd::Bdd> buildConstraintBdds(const std::vector<Constraint>& constraints,
                                          const SmvModel& model, const Encoding& encoding) {
  std::vector<aig::Literal> roots;
  roots.reserve(constraints.size());
  for (const Constraint& constraint : constraints) roots.push_back(constraint.literal);
  return model.netlist.buildBdds(roots, encoding);
}

void addTransitionRelation(const SmvModel& model, TransitionSystem& system) {
  const Encoding& encoding = system.encoding;
  std::vector<bdd::Bdd> relations =
      buildConstraintBdds(model.transitionConstraints, model, encoding);
  base::HashMap<VariableId, std::size_t> assignmentIndices;
  for (std::size_t i = 0; i < relations.size(); ++i) {
    if (const std::optional<VariableId> target = model.transitionConstraints[i].target)
      assignmentIndices[*target] = i;
  }
  for (const VariableId variable : model.variables.getIds()) {
    const VariableRole role = model.table.domains[variable].role;
    if (role == VariableRole::Input) {
      const logic::AgentId agent =
          system.agents.add({variable, encoding.encodeDomain(variable), {}});
      if (variable == model.table.processSelector) system.scheduler = agent;
    }
    if (role != VariableRole::State) continue;
    system.mutableVariables.push_back(variable);
    const auto [entry, isNew] = assignmentIndices.try_emplace(variable, relations.size());
    if (isNew) relations.emplace_back(true);
    relations[entry->second] &= encoding.encodeDomain(variable, TimeFrame::Next);
  }
  for (bdd::Bdd& relation : relations) system.evolutions.push_back({std::move(relation), {}, {}});
  system.isTotal = model.isTotal;
}

}  // namespace

std::string formatFailure(const Failure& failure) {
  return std::format("'{}' {}", text::formatOnOneLine(failure.sourceSpan, 60), failure.problem);
}

ErrorCondition makeErrorCondition(const Failure& failure, bdd::Bdd condition,
                                  const TransitionSystem& system) {
  const Encoding& encoding = system.encoding;
  for (const VariableId variable : encoding.getSupport(condition)) {
    const TimeFrame frame =
        encoding.getVariable(variable).isAction ? TimeFrame::Current : TimeFrame::Next;
    condition = condition.andExists(encoding.encodeDomain(variable, frame),
                                    encoding.buildVariableCube({&variable, 1}, frame));
  }
  return {std::move(condition), formatFailure(failure), failure.sourceSpan};
}

TransitionSystem buildSystem(const SmvModel& model, bdd::Manager& manager) {
  TransitionSystem system{
      Encoding(model.variables, computeStaticOrder(model, manager.getBudget()), manager)};
  addTransitionRelation(model, system);
  system.initialCondition =
      bdd::conjoinAll(buildConstraintBdds(model.initialConstraints, model, system.encoding));
  std::vector<aig::Literal> roots;
  roots.reserve(model.failures.size());
  for (const ModelFailure& entry : model.failures) roots.push_back(entry.failure.condition);
  const std::vector<bdd::Bdd> conditions = model.netlist.buildBdds(roots, system.encoding);
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const auto& [failure, isInitial] = model.failures[i];
    const bdd::Bdd condition = isInitial ? conditions[i] & system.initialCondition : conditions[i];
    if (!condition.isFalse())
      system.errorConditions.push_back(makeErrorCondition(failure, condition, system));
  }
  return system;
}

}  // namespace tactus::detail::models::smv
