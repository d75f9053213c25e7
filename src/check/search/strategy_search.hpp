// Searches for a memoryless uniform strategy that wins from some start states. The question is
// NP-hard even for reachability (Schobbens, "Alternating-time logic with imperfect recall").
//
// It is a CEGAR loop on one incremental SAT solver. A candidate is followed through the product of
// the game with a Büchi automaton for the violations of the objective. Observations, nodes and
// transitions get variables when a candidate first meets them. The candidate fails if it reaches an
// accepting cycle, or a node that the coalition loses even with perfect information. Each failure
// adds a clause. Invariant: every winning strategy satisfies all clauses.
//
// Clauses alone would refute a long approach to a losing subgame one detour at a time. So a search
// with many rounds looks for a small subgame that is lost by itself, which tightens the bound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "base/interning.hpp"
#include "check/search/observation_game.hpp"
#include "logic/normal_form.hpp"
#include "sat_solver/sat_solver.hpp"

namespace tactus::detail::check {

// The automaton of the plays that a coalition loses. Its states are LTL formulas.
class ViolationAutomaton {
 public:
  // State formulas that bound the outcome of a play that is in an automaton state.
  struct Bounds {
    logic::FormulaId canWin;   // with perfect information and recall
    logic::FormulaId canLose;  // on some path
  };

  ViolationAutomaton(logic::FormulaManager& formulas, logic::Coalition coalition,
                     logic::FormulaId violation, base::Budget& budget)
      : initialState(violation),
        transitions(formulas, budget),
        formulas_(formulas),
        negate_(formulas, budget),
        coalition_(coalition) {}

  Bounds getBounds(logic::FormulaId state);

  logic::FormulaId initialState;
  automata::LazyAutomaton transitions;

 private:
  logic::FormulaManager& formulas_;
  logic::Negator negate_;
  logic::Coalition coalition_;
  base::HashMap<logic::FormulaId, Bounds> bounds_;
};

// Decisions, and the pairs of a state and an automaton state from which they suffice to win.
struct PartialStrategy {
  base::HashMap<ObservationId, ActionIndex> actions;
  base::HashSet<std::pair<models::ModelState, logic::FormulaId>> wonNodes;
};

class StrategySearch {
 public:
  // The actions of `earlier`, if that is given, are tried first.
  StrategySearch(ObservationGame& game, ViolationAutomaton& automaton, base::Budget& budget,
                 const PartialStrategy* earlier = nullptr)
      : game_(game), automaton_(automaton), budget_(budget), earlier_(earlier) {}

  void addStart(models::ModelState state);
  // Whether some strategy wins from all starts, on the moves that the game shows. After a success,
  // it may be called again with more starts or moves.
  bool findStrategy();
  // A short search for a strategy that extends the earlier one, so that its nodes need no visit. A
  // failure proves nothing, and the search cannot be resumed.
  bool tryExtension();

  // These describe the strategy that was found.
  [[nodiscard]] Decisions listDecisions() const;
  // The states that its plays visit while a violation is possible, in breadth-first order. With
  // `isWinningOnly`, those from which it is known to win the whole objective.
  [[nodiscard]] std::vector<models::ModelState> listVisitedStates(bool isWinningOnly) const;
  void mergeInto(PartialStrategy& strategy);
  // Decides the observations that are new.
  Decisions getJointAction(models::ModelState state);

 private:
  using Literal = sat_solver::Literal;
  enum class NodeId : std::uint32_t {};
  enum class ClauseId : std::uint32_t {};

  struct Node {
    models::ModelState state;
    logic::FormulaId automatonState;
    Literal isReached;
    std::size_t visitIndex = 0;  // in `visits_`, if that entry is for this node
  };
  struct Edge {
    std::size_t target;  // in `visits_`
    Literal isEnabled;
    automata::PromiseSet promises;
  };
  struct Visit {
    NodeId node;
    std::vector<Edge> edges = {};
  };
  struct Choice {
    std::int32_t firstVariable;  // one for each action
    ActionIndex action;
  };
  using EdgePredicate = std::function<bool(const Edge&)>;

  // Nullopt after `roundLimit` candidates.
  std::optional<bool> runRounds(std::size_t roundLimit);
  void probeSubgames();
  // A state halfway to the deepest exit, at which the whole objective remains.
  [[nodiscard]] std::optional<models::ModelState> findMidpoint() const;
  [[nodiscard]] bool isWonEarlier(models::ModelState state, logic::FormulaId automatonState) const {
    return isExtension_ && earlier_->wonNodes.contains({state, automatonState});
  }
  Choice createChoice(models::ModelState state, ObservationId observation);
  Literal createVariable();
  Literal getLiteral(Decision decision);
  // Adds the clause that `guard` implies the disjunction of `clause`.
  void addClause(std::vector<Literal> clause, const Decisions& guard = {});
  NodeId internNode(models::ModelState state, logic::FormulaId automatonState);
  Literal internTransition(models::ModelState source, const GuardedMove& move);
  std::size_t enqueueNode(NodeId node);
  // These three return whether the candidate has no failure.
  bool followCandidate();
  bool expandVisit(std::size_t index);
  bool blockAcceptingCycles();
  void blockCycleThrough(std::size_t root, const EdgePredicate& isInside);
  void appendShortestPath(std::size_t source, const EdgePredicate& isInside,
                          const EdgePredicate& isGoal, std::vector<Edge>& path);
  // Removes from `pending` the promises that `edge` fulfils. Nullopt stands for all promises.
  void intersectPromises(std::optional<std::vector<logic::FormulaId>>& pending,
                         const Edge& edge) const;
  bool selectNextCandidate();

  ObservationGame& game_;
  ViolationAutomaton& automaton_;
  base::Budget& budget_;
  const PartialStrategy* earlier_;
  bool isExtension_ = false;
  std::vector<NodeId> starts_;
  base::IdVector<NodeId, Node> nodes_;
  base::HashMap<std::pair<models::ModelState, logic::FormulaId>, NodeId> nodeIds_;
  base::HashMap<std::pair<models::ModelState, models::ModelState>, Literal> transitions_;
  base::HashMap<ObservationId, Choice> choices_;
  std::vector<Visit> visits_;  // of the current candidate
  NodeId deepestExit_ = {};    // that could leave the bound; ids are in order of discovery

  // Most first candidates win, so the solver is created and filled on demand.
  std::unique_ptr<sat_solver::SatSolver> solver_;
  std::int32_t variableCount_ = 0;
  base::SequenceTable<ClauseId, Literal> clauses_;
  std::size_t submittedClauseCount_ = 0;
  std::vector<Literal> pendingPhases_;
};

}  // namespace tactus::detail::check
