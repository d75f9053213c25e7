#include "automata/automaton_game.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::automata {
namespace {

constexpr std::uint64_t kStepsPerRound = 100;
constexpr std::uint64_t kNoStepLimit = ~std::uint64_t{0};

struct RoundLimitExceeded {};

}  // namespace

AutomatonGame::AutomatonGame(EmersonLeiAutomaton automaton, const logic::FormulaManager& formulas,
                             base::Budget& budget, std::size_t maxSinkCount)
    : automaton_(std::move(automaton)),
      formulas_(formulas),
      maxSinkCount_(maxSinkCount),
      manager_(budget) {}

void AutomatonGame::createVariables(const std::vector<VariableBlock>& order) {
  bdd::Grouping blocks;
  bdd::Grouping singletons;
  for (const VariableBlock& block : order) {
    blocks.insert(blocks.end(), block.size(), static_cast<std::uint32_t>(blocks.size()));
    for (const logic::FormulaId atom : block)
      singletons.push_back(base::toIndex(variables_[atom] = manager_.createVariable()));
  }
  manager_.setGroupings({std::move(blocks), std::move(singletons)});
}

void AutomatonGame::buildSolver() {
  moves_ = buildMoves();
  circuit_ = std::make_unique<AutomatonBdds>(
      automaton_, formulas_, manager_,
      [&](logic::FormulaId atom) { return manager_.makeLiteral(variables_.at(atom)); });
  latchUpdate_ = std::make_unique<bdd::BddSubstitution>(manager_, circuit_->nextValues);
  const bdd::BddAssignments sinks = findSinkLatches();
  arena_ = std::make_unique<games::SymbolicArena>(
      games::SymbolicArena::Rules{
          .computeEvenPredecessor = {},
          .computeEnterableVertices =
              std::bind_front(&AutomatonGame::computeEnterableVertices, this),
          .preparePredecessor = std::bind_front(&AutomatonGame::preparePredecessor, this),
          .sinkLatches = sinks},
      *latchUpdate_);
  std::vector<bdd::Bdd> closedRegions;
  if (sinks.size() <= maxSinkCount_) {
    for (const auto& [variable, next] : sinks)
      closedRegions.push_back(manager_.makeLiteral(variable));
    // The last is solved first. It should have few colours.
    std::ranges::stable_sort(closedRegions, std::greater(), [&](const bdd::Bdd& region) {
      return std::ranges::count_if(circuit_->colours, [&](const bdd::Bdd& colour) {
        return !colour.cofactor(region).isConstant();
      });
    });
  }
  solver_ = std::make_unique<games::EmersonLeiSolver<games::SymbolicArena>>(
      *arena_, games::SymbolicArena::Subgame{bdd::Bdd(true)}, circuit_->colours,
      *automaton_.condition, std::move(closedRegions));
}

bdd::BddAssignments AutomatonGame::findSinkLatches() {
  std::vector<bdd::BddVariable> support;
  for (const bdd::Bdd& colour : circuit_->colours) base::append(support, colour.computeSupport());
  base::makeSet(support);
  bdd::BddAssignments sinks;
  for (const auto& [variable, next] : circuit_->nextValues) {
    if (base::setContains(support, variable) && !next.isConstant() &&
        manager_.makeLiteral(variable).implies(next))
      sinks.emplace_back(variable, next);
  }
  return sinks;
}

games::SymbolicArena::SetFunction AutomatonGame::preparePredecessor(const bdd::Bdd& won,
                                                                    const bdd::Bdd& open) {
  if (moves_.isEvenFirst) {
    return [this, safe = computeSafeMoves(won | open),
            legal = open & moves_.legalOddMoves](const bdd::Bdd& set) {
      countRound();
      reordering_.offerSample(legal);
      return safe.andExists(~legal.andExists(~set, moves_.oddCube), moves_.evenCube);
    };
  }
  return [this, unanswered = ~won.exists(moves_.evenCube), open](const bdd::Bdd& set) {
    countRound();
    reordering_.offerSample(open);
    return ~unanswered.andExists(~open.andExists(set, moves_.evenCube), moves_.oddCube);
  };
}

bdd::Bdd AutomatonGame::computeSafeMoves(const bdd::Bdd& set) const {
  return ~moves_.legalOddMoves.andExists(~set, moves_.oddCube);
}

bdd::Bdd AutomatonGame::computeForcingLatches(const bdd::Bdd& set) const {
  return moves_.isEvenFirst ? computeSafeMoves(set).exists(moves_.evenCube)
                            : computeSafeMoves(set.exists(moves_.evenCube));
}

// Neither player makes a move with which the other can leave the subgame and win.
bdd::Bdd AutomatonGame::computeEnterableVertices(
    const games::SymbolicArena::Subgame& subgame) const {
  const bdd::Bdd notLost = subgame.inside | subgame.evenOutside;
  const bdd::Bdd moves =
      moves_.isEvenFirst
          ? computeSafeMoves(notLost) - computeForcingLatches(subgame.evenOutside)
          : computeForcingLatches(notLost) - subgame.evenOutside.exists(moves_.evenCube);
  return subgame.inside & moves & moves_.legalOddMoves;
}

bool AutomatonGame::canForceFirstVertex(const bdd::Bdd& set) const {
  return computeForcingLatches(set.cofactor(circuit_->initialCube)).isTrue();
}

std::uint64_t AutomatonGame::getStepCount() const {
  return manager_.getStepCount() + automaton_.condition->getStepCount() +
         (kStepsPerRound * roundCount_);
}

void AutomatonGame::countRound() {
  ++roundCount_;
  if (getStepCount() > stepLimit_) throw RoundLimitExceeded();
}

void AutomatonGame::runWithStepLimit(std::uint64_t stepLimit, const std::function<void()>& work) {
  stepLimit_ = getStepCount() + stepLimit;
  try {
    manager_.runWithStepLimit(stepLimit, work);
  } catch (const RoundLimitExceeded&) {  // NOLINT(bugprone-empty-catch): `work` has no result then
  }
  stepLimit_ = kNoStepLimit;  // for strategies
}

std::optional<bool> AutomatonGame::solve(std::uint64_t stepLimit) {
  std::optional<bool> isWon;
  runWithStepLimit(stepLimit, [&] {
    if (!solver_) buildSolver();
    // Neither player can force the first vertex out of an undecided subgame.
    const auto isUndecided = [&](const games::SymbolicArena::Subgame& subgame) {
      return canForceFirstVertex(subgame.inside | subgame.evenOutside) &&
             !canForceFirstVertex(subgame.evenOutside);
    };
    if (!solution_) solution_ = solver_->solve(isUndecided);
    isWon = canForceFirstVertex(solution_->wonByEven);
  });
  return isWon;
}

bdd::Bdd AutomatonGame::computeUniversalVertices(std::uint64_t stepLimit) {
  bdd::Bdd universal;
  runWithStepLimit(stepLimit, [&] {
    games::SymbolicArena arena({[&](const bdd::Bdd& set) {
                                 countRound();
                                 return computeSafeMoves(set).forAll(moves_.evenCube);
                               }},
                               *latchUpdate_);
    games::EmersonLeiSolver solver(arena, {bdd::Bdd(true)}, circuit_->colours,
                                   *automaton_.condition);
    universal = solver.solve()->wonByEven;
  });
  return universal;
}

}  // namespace tactus::detail::automata
