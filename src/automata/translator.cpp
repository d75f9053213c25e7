#include "automata/translator.hpp"

#include <limits>
#include <utility>

#include "automata/degeneralisation.hpp"
#include "automata/determinisation.hpp"
#include "automata/generalised.hpp"
#include "automata/obligation.hpp"
#include "automata/simulation.hpp"
#include "automata/state_merging.hpp"
#include "automata/zielonka_tree_automaton.hpp"
#include "logic/simplifier.hpp"

namespace tactus::detail::automata {
namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max() / 2;
// In expansion steps. The automaton of the negation can be exponentially larger.
constexpr std::size_t kInitialStepLimit = 20'000;
constexpr std::size_t kStepsPerEdge = 10;
// Limits the size of the powerset construction, relative to the Büchi automaton.
constexpr std::size_t kPowersetFactor = 4;

}  // namespace

Translator::Translator(logic::FormulaManager& formulas, logic::FormulaId formula,
                       bdd::Manager& manager, base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      past_(formulas, formula, budget),
      formula_(logic::Simplifier(formulas, budget)(
          logic::toNegationNormalForm(formulas, past_.getRemainingFormula(), budget))),
      negation_(logic::Negator(formulas, budget)(formula_)),
      dictionary_(formulas, manager, budget) {
  dictionary_.registerFormula(formula_);
}

SymbolicAutomaton Translator::buildBuchi() {
  SymbolicAutomaton generalised =
      tryBuildGeneralised(formula_, kUnlimited).value_or(SymbolicAutomaton());
  // Its minimal deterministic automaton is unique, so no other reduction can add to that.
  if (isObligation() && isDeterministic(generalised)) {
    SymbolicAutomaton direct = trimAutomaton(degeneralise(generalised, dictionary_, budget_));
    if (direct.size() == 1) return direct;
    return minimiseWeakAutomaton(direct, budget_);
  }
  SymbolicAutomaton automaton = convertToBuchi(std::move(generalised));
  if (!isObligation() || !isDeterministic(automaton))
    automaton = reduceBySimulation(std::move(automaton), budget_);
  if (automaton.size() == 1) return automaton;
  std::optional<SymbolicAutomaton> weak =
      buildWeakDeterministic(automaton, kPowersetFactor * (automaton.size() + 4), budget_);
  if (weak && weak->size() > automaton.size()) weak.reset();
  if (weak && isObligation()) return std::move(*weak);

  const std::optional<SymbolicAutomaton> complement = tryBuildBuchi(negation_, kInitialStepLimit);
  if (!complement) return automaton;
  if (weak && !haveCommonWord(*weak, *complement, budget_)) return std::move(*weak);
  SymbolicAutomaton merged = mergeStates(automaton, *complement, budget_);
  return merged.size() < automaton.size() ? reduceBySimulation(std::move(merged), budget_)
                                          : automaton;
}

// Each construction can be exponentially cheaper than the others, so they run in turn under a
// geometrically increasing step limit.
SymbolicAutomaton Translator::buildParity() {
  std::optional<SymbolicAutomaton> best;
  const auto keepIfSmaller = [&](SymbolicAutomaton found) {
    found = reduceParityAutomaton(std::move(found), budget_);
    if (!best || found.size() < best->size()) best = std::move(found);
  };
  for (std::size_t maxSteps = kInitialStepLimit; !best;
       maxSteps = std::min(maxSteps, kUnlimited / 4) * 4) {
    if (std::optional<SymbolicAutomaton> found = tryBuildZielonkaParity(maxSteps)) {
      keepIfSmaller(std::move(*found));
      maxSteps = kInitialStepLimit;
    }
    for (const logic::FormulaId side : {formula_, negation_}) {
      if (best && (isObligation() || best->size() == 1)) break;
      if (std::optional<SymbolicAutomaton> found = tryBuildSafraParity(side, maxSteps))
        keepIfSmaller(side == formula_ ? std::move(*found)
                                       : complementParityAutomaton(std::move(*found)));
    }
  }
  return std::move(*best);
}

std::optional<SymbolicAutomaton> Translator::tryBuildParity(std::size_t maxSteps) {
  std::optional<SymbolicAutomaton> found = tryBuildSafraParity(formula_, maxSteps / 2);
  if (!found)
    found = tryBuildSafraParity(negation_, maxSteps / 2).transform(complementParityAutomaton);
  return found ? std::optional(reduceParityAutomaton(std::move(*found), budget_)) : std::nullopt;
}

// Each letter that a step queries splits the guard, and the negative half goes on the worklist.
std::optional<SymbolicAutomaton> Translator::tryBuildZielonkaParity(std::size_t maxEdges) {
  ZielonkaTreeAutomaton zielonka(formulas_, formula_, budget_);
  if (!zielonka.isApplicable()) return std::nullopt;
  SymbolicAutomaton automaton;
  while (automaton.size() < zielonka.size()) {
    SymbolicState state;
    for (std::vector<bdd::Bdd> worklist{bdd::Bdd(true)}; !worklist.empty();) {
      if (maxEdges-- == 0) return std::nullopt;
      bdd::Bdd guard = std::move(worklist.back());
      worklist.pop_back();
      const auto [target, priority] = zielonka.computeStep(
          base::toId<ParityState>(automaton.size()), [&](logic::FormulaId letter) {
            const bdd::Bdd intersection = guard & dictionary_.getBdd(letter);
            if (!intersection.isFalse() && intersection != guard)
              worklist.push_back(std::exchange(guard, intersection) - intersection);
            return !intersection.isFalse();
          });
      state.edges.push_back(
          {base::toId<AutomatonState>(base::toIndex(target)), std::move(guard), priority});
    }
    mergeParallelEdges(state.edges);
    automaton.add(std::move(state));
  }
  return past_.buildProduct(std::move(automaton), dictionary_);
}

std::optional<SymbolicAutomaton> Translator::tryBuildGeneralised(logic::FormulaId formula,
                                                                 std::size_t maxSteps) {
  auto automaton = buildGeneralisedAutomaton(formulas_, formula, dictionary_, maxSteps, budget_);
  if (!automaton || past_.isEmpty()) return automaton;
  return trimGeneralisedAutomaton(past_.buildProduct(std::move(*automaton), dictionary_),
                                  dictionary_);
}

bool Translator::isObligation() const {
  return formulas_.getTraits(formula_).isRecurrence && formulas_.getTraits(negation_).isRecurrence;
}

std::optional<SymbolicAutomaton> Translator::tryBuildBuchi(logic::FormulaId formula,
                                                           std::size_t maxSteps) {
  auto generalised = tryBuildGeneralised(formula, maxSteps);
  return generalised ? std::optional(convertToBuchi(std::move(*generalised))) : std::nullopt;
}

SymbolicAutomaton Translator::convertToBuchi(SymbolicAutomaton generalised) {
  return trimAutomaton(
      degeneralise(reduceBySimulation(std::move(generalised), budget_), dictionary_, budget_));
}

std::optional<SymbolicAutomaton> Translator::tryBuildSafraParity(logic::FormulaId formula,
                                                                 std::size_t maxSteps) {
  std::optional<SymbolicAutomaton> buchi = tryBuildBuchi(formula, maxSteps);
  if (buchi) buchi = reduceBySimulation(std::move(*buchi), budget_);
  if (buchi && isObligation())
    buchi = buildWeakDeterministic(*buchi, maxSteps / kStepsPerEdge, budget_);
  return buchi ? determinise(*buchi, maxSteps / kStepsPerEdge, budget_) : std::nullopt;
}

}  // namespace tactus::detail::automata
