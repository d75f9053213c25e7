#include "sat/evidence/elimination.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <utility>

namespace tactus::detail::sat {
namespace {

class Elimination {
 public:
  Elimination(OnTheFlySolver& game, base::Budget& budget)
      : tableau_(game.getTableau()),
        budget_(budget),
        isRemaining_(tableau_.getStateCount(), true) {}

  // A rule applies only when the earlier rules remove nothing more.
  std::vector<Removal> computeRemovals() {
    while (removeWithoutSuccessor() || removeUnfulfilled() || removeBadTraces()) {
    }
    return std::move(removals_);
  }

 private:
  using Subgoal = std::pair<PrestateId, ObligationSet>;

  // One round of a rule. `appliesTo` sees the tableau as it was before the round.
  template <class Predicate>
  bool removeWhere(Predicate appliesTo) {
    const std::size_t before = removals_.size();
    for (const StateId state : base::makeIdRange<StateId>(tableau_.getStateCount())) {
      if (!isRemaining_[base::toIndex(state)]) continue;
      for (const Successor successor : tableau_[state].successors) {
        budget_.poll();
        Removal removal{.state = state, .rule = {}, .successor = successor.prestate};
        if (!tableau_[successor.prestate].refutation || !appliesTo(removal)) continue;
        removals_.push_back(removal);
        break;
      }
    }
    for (const Removal& removal : std::span(removals_).subspan(before))
      isRemaining_[base::toIndex(removal.state)] = false;
    return removals_.size() > before;
  }

  bool removeWithoutSuccessor() {
    return removeWhere([&](Removal& removal) {
      const std::vector<StateId>& states = tableau_[removal.successor].states;
      removal.rule = Removal::Rule::NoSuccessorState;
      return std::none_of(states.begin(), states.end(),
                          [&](StateId s) { return isRemaining_[base::toIndex(s)]; });
    });
  }

  bool removeUnfulfilled() {
    const std::map<Subgoal, bool> fulfilled = solveSubgoals();
    return removeWhere([&](Removal& removal) {
      removal.rule = Removal::Rule::Unfulfilled;
      const auto obligations = tableau_[removal.successor].obligations;
      return std::any_of(obligations.begin(), obligations.end(), [&](ObligationId obligation) {
        removal.eventuality = obligation;
        const auto subgoal =
            fulfilled.find({removal.successor, tableau_.internSet(std::span(&obligation, 1))});
        return subgoal != fulfilled.end() && !subgoal->second;
      });
    });
  }

  // The least fixpoint of "some state fulfils the focus, or defers it only to fulfilled subgoals".
  std::map<Subgoal, bool> solveSubgoals() {
    std::map<Subgoal, bool> fulfilled;
    for (const PrestateId prestate : tableau_.getUnsatisfiablePrestates()) {
      for (const ObligationId obligation : tableau_[prestate].obligations) {
        if (tableau_.getObligations()[obligation].isEventuality)
          fulfilled[{prestate, tableau_.internSet(std::span(&obligation, 1))}];
      }
    }
    const auto fulfilsSubgoal = [&](StateId state, ObligationSet focus) {
      bool isWitness = isRemaining_[base::toIndex(state)];
      for (const Successor successor : tableau_[state].successors) {
        budget_.poll();
        const ObligationSet next =
            computeDeferredFocus(tableau_, focus, tableau_[state], successor);
        if (next != kNoObligations && tableau_[successor.prestate].refutation) {
          isWitness = fulfilled[{successor.prestate, next}] && isWitness;
        }
      }
      return isWitness;
    };
    for (bool changed = true; changed;) {
      const std::size_t subgoalCount = fulfilled.size();
      changed = false;
      for (auto& [subgoal, isFulfilled] : fulfilled) {
        for (const StateId state : tableau_[subgoal.first].states) {
          if (!isFulfilled && fulfilsSubgoal(state, subgoal.second)) isFulfilled = changed = true;
        }
      }
      changed = changed || fulfilled.size() > subgoalCount;
    }
    return fulfilled;
  }

  // A refutation depends only on earlier ones, so the first that remains is due to the parity game.
  bool removeBadTraces() {
    for (const PrestateId refuted : tableau_.getUnsatisfiablePrestates()) {
      const auto appliesTo = [&](Removal& removal) {
        removal.rule = Removal::Rule::BadTrace;
        return removal.successor == refuted;
      };
      if (removeWhere(appliesTo)) return true;
    }
    return false;
  }

  Tableau& tableau_;
  base::Budget& budget_;
  std::vector<bool> isRemaining_;
  std::vector<Removal> removals_;
};

}  // namespace

std::vector<Removal> computeEliminationOrder(OnTheFlySolver& game, base::Budget& budget) {
  return Elimination(game, budget).computeRemovals();
}

}  // namespace tactus::detail::sat
