// Builds the circuit of an SMV model. An assignment becomes a function of the state and of inputs
// that choose among its values, so that IC3 can lift states and drop what is outside a cone of
// influence. Any other next value is an input, and any other constraint guards the transition.
#pragma once

#include <span>
#include <vector>

#include "models/smv/smv_model.hpp"
#include "models/symbolic/model_circuit.hpp"

namespace tactus::detail::models::smv {

class CircuitBuilder {
 public:
  // Adds the variables, constraints and failures of `model` to the empty `circuit`.
  CircuitBuilder(const SmvModel& model, ModelCircuit& circuit, base::Budget& budget);

  // The literals of `roots` in the circuit. A next value in them is any value of its domain.
  std::vector<aig::Literal> importLiterals(const Netlist& netlist,
                                           std::span<const aig::Literal> roots);
  void addFailures(const Netlist& netlist, std::span<const ModelFailure> failures);

 private:
  ModelCircuit& circuit_;
  aig::Graph& graph_;
  base::IdVector<VariableId, aig::BitVector> freeValues_;
};

}  // namespace tactus::detail::models::smv
