// Solves Emerson-Lei games with coloured vertices, on any arena that computes attractors.
//
// It is Zielonka's recursive algorithm for Muller games. The player who wins the set of all colours
// of a subgame wins all of it, unless the opponent has a dominion within a maximal colour set that
// the opponent wins: a child in the Zielonka tree. Children are generated on demand, with learning.
// The trap for a child often lacks further colours, as when a request cannot occur without its
// grant being enforceable. If the remaining colours are losing for the opponent, the solver records
// that implication and does not recurse. n Streett pairs of that kind take n attractors, not n!.
//
// Before that, each conjunct of the condition is solved alone, and what Odd wins there is removed.
// So are both players' wins in each closed region that the caller names.
//
// Invariant: the colours of each minimal dominion of the opponent are among the candidates.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "games/emerson_lei_condition.hpp"

namespace tactus::detail::games {

template <class Arena>
concept EmersonLeiArena =
    requires(Arena arena, Arena::Region region, Arena::Subgame subgame, Player player) {
      { region | region } -> std::convertible_to<typename Arena::Region>;
      { region & region } -> std::convertible_to<typename Arena::Region>;
      { region - region } -> std::convertible_to<typename Arena::Region>;
      { region.intersects(region) } -> std::same_as<bool>;
      { arena.makeEmptyRegion() } -> std::same_as<typename Arena::Region>;
      { arena.isEmpty(region) } -> std::same_as<bool>;
      { arena.getVertices(subgame) } -> std::convertible_to<typename Arena::Region>;
      // Includes each vertex that a play in the subgame can visit after its first step.
      { arena.getEnterableVertices(subgame) } -> std::convertible_to<typename Arena::Region>;
      // The region is a subset of the subgame's vertices.
      { arena.computeAttractor(player, region, subgame) } -> std::same_as<typename Arena::Region>;
      { arena.removeAttractor(subgame, region, player) } -> std::same_as<typename Arena::Subgame>;
    };

// The winning regions of a subgame, with the decomposition from which strategies follow.
template <EmersonLeiArena Arena>
struct EmersonLeiSolution {
  // `region` is the attractor of `player` to `target` in `subgame`.
  struct Attractor {
    Player player;
    Arena::Subgame subgame;
    Arena::Region target;
    Arena::Region region;
    // For a dominion, it covers `target`. For an objective, it covers the rest of `subgame`, and is
    // null if no strategy is needed there.
    std::shared_ptr<const EmersonLeiSolution> inner = {};
  };

  std::uint32_t id;
  Arena::Region wonByEven;
  Arena::Subgame remainder;                // without the dominions; one player wins all of it
  std::vector<Attractor> dominions = {};   // in the order of their removal
  std::vector<Attractor> objectives = {};  // of that player: the colours that each child lacks
};

template <EmersonLeiArena Arena>
class EmersonLeiSolver {
 public:
  using Region = Arena::Region;
  using Subgame = Arena::Subgame;
  using Solution = EmersonLeiSolution<Arena>;

  // `colours` has the vertices of each colour. Every vertex of `game` must have a successor in it.
  // No edge may leave one of `closedRegions`.
  EmersonLeiSolver(Arena& arena, Subgame game, const std::vector<Region>& colours,
                   const EmersonLeiCondition& condition, std::vector<Region> closedRegions = {})
      : arena_(arena),
        colours_(colours),
        condition_(condition),
        closedRegions_(std::move(closedRegions)),
        root_(createSolution(std::move(game))) {}

  // After an exception, the next call resumes with the dominions found so far. If `isRelevant`
  // returns false for the unsolved subgame, the solution covers only the vertices outside that.
  std::unique_ptr<const Solution> solve(
      const std::function<bool(const Subgame&)>& isRelevant = {}) {
    const auto shouldContinue = [&] { return !isRelevant || isRelevant(root_->remainder); };
    const ColourSet allColours(colours_.size(), true);
    for (; !closedRegions_.empty() && shouldContinue(); closedRegions_.pop_back()) {
      const Region others = arena_.getVertices(root_->remainder) - closedRegions_.back();
      // No play reaches `others` from there, so their winner is arbitrary.
      const Subgame closed = arena_.removeAttractor(root_->remainder, others, Player::Odd);
      const auto solution = solveSubgame(condition_, closed, findColours(closed, allColours));
      for (const Player player : {Player::Even, Player::Odd}) {
        if (auto dominion = attractToWins(player, solution, closed, root_->remainder))
          addDominion(*root_, std::move(*dominion));
      }
    }
    for (; nextConjunct_ < condition_.conjuncts.size() && shouldContinue(); ++nextConjunct_) {
      const ColourSet& colours = condition_.conjuncts[nextConjunct_];
      const Subgame& subgame = root_->remainder;
      const auto solution =
          solveSubgame(condition_.project(colours), subgame, findColours(subgame, colours));
      if (auto dominion = attractToWins(Player::Odd, solution, subgame, subgame))
        addDominion(*root_, std::move(*dominion));
    }
    for (bool isSolved = false; !isSolved && shouldContinue();)
      isSolved = !removeDominion(condition_, *root_, findColours(root_->remainder, allColours));
    return std::move(root_);
  }

 private:
  using Attractor = Solution::Attractor;

  std::unique_ptr<Solution> createSolution(Subgame subgame) {
    return std::make_unique<Solution>(solutionCount_++, arena_.makeEmptyRegion(),
                                      std::move(subgame));
  }

  [[nodiscard]] bool isEmpty(const Subgame& subgame) const {
    return arena_.isEmpty(arena_.getVertices(subgame));
  }

  // The subset of `colours` that occurs in `subgame`.
  ColourSet findColours(const Subgame& subgame, ColourSet colours) {
    const Region& vertices = arena_.getEnterableVertices(subgame);
    for (std::size_t colour = 0; colour < colours.size(); ++colour)
      colours[colour] = colours[colour] && vertices.intersects(colours_[colour]);
    return colours;
  }

  Attractor attract(Player player, Region target, const Subgame& subgame) {
    Region region = arena_.computeAttractor(player, target, subgame);
    return {player, subgame, std::move(target), std::move(region)};
  }

  // The attractor of `player` to the colours that are in `colours` and not in `kept`.
  Attractor attractToColours(Player player, const ColourSet& colours, const ColourSet& kept,
                             const Subgame& subgame) {
    Region target = arena_.makeEmptyRegion();
    for (std::size_t colour = 0; colour < colours.size(); ++colour) {
      if (colours[colour] && !kept[colour]) target = target | colours_[colour];
    }
    return attract(player, target & arena_.getVertices(subgame), subgame);
  }

  Subgame removeAttractor(const Attractor& attractor) {
    return arena_.removeAttractor(attractor.subgame, attractor.region, attractor.player);
  }

  void addDominion(Solution& solution, Attractor dominion) {
    Subgame remainder = removeAttractor(dominion);
    if (dominion.player == Player::Even) solution.wonByEven = solution.wonByEven | dominion.region;
    solution.remainder = std::move(remainder);
    solution.dominions.push_back(std::move(dominion));
  }

  // NOLINTBEGIN(misc-no-recursion): each level has fewer colours

  std::shared_ptr<const Solution> solveSubgame(const EmersonLeiCondition& condition,
                                               Subgame subgame, ColourSet colours) {
    std::unique_ptr<Solution> solution = createSolution(std::move(subgame));
    while (removeDominion(condition, *solution, colours))
      colours = findColours(solution->remainder, std::move(colours));
    return solution;
  }

  // Removes a dominion from the remainder, which has `colours`. If there is none, it completes
  // `solution` and returns false.
  bool removeDominion(const EmersonLeiCondition& condition, Solution& solution,
                      const ColourSet& colours) {
    if (isEmpty(solution.remainder)) return false;
    std::vector<Attractor> objectives;
    if (auto dominion = findDominion(condition, solution.remainder, colours, objectives)) {
      addDominion(solution, std::move(*dominion));
      return true;
    }
    if (condition.getWinner(colours) == Player::Even)
      solution.wonByEven = solution.wonByEven | arena_.getVertices(solution.remainder);
    solution.objectives = std::move(objectives);
    return false;
  }

  // The attractor of a dominion. If there is no result, the winner of `colours` wins all of
  // `subgame` by `objectives`.
  std::optional<Attractor> findDominion(const EmersonLeiCondition& condition,
                                        const Subgame& subgame, const ColourSet& colours,
                                        std::vector<Attractor>& objectives) {
    const Player player = condition.getWinner(colours);
    const Player opponent = getOpponent(player);
    EmersonLeiCondition::Candidates candidates(condition, opponent, colours);
    bool hasRecursed = false;
    while (const std::optional<ColourSet> child = candidates.findMaximalSet()) {
      Attractor& objective =
          objectives.emplace_back(attractToColours(player, colours, *child, subgame));
      const Subgame trap = removeAttractor(objective);
      if (isEmpty(trap)) {
        candidates.removeSubsets(*child);
        continue;
      }
      const ColourSet trapColours = findColours(trap, *child);
      if (condition.getWinner(trapColours) == player) {
        candidates.removeSubsetsExcept(*child, trapColours);
        // If every play in the trap is won, the strategy may wait there, and needs less memory.
        if (EmersonLeiCondition::Candidates(condition, opponent, trapColours).isEmpty())
          objective.inner = solveSubgame(condition, trap, trapColours);
        continue;
      }
      candidates.removeSubsets(*child);
      if (!std::exchange(hasRecursed, true) && !candidates.isEmpty()) {
        if (auto dominion = findAvoidingDominion(condition, player, subgame, colours))
          return dominion;
      }
      objective.inner = solveSubgame(condition, trap, trapColours);
      if (auto dominion = attractToWins(opponent, objective.inner, trap, subgame)) return dominion;
    }
    return std::nullopt;
  }

  // Tries the subgame in which `player` avoids as many harmful colours as possible at once. If n
  // Streett pairs are won by avoiding their requests, the children would try each order of them.
  std::optional<Attractor> findAvoidingDominion(const EmersonLeiCondition& condition, Player player,
                                                const Subgame& subgame, const ColourSet& colours) {
    Subgame trap = subgame;
    ColourSet trapColours = colours;
    std::size_t avoidedCount = 0;
    for (std::size_t colour = 0; colour < colours.size(); ++colour) {
      if (!trapColours[colour] || !condition.isOnlyHarmful(player, colour, trapColours)) continue;
      Subgame smaller = removeAttractor(
          attract(getOpponent(player), colours_[colour] & arena_.getVertices(trap), trap));
      if (isEmpty(smaller)) continue;
      ColourSet remaining = findColours(smaller, trapColours);
      if (condition.getWinner(remaining) != player) continue;
      trap = std::move(smaller);
      trapColours = std::move(remaining);
      ++avoidedCount;
    }
    if (avoidedCount < 2) return std::nullopt;
    return attractToWins(player, solveSubgame(condition, trap, std::move(trapColours)), trap,
                         subgame);
  }

  // NOLINTEND(misc-no-recursion)

  // The attractor in `subgame` of the vertices that `player` wins in `trap`, if there are any.
  std::optional<Attractor> attractToWins(Player player,
                                         const std::shared_ptr<const Solution>& solution,
                                         const Subgame& trap, const Subgame& subgame) {
    Region won = solution->wonByEven;
    if (player == Player::Odd) won = arena_.getVertices(trap) - won;
    if (arena_.isEmpty(won)) return std::nullopt;
    Attractor dominion = attract(player, std::move(won), subgame);
    dominion.inner = solution;
    return dominion;
  }

  Arena& arena_;
  const std::vector<Region>& colours_;
  const EmersonLeiCondition& condition_;
  std::vector<Region> closedRegions_;  // those that are not solved yet
  std::uint32_t solutionCount_ = 0;
  std::unique_ptr<Solution> root_;
  std::size_t nextConjunct_ = 0;
};

}  // namespace tactus::detail::games
