#include "hyper/game_solution.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "hyper/rounds.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::uint64_t kMinBddStepsForSimulation = 200'000;
// Or one for each variable, since a step of a play sets them all.
constexpr std::size_t kBddStepsPerPlayStep = 400;
// A random play restarts after this many passes through the code.
constexpr std::size_t kPassesPerPlay = 4;

struct WinnerFound {};

}  // namespace

HyperSolution::HyperSolution(HyperGame& game, base::Budget& budget)
    : game_(game),
      budget_(budget),
      components_(automata::buildDigraph(game.getAutomaton())),
      winnings_(game.getLocations().size()) {
  std::vector<std::vector<games::LocationId>> members(components_.size());
  for (const games::LocationId location : game.getLocations().getIds()) {
    if (base::toIndex(location) >= kSinks.size())
      members[getComponent(location)].push_back(location);
  }
  for (const games::Player player : {games::Player::Even, games::Player::Odd})
    winnings_[getSink(player)][base::toIndex(player)] = bdd::Bdd(true);
  try {
    for (std::vector<games::LocationId>& componentMembers : members) {
      games::SemiSymbolicArena& arena =
          arenas_.emplace_back(game, std::move(componentMembers), winnings_, budget);
      arena.solve(bdd::Bdd(true),
                  [&](games::Player player, const games::SemiSymbolicArena::Region& subgame) {
                    return computeAttractor(arena, player, subgame);
                  });
    }
  } catch (const WinnerFound&) {
    return;
  }
  winner_ = isWonBy(games::Player::Even, getInitialPosition(game)) ? games::Player::Even
                                                                   : games::Player::Odd;
}

std::size_t HyperSolution::getComponent(games::LocationId location) const {
  return components_.getComponent(base::toIndex(game_.getLocations()[location].state));
}

bool HyperSolution::isWonBy(games::Player player, const HyperPosition& position) const {
  return winnings_[position.location][base::toIndex(player)].evaluate(position.values);
}

games::SemiSymbolicArena::Region HyperSolution::computeAttractor(
    games::SemiSymbolicArena& arena, games::Player player,
    const games::SemiSymbolicArena::Region& subgame) {
  const HyperPosition initial = getInitialPosition(game_);
  winner_ = player;
  bdd::Manager& manager = game_.getEncoding().getManager();
  const auto trySimulation = [&] {
    const std::uint64_t stepLimit =
        manager.getStepCount() / std::max(kBddStepsPerPlayStep, initial.values.size());
    if (!game_.hasChoice(games::getOpponent(player)) &&
        simulateRandomPlays(player, static_cast<std::size_t>(stepLimit)))
      throw WinnerFound();
  };
  const bdd::StepListener listener(
      manager, std::max(kMinBddStepsForSimulation, 2 * manager.getStepCount()), trySimulation);
  const auto recordWinningRegion = [&](games::LocationId location, const bdd::Bdd& won) {
    winnings_[location][base::toIndex(player)] = won;
    if (isWonBy(player, initial)) throw WinnerFound();
  };
  games::SemiSymbolicArena::Region won =
      arena.computeAttractor(player, arena.makeEmptyRegion(), subgame, recordWinningRegion);
  // Even wins all other positions, and without choices needs no BDD for a strategy.
  if (player == games::Player::Odd && !arena.hasFavourablePriority(games::Player::Odd) &&
      !game_.hasChoice(games::Player::Even) && !initial.isAtSink() &&
      getComponent(initial.location) == arenas_.size() - 1) {
    winner_ = games::Player::Even;
    throw WinnerFound();
  }
  return won;
}

bool HyperSolution::simulateRandomPlays(games::Player player, std::size_t stepLimit) {
  const std::size_t length = kPassesPerPlay * game_.getEncoding().getProgram().code.size();
  for (std::size_t stepCount = 0; stepCount < stepLimit; simulatedPrefix_.clear()) {
    HyperPosition position = getInitialPosition(game_);
    for (; !isWonBy(player, position) && !position.isAtSink() &&
           simulatedPrefix_.size() < std::max(length, stepLimit / kPassesPerPlay);
         ++stepCount) {
      budget_.poll();
      simulatedPrefix_.push_back(
          chooseRound(game_, std::move(position), {},
                      [&](games::Player, bdd::BddVariable) { return random_() % 2 == 0; }));
      position = computeSuccessor(game_, simulatedPrefix_.back());
    }
    if (isWonBy(player, position)) return true;
  }
  return false;
}

games::SemiSymbolicArena::StrategyTarget HyperSolution::getStrategyMove(
    const HyperPosition& position) const {
  if (auto advice = arenas_[getComponent(position.location)].findStrategyTarget(
          winner_, position.location, position.values))
    return std::move(*advice);
  throw std::logic_error("the winner has no move from a winning position");
}

}  // namespace tactus::detail::hyper
