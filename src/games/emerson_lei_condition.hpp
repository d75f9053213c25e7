// An Emerson-Lei winning condition: a Boolean function of the set of colours that a play visits
// infinitely often.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "bdd/bdd.hpp"
#include "games/parity.hpp"

namespace tactus::detail::games {

using ColourSet = std::vector<bool>;  // by colour

// Copies share a BDD manager, so they belong to one thread.
class EmersonLeiCondition {
 public:
  // A family of colour sets that one player wins.
  class Candidates {
   public:
    // All subsets of `colours` that `player` wins.
    Candidates(const EmersonLeiCondition& condition, Player player, const ColourSet& colours);

    [[nodiscard]] bool isEmpty() const { return sets_.isFalse(); }
    [[nodiscard]] std::optional<ColourSet> findMaximalSet() const;
    void removeSubsets(const ColourSet& colours);
    // Removes the subsets of `colours` that are not subsets of `kept`.
    void removeSubsetsExcept(const ColourSet& colours, const ColourSet& kept);

   private:
    const EmersonLeiCondition& condition_;
    bdd::Bdd sets_;
  };

  // `buildEvenSets` gets a manager whose variable i says that colour i recurs, and returns the
  // valuations that Even wins. Colours that occur together in it should have close numbers.
  EmersonLeiCondition(std::size_t colourCount, base::Budget& budget,
                      const std::function<bdd::Bdd(bdd::Manager&)>& buildEvenSets);
  EmersonLeiCondition(const EmersonLeiCondition&) = default;
  EmersonLeiCondition& operator=(const EmersonLeiCondition&) = delete;
  ~EmersonLeiCondition() = default;

  [[nodiscard]] Player getWinner(const ColourSet& colours) const {
    return evenSets_.evaluate(colours) ? Player::Even : Player::Odd;
  }
  // Whether adding `colour` to a subset of `colours` can make `player` lose, and never win.
  [[nodiscard]] bool isOnlyHarmful(Player player, std::size_t colour,
                                   const ColourSet& colours) const;
  // The strongest condition over `colours` alone that Even wins whenever it wins this one.
  [[nodiscard]] EmersonLeiCondition project(const ColourSet& colours) const;
  // The BDD steps of all queries so far.
  [[nodiscard]] std::uint64_t getStepCount() const;

  // A hint for the solver: the colours of some conjuncts of the condition, smallest first.
  std::vector<ColourSet> conjuncts;

 private:
  // The cube in which each colour outside `colours` has `value`.
  [[nodiscard]] bdd::Bdd buildOutsideCube(const ColourSet& colours, bool value) const;
  [[nodiscard]] bdd::Bdd buildSubsets(const ColourSet& colours) const {
    return buildOutsideCube(colours, false);
  }

  std::shared_ptr<bdd::Manager> manager_;
  bdd::Bdd evenSets_;
};

}  // namespace tactus::detail::games
