// A model in SMV, the language of NuSMV, as constraints in a `Netlist`.
//
// Inputs label transitions, and so does the choice of the process that runs. A fairness constraint
// or a specification may be about a transition. It then gets an auxiliary variable, which records
// whether the last transition satisfied it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "models/smv/expression_compiler.hpp"
#include "models/smv/symbol_table.hpp"
#include "models/symbolic/front_end.hpp"
#include "models/symbolic/netlist.hpp"

namespace tactus::detail::models::smv {

// While `isRunning` holds, a variable's next value is in `value`.
struct Update {
  aig::Literal isRunning;
  Value value;
};

struct Constraint {
  aig::Literal literal;
  std::optional<VariableId> target = {};  // of an assignment
  // If there are any, they say the same as `literal`. Where none runs, `target` keeps its value.
  std::vector<Update> updates = {};
};

struct ModelFailure {
  Failure failure;
  bool isInitial;  // it counts only in an initial state
};

struct SmvModel final : FrontEnd {
  // Throws `InputError`.
  SmvModel(std::string source, base::Budget& budget);

  [[nodiscard]] TransitionSystem buildTransitionSystem(bdd::Manager& manager) const override;
  [[nodiscard]] std::string validateAtom(std::string_view name) const override;
  void validateStateCondition(std::string_view condition) const override;
  bdd::Bdd compileCondition(std::string_view condition, const TransitionSystem& system,
                            std::vector<ErrorCondition>& errors) const override;
  [[nodiscard]] std::unique_ptr<ModelCircuit> buildCircuit(
      std::span<const std::string_view> conditions, std::uint64_t stepLimit,
      base::Budget& budget) const override;

  std::vector<Module> modules;
  SymbolTable table;
  Netlist netlist;
  // Where a constraint is undefined, it holds, so that the failure is reachable.
  std::vector<Constraint> initialConstraints;
  std::vector<Constraint> transitionConstraints;
  std::vector<ModelFailure> failures;
  base::IdVector<logic::AtomId, aig::Literal> atoms;
  // They count only if a formula or a fairness constraint with the atom is checked.
  base::IdVector<logic::AtomId, std::vector<Failure>> atomFailures;
  std::vector<std::pair<VariableId, VariableId>> linkedVariables;
  bool isTotal = true;  // whether the form of the constraints gives each state a successor
};

}  // namespace tactus::detail::models::smv
