// The functions and the reachable states of a circuit, as BDDs.
#pragma once

#include <span>
#include <vector>

#include "aig/circuit.hpp"
#include "bdd/manager.hpp"

namespace tactus::detail::aig {

// Also valid for any other circuit that has the same nodes as inputs and latches.
class CircuitEncoding {
 public:
  // Creates two adjacent BDD variables, for the current and the next value, for each input and
  // latch that some root of `circuit` depends on. `manager` must have no variables yet.
  CircuitEncoding(const Circuit& circuit, bdd::Manager& manager);

  [[nodiscard]] bdd::Manager& getManager() const { return manager_; }
  // By BDD variable.
  [[nodiscard]] std::span<const Literal> getVariableLiterals() const { return literals_; }
  [[nodiscard]] std::vector<bdd::Bdd> encodeLiterals(const Graph& graph,
                                                     std::span<const Literal> literals) const;
  // Each latch must reset to zero.
  [[nodiscard]] bdd::Bdd computeReachableStates(const Circuit& circuit) const;

 private:
  bdd::Manager& manager_;
  std::vector<Literal> literals_;
  base::HashMap<NodeId, bdd::BddVariable> variables_;
};

}  // namespace tactus::detail::aig
