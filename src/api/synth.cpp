#include "tactus/synth.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <utility>

#include "aig/aiger.hpp"
#include "aig/minimization.hpp"
#include "api/controller_check.hpp"
#include "api/controller_machine.hpp"
#include "api/guarded.hpp"
#include "api/options.hpp"
#include "api/requirements.hpp"
#include "api/tlsf_problem.hpp"
#include "automata/public_automaton.hpp"
#include "logic/comparison.hpp"
#include "logic/lowering/comparisons.hpp"
#include "logic/parser.hpp"
#include "render/automaton_formats.hpp"
#include "synth/comparisons.hpp"
#include "synth/controller.hpp"
#include "synth/counter_play.hpp"
#include "synth/finite_game.hpp"
#include "synth/solver.hpp"
#include "text/utf8.hpp"
#include "tlsf/reader.hpp"

namespace tactus {
namespace detail::api {
namespace {

constexpr std::size_t kMaxMachineStates = 100'000;

using SignalNames = std::optional<std::vector<std::string>>;

enum class Direction : std::uint8_t { Input, Output };

// A name also stands for its indexed atoms, as `r` does for `r_0` and `r_1`. If it is an atom
// itself, those in `otherNames` are excepted. `r[0]` is `r_0`.
std::vector<std::string> expandBusNames(const std::vector<std::string>& names,
                                        const std::vector<std::string>& otherNames,
                                        const logic::FormulaManager& formulas) {
  base::HashMap<std::string, std::vector<std::string>> bitsByBus;
  std::vector<std::string> allNames = automata::listAtomNames(formulas);
  for (logic::SignalDeclaration& signal : logic::inferSignalTypes(formulas))
    allNames.push_back(std::move(signal.name));
  for (const std::string_view atom : allNames) {
    for (std::size_t end = atom.size(); end > 0;) {
      const std::size_t separator = atom.find_last_not_of("0123456789", end - 1);
      if (separator >= end - 1 || atom[separator] != '_') break;
      end = separator;
      bitsByBus[std::string(atom.substr(0, end))].emplace_back(atom);
    }
  }
  std::vector<std::string> expanded;
  for (std::string name : names) {
    if (!formulas.hasAtom(name) && name.ends_with(']')) {
      std::ranges::replace(name, '[', '_');
      std::erase(name, ']');
    }
    const auto bus = bitsByBus.find(name);
    if (bus == bitsByBus.end() || formulas.hasAtom(name)) expanded.push_back(name);
    if (bus == bitsByBus.end()) continue;
    for (const std::string& bit : bus->second) {
      if (!formulas.hasAtom(name) || !std::ranges::contains(otherNames, bit))
        expanded.push_back(bit);
    }
  }
  return expanded;
}

// Returns the atoms of the request's list for `direction`, and adds them to `directions`.
std::vector<logic::FormulaId> declareSignals(const SynthRequest& request, Direction direction,
                                             base::HashMap<logic::FormulaId, Direction>& directions,
                                             logic::FormulaManager& formulas) {
  const SignalNames& names = direction == Direction::Input ? request.inputs : request.outputs;
  const SignalNames& otherNames = direction == Direction::Input ? request.outputs : request.inputs;
  std::vector<logic::FormulaId> signals;
  if (!names) return signals;
  for (const std::string& name : logic::replaceSignalNames(
           formulas,
           expandBusNames(*names, otherNames.value_or(std::vector<std::string>()), formulas))) {
    if (name.empty()) throw text::InputError("a signal's name is empty; write a list as in a,b");
    const logic::FormulaId atom = formulas.makeAtom(name);
    const auto [entry, isNew] = directions.try_emplace(atom, direction);
    if (isNew) signals.push_back(atom);
    if (entry->second == direction) continue;
    throw text::InputError(
        std::format("the signal '{}' is both an input and an output; remove it from one list",
                    text::abbreviateText(name)));
  }
  return signals;
}

// The atoms of `formulas` are those of the request's formula.
synth::Interface readInterface(const SynthRequest& request, logic::FormulaManager& formulas) {
  if (!request.inputs && !request.outputs) {
    throw text::InputError("the signals have no direction; list the outputs or the inputs")
        .withField("inputs");
  }
  const std::size_t atomCount = formulas.getAtomCount();
  synth::Interface interface{
      .inputs = {}, .outputs = {}, .isMoore = request.isMoore, .isFinite = request.isFinite};
  base::HashMap<logic::FormulaId, Direction> directions;
  interface.inputs = declareSignals(request, Direction::Input, directions, formulas);
  interface.outputs = declareSignals(request, Direction::Output, directions, formulas);
  for (const logic::AtomId id : base::makeIdRange<logic::AtomId>(atomCount)) {
    const std::string name(formulas.getName(id));
    const logic::FormulaId atom = formulas.makeAtom(name);
    if (directions.contains(atom)) continue;
    if (request.inputs && request.outputs) {
      throw text::InputError(
          std::format("the signal '{}' is neither an input nor an output; add it to one list",
                      text::abbreviateText(name)));
    }
    // A misspelt name would silently give its signal to the other player.
    if (formulas.getAtomCount() > atomCount) {
      throw text::InputError(std::format(
          "the signal '{}' is not in the formula, and '{}' is not listed; correct the name, or "
          "list both the inputs and the outputs",
          text::abbreviateText(formulas.getName(base::toId<logic::AtomId>(atomCount))),
          text::abbreviateText(name)));
    }
    (request.inputs ? interface.outputs : interface.inputs).push_back(atom);
  }
  return interface;
}

// Such a comparison is set by neither player alone.
void rejectMixedComparison(const SynthRequest& request, const logic::FormulaManager& formulas,
                           SynthResult& result) {
  for (const SignalNames* names : {&request.inputs, &request.outputs}) {
    if (!*names) continue;
    const auto atom = logic::findMixedComparison(formulas, expandBusNames(**names, {}, formulas));
    if (!atom) continue;
    result.notes.push_back(std::format("{} compares an input with an output",
                                       text::abbreviateText(formulas.getName(*atom))));
    throw base::BudgetExhausted(StopReason::Inconclusive);
  }
}

synth::Problem readProblem(const SynthRequest& request, logic::FormulaManager& formulas,
                           SynthResult& result, base::Budget& budget) {
  if (tlsf::hasTlsfHeader(request.formula)) return readTlsfProblem(request, formulas, budget);
  const logic::ParsedFormula parsed = logic::parseFormula(request.formula, formulas, budget,
                                                          {.logic = logic::Logic::Linear,
                                                           .syntax = request.syntax,
                                                           .isFinite = request.isFinite,
                                                           .parameters = request.parameters});
  rejectMixedComparison(request, formulas, result);
  synth::Problem problem{parsed.formula, readInterface(request, formulas)};
  if (request.includeCore) synth::findGuarantees(problem, parsed.describeOrigin, formulas, budget);
  return problem;
}

std::vector<std::string> listSignalNames(const logic::FormulaManager& formulas,
                                         const std::vector<logic::FormulaId>& signals) {
  std::vector<std::string> names;
  names.reserve(signals.size());
  for (const logic::FormulaId atom : signals)
    names.emplace_back(formulas.getName(formulas.getAtom(atom)));
  return names;
}

std::string renderController(const aig::Circuit& circuit, ControllerFormat format,
                             base::Budget& budget) {
  if (format == ControllerFormat::AsciiAiger)
    return aig::writeAiger(circuit, aig::AigerFormat::Ascii);
  if (format == ControllerFormat::BinaryAiger)
    return aig::writeAiger(circuit, aig::AigerFormat::Binary);
  const render::ControllerMachine machine = describeMachine(circuit, kMaxMachineStates, budget);
  if (format == ControllerFormat::Hoa) return render::renderHoa(machine) + '\n';
  const render::DotGraph graph = render::buildControllerGraph(machine);
  if (format == ControllerFormat::Dot) return render::renderDot(graph) + '\n';
  if (std::optional<std::string> svg = render::renderSvg(graph, budget)) return *svg + '\n';
  throw base::EvidenceTooLarge(std::format(
      "it has {} states and {} edges, and a picture at most {} and {}; ask for DOT",
      graph.nodes.size(), graph.edges.size(), render::kMaxSvgNodes, render::kMaxSvgEdges));
}

Controller createController(logic::FormulaManager& formulas, const synth::Problem& problem,
                            synth::Realizability realizability, ControllerFormat format,
                            base::Budget& budget) {
  const aig::Circuit circuit =
      synth::buildController(formulas, problem.interface, std::move(realizability), budget);
  verifyController(circuit, problem.formula, formulas, budget);
  return {renderController(circuit, format, budget), circuit.latches.size(), circuit.countGates()};
}

// Returns the formula of the core, or the whole formula if a limit is exceeded.
logic::FormulaId addUnrealizableCore(logic::FormulaManager& formulas, const synth::Problem& problem,
                                     SynthResult& result, base::Budget& budget) {
  logic::FormulaId formula = problem.formula;
  tryAddEvidence("core", result.notes, [&] {
    const std::vector<std::size_t> core = synth::findUnrealizableCore(formulas, problem, budget);
    for (const std::size_t index : core) result.core.push_back(problem.guarantees[index]);
    formula = problem.buildFormula(core);
  });
  return formula;
}

Verdict runFiniteSynthesis(const SynthRequest& request, logic::FormulaManager& formulas,
                           const synth::Problem& problem, SynthResult& result,
                           base::Budget& budget) {
  const synth::FiniteGame game(formulas, problem.formula, problem.interface, budget);
  result.time = budget.getElapsedTime();
  if (!game.isRealizable()) {
    if (request.includePlay)
      tryAddEvidence("play", result.notes, [&] { result.play = game.findCounterPlay(); });
    if (request.includeCore) addUnrealizableCore(formulas, problem, result, budget);
    return Verdict::Unrealizable;
  }
  if (request.controllerFormat == ControllerFormat::None) return Verdict::Realizable;
  tryAddEvidence("controller", result.notes, [&] {
    const synth::FiniteStrategy strategy = game.buildStrategy();
    const aig::Circuit circuit = aig::minimizeCircuit(strategy.circuit, budget);
    verifyFiniteController(circuit, strategy.circuit, strategy.isLastStep, problem.formula,
                           formulas, budget);
    result.controller = {renderController(circuit, request.controllerFormat, budget),
                         circuit.latches.size(), circuit.countGates()};
  });
  return Verdict::Realizable;
}

Verdict runInfiniteSynthesis(const SynthRequest& request, logic::FormulaManager& formulas,
                             const synth::Problem& problem, SynthResult& result,
                             base::Budget& budget) {
  const bool needsController = request.controllerFormat != ControllerFormat::None;
  synth::Realizability solved = synth::decideRealizability(
      formulas, problem.formula, problem.interface, needsController, budget);
  result.time = budget.getElapsedTime();
  if (solved.isRealizable) {
    if (!needsController) return Verdict::Realizable;
    tryAddEvidence("controller", result.notes, [&] {
      result.controller =
          createController(formulas, problem, std::move(solved), request.controllerFormat, budget);
    });
    return Verdict::Realizable;
  }
  const auto addPlay = [&](const synth::Problem& played,
                           const synth::Realizability& realizability) {
    result.play = synth::findCounterPlay(formulas, played, realizability,
                                         makeSatOracle(formulas, budget), budget);
  };
  if (request.includePlay) tryAddEvidence("play", result.notes, [&] { addPlay(problem, solved); });
  solved.games.clear();
  if (!request.includeCore) return Verdict::Unrealizable;
  const synth::Problem core{addUnrealizableCore(formulas, problem, result, budget),
                            problem.interface};
  // The first play stays if there is no time for one that shows the conflict of the core.
  if (request.includePlay && !result.core.empty() &&
      result.core.size() < problem.guarantees.size()) {
    tryAddEvidence("play of the core", result.notes, [&] {
      addPlay(core,
              synth::decideRealizability(formulas, core.formula, core.interface, false, budget));
    });
  }
  return Verdict::Unrealizable;
}

Verdict runSynthesis(const SynthRequest& request, SynthResult& result) {
  validateOptions(request.limits.options);
  base::Budget budget(request.limits);
  logic::FormulaManager formulas;
  synth::Problem problem = readProblem(request, formulas, result, budget);
  logic::ComparisonTheory theory(formulas, budget);
  if (!formulas.getComparisonAtoms().empty()) synth::addComparisonTheory(problem, theory);
  result.inputs = listSignalNames(formulas, problem.interface.inputs);
  result.outputs = listSignalNames(formulas, problem.interface.outputs);
  result.isMoore = problem.interface.isMoore;
  const Verdict verdict = (problem.interface.isFinite ? runFiniteSynthesis : runInfiniteSynthesis)(
      request, formulas, problem, result, budget);
  if (result.play) {
    tryAddEvidence("values", result.notes,
                   [&] { synth::addInputValues(*result.play, theory, formulas); });
  }
  return verdict;
}

}  // namespace
}  // namespace detail::api

SynthResult synth(const SynthRequest& request) {
  SynthResult result;
  static_cast<Outcome&>(result) =
      detail::api::runGuarded([&] { return detail::api::runSynthesis(request, result); });
  return result;
}

}  // namespace tactus
