// `check`: dispatches symbolic models, and converts the explicit checker's results to the public
// types.
#include "tactus/check.hpp"

#include <algorithm>
#include <format>
#include <variant>

#include "api/check_symbolic.hpp"
#include "api/guarded.hpp"
#include "check/explicit/checker.hpp"
#include "logic/printer.hpp"
#include "models/model.hpp"
#include "text/spelling.hpp"

namespace tactus {
namespace detail::api {
namespace {

template <class Id>
std::vector<std::string> getNames(const base::NameTable<Id>& names, const std::vector<Id>& ids) {
  std::vector<std::string> result;
  result.reserve(ids.size());
  for (const Id id : ids) result.emplace_back(names[id]);
  return result;
}

void fillEvidence(const models::ExplicitModel& model, const check::Path& path, Evidence& evidence) {
  evidence.kind = path.loopStart ? Evidence::Kind::Lasso : Evidence::Kind::Path;
  evidence.states = getNames(model.states, path.states);
  evidence.loopStart = path.loopStart.value_or(0);
}

void fillEvidence(const models::ExplicitModel& model, const check::StrategyTable& strategy,
                  Evidence& evidence) {
  const auto formatActions = [&](const std::vector<models::AgentAction>& agentActions) {
    Assignments actions;
    actions.reserve(agentActions.size());
    for (const auto [agent, action] : agentActions)
      actions.emplace_back(model.names.agents[agent], model.actions[action]);
    return actions;
  };
  evidence.kind = Evidence::Kind::Strategy;
  evidence.rules.reserve(strategy.size());
  for (const check::StrategyRule& rule : strategy) {
    evidence.rules.push_back({.state = std::string(model.states[rule.state]),
                              .memory = rule.memory,
                              .actions = formatActions(rule.agentActions),
                              .nextMemory = rule.nextMemory,
                              .outcomes = getNames(model.states, rule.outcomes),
                              .against = formatActions(rule.against)});
  }
}

void fillEvidence(const models::ExplicitModel& model,
                  const std::vector<check::EpistemicLink>& links, Evidence& evidence) {
  evidence.kind = Evidence::Kind::Doubt;
  for (const check::EpistemicLink& link : links) {
    evidence.states.emplace_back(model.states[link.state]);
    evidence.doubters.push_back(getNames(model.names.agents, link.agents));
  }
}

models::ExplicitModel::StateList getQueriedStates(const models::ExplicitModel& model,
                                                  const CheckRequest& request) {
  if (!request.state) return model.initial;
  if (const auto state = model.states.find(*request.state)) return {*state};
  throw text::InputError(text::formatUnknownName("state", *request.state, model.states));
}

void addEvidence(const models::ExplicitModel& model, check::ExplicitChecker& checker,
                 const logic::FormulaManager& formulas, logic::FormulaId formula,
                 models::ModelState deciding, FormulaResult& result) {
  for (const check::Explanation& explanation : checker.explain(formula, deciding)) {
    if (!explanation.note.empty()) result.notes.push_back(explanation.note);
    if (std::holds_alternative<std::monostate>(explanation.witness)) continue;
    Evidence evidence;
    evidence.formula = logic::printFormula(formulas, explanation.formula);
    evidence.holds = explanation.holds;
    evidence.states.emplace_back(model.states[explanation.state]);
    if (const auto* path = std::get_if<check::Path>(&explanation.witness))
      fillEvidence(model, *path, evidence);
    if (const auto* strategy = std::get_if<check::StrategyTable>(&explanation.witness))
      fillEvidence(model, *strategy, evidence);
    if (const auto* links = std::get_if<std::vector<check::EpistemicLink>>(&explanation.witness))
      fillEvidence(model, *links, evidence);
    if (const auto* table = std::get_if<check::ClassTable>(&explanation.witness)) {
      fillEvidence(model, table->rules, evidence);
      evidence.table = table->rows;
    }
    if (explanation.isCounterStrategy) evidence.kind = Evidence::Kind::CounterStrategy;
    result.evidence.push_back(std::move(evidence));
  }
  if (!checker.getFairStates()[base::toIndex(deciding)]) {
    result.notes.push_back(
        std::format("{} {}, so every A formula holds there and no E formula does",
                    check::kNoFairPathNote, result.decidingState));
  } else if (!model.fairness.empty() && !result.evidence.empty() &&
             result.evidence.back().kind == Evidence::Kind::Strategy) {
    result.notes.emplace_back(check::kUnfairPlaysNote);
  }
}

FormulaResult checkFormula(const models::ExplicitModel& model, const CheckRequest& request,
                           base::Budget& budget) {
  const models::ExplicitModel::StateList queried = getQueriedStates(model, request);
  logic::FormulaManager formulas;
  check::ExplicitChecker checker(model, formulas, budget, request.strategies);
  const logic::FormulaId formula =
      checker.parse(request.formula, request.syntax, request.parameters);
  check::StateSet care(model.size());
  for (const models::ModelState state : queried) care.set(base::toIndex(state));
  const check::StateSet satisfying = request.isVerdictOnly ? checker.evaluateWithin(formula, care)
                                                           : checker.evaluateFormula(formula);
  const auto failing = std::ranges::find_if(
      queried, [&](models::ModelState s) { return !satisfying[base::toIndex(s)]; });
  const models::ModelState deciding = failing == queried.end() ? queried.front() : *failing;

  FormulaResult result;
  result.formula = logic::printFormula(formulas, formula);
  result.verdict = failing == queried.end() ? Verdict::Holds : Verdict::Fails;
  result.decidingState = model.states[deciding];
  if (request.isVerdictOnly) return result;
  tryAddEvidence("evidence", result.notes,
                 [&] { addEvidence(model, checker, formulas, formula, deciding, result); });
  result.states = getNames(model.states, check::listStates(satisfying));
  return result;
}

CheckResult checkModel(const models::ExplicitModel& model, const CheckRequest& request) {
  CheckResult result;
  base::Budget budget(request.limits);
  result.stateCount = model.size();
  static_cast<Outcome&>(result) = runGuarded([&] {
    result.reachable = models::countReachableStates(model, budget);
    result.reachableDigits = std::to_string(result.reachable);
    return result.results.emplace_back(checkFormula(model, request, budget)).verdict;
  });
  // Only the error about a deadlock advises this field.
  if (result.error.field == "stutter" && model.deadlockLocation.line > 0) {
    result.isErrorInModel = true;
    result.error.line = model.deadlockLocation.line;
    result.error.column = model.deadlockLocation.column;
  }
  return result;
}

CheckResult checkModel(const std::shared_ptr<models::SymbolicModelPool>& pool,
                       const CheckRequest& request) {
  return checkSymbolic(*pool, request);
}

}  // namespace
}  // namespace detail::api

CheckResult check(const Model& model, const CheckRequest& request) {
  CheckResult result = std::visit(
      [&](const auto& representation) { return detail::api::checkModel(representation, request); },
      model.representation);
  result.isVerdictOnly = request.isVerdictOnly;
  return result;
}

}  // namespace tactus
