// Evaluates formulas at every step of a growing trace, in three-valued logic, with bounds in steps
// or in time. Time has the pointwise semantics of MTL: only the steps of the trace count.
//
// Each subformula is a node that keeps the set of steps at which it is still unknown. In a round,
// it learns at which steps its operands have just been decided, and passes on where that decides
// itself. So no decided value is stored, except what a past window carries to later steps. The sets
// are lists of intervals, and the cost of a window does not depend on its bounds.
// `NetworkCompactor` removes old unknown steps.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/signal.hpp"
#include "monitor/step_guards.hpp"
#include "monitor/step_history.hpp"
#include "monitor/ternary_mdd.hpp"

namespace tactus::detail::monitor {

// It is copyable, so that a round can be repeated with fewer steps.
class SignalNetwork {
 public:
  struct Edge {
    std::size_t node;
    bool isNegated = false;

    Edge operator~() const { return {node, !isNegated}; }
  };
  // By formula, and whether only its value at the first step is needed.
  using EdgeCache = base::HashMap<std::pair<logic::FormulaId, bool>, Edge>;

  SignalNetwork(const StepHistory& history, TernaryMdd& mdd, base::Budget& budget)
      : history_(&history), mdd_(&mdd), budget_(&budget) {}

  // `f` is in the extended normal form for finite traces.
  Edge addFormula(const logic::FormulaManager& formulas, logic::FormulaId f, bool isOutermost,
                  EdgeCache& cache);

  // One round on the next steps, which the history must have.
  void advance(StepRange range);
  // One round that decides everything, since the trace ends.
  void finishTrace();

  // The steps at which the last round gave `edge` that value.
  [[nodiscard]] const logic::Signal& getDecided(Edge edge, bool value) const {
    return nodes_[edge.node].decided[value != edge.isNegated ? 1 : 0];
  }
  [[nodiscard]] const logic::Signal& getUnknown(Edge edge) const {
    return nodes_[edge.node].unknown;
  }
  // The current value of a residual from the last compaction.
  [[nodiscard]] TernaryId evaluateResidual(TernaryId residual) const;
  // No later round needs the time or the line of an earlier step.
  [[nodiscard]] std::int64_t findFirstNeededStep() const;

 private:
  friend class NetworkCompactor;

  enum class Kind : std::uint8_t { Atom, And, Window, Until };

  // The distances that a window ranges over, both included.
  struct Distances {
    std::int64_t first = 0;
    std::int64_t last = 0;
    bool isTimed = false;
  };
  struct Interpretations {
    logic::Signal certain;
    logic::Signal possible;
  };
  struct Node {
    Kind kind;
    std::vector<Edge> operands = {};
    bool isOutermost = false;
    bool isPast = false;
    bool holdsAfterEnd = false;  // for an until
    logic::AtomId atom = {};
    Distances distances = {};

    logic::Signal unknown = {};
    std::array<logic::Signal, 2> decided = {};
    // The times at which a past window will hold for the sake of earlier steps.
    logic::Signal carry = {};
    // The operands of an until, at its unknown steps and their neighbours.
    std::array<Interpretations, 2> operandValues = {};

    // From the last compaction. The variable of an unbounded future operator is its value at
    // `horizon`. A since has `pastResidual` at the step before `firstRetainedStep`, and an
    // unbounded past window has it for the removed steps of its operand.
    std::int64_t horizon = 0;
    std::int64_t firstRetainedStep = 0;
    TernaryId valueAtHorizon = TernaryId::False;
    TernaryId pastResidual = TernaryId::False;

    [[nodiscard]] bool isUnbounded() const;
  };

  Edge addNode(Node node);
  Edge addTemporal(const logic::FormulaManager& formulas, logic::FormulaId f,
                   std::vector<Edge> operands, bool isOutermost);

  void runRound(const StepRange* range);
  // Each returns the steps at which `node` is now certain and possible. They may include others
  // than the unknown ones.
  [[nodiscard]] Interpretations evaluateAnd(const Node& node) const;
  Interpretations evaluateWindow(Node& node);
  Interpretations evaluateUntil(Node& node);
  void trimUntil(Node& node) const;

  [[nodiscard]] std::int64_t getTime(const Node& window, std::int64_t step) const;
  [[nodiscard]] std::int64_t findFirstStep(const Node& window, std::int64_t time) const;
  // The steps whose window has one of `sources`. For a past window, `laterTimes` gets the times.
  logic::Signal findCoveredSteps(const Node& window, const logic::Signal& sources,
                                 logic::Signal* laterTimes) const;

  const StepHistory* history_;
  TernaryMdd* mdd_;
  base::Budget* budget_;
  std::vector<Node> nodes_;  // operands come first
  logic::StepInterval newSteps_;
  bool isComplete_ = false;
};

}  // namespace tactus::detail::monitor
