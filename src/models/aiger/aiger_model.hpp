// The front end for AIGER circuits. A state is a valuation of the inputs and latches, the inputs
// are free in every state, and each signal is an atom.
//
// A formula is checked on the cone of influence of its signals, with the variables in the order of
// a depth-first search from them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aig/circuit.hpp"
#include "models/symbolic/front_end.hpp"

namespace tactus::detail::models {

// The most inputs and latches in a cone of influence.
inline constexpr std::size_t kMaxCircuitVariables = 16'000;

class AigerModel final : public FrontEnd {
 public:
  AigerModel(aig::Circuit circuit, base::Budget& budget);

  [[nodiscard]] TransitionSystem buildTransitionSystem(bdd::Manager& manager) const override;
  [[nodiscard]] std::string validateAtom(std::string_view name) const override;
  void validateStateCondition(std::string_view condition) const override;
  bdd::Bdd compileCondition(std::string_view condition, const TransitionSystem& system,
                            std::vector<ErrorCondition>& errors) const override;
  [[nodiscard]] std::unique_ptr<const FrontEnd> restrictToAtoms(
      std::span<const std::string_view> atoms) const override;
  [[nodiscard]] std::unique_ptr<ModelCircuit> buildCircuit(
      std::span<const std::string_view> conditions, std::uint64_t stepLimit,
      base::Budget& budget) const override;
  void appendDerivedValues(std::span<const VariableValue> state,
                           NamedValues& values) const override;

  struct NamedCircuit;
  // The cone of influence of `roots`.
  AigerModel(std::shared_ptr<const NamedCircuit> circuit, std::span<const aig::Literal> roots);

 private:
  void selectCone(std::span<const aig::Literal> roots);
  [[nodiscard]] std::vector<bdd::Bdd> encodeLiterals(std::span<const aig::Literal> literals,
                                                     const Encoding& encoding) const;

  std::shared_ptr<const NamedCircuit> circuit_;
  std::vector<aig::NodeId> cone_;
  base::HashMap<aig::NodeId, VariableId> variablesByNode_;
  std::vector<aig::Signal> outputs_;  // those that depend only on the cone
};

}  // namespace tactus::detail::models
