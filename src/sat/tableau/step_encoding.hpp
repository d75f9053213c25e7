// Encodes Builder's steps as the models of one incremental SAT problem.
//
// A variable means that a formula holds now under some strategy, or that the step has a next
// obligation or a trace edge. A gate only implies its inputs, so the step of a model is what a
// traversal from the prestate's variables requires. A path disjunction has no choice: it continues
// along all edges of the automaton of its negation, which are encoded lazily as models enable them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "logic/normal_form.hpp"
#include "sat/options.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/step.hpp"
#include "sat_solver/sat_solver.hpp"

namespace tactus::detail::sat {

// The automaton of negated path disjunctions. It is kept when the SAT solver is reset.
struct DisjunctionAutomaton {
  logic::Negator negation;
  automata::LazyAutomaton automaton;
};

class StepEncoding {
 public:
  StepEncoding(Obligations& obligations, DisjunctionAutomaton& disjunctions, base::Budget& budget);

  sat_solver::SatSolver& getSolver() { return solver_; }
  // A new variable that the solver leaves false unless it is assumed or implied.
  sat_solver::Literal addActivationLiteral();

  sat_solver::Literal encodeCurrent(ObligationId obligation);
  sat_solver::Literal encodeCurrent(logic::FormulaId stateFormula) {
    return encode(makeKey(stateFormula, {}, false));
  }
  sat_solver::Literal encodeNext(const NextObligation& nextObligation);
  sat_solver::Literal encodeTraceEdge(const TraceEdge& traceEdge);
  // If `getFocusLiteral(o)` holds and a trace edge defers `o`, `getDeferredLiteral` of its target
  // holds.
  sat_solver::Literal getFocusLiteral(ObligationId obligation) {
    return getFocusLiterals(obligation).focused;
  }
  sat_solver::Literal getDeferredLiteral(ObligationId obligation) {
    return getFocusLiterals(obligation).deferred;
  }
  // Implies that no `getDeferredLiteral` holds.
  [[nodiscard]] sat_solver::Literal getFulfilmentLiteral() const { return fulfilmentLiteral_; }

  enum class DecodeStatus : std::uint8_t {
    Complete,
    Blocked,            // the model violates a path disjunction, and a new clause excludes it
    StepLimitExceeded,  // listing the edges of a path disjunction exceeds `stepLimit`
  };
  // Decodes the step from `prestate` in the solver's model. Edges that were not yet encoded may add
  // next obligations that the model lacks.
  DecodeStatus decodeStep(std::span<const ObligationId> prestate, std::size_t stepLimit,
                          Step& step);

 private:
  struct Gate {
    enum class Kind : std::uint8_t {
      Auxiliary,
      Atom,
      And,
      Or,
      Strategic,
      PathDisjunction,
      NextObligation,
      TraceEdge
    };
    Kind kind = Kind::Auxiliary;
    std::uint32_t lastTraversalId = 0;
    std::span<const sat_solver::Literal> inputs = {};
    StrategyKey strategy = {};
    logic::FormulaId formula = logic::kTrue;
    TraceEdge traceEdge = {};  // for a next obligation, only `traceEdge.to` is used
  };
  struct FocusLiterals {
    sat_solver::Literal focused;
    sat_solver::Literal deferred;
  };
  // A formula, its `StrategyKey`, and whether later steps are ignored.
  using Key = std::tuple<logic::FormulaId, QuantifierId, logic::FormulaId, bool>;
  // An enabled edge of a path disjunction whose obligations the model lacks.
  struct PendingEdge {
    sat_solver::Literal disjunction;
    const automata::LazyAutomaton::Edge* edge;
  };

  [[nodiscard]] Key makeKey(logic::FormulaId f, StrategyKey strategy, bool ignoreFuture) const;
  sat_solver::Literal encode(const Key& root);
  void listParts(const Key& key, std::vector<Key>& parts);
  sat_solver::Literal buildGate(const Key& key);
  sat_solver::Literal addDisjunctionGate(logic::FormulaId f, StrategyKey strategy,
                                         std::span<const Key> parts,
                                         std::span<const sat_solver::Literal> inputs);
  sat_solver::Literal addStrategicGate(logic::FormulaId strategic, sat_solver::Literal path);
  sat_solver::Literal addJunctionGate(logic::Op op, std::vector<sat_solver::Literal> inputs,
                                      bool definesBothWays);
  void preferAtoms(std::span<const sat_solver::Literal> disjuncts);
  sat_solver::Literal encodeNextFormula(StrategyKey strategy, logic::FormulaId f);
  [[nodiscard]] std::optional<TraceEdge> buildTraceEdge(const Gate& disjunction,
                                                        const automata::LazyAutomaton::Edge& edge);
  FocusLiterals getFocusLiterals(ObligationId obligation);
  sat_solver::Literal addGate(Gate gate);
  Gate& getGate(sat_solver::Literal literal) { return gates_[sat_solver::getVariable(literal)]; }

  bool traverseGates(std::size_t stepLimit, Step& step);
  bool decodeDisjunction(sat_solver::Literal disjunction, std::size_t stepLimit);
  sat_solver::Literal encodeEdge(const PendingEdge& pending);

  Obligations& obligations_;
  const SatOptions& options_ = obligations_.getOptions();
  logic::FormulaManager& formulas_;
  DisjunctionAutomaton& disjunctions_;
  base::Budget& budget_;
  sat_solver::SatSolver solver_;
  std::vector<Gate> gates_{1};  // by variable
  base::SpanPool<sat_solver::Literal> inputPool_;
  sat_solver::Literal true_;
  sat_solver::Literal fulfilmentLiteral_;
  base::HashMap<Key, sat_solver::Literal> literals_;
  base::HashMap<ObligationId, sat_solver::Literal> obligationLiterals_;
  base::HashMap<std::pair<logic::FormulaId, ObligationId>, sat_solver::Literal> nextLiterals_;
  base::HashMap<std::tuple<ObligationId, ObligationId, automata::PromiseSet>, sat_solver::Literal>
      traceEdgeLiterals_;
  base::HashMap<std::tuple<sat_solver::Literal, logic::FormulaId, automata::PromiseSet>,
                sat_solver::Literal>
      edges_;
  base::HashMap<ObligationId, FocusLiterals> focusLiterals_;
  std::uint32_t traversalId_ = 0;
  std::vector<sat_solver::Literal> worklist_;
  std::vector<PendingEdge> pendingEdges_;
};

}  // namespace tactus::detail::sat
