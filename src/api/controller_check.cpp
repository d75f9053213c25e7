#include "api/controller_check.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "automata/emerson_lei_automaton.hpp"
#include "automata/past_circuit.hpp"
#include "base/bottom_up.hpp"
#include "check/goals.hpp"
#include "check/symbolic/checker.hpp"
#include "games/symbolic_arena.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/lowering/finite_traces.hpp"
#include "logic/normal_form.hpp"
#include "logic/simplifier.hpp"
#include "models/aiger/aiger_model.hpp"
#include "synth/options.hpp"

namespace tactus::detail::api {
namespace {

// For the Büchi automaton of the negated formula, with the product.
constexpr std::uint64_t kMaxBuchiSteps = 300'000;
constexpr std::size_t kInitialTranslationSteps = 100'000;

std::string getAtomName(const logic::FormulaManager& formulas, logic::FormulaId atom) {
  return std::string(formulas.getName(formulas.getAtom(atom)));
}

// Adds `latches` to `circuit`, each with an output that has the name of its atom. Returns the
// literals of `functions`. Both are propositional in those atoms and the circuit's signals.
std::vector<aig::Literal> addLatches(aig::Circuit& circuit,
                                     std::span<const automata::Latch> latches,
                                     std::span<const logic::FormulaId> functions,
                                     logic::FormulaManager& formulas, base::Budget& budget) {
  std::size_t latchIndex = circuit.latches.size();
  for (const automata::Latch& latch : latches) {
    circuit.outputs.push_back(
        {circuit.addLatch(latch.initialValue ? aig::ResetValue::One : aig::ResetValue::Zero),
         getAtomName(formulas, latch.atom)});
  }
  base::HashMap<logic::FormulaId, aig::Literal> literals;
  for (const std::vector<aig::Signal>* signals : {&circuit.inputs, &circuit.outputs}) {
    for (const aig::Signal& signal : *signals)
      literals.emplace(formulas.makeAtom(signal.name), signal.literal);
  }
  const auto listOperands = [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
    base::append(dependencies, formulas.getOperands(f));
  };
  // In negation normal form, each operator is a conjunction with or without complements.
  const auto buildGate = [&](logic::FormulaId f) {
    const logic::Op op = formulas.getOp(f);
    aig::Literal result = aig::Literal::True;
    for (const logic::FormulaId operand : formulas.getOperands(f))
      result = circuit.graph.makeAnd(result,
                                     aig::complementIf(literals.at(operand), op == logic::Op::Or));
    return aig::complementIf(result, op != logic::Op::And && op != logic::Op::True);
  };
  const auto buildLiteral = [&](logic::FormulaId f) -> aig::Literal {
    return base::computeBottomUp(f, literals, budget, listOperands, buildGate);
  };
  for (const automata::Latch& latch : latches)
    circuit.latches[latchIndex++].next = buildLiteral(latch.next);
  std::vector<aig::Literal> results(functions.size());
  std::ranges::transform(functions, results.begin(), buildLiteral);
  return results;
}

// The verdict of `check` on `formula`, or nullopt if that takes too many steps.
std::optional<bool> checkWithBuchiAutomaton(const aig::Circuit& circuit, logic::FormulaId formula,
                                            logic::FormulaManager& formulas, base::Budget& budget) {
  const models::AigerModel source(circuit, budget);
  models::SymbolicModel model(source, budget);
  base::HashMap<logic::AtomId, bdd::Bdd> atoms;
  std::vector<models::ErrorCondition> errors;
  for (const std::vector<aig::Signal>* signals : {&circuit.inputs, &circuit.outputs}) {
    for (const aig::Signal& signal : *signals) {
      atoms.emplace(formulas.getAtom(formulas.makeAtom(signal.name)),
                    source.compileCondition(signal.name, model.getSystem(), errors));
    }
  }
  check::SymbolicChecker checker(model, std::move(atoms), {}, formulas);
  std::optional<bool> holds;
  model.getManager().runWithStepLimit(kMaxBuchiSteps + model.getJobStepCount(), [&] {
    holds = model.getInitialStates().implies(
        checker.evaluateFormula(check::toStateFormula(formulas, formula)));
  });
  return holds;
}

// Of the two encodings of X, the one that is built first, or else has fewer latches.
automata::EmersonLeiAutomaton buildSmallerAutomaton(logic::FormulaId formula,
                                                    logic::FormulaManager& formulas,
                                                    base::Budget& budget) {
  formula =
      logic::Simplifier(formulas, budget)(logic::toNegationNormalForm(formulas, formula, budget));
  std::optional<automata::EmersonLeiAutomaton> smallest;
  for (std::size_t stepLimit = kInitialTranslationSteps; !smallest; stepLimit *= 2) {
    for (const auto encoding :
         {automata::NextEncoding::History, automata::NextEncoding::Obligations}) {
      auto automaton =
          automata::buildEmersonLeiAutomaton(formulas, formula, stepLimit, budget, encoding);
      if (automaton && (!smallest || automaton->latches.size() < smallest->latches.size()))
        smallest = std::move(automaton);
    }
  }
  return std::move(*smallest);
}

// Composes `circuit` with the latches of a deterministic automaton, which is never enumerated. Each
// path is accepted iff Even wins the game in which Odd makes all moves.
bool checkWithEmersonLeiAutomaton(aig::Circuit circuit, logic::FormulaId formula,
                                  logic::FormulaManager& formulas, base::Budget& budget) {
  const automata::EmersonLeiAutomaton automaton = buildSmallerAutomaton(formula, formulas, budget);
  std::vector<std::string> colourNames;
  for (const aig::Literal colour :
       addLatches(circuit, automaton.latches, automaton.colours, formulas, budget)) {
    circuit.outputs.push_back({colour, getAtomName(formulas, automata::makeFreshAtom(formulas))});
    colourNames.push_back(circuit.outputs.back().name);
  }
  const models::AigerModel source(std::move(circuit), budget);
  models::SymbolicModel model(source, budget);
  std::vector<models::ErrorCondition> errors;
  std::vector<bdd::Bdd> colours(colourNames.size());
  std::ranges::transform(colourNames, colours.begin(), [&](const std::string& name) {
    return source.compileCondition(name, model.getSystem(), errors);
  });
  const bdd::Bdd reachable = model.getReachableStates();
  const bdd::BddSubstitution noLatches(model.getManager(), {});
  games::SymbolicArena arena(
      {[&](const bdd::Bdd& set) { return reachable - model.computePreimage(reachable - set); }},
      noLatches);
  games::EmersonLeiSolver solver(arena, {reachable}, colours, *automaton.condition);
  return model.getInitialStates().implies(solver.solve()->wonByEven);
}

}  // namespace

void verifyController(aig::Circuit circuit, logic::FormulaId formula,
                      logic::FormulaManager& formulas, base::Budget& budget) {
  const automata::PastCircuit past(formulas, formula, budget);
  addLatches(circuit, past.getLatches(), {}, formulas, budget);
  std::optional<bool> holds;
  if (synth::SynthOptions(budget).isEnabled("synth.buchi-check"))
    holds = checkWithBuchiAutomaton(circuit, past.getRemainingFormula(), formulas, budget);
  if (!holds)
    holds = checkWithEmersonLeiAutomaton(std::move(circuit), past.getRemainingFormula(), formulas,
                                         budget);
  if (!*holds) throw std::logic_error("the controller does not satisfy the formula");
}

void verifyFiniteController(aig::Circuit circuit, const aig::Circuit& monitor,
                            aig::Literal isLastStep, logic::FormulaId formula,
                            logic::FormulaManager& formulas, base::Budget& budget) {
  aig::NodeMap images(monitor.graph);
  for (std::size_t i = 0; i < monitor.inputs.size(); ++i)
    images.setImage(monitor.inputs[i].literal, circuit.inputs[i].literal);
  std::size_t latchIndex = circuit.latches.size();
  std::vector roots{isLastStep};
  for (const aig::Latch& latch : monitor.latches) {
    images.setImage(latch.literal, circuit.addLatch(latch.reset));
    roots.push_back(latch.next);
  }
  images.copyGates(monitor.graph, roots, circuit.graph);
  for (const aig::Latch& latch : monitor.latches)
    circuit.latches[latchIndex++].next = images[latch.next];
  const logic::FormulaId last = automata::makeFreshAtom(formulas);
  circuit.outputs.push_back({images[isLastStep], getAtomName(formulas, last)});
  const logic::FormulaId expanded = logic::expandBounds(
      formulas, logic::toExtendedNormalForm(formulas, formula, true, budget), budget);
  const logic::FormulaId lowered = logic::lowerFiniteTraces(
      formulas, logic::toExtendedNormalForm(formulas, expanded, true, budget), last, budget);
  verifyController(std::move(circuit), lowered, formulas, budget);
}

}  // namespace tactus::detail::api
