// Solves the satisfiability game on the fly, in small steps.
//
// A sweep is a breadth-first traversal from the root that gives each position a move, from
// `EventualitySearch` where there is a focus. A refutation makes it backtrack. A sweep without a
// backtrack has a closed strategy that fulfils each focus, so its Safra-free positions are won. The
// others go to the parity solver, and get more moves where it cannot yet decide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "logic/formula.hpp"
#include "sat/options.hpp"
#include "sat/tableau/eventuality_search.hpp"
#include "sat/tableau/expander.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/positions.hpp"
#include "sat/tableau/tableau.hpp"
#include "sat/tableau/trace_memory.hpp"

namespace tactus::detail::sat {

class OnTheFlySolver {
 public:
  OnTheFlySolver(logic::FormulaManager& formulas, GameOptions gameOptions, base::Budget& budget);
  OnTheFlySolver(const OnTheFlySolver&) = delete;
  OnTheFlySolver& operator=(const OnTheFlySolver&) = delete;
  ~OnTheFlySolver() = default;

  // The prestate in which `formula`, in negation normal form, holds on all paths.
  PrestateId internFormula(logic::FormulaId formula);
  // Makes `root` the prestate to decide. Results for earlier roots are kept.
  void startSearch(PrestateId root);
  void advance();
  // Whether the root is satisfiable, once that is known.
  [[nodiscard]] std::optional<bool> getVerdict() const;

  // Builds every prestate and state that is reachable from `root`, then decides each prestate by
  // the parity game alone. The solver must not have advanced before. Returns false beyond `maxSize`
  // prestates and states, or beyond a proportional number of ticks.
  bool buildFullTableau(PrestateId root, std::size_t maxSize);

  // Records a refutation by another engine.
  void markUnsatisfiable(PrestateId prestate, Refutation refutation) {
    expander_.markUnsatisfiable(prestate, refutation);
  }

  [[nodiscard]] PrestateId getRoot() const { return positions_[root_].prestate; }
  [[nodiscard]] std::size_t getTickCount() const;
  [[nodiscard]] GameOptions getGameOptions() const { return obligations_.getGameOptions(); }
  Tableau& getTableau() { return tableau_; }
  [[nodiscard]] const Tableau& getTableau() const { return tableau_; }
  // Builder's strategy starts at `findWinningPosition(getRoot())`, and follows the one move of each
  // position.
  [[nodiscard]] const Positions& getPositions() const { return positions_; }

 private:
  // How the current sweep has reached a position.
  struct Visit {
    std::uint32_t sweep = 0;
    bool isQueued = false;
    bool isSwept = false;
    PositionId parent = {};
    std::uint32_t parentRevision = 0;
    std::uint32_t revision = 0;  // incremented when the position loses a move
    std::uint32_t sweptEdgeCount = 0;
  };

  void startSweep();
  void finishSweep();
  [[nodiscard]] std::size_t getBacktrackCount() const;
  void refuteWithoutCore(PrestateId prestate, Refutation::Reason reason);

  void visitPosition(PositionId id);
  bool ensureMoves(PositionId id);
  bool addWitnessMove(PositionId id);
  bool addAnotherMove(PositionId id);
  void addMove(PositionId id, StateId state);
  void sweepEdges(PositionId id, std::size_t moveIndex, std::size_t firstEdge);
  PositionEdge buildEdge(PositionId id, StateId state, Successor successor);
  void enqueuePosition(PositionId id, PositionId parent);
  void recordRevision(PositionId id);
  void dequeuePosition();
  [[nodiscard]] bool isSafraFree(PositionId id) const;

  base::Budget& budget_;
  Obligations obligations_;
  const SatOptions& options_ = obligations_.getOptions();
  Tableau tableau_;
  Expander expander_;
  TraceMemory memory_;
  EventualitySearch eventualitySearch_;
  Positions positions_;
  bool buildsFullTableau_ = false;

  PositionId root_ = {};
  base::IdVector<PositionId, Visit> visits_;
  std::deque<PositionId> queue_;
  std::vector<PositionId> swept_;
  std::uint32_t sweep_ = 0;
  std::size_t lateRevisionCount_ = 0;  // revisions of positions that were already swept
  std::size_t backtracksBeforeSweep_ = 0;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::sat
