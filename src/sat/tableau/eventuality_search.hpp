// Depth-first search for a strategy that fulfils an eventuality, or a proof that there is none.
//
// A subgoal is a prestate with a focus. Its witness is a state in each of whose successors the
// focus is fulfilled or has a witness already, so witnesses form no cycle. Blocking clauses exclude
// the subgoals that are open or have failed. Subgoals are distinguished only by their relevant
// obligations, a set that grows whenever a failure depends on others (proof-based abstraction). If
// the root subgoal fails, the cores of the failed subgoals lead only to each other with the focus
// deferred, so all are unsatisfiable.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "base/interning.hpp"
#include "sat/options.hpp"
#include "sat/tableau/expander.hpp"
#include "sat/tableau/tableau.hpp"

namespace tactus::detail::sat {

class EventualitySearch {
 public:
  EventualitySearch(Tableau& tableau, Expander& expander)
      : tableau_(tableau), expander_(expander) {}

  // The subgoal's witness, if it has one with no refuted successor.
  std::optional<StateId> findWitnessState(PrestateId prestate, ObligationSet focus);
  // The number of witnesses that were invalidated because a successor was refuted.
  [[nodiscard]] std::size_t getInvalidationCount() const { return invalidationCount_; }

  // After `startSearch`, calls of `advance` end with a witness or with `prestate` refuted.
  void startSearch(PrestateId prestate, ObligationSet focus);
  void advance();
  void abortSearch();
  [[nodiscard]] bool isRunning() const { return !stack_.empty(); }

 private:
  enum class SubgoalId : std::uint32_t {};
  using Abstraction = std::pair<ObligationSet, ObligationSet>;  // relevant obligations, and focus

  struct Subgoal {
    PrestateId prestate;
    ObligationSet focus;
    std::optional<StateId> witnessState = {};
    std::vector<SubgoalId> dependants = {};
    bool cannotFulfilNow = false;
    bool isOpen = false;
  };
  struct Frame {
    SubgoalId subgoal;
    std::optional<StateId> candidate = {};
    std::size_t witnessedSuccessorCount = 0;
    std::size_t triedStateCount = 0;
  };
  struct BlockingClause {
    ObligationSet cube;
    bool isUsed = false;
  };

  SubgoalId internSubgoal(PrestateId prestate, ObligationSet focus);
  std::optional<SubgoalId> findChildSubgoal(const Subgoal& subgoal, StateId state,
                                            Successor successor);
  void invalidateWitness(SubgoalId subgoal);

  void openSubgoal(SubgoalId subgoal);
  void chooseCandidate();
  [[nodiscard]] bool fulfilsFocus(StateId state, ObligationSet focus) const;
  void examineCandidate(StateId candidate);
  void acceptWitness(StateId witnessState);
  void recordFailure(std::vector<ObligationId> core);
  void closeSubgoal();

  Abstraction computeAbstraction(SubgoalId subgoal);
  BlockingClause& getBlockingClause(SubgoalId subgoal);
  bool addRelevant(std::span<const ObligationId> obligations);
  void clearBlockingClauses();

  Tableau& tableau_;
  Expander& expander_;
  const SatOptions& options_ = tableau_.getObligations().getOptions();
  base::IdVector<SubgoalId, Subgoal> subgoals_;
  base::HashMap<std::pair<PrestateId, ObligationSet>, SubgoalId> subgoalIds_;
  std::size_t invalidationCount_ = 0;

  std::vector<Frame> stack_;
  base::HashSet<ObligationId> relevant_;
  base::HashMap<Abstraction, BlockingClause> blockingClauses_;
  std::vector<std::pair<SubgoalId, ObligationSet>> failed_;  // with their cores
  bool needsBlockingClauses_ = false;
};

}  // namespace tactus::detail::sat
