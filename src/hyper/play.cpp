#include "hyper/play.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/interning.hpp"
#include "hyper/interpreter.hpp"
#include "hyper/rounds.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::size_t kMaxPlaySteps = 100'000;
// The search for a lasso ends after `kLassoSearchSteps` steps plus `kLassoSearchPasses` for each
// instruction.
constexpr std::size_t kLassoSearchSteps = 64;
constexpr std::size_t kLassoSearchPasses = 4;

// Replays one round of `copy`, which the game has at the instruction `pc`.
HyperPlay::Step replayRound(Interpreter& interpreter, const Encoding& encoding, CopyId copy, Pc pc,
                            const bdd::BddValuation& chosen) {
  if (interpreter.getPc() != pc)
    throw std::logic_error("a play of the game is not a run of the interpreter");
  if (chosen[base::toIndex(encoding.getHoldVariable(copy))]) return {HyperPlay::Step::Kind::Held};
  const auto getChoice = [&](BitId bit) {
    const std::optional<bdd::BddVariable> variable = bit == kBranchBit
                                                         ? encoding.getBranchVariable(copy)
                                                         : encoding.findInputVariable(copy, bit);
    return variable && chosen[base::toIndex(*variable)];
  };
  HyperPlay::Step step = interpreter.describeStep(getChoice);
  interpreter.executeStep(getChoice);
  return step;
}

// The winner prefers zeros. The loser's bits are a hash of the variable, so the play can loop.
TieBreaker makeTieBreaker(const HyperSolution& solution, const Encoding& encoding) {
  const std::size_t firstDataVariable =
      base::toIndex(encoding.getHoldVariable(base::toId<CopyId>(encoding.getCopies().size() - 1))) +
      1;
  return [winner = solution.getWinner(), firstDataVariable](games::Player player,
                                                            bdd::BddVariable variable) {
    constexpr std::uint32_t kHashMultiplier = 0x9E3779B9;
    return player != winner && base::toIndex(variable) >= firstDataVariable &&
           ((base::toIndex(variable) * kHashMultiplier) >> 31U) != 0;
  };
}

// Returns the positions with their choices, and the final position. Sets `wrongAt`, `loopStart` and
// `isSettled` in `play`.
std::vector<HyperPosition> simulateStrategy(HyperGame& game, const HyperSolution& solution,
                                            HyperPlay& play, base::Budget& budget) {
  const TieBreaker tieBreaker = makeTieBreaker(solution, game.getEncoding());
  const std::size_t lassoStepLimit =
      kLassoSearchSteps + kLassoSearchPasses * game.getEncoding().getProgram().code.size();
  std::vector<HyperPosition> rounds;
  base::HashMap<HyperPosition, std::size_t> stepIndices;
  std::size_t stepLimit = solution.getSimulatedPrefix().size() + lassoStepLimit;
  HyperPosition position = getInitialPosition(game);
  while (!position.isAtSink() && rounds.size() < std::min(stepLimit, kMaxPlaySteps)) {
    budget.poll();
    const std::size_t stepIndex = rounds.size();
    if (stepIndex < solution.getSimulatedPrefix().size()) {
      rounds.push_back(solution.getSimulatedPrefix()[stepIndex]);
    } else if (const auto [entry, isNew] = stepIndices.try_emplace(position, stepIndex); !isNew) {
      play.loopStart = entry->second;
      break;
    } else {
      games::SemiSymbolicArena::StrategyTarget advice = solution.getStrategyMove(position);
      stepLimit += advice.isAttractorStep && !play.wrongAt ? 1U : 0U;
      rounds.push_back(chooseRound(game, position,
                                   StrategyTarget{solution.getWinner(), std::move(advice.goal)},
                                   tieBreaker));
    }
    const games::LocationId before = position.location;
    position = computeSuccessor(game, rounds.back());
    const bool leavesComponent =
        game.getAutomaton()[game.getLocations()[before].state].edges.size() > 1 &&
        (position.isAtSink() ||
         solution.getComponent(position.location) != solution.getComponent(before));
    if (leavesComponent && solution.getWinner() == games::Player::Odd) play.wrongAt = stepIndex;
  }
  // The round that leads to a sink only reads the state.
  play.isSettled = position.isAtSink();
  if (!play.isSettled || rounds.empty()) rounds.push_back(std::move(position));
  return rounds;
}

}  // namespace

HyperPlay extractPlay(HyperGame& game, const HyperSolution& solution,
                      const base::IdVector<logic::AtomId, Signal>& observed, base::Budget& budget) {
  const Encoding& encoding = game.getEncoding();
  HyperPlay play;
  play.isOneOfMany = game.hasChoice(games::getOpponent(solution.getWinner()));

  const std::vector<HyperPosition> rounds = simulateStrategy(game, solution, play, budget);
  ConeCache cones(encoding.getProgram(), budget);
  for (const CopyId copy : encoding.getCopies().getIds()) {
    HyperPlay::Run& run =
        play.runs.emplace_back(HyperPlay::Run{encoding.getCopies()[copy].path, {}});
    run.isSeenEarlier = encoding.isRetimed(copy) && play.wrongAt > 0;
    Interpreter interpreter(cones, encoding.getCopies()[copy].mode);
    for (std::size_t stepIndex = 0; stepIndex < rounds.size(); ++stepIndex) {
      budget.poll();
      if (stepIndex + (run.isSeenEarlier ? 1 : 0) == play.wrongAt)
        run.observed = interpreter.listObservedValues(observed, copy);
      if (stepIndex + 1 == rounds.size()) break;
      const games::LocationId location =
          rounds[encoding.isRetimed(copy) ? stepIndex + 1 : stepIndex].location;
      run.steps.push_back(replayRound(interpreter, encoding, copy,
                                      game.getLocations()[location].pcs[base::toIndex(copy)],
                                      rounds[stepIndex].values));
    }
  }
  return play;
}

}  // namespace tactus::detail::hyper
