// Converts a trace of a model's circuit to public `Evidence`, with the model's variable names and
// values.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "aig/safety_problem.hpp"
#include "check/symbolic/properties.hpp"
#include "models/symbolic/model_circuit.hpp"

namespace tactus::detail::check {

class CircuitEvidenceBuilder {
 public:
  CircuitEvidenceBuilder(const models::FrontEnd& source, const models::ModelCircuit& circuit,
                         const SymbolicProperties& properties, bool wantsExcerpt,
                         base::Budget& budget)
      : source_(source),
        circuit_(circuit),
        properties_(properties),
        wantsExcerpt_(wantsExcerpt),
        budget_(budget) {}

  // Replays `trace` on `problem`, which extends the circuit, and adds its states to `result`.
  Evidence describeTrace(const aig::SafetyProblem& problem, const aig::Trace& trace,
                         FormulaResult& result) const;

 private:
  void addExcerpt(std::span<const std::string> path, std::span<const std::vector<bool>> rows,
                  FormulaResult& result) const;

  const models::FrontEnd& source_;
  const models::ModelCircuit& circuit_;
  const SymbolicProperties& properties_;
  bool wantsExcerpt_;
  base::Budget& budget_;
};

}  // namespace tactus::detail::check
