#include "tactus/sat.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/guarded.hpp"
#include "api/options.hpp"
#include "api/sat_method.hpp"
#include "api/sat_modal.hpp"
#include "logic/expansion/definitions.hpp"
#include "logic/formula_builder.hpp"
#include "logic/lowering/comparisons.hpp"
#include "logic/parser.hpp"
#include "logic/printer.hpp"
#include "models/model.hpp"
#include "sat/engines/engine_table.hpp"
#include "sat/evidence/unsat_core.hpp"
#include "text/utf8.hpp"

namespace tactus {

struct SatGame : detail::api::SatQuestion {
  explicit SatGame(const SatRequest& request) : SatQuestion{detail::base::Budget(request.limits)} {}

  // `formula` is the conjunction of these two.
  detail::logic::FormulaId goal = detail::logic::kTrue;
  detail::logic::FormulaId theoryInvariant = detail::logic::kTrue;
  // In an entailment, the two conjuncts of `goal`.
  detail::logic::FormulaId premises = detail::logic::kTrue;
  detail::logic::FormulaId negatedConclusion = detail::logic::kTrue;
  detail::logic::DescribeOrigin describeOrigin;  // of a conjunct of the formula or the premises
  std::optional<detail::logic::ComparisonTheory> theory;
  std::unique_ptr<detail::api::SatMethod> method;
};

namespace detail::api {
namespace {

// Chooses between the successors when a formula speaks of branching but names no agent.
constexpr std::string_view kImplicitAgent = "environment";

constexpr std::size_t kMaxEchoLength = 1000;

bool asksValidity(const SatRequest& request) {
  return request.validity || request.conclusion;
}

logic::ParsedFormula parseText(std::string_view text, const SatRequest& request,
                               const Parameters& parameters, SatGame& game) {
  logic::ParsedFormula parsed = logic::parseFormula(text, game.formulas, game.budget,
                                                    {.logic = logic::Logic::Strategic,
                                                     .syntax = request.syntax,
                                                     .isFinite = request.isFinite,
                                                     .parameters = parameters,
                                                     .hasFrames = request.frames.has_value()});
  validateFrames(request, text, parsed);
  return parsed;
}

// The implication from the request's formula to `conclusionText`, as if it were one text. The
// result may have views into `conclusionText`, which gets the definitions of the formula.
logic::ParsedFormula parseEntailment(const SatRequest& request, std::string& conclusionText,
                                     SatGame& game, SatResult& result) {
  logic::FormulaManager& formulas = game.formulas;
  conclusionText += logic::extractDefinitions(request.formula);
  const logic::ParsedFormula premises =
      parseText(request.formula, request,
                logic::selectDefinedParameters(request.formula, request.parameters), game);
  result.isErrorInConclusion = true;
  const logic::ParsedFormula conclusion =
      parseText(conclusionText, request, request.parameters, game);
  logic::validateCombination(conclusionText, conclusion, premises, formulas);
  result.isErrorInConclusion = false;
  logic::validateCombination(request.formula, premises, conclusion, formulas);
  game.premises = premises.formula;
  game.negatedConclusion = formulas.make(logic::Op::Not, {conclusion.formula});
  const auto hasOtherModality = [&](const logic::ParsedFormula& parsed) {
    return !parsed.isBasicModal && !formulas.getTraits(parsed.formula).isPropositional;
  };
  const bool hasQuantifier = premises.hasQuantifier || conclusion.hasQuantifier;
  return {
      .formula = formulas.make(logic::Op::Implies, {premises.formula, conclusion.formula}),
      .hasQuantifier = hasQuantifier,
      .assumesBranching = premises.assumesBranching || conclusion.assumesBranching,
      .isBasicModal = hasQuantifier && !hasOtherModality(premises) && !hasOtherModality(conclusion),
      .describeOrigin = premises.describeOrigin,
      .knowledgeOperator = premises.knowledgeOperator.empty() ? conclusion.knowledgeOperator
                                                              : premises.knowledgeOperator};
}

logic::ParsedFormula parseRequest(const SatRequest& request, std::string& conclusionText,
                                  SatGame& game, SatResult& result) {
  logic::FormulaManager& formulas = game.formulas;
  logic::ParsedFormula parsed = request.conclusion
                                    ? parseEntailment(request, conclusionText, game, result)
                                    : parseText(request.formula, request, request.parameters, game);
  game.describeOrigin = parsed.describeOrigin;
  for (const std::string& name : request.agents) {
    if (name.empty()) throw text::InputError("an agent's name cannot be empty");
    formulas.internAgent(text::normalizeUnicode(name));
  }
  if (parsed.assumesBranching && !request.frames && formulas.getAgentCount() == 0)
    formulas.internAgent(kImplicitAgent);
  game.goal =
      asksValidity(request) ? formulas.make(logic::Op::Not, {parsed.formula}) : parsed.formula;
  game.style.usesPathQuantifiers = parsed.assumesBranching;
  result.formula = logic::printFormula(formulas, parsed.formula, {.maxLength = kMaxEchoLength});
  if (formulas.getComparisonAtoms().empty()) return parsed;
  if (request.frames || parsed.isBasicModal || !parsed.knowledgeOperator.empty()) {
    throw text::InputError(std::format(
        "the comparison {} is not decided in modal logic; put it in quotes for a plain atom",
        text::abbreviateText(formulas.getName(formulas.getComparisonAtoms()[0]))));
  }
  game.theory.emplace(formulas, game.budget);
  return parsed;
}

std::unique_ptr<SatMethod> createMethod(const SatRequest& request,
                                        const logic::ParsedFormula& parsed, SatGame& game) {
  game.theoryInvariant = game.theory ? game.theory->buildInvariant() : logic::kTrue;
  game.formula = game.goal;
  if (game.theoryInvariant != logic::kTrue) {
    if (parsed.hasQuantifier)
      game.theoryInvariant = game.formulas.make(logic::Op::Strategic, {game.theoryInvariant});
    game.formula = game.formulas.make(logic::Op::And, {game.goal, game.theoryInvariant});
  }
  if (usesModalSolver(request, parsed)) return createModalMethod(game, request);
  if (!parsed.hasQuantifier &&
      (request.isFinite || game.formulas.getTraits(game.formula).isExtended()))
    return createTraceMethod(game, request);
  return createGameMethod(game, request, parsed.isBasicModal);
}

// For each state of `model`, the set of the comparisons that are true there.
std::vector<std::vector<logic::AtomId>> listTrueComparisons(const models::ExplicitModel& model,
                                                            const logic::FormulaManager& formulas) {
  std::vector<std::vector<logic::AtomId>> steps(model.size());
  for (const logic::AtomId atom : formulas.getComparisonAtoms()) {
    const std::optional<logic::AtomId> label = model.names.atoms.find(formulas.getName(atom));
    if (!label) continue;
    for (const models::ModelState state : model.labels[*label])
      steps[base::toIndex(state)].push_back(atom);
  }
  return steps;
}

bool decideFormula(const SatRequest& request, const logic::ParsedFormula& parsed, SatGame& game) {
  while (true) {
    game.method = createMethod(request, parsed, game);
    const std::optional<bool> verdict = game.method->solve();
    if (!verdict) throw base::BudgetExhausted(StopReason::Inconclusive);
    if (!*verdict || !game.theory || game.theory->isExact()) return *verdict;
    try {
      if (!game.theory->refine(listTrueComparisons(game.method->buildModel(), game.formulas)))
        return true;
    } catch (const base::EvidenceTooLarge&) {
      throw base::BudgetExhausted(StopReason::Inconclusive);
    }
  }
}

struct Conjunct {
  logic::FormulaId formula;
  std::string origin;
};

// Splits G, A G or <<>>G of a conjunction if definitions or an iteration gave its operands, so
// that a core can name them.
std::vector<Conjunct> splitInvariant(logic::FormulaId f, SatGame& game) {
  logic::FormulaManager& formulas = game.formulas;
  const bool isQuantified = formulas.getOp(f) == logic::Op::AllPaths ||
                            (formulas.getOp(f) == logic::Op::Strategic &&
                             formulas.getCoalition(f) == logic::kEmptyCoalition);
  const logic::FormulaId always = isQuantified ? formulas.getFirstOperand(f) : f;
  const std::string origin = game.describeOrigin(f);
  std::vector<Conjunct> parts;
  if (formulas.getOp(always) == logic::Op::Always) {
    for (const logic::FormulaId operand :
         sat::collectTopConjuncts(formulas, formulas.getFirstOperand(always), false))
      parts.push_back({operand, game.describeOrigin(operand)});
  }
  if (std::ranges::all_of(parts, [&](const Conjunct& part) { return part.origin == origin; }))
    return {{f, origin}};
  for (Conjunct& part : parts) {
    part.formula = formulas.replaceOperands(always, std::array{part.formula});
    if (isQuantified) part.formula = formulas.replaceOperands(f, std::array{part.formula});
  }
  return parts;
}

void addCore(const SatRequest& request, SatGame& game, SatResult& result) {
  std::vector<logic::FormulaId> conjuncts;
  std::vector<std::string> origins;
  for (const logic::FormulaId top :
       request.conclusion ? sat::collectTopConjuncts(game.formulas, game.premises, false)
                          : sat::collectTopConjuncts(game.formulas, game.goal, request.validity)) {
    for (auto& [formula, origin] : splitInvariant(top, game)) {
      conjuncts.push_back(formula);
      origins.push_back(std::move(origin));
    }
  }
  if (game.theory && !game.theory->isExact())
    result.notes.emplace_back("with so many related comparisons, the core may not be minimal");
  const logic::FormulaId constraint =
      logic::makeAnd(game.formulas, game.negatedConclusion, game.theoryInvariant);
  for (const std::size_t index : game.method->computeMus(conjuncts, constraint)) {
    result.core.push_back(logic::printFormula(game.formulas, conjuncts[index]));
    result.coreOrigins.push_back(origins[index]);
  }
  result.hasPremiseCore = request.conclusion.has_value();
}

void addEvidence(const SatRequest& request, bool isSatisfiable, SatGame& game, SatResult& result) {
  if (request.wantsModel && isSatisfiable) {
    tryAddEvidence("model", result.notes, [&] {
      result.model = std::make_shared<const Model>(game.method->buildModel());
      if (game.theory) {
        result.values = game.theory->findValues(
            listTrueComparisons(result.model->getExplicit(), game.formulas));
      }
    });
  }
  if (request.wantsCore && !isSatisfiable)
    tryAddEvidence("core", result.notes, [&] { addCore(request, game, result); });
  if (request.wantsTableau)
    tryAddEvidence("tableau", result.notes, [&] { game.method->addTableau(result); });
  if (result.tableau) result.tableau->isOfNegation = asksValidity(request);
}

SatResult runSat(const SatRequest& request) {
  const auto game = std::make_shared<SatGame>(request);
  SatResult result;
  bool isSatisfiable = false;
  static_cast<Outcome&>(result) = runGuarded([&] {
    validateOptions(request.limits.options);
    std::string conclusionText = request.conclusion.value_or("");
    const logic::ParsedFormula parsed = parseRequest(request, conclusionText, *game, result);
    for (const logic::AgentId agent :
         base::makeIdRange<logic::AgentId>(game->formulas.getAgentCount())) {
      result.agents.emplace_back(game->formulas.getName(agent));
    }
    result.frames = request.frames;
    isSatisfiable = decideFormula(request, parsed, *game);
    if (asksValidity(request)) return isSatisfiable ? Verdict::Fails : Verdict::Holds;
    return isSatisfiable ? Verdict::Sat : Verdict::Unsat;
  });
  result.time = game->budget.getElapsedTime();
  if (request.includeStatistics && result.verdict != Verdict::Error) result.statistics.emplace();
  if (game->method) game->method->recordWork(result);
  result.game = game;
  if (!isAnswered(result)) return result;
  if (request.onVerdict) request.onVerdict(result);

  static_cast<Outcome&>(result) = runGuarded([&] {
    addEvidence(request, isSatisfiable, *game, result);
    return result.verdict;
  });
  return result;
}

}  // namespace
}  // namespace detail::api

SatResult sat(const SatRequest& request) {
  return detail::api::runSat(request);
}

std::vector<std::string> listSatEngines() {
  std::vector<std::string> names;
  for (const detail::sat::EngineInfo& engine : detail::sat::getEngineTable())
    names.emplace_back(engine.name);
  return names;
}

}  // namespace tactus
