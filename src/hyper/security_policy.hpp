// The secret, public and output variables of an information-flow property, checked against the
// statements that read and write them.
#pragma once

#include <string>
#include <vector>

#include "hyper/program.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::hyper {

class SecurityPolicy {
 public:
  using VariableSet = std::vector<VariableId>;

  // Throws `InputError` if `property` names a variable that `program` lacks.
  SecurityPolicy(const FlowProperty& property, const Program& program);

  [[nodiscard]] FlowProperty::Kind getKind() const { return kind_; }
  // Whether the property compares only runs with the same public inputs.
  [[nodiscard]] bool comparesInputs() const;
  [[nodiscard]] const VariableSet& getOutputs() const { return outputs_; }
  // The variables whose READH the matching run of generalised non-interference may choose, such as
  // a key: those that are neither high, low nor outputs.
  [[nodiscard]] VariableSet findFreeInputs() const;

  // Reasons why the verdict may not mean what the user expects.
  [[nodiscard]] std::vector<std::string> listCaveats() const;
  // Throws `InputError` if the property may hold only because no secret is read, or no output is
  // written.
  void rejectVacuousProof() const;

 private:
  void rejectUnreadSecrets() const;
  void rejectUnwrittenVariables() const;

  const Program& program_;
  FlowProperty::Kind kind_;
  VariableSet secretReads_;  // written by READH
  VariableSet publicReads_;  // written by READL
  VariableSet namedHigh_;    // by the property, or h; if empty, all of `secretReads_` are high
  VariableSet namedLow_;     // by the property
  VariableSet outputs_;
  bool ignoresOutputs_ = false;    // the property names some, but is ct
  std::vector<Pc> reachableCode_;  // a set
};

}  // namespace tactus::detail::hyper
