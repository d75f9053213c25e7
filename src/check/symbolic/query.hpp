// One request to the symbolic checker: the verdict of each formula at the queried states, and its
// evidence.
//
// An order that was sifted for a large reachable set can be bad for the sets of a formula. So a
// formula that exceeds a step limit gets a trial on a second model, which has its own order and no
// reachable set. If the trial completes more iterations in fewer steps, a longer run follows.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/symbolic/checker.hpp"
#include "check/symbolic/properties.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

class SymbolicQuery {
 public:
  struct ModelError {
    std::string message;
    std::string_view sourceSpan;
    std::string_view advisedField = {};
    std::optional<FormulaResult> errorTrace = {};
  };

  // The queried states are the reachable ones that satisfy `stateCondition`, or else the initial
  // ones.
  SymbolicQuery(models::SymbolicModel& model, SymbolicProperties& properties,
                const std::optional<std::string>& stateCondition);

  static ModelError makeInitialStateError(const models::FrontEnd& source);
  // An empty set of initial states, or a reachable deadlock, overflow or division by zero.
  std::optional<ModelError> findModelError();
  [[nodiscard]] bool hasQueriedStates() const { return !primary_.queried.isFalse(); }

  // Sets the verdict of `result`, and its notes on fairness.
  void decide(logic::FormulaId formula, FormulaResult& result, bool ignoresFairness = false);
  // Adds the evidence for the last verdict. If `enumeratesStates`, all reachable states are in the
  // excerpt. `runOptionally` calls its argument, and may catch an exhausted budget.
  void explain(logic::FormulaId formula, bool wantsExcerpt, bool enumeratesStates,
               const std::function<void(const std::function<void()>&)>& runOptionally,
               FormulaResult& result);

 private:
  struct Evaluation {
    models::SymbolicModel& model;
    bdd::Bdd queried = model.getInitialStates();
    base::HashMap<logic::AtomId, bdd::Bdd> atoms = {};
    // With fairness and without. The constructor computes the fair states.
    std::array<std::optional<SymbolicChecker>, 2> checkers = {};
    bdd::Bdd fairQueried = {};
    bdd::Bdd satisfying = {};
  };

  void compileAtoms(Evaluation& evaluation, std::vector<models::ErrorCondition>& errors) const;
  SymbolicChecker& getChecker(Evaluation& evaluation);
  void evaluate(Evaluation& evaluation, logic::FormulaId formula);
  bool tryEvaluate(Evaluation& evaluation, logic::FormulaId formula, std::uint64_t stepLimit);
  // Returns whether either model has decided `formula`.
  bool tryBothModels(logic::FormulaId formula);

  SymbolicProperties& properties_;
  std::vector<models::ErrorCondition> conditionErrors_;
  Evaluation primary_;
  std::optional<models::SymbolicModel> secondaryModel_;
  std::optional<Evaluation> secondary_;
  Evaluation* latest_ = &primary_;
  bool allowsSecondary_;
  bool ignoresFairness_ = false;  // for the last formula
  bool prefersSecondary_ = false;
  std::uint64_t evidenceSteps_ = 0;
};

}  // namespace tactus::detail::check
