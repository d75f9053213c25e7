// The step relation of the satisfiability game as a Boolean circuit over finitely many variables.
// Disjunctions are resolved eagerly, so there are no path disjunctions and every obligation is a
// subformula.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/ids.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/step.hpp"

namespace tactus::detail::sat {

class StepCircuit {
 public:
  enum class Variable : std::uint32_t {};
  enum class Role : std::uint8_t {
    Atom,
    Current,   // the prestate contains the obligation
    Next,      // the step has the next obligation, under one strategy
    Deferral,  // the step defers an eventuality of the prestate
    Strategy,  // the compatible set contains the strategy
  };
  enum class GateId : std::uint32_t {};
  // `op` is a propositional operator. Gates are in topological order.
  struct Gate {
    logic::Op op;
    std::vector<GateId> inputs = {};
    Variable variable = {};  // of an Atom
  };
  struct NextStateVariable {
    Variable variable;
    std::optional<Variable> strategyVariable;  // none for <<>>, which every compatible set contains
  };
  struct CurrentStateVariable {
    Variable variable;
    logic::FormulaId formula;
    GateId step = {};
    std::vector<NextStateVariable> nextVariables = {};
  };
  struct Eventuality {
    Variable current;
    Variable deferral;
    std::optional<Variable> strategyVariable;
  };
  struct StrategyVariable {
    Variable variable;
    StrategyKey strategy;
  };

  // `formula` is in negation normal form. Construction stops once `maxVariables` is exceeded.
  StepCircuit(logic::FormulaManager& formulas, logic::FormulaId formula, bool isSinglePath,
              std::size_t maxVariables, base::Budget& budget);

  [[nodiscard]] bool areCompatible(const StrategyVariable& entry,
                                   const StrategyVariable& other) const {
    return obligations_.areCompatible(entry.strategy.quantifier, other.strategy.quantifier);
  }
  [[nodiscard]] Quantifier getQuantifier(const StrategyVariable& entry) const {
    return obligations_[entry.strategy.quantifier];
  }
  // A static variable order in which the BDDs of the gates should be small.
  [[nodiscard]] std::vector<Variable> computeVariableOrder() const;

  base::IdVector<Variable, Role> roles;
  std::vector<std::pair<Variable, logic::AtomId>> atoms;
  base::IdVector<GateId, Gate> gates;
  std::vector<GateId>
      invariants;  // the root's G formulas, which hold in every prestate and need no variable
  std::vector<CurrentStateVariable> currentVariables;
  std::vector<Variable> root;
  std::vector<Eventuality> eventualities;
  std::vector<StrategyVariable> strategyVariables;
  bool isExact = true;  // eager resolution of disjunctions loses no model

 private:
  using Key = std::tuple<logic::FormulaId, QuantifierId,
                         logic::FormulaId>;  // a formula, and its `StrategyKey`

  [[nodiscard]] Key makeKey(logic::FormulaId f, StrategyKey strategy) const;
  [[nodiscard]] base::IdVector<Variable, std::size_t> computeBlocks() const;
  GateId encodeFormula(logic::FormulaId f, StrategyKey strategy);
  void listParts(const Key& key, std::vector<Key>& parts);
  GateId buildGate(const Key& key);
  GateId addInputGate(Variable variable) {
    return gates.add({.op = logic::Op::Atom, .variable = variable});
  }
  GateId encodeNextFormula(StrategyKey strategy, logic::FormulaId f, bool defersEventuality);
  std::size_t internCurrentVariable(ObligationId obligation);
  std::optional<Variable> internStrategyVariable(StrategyKey strategy);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  Obligations obligations_;
  base::HashSet<ObligationId> invariantObligations_;
  std::vector<ObligationId> currentObligations_;  // parallel to `currentVariables`
  base::HashMap<ObligationId, std::size_t> currentIndices_;
  base::HashMap<Key, GateId> gateIds_;
  base::HashMap<Key, GateId> nextGates_;
  base::HashMap<std::pair<QuantifierId, logic::FormulaId>, Variable> strategyVariableIds_;
};

}  // namespace tactus::detail::sat
