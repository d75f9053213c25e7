#include "check/symbolic/query.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "check/symbolic/evidence_builder.hpp"
#include "models/symbolic/options.hpp"

namespace tactus::detail::check {
namespace {

// The BDD step limit for evidence is this plus twice the steps of the verdicts. A lasso can be
// exponentially longer than the number of fixpoint iterations.
constexpr std::uint64_t kEvidenceStepLimit = 1'000'000;

}  // namespace

SymbolicQuery::SymbolicQuery(models::SymbolicModel& model, SymbolicProperties& properties,
                             const std::optional<std::string>& stateCondition)
    : properties_(properties), primary_{model}, allowsSecondary_(!stateCondition) {
  compileAtoms(primary_, conditionErrors_);
  if (!stateCondition) return;
  primary_.queried =
      model.getSource().compileCondition(*stateCondition, model.getSystem(), conditionErrors_) &
      model.getReachableStates();
}

void SymbolicQuery::compileAtoms(Evaluation& evaluation,
                                 std::vector<models::ErrorCondition>& errors) const {
  for (const logic::AtomId atom : properties_.atoms) {
    evaluation.atoms.emplace(
        atom, evaluation.model.getSource().compileCondition(properties_.formulas.getName(atom),
                                                            evaluation.model.getSystem(), errors));
  }
}

SymbolicQuery::ModelError SymbolicQuery::makeInitialStateError(const models::FrontEnd& source) {
  return {std::format("no state satisfies {}", source.initialSectionName), source.initialSpan};
}

std::optional<SymbolicQuery::ModelError> SymbolicQuery::findModelError() {
  models::SymbolicModel& model = primary_.model;
  if (model.getInitialStates().isFalse()) return makeInitialStateError(model.getSource());
  const std::vector<models::ErrorCondition> errors = model.findReachableErrors(conditionErrors_);
  if (errors.empty()) return std::nullopt;
  bdd::Bdd errorStates;
  for (const models::ErrorCondition& error : errors) errorStates |= error.states;
  if (!model.hasReachableSet() && !SymbolicModelArena(model, {}, properties_.formulas)
                                       .computeUntil({}, bdd::Bdd(true), errorStates)
                                       .intersects(model.getInitialStates()))
    return std::nullopt;
  const SymbolicPath path =
      findShortestSymbolicPath(model, model.getInitialStates(), bdd::Bdd(true), errorStates);
  StateTable states;
  FormulaResult errorTrace;
  SymbolicEvidenceBuilder(model, states, errorTrace).addPath(states.internPath(path));
  const models::ErrorCondition& error =
      *std::ranges::find_if(errors, [&](const models::ErrorCondition& candidate) {
        return candidate.states.evaluate(path.states.back());
      });
  return ModelError{error.message, error.sourceSpan, error.advisedField, std::move(errorTrace)};
}

// NOLINTBEGIN(bugprone-unchecked-optional-access): the first trial sets them

// A path that ends is not fair, and any constraint excludes such paths.
SymbolicChecker& SymbolicQuery::getChecker(Evaluation& evaluation) {
  std::optional<SymbolicChecker>& checker = evaluation.checkers[ignoresFairness_ ? 1 : 0];
  if (checker) return *checker;
  std::vector<logic::FormulaId> fairness;
  if (!ignoresFairness_) fairness = properties_.fairness;
  if (!ignoresFairness_ && fairness.empty() && !evaluation.model.getDeadEnds().isFalse())
    fairness.push_back(logic::kTrue);
  return checker.emplace(evaluation.model, evaluation.atoms, fairness, properties_.formulas,
                         properties_.strategies);
}

void SymbolicQuery::evaluate(Evaluation& evaluation, logic::FormulaId formula) {
  latest_ = &evaluation;
  evaluation.satisfying = getChecker(evaluation).evaluateWithin(formula, evaluation.queried);
}

bool SymbolicQuery::tryEvaluate(Evaluation& evaluation, logic::FormulaId formula,
                                std::uint64_t stepLimit) {
  return evaluation.model.getManager().runWithStepLimit(stepLimit,
                                                        [&] { evaluate(evaluation, formula); });
}

bool SymbolicQuery::tryBothModels(logic::FormulaId formula) {
  const models::SymbolicModel& model = primary_.model;
  const models::SymbolicOptions options(model.getManager().getBudget());
  const std::uint64_t stepLimit =
      options.getValue("check.second-model.delay") + (model.getJobStepCount() / 8);
  if (!prefersSecondary_) {
    const std::size_t start = model.getIterationCount();
    if (tryEvaluate(primary_, formula, stepLimit)) return true;
    if (!secondary_) {
      std::vector<models::ErrorCondition> ignoredErrors;
      compileAtoms(
          secondary_.emplace(secondaryModel_.emplace(
              model.getSource(), model.getManager().getBudget(), models::Reachability::Skipped)),
          ignoredErrors);
    }
    Evaluation& secondary = secondary_.value();
    const std::size_t secondaryStart = secondary.model.getIterationCount();
    if (tryEvaluate(secondary, formula, stepLimit / 3)) return true;
    prefersSecondary_ =
        secondary.model.getIterationCount() - secondaryStart > model.getIterationCount() - start;
    if (!prefersSecondary_) return false;
  }
  allowsSecondary_ = tryEvaluate(
      secondary_.value(), formula,
      stepLimit + (options.getValue("check.second-model.step-factor") * model.getJobStepCount()));
  return allowsSecondary_;
}

void SymbolicQuery::decide(logic::FormulaId formula, FormulaResult& result, bool ignoresFairness) {
  ignoresFairness_ = ignoresFairness;
  const bdd::Manager& manager = primary_.model.getManager();
  const models::SymbolicOptions options(manager.getBudget());
  const bool triesSecondary =
      allowsSecondary_ && options.isEnabled("check.second-model") &&
      !properties_.needsReachableStates(formula) && manager.getReorderingCount() > 0 &&
      primary_.model.countReachableNodes() >= options.getValue("check.second-model.min-nodes");
  if (!triesSecondary || !tryBothModels(formula)) evaluate(primary_, formula);
  const bdd::Bdd& fair = latest_->fairQueried =
      latest_->queried & getChecker(*latest_).getFairStates();
  result.verdict = fair.implies(latest_->satisfying) ? Verdict::Holds : Verdict::Fails;
  if (!ignoresFairness && !primary_.model.getDeadEnds().isFalse()) {
    result.notes.emplace_back(primary_.model.hasReachableSet()
                                  ? "the model can deadlock, and paths that end there are ignored"
                                  : "if the model can deadlock, paths that end there are ignored");
  }
  if (fair == latest_->queried) return;
  result.notes.emplace_back(
      fair.isFalse() ? std::format("{} any queried state, so every formula holds", kNoFairPathNote)
                     : "the states at which no fair path starts are excluded from the verdict");
}

void SymbolicQuery::explain(logic::FormulaId formula, bool wantsExcerpt, bool enumeratesStates,
                            const std::function<void(const std::function<void()>&)>& runOptionally,
                            FormulaResult& result) {
  models::SymbolicModel& model = latest_->model;
  SymbolicChecker& checker = getChecker(*latest_);
  const bdd::Bdd& fair = latest_->fairQueried;
  const bdd::Bdd& candidates = fair.isFalse() ? latest_->queried : fair;
  checker.states = {};
  checker.listMoves = {};
  SymbolicEvidenceBuilder builder(model, checker.states, result);
  if (enumeratesStates) builder.enumerateReachableStates();
  const models::ModelState deciding = checker.states.internState(
      model.pickState(result.verdict == Verdict::Holds ? candidates : fair - latest_->satisfying));
  result.decidingState = builder.registerState(deciding);
  const auto countSteps = [&] {
    return primary_.model.getJobStepCount() +
           (secondaryModel_ ? secondaryModel_->getJobStepCount() : 0);
  };
  const auto addEvidence = [&] {
    for (const Explanation& explanation : checker.explain(formula, deciding))
      builder.addExplanation(explanation, properties_.formulas);
  };
  const std::uint64_t start = countSteps();
  const std::uint64_t stepLimit =
      kEvidenceStepLimit + 2 * (start - evidenceSteps_) + checker.getExtraEvidenceSteps();
  runOptionally([&] {
    if (!fair.isFalse() && !model.getManager().runWithStepLimit(stepLimit, addEvidence)) {
      result.notes.emplace_back(
          "evidence is omitted, because it needs far more BDD steps than the verdict");
    } else if (enumeratesStates && checker.listMoves) {
      model.getManager().runWithStepLimit(kEvidenceStepLimit,
                                          [&] { builder.addMoves(checker.listMoves); });
    }
  });
  evidenceSteps_ += countSteps() - start;
  if (!model.getSource().fairness.empty() && !result.evidence.empty() &&
      result.evidence.back().kind == Evidence::Kind::Strategy)
    result.notes.emplace_back(kUnfairPlaysNote);
  if (!wantsExcerpt) return;
  builder.addExcerpt(properties_.strategies == Strategies::Perfect
                         ? latest_->satisfying
                         : checker.evaluateWithin(formula, builder.encodeInternedStates()));
}

// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace tactus::detail::check
