// Solves the satisfiability game for all prestates at once, with BDDs. It suits games with very
// many similar prestates, as when each of many agents has a choice of its own.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/engines/step_circuit.hpp"

namespace tactus::detail::sat {

class SymbolicEngine final : public Engine {
 public:
  static constexpr std::string_view kName = "symbolic";
  explicit SymbolicEngine(DecisionProblem& problem);

  [[nodiscard]] std::string_view getName() const override { return kName; }
  [[nodiscard]] bool isApplicable() const override { return isApplicable_; }
  // One attempt, which starts from scratch.
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;
  [[nodiscard]] std::size_t getTickCount() const override { return tickCount_; }
  // Geometric growth keeps the work of failed attempts within a constant factor.
  [[nodiscard]] std::size_t getMinTickLimit() const override;

 private:
  void buildCircuit();

  DecisionProblem& problem_;
  const SatOptions& options_;
  std::unique_ptr<StepCircuit> circuit_;  // built by the first attempt
  std::vector<StepCircuit::Variable> order_;
  // False if the BDDs are too large, or if Builder has lost an under-approximation.
  bool isApplicable_ = true;
  std::size_t lastTickLimit_ = 0;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::sat
