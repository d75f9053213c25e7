#include "api/check_symbolic.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "api/guarded.hpp"
#include "api/options.hpp"
#include "check/symbolic/portfolio.hpp"
#include "logic/printer.hpp"
#include "render/dot_graph.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::api {
namespace {

void readProperties(const models::FrontEnd& source, const CheckRequest& request,
                    check::SymbolicProperties& properties, CheckResult& result) {
  properties.strategies = request.strategies;
  if (request.formula.empty()) {
    if (!request.parameters.empty())
      throw text::InputError("parameters apply to a formula, and none is given");
    result.isErrorInModel = source.formulaError.has_value();
    if (source.formulaError) throw text::InputError(*source.formulaError);
    if (source.formulas.empty())
      throw text::InputError(std::format("the model has no {}; give a formula{}",
                                         source.formulaSectionName,
                                         source.notes.empty() ? "" : " (" + source.notes[0] + ")"));
    result.notes = source.notes;
    for (const models::ModelFormula& formula : source.formulas)
      properties.addProperty(formula.refusal.empty() ? formula.text : "true");
  } else {
    properties.addProperty(request.formula, {.syntax = request.syntax,
                                             .prefersDeclaredAtoms = false,
                                             .parameters = request.parameters});
  }
  if (request.state) source.validateStateCondition(*request.state);
  for (const logic::FormulaId formula : properties.specifications) {
    result.results.push_back({.formula = logic::printFormula(properties.formulas, formula),
                              .verdict = Verdict::Unknown});
  }
}

void rejectModelError(const models::FrontEnd& source,
                      std::optional<check::SymbolicQuery::ModelError> error, CheckResult& result) {
  if (!error) return;
  result.fault = std::move(error->errorTrace);
  if (!source.containsSpan(error->sourceSpan))
    throw text::InputError(error->message + ": " + text::abbreviateText(error->sourceSpan));
  result.isErrorInModel = true;
  throw text::InputError(error->message, source.text, error->sourceSpan)
      .withField(error->advisedField);
}

void setStateCount(const std::string& digits, CheckResult& result) {
  result.reachableDigits = digits;
  result.reachable = std::numeric_limits<std::size_t>::max();
  std::from_chars(digits.data(), digits.data() + digits.size(), result.reachable);
  result.stateCount = result.reachable;
}

// A formula that is refused gets a note instead.
std::vector<check::SymbolicPortfolio::Task> listTasks(
    const check::SymbolicProperties& properties,
    std::span<const models::ModelFormula> storedFormulas, const CheckRequest& request,
    CheckResult& result) {
  std::vector<check::SymbolicPortfolio::Task> tasks;
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    FormulaResult& formulaResult = result.results[i];
    const models::ModelFormula* stored = request.formula.empty() ? &storedFormulas[i] : nullptr;
    if (stored != nullptr) formulaResult.name = stored->name;
    if (stored != nullptr && !stored->refusal.empty()) {
      formulaResult.formula = stored->text;
      formulaResult.notes.emplace_back(stored->refusal);
    } else {
      tasks.push_back({properties.specifications[i], stored != nullptr && stored->ignoresFairness,
                       &formulaResult});
    }
  }
  return tasks;
}

void explainTask(check::SymbolicQuery& query, const check::SymbolicPortfolio::Task& task,
                 const CheckRequest& request, const CheckResult& result) {
  if (request.isVerdictOnly) return;
  const bool enumeratesStates = request.wantsExcerpt && !result.reachableDigits.empty() &&
                                result.reachable <= render::kMaxSvgNodes;
  std::vector<std::string>& notes = task.result->notes;
  const auto runOptionally = [&](const std::function<void()>& addEvidence) {
    tryAddEvidence("evidence", notes, addEvidence);
  };
  tryAddEvidence(request.wantsExcerpt ? "picture" : "evidence", notes, [&] {
    query.explain(task.formula, request.wantsExcerpt, enumeratesStates, runOptionally,
                  *task.result);
  });
}

void checkOnMainModel(models::SymbolicModel& model, check::SymbolicProperties& properties,
                      check::SymbolicPortfolio& portfolio, const CheckRequest& request,
                      CheckResult& result) {
  std::unique_ptr<check::SymbolicQuery> query;
  // The BDD of an atom may be harder than the reachable states.
  const bool isPrepared = portfolio.runWithTurns(model, [&] {
    query = std::make_unique<check::SymbolicQuery>(model, properties, request.state);
    rejectModelError(model.getSource(), query->findModelError(), result);
  });
  rejectModelError(model.getSource(), portfolio.getModelError(), result);
  if (isPrepared && !query->hasQueriedStates())
    throw text::InputError(std::format("no reachable state satisfies the state condition '{}'",
                                       text::abbreviateText(request.state.value_or(""))));
  setStateCount(model.getReachableCount(), result);
  if (isPrepared) portfolio.finishTasks(model, *query);
}

Verdict combineVerdicts(const CheckResult& result) {
  if (std::ranges::contains(result.results, Verdict::Fails, &FormulaResult::verdict))
    return Verdict::Fails;
  if (std::ranges::contains(result.results, Verdict::Unknown, &FormulaResult::verdict))
    throw base::BudgetExhausted(StopReason::Inconclusive);
  return Verdict::Holds;
}

bool isUndecided(const check::SymbolicPortfolio::Task& task) {
  return task.result->verdict == Verdict::Unknown;
}

// After the main engine has run out of memory, and has been destroyed.
Verdict checkWithoutBdds(const models::FrontEnd& source, check::SymbolicProperties& properties,
                         const std::vector<check::SymbolicPortfolio::Task>& tasks,
                         const CheckRequest& request, Seconds elapsed, CheckResult& result) {
  Limits limits = request.limits;
  if (limits.time) *limits.time -= elapsed;
  base::Budget budget(std::move(limits));
  check::SymbolicPortfolio portfolio(source, properties, tasks, {}, !request.state,
                                     request.wantsExcerpt, budget);
  portfolio.runSafetyEngineAlone();
  rejectModelError(source, portfolio.getModelError(), result);
  if (std::ranges::any_of(tasks, isUndecided)) throw base::BudgetExhausted(StopReason::Memory);
  return combineVerdicts(result);
}

}  // namespace

CheckResult checkSymbolic(models::SymbolicModelPool& pool, const CheckRequest& request) {
  CheckResult result;
  result.isIspl = true;
  base::Budget budget(request.limits);
  std::unique_ptr<const models::FrontEnd> restrictedSource;
  std::unique_ptr<models::SymbolicModel> model;
  std::unique_ptr<check::SymbolicProperties> ownedProperties;
  std::vector<check::SymbolicPortfolio::Task> tasks;
  const auto getSource = [&]() -> const models::FrontEnd& {
    return restrictedSource ? *restrictedSource : pool.getSource();
  };
  static_cast<Outcome&>(result) = runGuarded([&] {
    validateOptions(request.limits.options);
    ownedProperties = std::make_unique<check::SymbolicProperties>(pool.getSource(), budget);
    check::SymbolicProperties& properties = *ownedProperties;
    readProperties(pool.getSource(), request, properties, result);
    std::vector<std::string_view> atoms;
    atoms.reserve(properties.atoms.size());
    for (const logic::AtomId atom : properties.atoms)
      atoms.push_back(properties.formulas.getName(atom));
    if (!request.state) restrictedSource = pool.getSource().restrictToAtoms(atoms);
    const models::FrontEnd& source = getSource();
    tasks = listTasks(properties, pool.getSource().formulas, request, result);
    check::SymbolicPortfolio portfolio(
        source, properties, tasks,
        [&](check::SymbolicQuery& query, const check::SymbolicPortfolio::Task& task) {
          explainTask(query, task, request, result);
        },
        !request.state, request.wantsExcerpt, budget);
    model = portfolio.buildMainModel(
        [&](const models::CheckpointCallback& callback) {
          return restrictedSource ? std::make_unique<models::SymbolicModel>(
                                        source, budget, models::Reachability::Computed, callback)
                                  : pool.acquire(budget, callback);
        },
        pool.getConstructionCount());
    rejectModelError(source, portfolio.getModelError(), result);
    if (model) checkOnMainModel(*model, properties, portfolio, request, result);
    return combineVerdicts(result);
  });
  if (result.reason == StopReason::Memory && std::ranges::any_of(tasks, isUndecided)) {
    model.reset();
    static_cast<Outcome&>(result) = runGuarded([&] {
      return checkWithoutBdds(getSource(), *ownedProperties, tasks, request,
                              budget.getElapsedTime(), result);
    });
  }
  // After a job that reached a limit, the model's tables may be too large for the next.
  if (model && !restrictedSource && result.verdict != Verdict::Unknown && !budget.isExhausted())
    pool.release(std::move(model));
  // The SAT engines have their evidence with the verdict.
  for (FormulaResult& formula : result.results) {
    if (request.isVerdictOnly)
      formula = {.formula = formula.formula,
                 .verdict = formula.verdict,
                 .notes = formula.notes,
                 .name = formula.name};
  }
  const bool hasFindings = !result.reachableDigits.empty() ||
                           std::ranges::any_of(result.results, [](const FormulaResult& formula) {
                             return formula.verdict != Verdict::Unknown;
                           });
  if (result.verdict == Verdict::Error || !hasFindings) result.results.clear();
  return result;
}

}  // namespace tactus::detail::api
