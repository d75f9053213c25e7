#include "check/symbolic/circuit_evidence.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>

#include "check/symbolic/evidence_builder.hpp"
#include "models/model.hpp"

namespace tactus::detail::check {
namespace {

struct DecodedStep {
  std::vector<models::VariableValue> state;
  std::vector<models::VariableValue> actions;
};

// `row` has the bits of all variables, from the index `offset` on.
DecodedStep decodeStep(const models::VariableTable& variables, const std::vector<bool>& row,
                       std::size_t offset) {
  DecodedStep step;
  for (const models::VariableId id : variables.getIds()) {
    std::uint64_t value = 0;
    for (std::size_t bitIndex = 0; bitIndex < variables[id].getBitWidth(); ++bitIndex)
      value |= std::uint64_t{row[offset++] ? 1U : 0U} << bitIndex;
    if (variables[id].isVisible())
      (variables[id].isAction ? step.actions : step.state).push_back({id, value});
  }
  return step;
}

}  // namespace

Evidence CircuitEvidenceBuilder::describeTrace(const aig::SafetyProblem& problem,
                                               const aig::Trace& trace,
                                               FormulaResult& result) const {
  std::vector<aig::Literal> observed = circuit_.conditions;
  const std::size_t stutteringIndex = observed.size();
  observed.push_back(circuit_.isStuttering);
  for (const aig::BitVector& bits : circuit_.bits) base::append(observed, bits);
  const std::vector<std::vector<bool>> rows = aig::replayTrace(problem, trace, observed, budget_);
  const bool hasActions = std::ranges::any_of(source_.variables, &models::Variable::isAction);
  Evidence path;
  std::map<std::vector<models::VariableValue>, std::size_t> stateNumbers;
  for (const std::vector<bool>& row : rows) {
    budget_.check();
    DecodedStep step = decodeStep(source_.variables, row, stutteringIndex + 1);
    const std::size_t number =
        stateNumbers.try_emplace(step.state, stateNumbers.size()).first->second;
    result.valuations[path.states.emplace_back("s" + std::to_string(number))] =
        formatState(source_, step.state);
    if (!hasActions || path.states.size() == rows.size()) continue;
    if (row[stutteringIndex]) step.actions.clear();
    appendActions(source_, step.actions, path);
  }
  if (wantsExcerpt_) addExcerpt(path.states, rows, result);
  return path;
}

void CircuitEvidenceBuilder::addExcerpt(std::span<const std::string> path,
                                        std::span<const std::vector<bool>> rows,
                                        FormulaResult& result) const {
  models::ExplicitModel excerpt;
  const std::vector<models::ModelState> states = excerpt.states.internAll(path);
  excerpt.initial = {states[0]};
  for (std::size_t i = 0; i < properties_.atoms.size(); ++i) {
    const logic::AtomId atom = excerpt.addAtom(properties_.formulas.getName(properties_.atoms[i]));
    for (std::size_t step = 0; step < states.size(); ++step) {
      if (rows[step][i]) excerpt.labels[atom].push_back(states[step]);
    }
    base::makeSet(excerpt.labels[atom]);
  }
  std::vector<models::Transition> transitions;
  transitions.reserve(states.size());
  for (std::size_t step = 1; step < states.size(); ++step)
    transitions.push_back({states[step - 1], states[step]});
  excerpt.transitions = models::TransitionRelation(excerpt.size(), transitions, budget_);
  result.excerpt = std::make_shared<const Model>(std::move(excerpt));
}

}  // namespace tactus::detail::check
