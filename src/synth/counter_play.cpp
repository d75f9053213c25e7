#include "synth/counter_play.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/evidence_too_large.hpp"
#include "base/minimal_subset.hpp"
#include "logic/normal_form.hpp"
#include "logic/trace.hpp"
#include "synth/options.hpp"
#include "synth/strategy_ranks.hpp"

namespace tactus::detail::synth {
namespace {

struct LiteralLasso {
  std::vector<std::vector<logic::FormulaId>> steps;  // sets of literals
  std::optional<std::size_t> loopStart;              // absent if the play was truncated
};

// The number of times that the controller leaves a loop to try another answer.
constexpr std::size_t kMaxRetryCount = 8;

class PlayBuilder {
 public:
  explicit PlayBuilder(SynthesisGame& game) : game_(game) {}

  // Returns the start of the loop, or nullopt if there is none within `maxStepCount` steps.
  std::optional<std::size_t> buildSteps(std::size_t maxStepCount) {
    State state{game_.getCircuit().initialCube, {}};
    for (std::size_t retryCount = 0; steps_.size() < maxStepCount; state = computeNextState()) {
      const auto loop = std::ranges::find(steps_, state, &Step::state);
      if (loop == steps_.end()) {
        appendStep(std::move(state));
        continue;
      }
      const auto retried = std::find_if(
          loop, steps_.end(), [](const Step& step) { return !step.otherMoves.isFalse(); });
      if (retried == steps_.end() || retryCount++ == kMaxRetryCount) return loop - steps_.begin();
      steps_.erase(retried + 1, steps_.end());
      selectMove(std::exchange(steps_.back().otherMoves, {}), steps_.back());
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t getStepCount() const { return steps_.size(); }
  [[nodiscard]] bool isTrue(std::size_t step, bdd::BddVariable variable) const {
    return steps_[step].vertex[base::toIndex(variable)];
  }

 private:
  struct State {
    bdd::Bdd latches;  // a cube
    games::StrategyMemory memory;
    bool operator==(const State&) const = default;
  };
  struct Step {
    State state;
    bdd::BddValuation vertex;
    bdd::Bdd otherMoves;  // of lower ranks, without those that set a latch for ever
  };

  void appendStep(State state) {
    bdd::Bdd lower;
    bdd::Bdd forced;
    visitRanks(game_, games::Player::Odd, state.memory, state.latches, [&](const bdd::Bdd& rank) {
      lower = forced;
      forced |= rank.cofactor(state.latches);
      return game_.computeForcingLatches(~forced).isFalse();
    });
    if (!game_.isMoore()) forced = forced.forAll(game_.getOutputCube());
    const bdd::Bdd moves = forced - (game_.isMoore() ? lower.exists(game_.getInputCube()) : lower);
    if (moves.isFalse()) throw std::logic_error("the environment's strategy has no move");
    bdd::Bdd otherMoves = forced & lower;
    for (const auto& [variable, next] : game_.getCircuit().nextValues) {
      const bdd::Bdd value = next.cofactor(state.latches);
      if (!value.isConstant() && game_.getManager().makeLiteral(variable).implies(next))
        otherMoves -= value;
    }
    bdd::BddValuation vertex = steps_.empty()
                                   ? bdd::BddValuation(game_.getManager().getVariableCount())
                                   : steps_.back().vertex;
    steps_.push_back({std::move(state), std::move(vertex), std::move(otherMoves)});
    selectMove(moves, steps_.back());
  }

  // Inputs keep their values where they can, which closes the loop early. The outputs then clear
  // as many latches as possible, since most stand for pending obligations.
  void selectMove(bdd::Bdd moves, Step& step) {
    moves.repairValuation(step.vertex);
    std::vector<bdd::BddLiteral> inputs;
    for (const auto [atom, variable] : game_.getInputs())
      inputs.push_back({variable, step.vertex[base::toIndex(variable)]});
    moves &= step.state.latches & game_.getManager().makeCube(std::move(inputs));
    for (const auto& [variable, next] : game_.getCircuit().nextValues) {
      if (!moves.implies(next)) moves -= next;
    }
    moves.repairValuation(step.vertex);
  }

  State computeNextState() {
    const Step& step = steps_.back();
    const auto contains = [&](const bdd::Bdd& region) { return region.evaluate(step.vertex); };
    std::vector<bdd::BddLiteral> latches;
    for (const auto& [variable, next] : game_.getCircuit().nextValues)
      latches.push_back({variable, contains(next)});
    return {game_.getManager().makeCube(std::move(latches)),
            games::computeStrategyStep(game_.getSolution(), step.state.memory, contains).memory};
  }

  SynthesisGame& game_;
  std::vector<Step> steps_;
};

LiteralLasso playStrategy(logic::FormulaManager& formulas, const Realizability& realizability,
                          std::size_t maxStepCount) {
  SynthesisGame& game = *realizability.games.front();
  PlayBuilder builder(game);
  LiteralLasso lasso{.steps = {}, .loopStart = builder.buildSteps(maxStepCount)};
  for (std::size_t index = 0; index < builder.getStepCount(); ++index) {
    std::vector<logic::FormulaId>& step = lasso.steps.emplace_back(realizability.fixedLiterals);
    for (const auto* signals : {&game.getInputs(), &game.getOutputs()}) {
      for (const auto [atom, variable] : *signals)
        step.push_back(builder.isTrue(index, variable) ? atom
                                                       : formulas.make(logic::Op::Not, {atom}));
    }
    base::makeSet(step);
  }
  return lasso;
}

// The shortest lasso of the same word.
void shortenLasso(std::vector<std::vector<logic::FormulaId>>& steps, std::size_t& loopStart) {
  const auto loop = std::span(steps).subspan(loopStart);
  std::size_t period = 1;
  while (loop.size() % period != 0 ||
         !std::ranges::equal(loop.subspan(period), loop.first(loop.size() - period)))
    ++period;
  steps.resize(loopStart + period);
  for (; loopStart > 0 && steps[loopStart - 1] == steps.back(); --loopStart) steps.pop_back();
}

// The formula of the words that start with `steps` and continue with `rest`.
logic::FormulaId encodePrefix(logic::FormulaManager& formulas,
                              std::span<const std::vector<logic::FormulaId>> steps,
                              logic::FormulaId rest) {
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    std::vector<logic::FormulaId> conjuncts = *step;
    conjuncts.push_back(formulas.make(logic::Op::Next, {rest}));
    rest = logic::makeJunction(formulas, logic::Op::And, std::move(conjuncts));
  }
  return rest;
}

logic::FormulaId encodeLasso(logic::FormulaManager& formulas,
                             std::span<const std::vector<logic::FormulaId>> steps,
                             std::size_t loopStart) {
  const logic::FormulaId marker = automata::makeFreshAtom(formulas);
  const logic::FormulaId loop = formulas.make(
      logic::Op::Implies, {marker, encodePrefix(formulas, steps.subspan(loopStart), marker)});
  return formulas.make(logic::Op::And, {encodePrefix(formulas, steps.first(loopStart), marker),
                                        formulas.make(logic::Op::Always, {loop})});
}

logic::Trace makeTrace(const logic::FormulaManager& formulas,
                       std::span<const std::vector<logic::FormulaId>> steps,
                       std::size_t loopStart) {
  logic::Trace trace{.segments = {}, .loopStart = loopStart};
  for (const std::vector<logic::FormulaId>& step : steps) {
    std::vector<logic::AtomId>& atoms = trace.segments.emplace_back().atoms;
    for (const logic::FormulaId literal : step) {
      if (formulas.getOp(literal) == logic::Op::Atom) atoms.push_back(formulas.getAtom(literal));
    }
    base::makeSet(atoms);
  }
  return trace;
}

// Whether the formula holds if, after `prefix`, all inputs keep one value and all outputs too. That
// shows that `prefix` is not bad, far sooner than a search does.
bool hasConstantContinuation(logic::FormulaManager& formulas, const Problem& problem,
                             std::span<const std::vector<logic::FormulaId>> prefix,
                             base::Budget& budget) {
  // Comparisons cannot all be true, or all be false.
  if (!formulas.getComparisonAtoms().empty()) return false;
  return std::ranges::any_of(std::array{0U, 1U, 2U, 3U}, [&](unsigned mask) {
    std::vector steps(prefix.begin(), prefix.end());
    std::vector<logic::FormulaId>& trueAtoms = steps.emplace_back();
    if ((mask & 1U) != 0) base::append(trueAtoms, problem.interface.inputs);
    if ((mask & 2U) != 0) base::append(trueAtoms, problem.interface.outputs);
    return logic::evaluateOnTrace(formulas, problem.formula,
                                  makeTrace(formulas, steps, prefix.size()), budget);
  });
}

CounterPlay describePlay(logic::FormulaManager& formulas, const Interface& interface,
                         const LiteralLasso& lasso) {
  CounterPlay play{.signals = {}, .stepCount = lasso.steps.size(), .loopStart = lasso.loopStart};
  for (const bool isInput : {true, false}) {
    for (const logic::FormulaId atom : isInput ? interface.inputs : interface.outputs) {
      if (!base::setContains(lasso.steps[0], atom) &&
          !base::setContains(lasso.steps[0], formulas.make(logic::Op::Not, {atom})))
        continue;
      play.signals.push_back({std::string(formulas.getName(formulas.getAtom(atom))), isInput, {}});
      for (const std::vector<logic::FormulaId>& step : lasso.steps)
        play.signals.back().values.push_back(base::setContains(step, atom));
    }
  }
  return play;
}

}  // namespace

CounterPlay findCounterPlay(logic::FormulaManager& formulas, const Problem& problem,
                            const Realizability& realizability,
                            const logic::IsSatisfiable& isSatisfiable, base::Budget& budget) {
  const std::size_t maxStepCount = SynthOptions(budget).getValue("synth.max-play-steps");
  LiteralLasso lasso = playStrategy(formulas, realizability, maxStepCount);
  const auto isBadPrefix = [&](std::size_t length) {
    const auto prefix = std::span(lasso.steps).first(length);
    return !hasConstantContinuation(formulas, problem, prefix, budget) &&
           !isSatisfiable(
               std::array{problem.formula, encodePrefix(formulas, prefix, logic::kTrue)});
  };
  if (isBadPrefix(lasso.steps.size())) {
    lasso.steps.resize(base::findFirstTrue(0, lasso.steps.size(), isBadPrefix));
    lasso.loopStart.reset();
  } else if (lasso.loopStart) {
    shortenLasso(lasso.steps, *lasso.loopStart);
    // A lasso that omits no signal is one trace, which needs no search.
    const bool isOneTrace =
        lasso.steps[0].size() == problem.interface.inputs.size() + problem.interface.outputs.size();
    if (isOneTrace
            ? logic::evaluateOnTrace(formulas, problem.formula,
                                     makeTrace(formulas, lasso.steps, *lasso.loopStart), budget)
            : isSatisfiable(std::array{problem.formula,
                                       encodeLasso(formulas, lasso.steps, *lasso.loopStart)}))
      throw std::logic_error("the environment's play satisfies the formula");
  } else {
    throw base::EvidenceTooLarge("it has more than " + std::to_string(maxStepCount) + " steps");
  }
  return describePlay(formulas, problem.interface, lasso);
}

}  // namespace tactus::detail::synth
