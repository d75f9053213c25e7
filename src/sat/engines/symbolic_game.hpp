// The satisfiability game of a `StepCircuit`, solved for all prestates at once with BDDs.
//
// The winning region is Emerson and Lei's greatest fixpoint: each of its prestates has a step whose
// compatible sets all lie in it, and Builder can fulfil each eventuality inside it.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "bdd/image_computation.hpp"
#include "bdd/manager.hpp"
#include "sat/engines/step_circuit.hpp"

namespace tactus::detail::sat {

class SymbolicGame {
 public:
  // One iteration of the least fixpoint for an eventuality.
  struct Ring {
    bdd::Bdd prestates;  // each has one of `steps`; it includes the earlier rings
    bdd::Bdd steps;      // safe, and if they defer the eventuality, then into the previous ring
  };

  SymbolicGame(const StepCircuit& circuit, std::span<const StepCircuit::Variable> order,
               base::Budget& budget);

  // Whether Builder wins the root.
  bool solve();

  [[nodiscard]] const StepCircuit& getCircuit() const { return circuit_; }
  [[nodiscard]] bdd::Manager& getManager() { return manager_; }
  [[nodiscard]] bdd::BddVariable getBddVariable(StepCircuit::Variable variable) const {
    return variables_[variable];
  }

  // The rest requires that `solve` has returned true.
  // The conjuncts of the relation between a prestate, its atoms and its steps.
  [[nodiscard]] const std::vector<bdd::Bdd>& getStepConjuncts() const { return stepConjuncts_; }
  // The steps whose compatible sets are all winning.
  [[nodiscard]] const bdd::Bdd& getSafeSteps() const { return safeSteps_; }
  std::vector<Ring> computeRings(const StepCircuit::Eventuality& eventuality);

 private:
  bdd::Bdd getBdd(std::optional<StepCircuit::Variable> variable);
  [[nodiscard]] std::vector<bdd::BddVariable> collectVariables(
      std::initializer_list<StepCircuit::Role> roles) const;
  void buildStepRelation();
  void buildCompatibilityRelation();
  // Removes prestates without a safe step. Returns whether the root remains.
  bool computeSafetyFixpoint();
  // The prestates from which Builder can fulfil `eventuality` by safe steps, cofactored by its
  // variable. The iterations are appended to `rings` unless that is null.
  bdd::Bdd computeFulfilmentRegion(const StepCircuit::Eventuality& eventuality,
                                   std::vector<Ring>* rings);

  bdd::Manager manager_;
  const StepCircuit& circuit_;
  base::IdVector<StepCircuit::Variable, bdd::BddVariable> variables_;
  std::vector<bdd::Bdd> stepConjuncts_;
  bdd::ImageComputation stepPreimage_;       // steps to the prestates that have one of them
  bdd::ImageComputation successorPreimage_;  // prestates to the steps that have one as a successor
  bdd::Bdd root_{true};
  bdd::Bdd winningRegion_{true};  // closed under subsets
  bdd::Bdd safeSteps_;
};

}  // namespace tactus::detail::sat
