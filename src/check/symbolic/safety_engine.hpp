// Decides safety formulas on a model's circuit, in resumable slices of work, and explains them.
//
// A proof over all paths also covers the fair ones. A counterexample must continue to a fair lasso,
// unless every path does. That is a second safety problem, from the counterexample's last state
// and, if it has no solution there, from the initial states.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "aig/safety_checker.hpp"
#include "check/symbolic/circuit_evidence.hpp"
#include "check/symbolic/query.hpp"
#include "check/symbolic/safety_monitor.hpp"
#include "models/symbolic/model_circuit.hpp"

namespace tactus::detail::check {

class SafetyEngine {
 public:
  // One formula, whose negation comes from `negateSafetyFormula`.
  struct Search {
    enum class Stage : std::uint8_t { FinitePath, Continuation, WholeLasso, Abandoned };

    logic::FormulaId negation;
    bool ignoresFairness;
    Stage stage = Stage::FinitePath;
    std::unique_ptr<aig::SafetyChecker> pathChecker = {};
    std::unique_ptr<aig::SafetyChecker> lassoChecker = {};
  };

  // `circuit` has a condition for each atom of `properties`.
  SafetyEngine(const models::FrontEnd& source, std::unique_ptr<models::ModelCircuit> circuit,
               SymbolicProperties& properties, bool wantsExcerpt, base::Budget& budget);

  // Each works for about `tickQuota` ticks, and returns how many it took. The second needs a
  // model without errors, and sets the verdict and the evidence of `result` when it ends.
  std::uint64_t searchModelError(std::uint64_t tickQuota);
  std::uint64_t searchCounterexample(Search& search, std::uint64_t tickQuota,
                                     FormulaResult& result);

  // The outcome of `searchModelError` so far.
  [[nodiscard]] bool isErrorFree() const;
  [[nodiscard]] const std::optional<SymbolicQuery::ModelError>& getModelError() const {
    return modelError_;
  }

 private:
  // Moves `search` to its next stage.
  void startLassoSearch(Search& search);
  // The counterexample of the first stage, or the part of a lasso that ends in a bad step.
  [[nodiscard]] aig::Trace extractCounterexample(const Search& search) const;

  const models::FrontEnd& source_;
  std::unique_ptr<models::ModelCircuit> circuit_;
  SymbolicProperties& properties_;
  bool wantsExcerpt_;
  base::Budget& budget_;
  CircuitEvidenceBuilder evidenceBuilder_;
  SafetyMonitor::Literals atoms_;
  std::unique_ptr<aig::SafetyChecker> initialChecker_;  // its counterexample is an initial state
  std::unique_ptr<aig::SafetyChecker> errorChecker_;
  std::optional<SymbolicQuery::ModelError> modelError_;
};

}  // namespace tactus::detail::check
