#include "tactus/hyper.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "api/guarded.hpp"
#include "api/options.hpp"
#include "hyper/circuit_checker.hpp"
#include "hyper/circuit_policy.hpp"
#include "hyper/explicit_game_export.hpp"
#include "hyper/flow_properties.hpp"
#include "hyper/ghost_variables.hpp"
#include "hyper/goal_solver.hpp"
#include "hyper/play.hpp"
#include "hyper/runtime_errors.hpp"
#include "render/pgsolver.hpp"
#include "text/utf8.hpp"

namespace tactus {

namespace detail::api {
namespace {

hyper::HyperFormula parsePropertyFormula(const hyper::FlowQuery& query,
                                         const hyper::VariableTable& table, base::Budget& budget) {
  try {
    return hyper::parseHyperFormula(query.formula, table, budget);
  } catch (const text::InputError& error) {
    // Its location is in a generated text that the user has not seen.
    throw text::InputError(std::string("in the formula of the property, ") + error.what());
  }
}

void addGame(const hyper::Program& program, hyper::HyperFormula& formula, HyperResult& result,
             base::Budget& budget) {
  std::optional<games::ExplicitGame> explicitGame;
  try {
    explicitGame = hyper::buildExplicitGame(program, formula, budget);
  } catch (const text::InputError& tooManyVariables) {
    throw base::EvidenceTooLarge(tooManyVariables.what());
  }
  if (explicitGame) {
    result.game = render::renderPgSolver(std::move(*explicitGame));
  } else {
    result.notes.push_back(std::format("no game: it is too large to write, with more than {} edges",
                                       hyper::kMaxExportedEdges));
  }
}

Verdict checkFormula(const hyper::Program& program, hyper::HyperFormula& formula,
                     HyperResult& result, base::Budget& budget) {
  const auto report = [&](hyper::HyperGame& game, const hyper::HyperSolution& solution) {
    result.locations += game.getLocations().size();
    result.time = budget.getElapsedTime();
    if (solution.getWinner() == games::Player::Odd || game.hasChoice(games::Player::Even))
      tryAddEvidence("play", result.notes, [&] {
        result.play = hyper::extractPlay(game, solution, formula.signals, budget);
      });
  };
  const auto reportProduct = [&](std::size_t locationCount, std::optional<HyperPlay> play) {
    result.locations += locationCount;
    result.time = budget.getElapsedTime();
    result.play = std::move(play);
  };
  return hyper::computeWinner(program, formula, {report, reportProduct}, budget) ==
                 games::Player::Even
             ? Verdict::Holds
             : Verdict::Fails;
}

// Throws `InputError`, and leaves the run to it in `result`, if `program` has a runtime error.
void rejectRuntimeErrors(hyper::Program& program, HyperResult& result, base::Budget& budget) {
  std::optional<hyper::HyperFormula> formula = hyper::buildErrorFreedomFormula(program);
  if (!formula || checkFormula(program, *formula, result, budget) == Verdict::Holds) return;
  throw hyper::describeRuntimeError(program, result.play ? result.play->runs[0] : HyperPlay::Run(),
                                    budget);
}

// Keeps only the ghost variable that differs among the observed values.
std::optional<TimingLeak> locateLeak(HyperPlay& play) {
  if (!play.wrongAt) return std::nullopt;
  std::vector<std::pair<std::string, Bits>>& first = play.runs[0].observed;
  std::vector<std::pair<std::string, Bits>>& second = play.runs[1].observed;
  const bool isIndex = first.front() == second.front();
  for (auto* observed : {&first, &second})
    *observed = {
        {isIndex ? "index" : "condition", (isIndex ? observed->back() : observed->front()).second}};
  const HyperPlay::Step& step = play.runs[0].steps[*play.wrongAt - 1];
  return TimingLeak{isIndex ? TimingLeak::Kind::Index : TimingLeak::Kind::Branch, step.line,
                    step.statement};
}

bool isShortCircuit(const TimingLeak& leak, const hyper::Program& program) {
  return leak.kind == TimingLeak::Kind::Branch &&
         std::ranges::any_of(program.code, [&](const hyper::Instruction& instruction) {
           return instruction.line == leak.line && instruction.text == leak.statement &&
                  !instruction.shortCircuits.empty();
         });
}

// Leaves the formula that gave the verdict in `formula`.
Verdict checkProperty(const FlowProperty& property, hyper::Program& program,
                      std::optional<hyper::HyperFormula>& formula, HyperResult& result,
                      base::Budget& budget) {
  const hyper::SecurityPolicy policy(property, program);
  const Verdict verdict =
      hyper::decideFlowProperty(policy, program, budget, [&](const hyper::FlowQuery& query) {
        result.formula = query.formula;
        result.briefFormula = query.briefFormula;
        result.notes = policy.listCaveats();
        result.play.reset();
        formula.reset();
        return checkFormula(program, formula.emplace(parsePropertyFormula(query, program, budget)),
                            result, budget);
      });
  if (verdict == Verdict::Holds) policy.rejectVacuousProof();
  if (property.kind == FlowProperty::Kind::ConstantTime && result.play)
    result.leak = locateLeak(*result.play);
  if (result.leak && isShortCircuit(*result.leak, program))
    result.notes.emplace_back(
        "as in C, && and || branch on their left side; & and | do not branch");
  return verdict;
}

Verdict checkProgram(const HyperRequest& request, HyperResult& result, base::Budget& budget) {
  hyper::Program program = hyper::parseProgram(request.program, budget);
  rejectRuntimeErrors(program, result, budget);
  result.isErrorInProgram = false;
  std::optional<hyper::HyperFormula> formula;
  if (!request.property) {
    hyper::addMentionedGhosts(request.formula, program);
    formula.emplace(hyper::parseHyperFormula(request.formula, program, budget));
  }
  const Verdict verdict = formula
                              ? checkFormula(program, *formula, result, budget)
                              : checkProperty(*request.property, program, formula, result, budget);
  base::append(result.notes, program.notes);
  if (request.wantsGame && formula)
    tryAddEvidence("game", result.notes, [&] { addGame(program, *formula, result, budget); });
  return verdict;
}

void checkCircuitProperty(const FlowProperty& property, const hyper::NamedCircuit& circuit,
                          HyperResult& result, base::Budget& budget) {
  const auto findViolation = [&](const hyper::FlowQuery& query) {
    hyper::HyperFormula formula = parsePropertyFormula(query, circuit, budget);
    return hyper::findCircuitViolation(circuit, formula, budget);
  };
  const hyper::CircuitPolicy policy(property, circuit);
  const hyper::FlowQuery query = policy.writeProperty();
  result.formula = query.formula;
  result.briefFormula = query.briefFormula;
  result.play = findViolation(query);
  result.notes = result.play ? policy.listCaveats() : policy.listProofCaveats();
  if (result.play) return;
  for (const auto& [name, isPublic] : policy.writeVacuityQueries()) {
    if (!findViolation(isPublic))
      throw text::InputError(std::format(
          "the secret '{}' is equal in all runs with the same public signals; name the inputs "
          "that it is computed from",
          text::abbreviateText(name)));
  }
}

Verdict checkCircuit(const HyperRequest& request, HyperResult& result, base::Budget& budget) {
  std::string mentions = request.formula;
  if (const std::optional<FlowProperty>& property = request.property) {
    for (const auto* names : {&property->high, &property->low, &property->output})
      mentions += text::joinStrings(*names, ",") + ",";
  }
  const hyper::NamedCircuit circuit = hyper::readNamedCircuit(request.program, mentions, budget);
  hyper::validateCircuit(circuit, budget);
  result.isErrorInProgram = false;
  if (request.property) {
    checkCircuitProperty(*request.property, circuit, result, budget);
  } else {
    hyper::HyperFormula formula = hyper::parseHyperFormula(request.formula, circuit, budget);
    result.play = hyper::findCircuitViolation(circuit, formula, budget);
  }
  result.time = budget.getElapsedTime();
  if (request.wantsGame) result.notes.emplace_back("no game: only a program has one");
  if (result.play) return Verdict::Fails;
  tryAddEvidence("check for an infinite run", result.notes, [&] {
    const std::optional<bool> hasRun = hyper::searchInfiniteRun(circuit, budget);
    if (!hasRun) {
      result.notes.emplace_back(
          "only infinite runs that meet the constraints count, and the proof does not show that "
          "there is one");
    } else if (!*hasRun) {
      result.notes.emplace_back(
          "no infinite, fair run meets the constraints, so every property holds vacuously");
    }
  });
  return Verdict::Holds;
}

Verdict runHyper(const HyperRequest& request, HyperResult& result) {
  validateOptions(request.limits.options);
  base::Budget budget(request.limits);
  result.isErrorInProgram = true;
  if (request.program.size() > kMaxProgramBytes)
    throw text::InputError(
        std::format("the program is longer than {} MiB", kMaxProgramBytes >> 20U));
  return hyper::isCircuitText(request.program) ? checkCircuit(request, result, budget)
                                               : checkProgram(request, result, budget);
}

}  // namespace
}  // namespace detail::api

const std::map<std::string, FlowProperty::Kind>& flowPropertyNames() {
  static const std::map<std::string, FlowProperty::Kind> kNames{
      {"od", FlowProperty::Kind::ObservationalDeterminism},
      {"ni", FlowProperty::Kind::NonInterference},
      {"ct", FlowProperty::Kind::ConstantTime},
      {"gni", FlowProperty::Kind::GeneralisedNonInterference},
      {"simsec", FlowProperty::Kind::SimulationSecurity},
      {"od-async", FlowProperty::Kind::AsynchronousDeterminism}};
  return kNames;
}

HyperResult hyper(const HyperRequest& request) {
  HyperResult result;
  static_cast<Outcome&>(result) =
      detail::api::runGuarded([&] { return detail::api::runHyper(request, result); });
  if (result.verdict == Verdict::Error && !result.isErrorInProgram) result.play.reset();
  return result;
}

}  // namespace tactus
