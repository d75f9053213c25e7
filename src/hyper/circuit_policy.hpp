// The secret, public and output signals of a circuit, and the formula of its property.
#pragma once

#include <string>
#include <vector>

#include "hyper/flow_properties.hpp"
#include "hyper/named_circuit.hpp"

namespace tactus::detail::hyper {

class CircuitPolicy {
 public:
  // Throws `InputError`.
  CircuitPolicy(const FlowProperty& property, const NamedCircuit& circuit);

  [[nodiscard]] FlowQuery writeProperty() const { return writeQuery(outputs_); }
  // For each secret that may be determined by the public signals, its name and a formula that says
  // so. If one holds, the property holds vacuously.
  [[nodiscard]] std::vector<std::pair<std::string, FlowQuery>> writeVacuityQueries() const;
  // Reasons why the verdict may not mean what the user expects.
  [[nodiscard]] std::vector<std::string> listCaveats() const;
  // Reasons why `holds` may say nothing about a secret.
  [[nodiscard]] std::vector<std::string> listProofCaveats() const;

 private:
  using BitSet = std::vector<BitId>;

  [[nodiscard]] BitSet resolveNames(const std::vector<std::string>& names,
                                    std::string_view role) const;
  // The bits with `role` that are not a signal of `excluded`.
  [[nodiscard]] BitSet listOtherBits(NamedCircuit::Role role, const BitSet& excluded) const;
  void validateSecrets(const FlowProperty& property) const;
  [[nodiscard]] std::string writeEqualBits(const BitSet& bits, bool isBrief) const;
  [[nodiscard]] FlowQuery writeQuery(const BitSet& observed) const;

  const NamedCircuit& circuit_;
  BitSet outputs_;
  BitSet high_;
  BitSet low_;
  BitSet equalRegisters_;  // in the first step
  bool comparesInputs_;
};

}  // namespace tactus::detail::hyper
