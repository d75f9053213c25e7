// Recursive model rotation (Belov and Marques-Silva, "Accelerating MUS extraction with recursive
// model rotation"), on lassos. A lasso that violates exactly one conjunct of an unsatisfiable set
// shows that this conjunct is necessary. Changing one atom may satisfy it and violate exactly one
// other, which is then necessary too, without a query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "logic/formula.hpp"
#include "sat/engines/engine.hpp"

namespace tactus::detail::sat {

enum class Membership : std::uint8_t { Candidate, Necessary, Removed };

class ModelRotation {
 public:
  static constexpr std::size_t kMaxStepCount = 64;

  // `conjuncts` are in negation normal form. A lasso is a model with one path, so their quantifiers
  // have no effect.
  ModelRotation(const logic::FormulaManager& formulas, std::span<const logic::FormulaId> conjuncts,
                base::Budget& budget);

  // `lasso` has at most `kMaxStepCount` steps, and of the conjuncts that are not removed it
  // violates only the one at `violatedIndex`. Marks candidates as necessary, and returns their
  // number. It stops after `maxEvaluationCount` subformulas have been evaluated without a success.
  std::size_t markNecessary(const PeriodicRun& lasso, std::size_t violatedIndex,
                            std::span<Membership> memberships, std::size_t maxEvaluationCount);

 private:
  using StepSet = std::uint64_t;  // a bit for each step of the lasso

  struct Conjunct {
    std::vector<logic::FormulaId> subformulas;  // operands first
    std::vector<logic::AtomId> atoms;
  };
  // A lasso that violates one conjunct, and the change that restores the previous lasso.
  struct Frame {
    std::size_t violatedIndex;
    std::optional<logic::AtomId> changedAtom = {};
    StepSet previousValue = 0;
    std::size_t changeIndex = 0;  // the next to try
  };

  [[nodiscard]] StepSet computeChangedValue(StepSet value, std::size_t kind) const;
  std::optional<std::size_t> findOnlyViolated(logic::AtomId changedAtom,
                                              std::span<const Membership> memberships);
  bool isSatisfied(std::size_t conjunctIndex);
  [[nodiscard]] StepSet evaluateNode(logic::FormulaId f) const;
  [[nodiscard]] StepSet evaluateFixpoint(logic::FormulaId f) const;
  [[nodiscard]] StepSet computePredecessors(StepSet steps) const;

  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  std::vector<Conjunct> conjuncts_;
  base::IdVector<logic::AtomId, std::vector<std::size_t>> conjunctsByAtom_;
  std::size_t stepCount_ = 0;
  std::size_t loopStart_ = 0;
  StepSet allSteps_ = 0;
  base::IdVector<logic::AtomId, StepSet> atomValues_;
  base::IdVector<logic::FormulaId, StepSet> values_;
  std::size_t evaluationCount_ = 0;  // since the last success
};

}  // namespace tactus::detail::sat
