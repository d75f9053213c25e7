// Decides a formula as one Emerson-Lei game on BDDs. It suits path formulas beyond Büchi acceptance
// under a quantifier that allows several paths, where the tableau would enumerate Safra trees.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"

namespace tactus::detail::sat {

class LtlGame;
class LtlGameReduction;

class LtlGameEngine final : public Engine {
 public:
  static constexpr std::string_view kName = "ltl-game";
  explicit LtlGameEngine(DecisionProblem& problem);
  ~LtlGameEngine() override;

  [[nodiscard]] std::string_view getName() const override { return kName; }
  [[nodiscard]] bool isApplicable() const override { return isApplicable_; }
  // One attempt. The next one keeps the automaton and the variable order.
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;
  [[nodiscard]] std::size_t getTickCount() const override { return tickCount_; }
  // Geometric growth keeps the work of failed attempts within a constant factor.
  [[nodiscard]] std::size_t getMinTickLimit() const override;

 private:
  void buildGame(std::size_t tickLimit);
  std::optional<bool> solveGame(std::size_t tickLimit);

  DecisionProblem& problem_;
  bool isOverApproximating_ = false;  // Builder has lost an inexact under-approximation
  std::unique_ptr<LtlGameReduction> reduction_;
  std::unique_ptr<LtlGame> game_;
  // False if the BDDs are too large, or if neither approximation is conclusive.
  bool isApplicable_ = true;
  std::size_t lastTickLimit_ = 0;
  std::size_t tickCount_ = 0;
};

}  // namespace tactus::detail::sat
