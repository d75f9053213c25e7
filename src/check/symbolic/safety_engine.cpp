#include "check/symbolic/safety_engine.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <variant>
#include <vector>

namespace tactus::detail::check {
namespace {

const aig::Trace* findTrace(const aig::SafetyChecker& checker) {
  return std::get_if<aig::Trace>(&checker.getEvidence());
}

bool isProved(const aig::SafetyChecker& checker) {
  return std::holds_alternative<aig::Invariant>(checker.getEvidence());
}

}  // namespace

SafetyEngine::SafetyEngine(const models::FrontEnd& source,
                           std::unique_ptr<models::ModelCircuit> circuit,
                           SymbolicProperties& properties, bool wantsExcerpt, base::Budget& budget)
    : source_(source),
      circuit_(std::move(circuit)),
      properties_(properties),
      wantsExcerpt_(wantsExcerpt),
      budget_(budget),
      evidenceBuilder_(source, *circuit_, properties, wantsExcerpt, budget) {
  logic::FormulaManager& formulas = properties.formulas;
  for (std::size_t i = 0; i < properties.atoms.size(); ++i)
    atoms_.emplace(formulas.makeAtom(formulas.getName(properties.atoms[i])),
                   circuit_->conditions[i]);
  aig::SafetyProblem initialProblem = circuit_->problem;
  initialProblem.transition = aig::Literal::False;
  initialProblem.bad = aig::Literal::True;
  initialChecker_ = std::make_unique<aig::SafetyChecker>(std::move(initialProblem), budget);
}

bool SafetyEngine::isErrorFree() const {
  return errorChecker_ && isProved(*errorChecker_);
}

std::uint64_t SafetyEngine::searchModelError(std::uint64_t tickQuota) {
  if (findTrace(*initialChecker_) == nullptr) {
    const std::uint64_t tickCount = initialChecker_->run(tickQuota);
    if (isProved(*initialChecker_)) modelError_ = SymbolicQuery::makeInitialStateError(source_);
    return tickCount;
  }
  if (!errorChecker_) {
    aig::SafetyProblem problem = circuit_->problem;
    for (const models::ModelCircuit::Error& candidate : circuit_->errors)
      problem.bad = problem.circuit.graph.makeOr(problem.bad, candidate.condition);
    errorChecker_ = std::make_unique<aig::SafetyChecker>(std::move(problem), budget_);
  }
  const std::uint64_t tickCount = errorChecker_->run(tickQuota);
  if (findTrace(*errorChecker_) == nullptr) return tickCount;
  // The circuit may differ from the model after the first error.
  const aig::SafetyProblem& problem = errorChecker_->getProblem();
  aig::Trace trace = *findTrace(*errorChecker_);
  std::vector<aig::Literal> conditions(circuit_->errors.size());
  std::ranges::transform(circuit_->errors, conditions.begin(),
                         &models::ModelCircuit::Error::condition);
  const std::vector<std::vector<bool>> rows = aig::replayTrace(problem, trace, conditions, budget_);
  for (std::size_t step = 0; !modelError_; ++step) {
    const auto index = std::ranges::find(rows[step], true) - rows[step].begin();
    if (index == std::ssize(conditions)) continue;
    trace.resize(step + 1);
    FormulaResult errorTrace;
    errorTrace.evidence.push_back(evidenceBuilder_.describeTrace(problem, trace, errorTrace));
    const models::ModelCircuit::Error& found = circuit_->errors[static_cast<std::size_t>(index)];
    modelError_ = {found.message, found.sourceSpan, found.advisedField, std::move(errorTrace)};
  }
  return tickCount;
}

void SafetyEngine::startLassoSearch(Search& search) {
  aig::SafetyProblem problem = search.pathChecker->getProblem();
  const bool isContinuation = search.stage == Search::Stage::FinitePath;
  if (isContinuation) {
    std::vector<aig::Latch>& latches = problem.circuit.latches;
    std::vector<aig::Literal> literals(latches.size());
    std::ranges::transform(latches, literals.begin(), &aig::Latch::literal);
    const std::vector<bool> lastState =
        aig::replayTrace(problem, *findTrace(*search.pathChecker), literals, budget_).back();
    for (std::size_t i = 0; i < latches.size(); ++i)
      latches[i].reset = lastState[i] ? aig::ResetValue::One : aig::ResetValue::Zero;
    problem.initial = aig::Literal::True;
  }
  search.stage = isContinuation ? Search::Stage::Continuation : Search::Stage::WholeLasso;
  if (!SafetyMonitor(problem, atoms_, properties_.formulas, budget_)
           .requireFairLasso(properties_.fairness))
    search.stage = Search::Stage::Abandoned;
  search.lassoChecker = std::make_unique<aig::SafetyChecker>(std::move(problem), budget_);
}

aig::Trace SafetyEngine::extractCounterexample(const Search& search) const {
  aig::Trace trace = *findTrace(*search.pathChecker);
  if (search.stage == Search::Stage::FinitePath) return trace;
  trace.resize(search.stage == Search::Stage::Continuation ? trace.size() - 1 : 0);
  const aig::SafetyProblem& problem = search.pathChecker->getProblem();
  const aig::Trace& lasso = *findTrace(*search.lassoChecker);
  const std::vector<std::vector<bool>> isBad =
      aig::replayTrace(search.lassoChecker->getProblem(), lasso, {&problem.bad, 1}, budget_);
  for (std::size_t step = 0; step == 0 || !isBad[step - 1][0]; ++step) {
    std::erase_if(trace.emplace_back(lasso[step]), [&](aig::NodeId variable) {
      return base::toIndex(variable) >= problem.circuit.graph.getNodeCount();
    });
  }
  return trace;
}

std::uint64_t SafetyEngine::searchCounterexample(Search& search, std::uint64_t tickQuota,
                                                 FormulaResult& result) {
  if (findTrace(*initialChecker_) == nullptr) return initialChecker_->run(tickQuota);
  if (!search.pathChecker) {
    aig::SafetyProblem problem = circuit_->problem;
    SafetyMonitor(problem, atoms_, properties_.formulas, budget_).monitorNegation(search.negation);
    search.pathChecker = std::make_unique<aig::SafetyChecker>(std::move(problem), budget_);
  }
  aig::SafetyChecker& checker = search.lassoChecker ? *search.lassoChecker : *search.pathChecker;
  const std::uint64_t tickCount = checker.run(tickQuota);
  const bool holds = isProved(checker);
  if (!holds && findTrace(checker) == nullptr) return tickCount;
  const bool needsLasso =
      !search.ignoresFairness && (!circuit_->isTotal || !properties_.fairness.empty());
  if (needsLasso &&
      search.stage == (holds ? Search::Stage::Continuation : Search::Stage::FinitePath)) {
    startLassoSearch(search);
    return tickCount;
  }
  Evidence path = holds ? evidenceBuilder_.describeTrace(initialChecker_->getProblem(),
                                                         *findTrace(*initialChecker_), result)
                        : evidenceBuilder_.describeTrace(search.pathChecker->getProblem(),
                                                         extractCounterexample(search), result);
  result.verdict = holds ? Verdict::Holds : Verdict::Fails;
  result.decidingState = path.states[0];
  path.formula = result.formula;
  if (!holds) result.evidence.push_back(std::move(path));
  if (holds && wantsExcerpt_) result.states = {result.decidingState};
  if (holds && needsLasso)
    result.notes.emplace_back(
        "only infinite fair paths count, and the proof does not show that there is one");
  search.pathChecker.reset();
  search.lassoChecker.reset();
  return tickCount;
}

}  // namespace tactus::detail::check
