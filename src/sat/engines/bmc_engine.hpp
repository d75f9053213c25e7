// Bounded model checking: searches for a short lasso that satisfies an LTL formula, with one SAT
// problem for each length. It fulfils thousands of eventualities at once, where the tableau
// handles them one at a time. It never proves unsatisfiability.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/engines/lasso_encoding.hpp"
#include "sat/options.hpp"

namespace tactus::detail::sat {

class BmcEngine final : public Engine {
 public:
  static constexpr std::string_view kName = "bmc";
  explicit BmcEngine(DecisionProblem& problem);

  [[nodiscard]] std::string_view getName() const override { return kName; }
  // False once it has found a lasso, or the next length would exceed the memory quota.
  [[nodiscard]] bool isApplicable() const override { return isRunning_; }
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;
  [[nodiscard]] std::size_t getTickCount() const override { return tickCount_; }

 private:
  void encodeLength();

  logic::FormulaManager& formulas_;
  logic::FormulaId formula_;
  base::Budget& budget_;
  const SatOptions& options_;
  bool isRunning_ = true;

  std::size_t tickCount_ = 0;
  std::size_t length_ = 1;

  std::unique_ptr<LassoEncoding> encoding_;
  std::size_t encodingSize_ = 0;  // in ticks, for the current length
  std::size_t conflictLimit_ = 0;
};

}  // namespace tactus::detail::sat
