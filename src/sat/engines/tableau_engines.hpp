// The engines that solve a variant of the satisfiability game with an `OnTheFlySolver`.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"

namespace tactus::detail::sat {

// A win of Builder always proves satisfiability. A loss proves unsatisfiability unless disjunctions
// were resolved eagerly under a quantifier.
class TableauEngine : public Engine {
 public:
  [[nodiscard]] bool isApplicable() const override;
  std::optional<EngineVerdict> run(std::size_t tickLimit) override;
  [[nodiscard]] std::size_t getTickCount() const override { return solver_.getTickCount(); }
  [[nodiscard]] const OnTheFlySolver* getSolver() const override { return &solver_; }

 protected:
  // Uses `solver`, or the problem's exact solver if that is null.
  TableauEngine(const DecisionProblem& problem, std::unique_ptr<OnTheFlySolver> solver,
                bool isSinglePath);

 private:
  const DecisionProblem& problem_;
  std::unique_ptr<OnTheFlySolver> ownedSolver_;
  OnTheFlySolver& solver_;
  bool isSinglePath_;
};

// The exact game. It is complete.
class ExactTableauEngine final : public TableauEngine {
 public:
  static constexpr std::string_view kName = "tableau";
  static constexpr bool kSharesTableau = true;
  explicit ExactTableauEngine(DecisionProblem& problem);
  [[nodiscard]] std::string_view getName() const override { return kName; }
};

// Searches for a model that is a single path.
class SinglePathEngine final : public TableauEngine {
 public:
  static constexpr std::string_view kName = "single-path";
  explicit SinglePathEngine(DecisionProblem& problem);
  [[nodiscard]] std::string_view getName() const override { return kName; }
};

// The exact game under a `CompatibilityAbstraction`. It is complete.
class AbstractionEngine final : public TableauEngine {
 public:
  static constexpr std::string_view kName = "abstraction";
  explicit AbstractionEngine(DecisionProblem& problem);
  [[nodiscard]] std::string_view getName() const override { return kName; }
};

// The under-approximation with eager disjunctions, which needs no Safra trees.
class EagerEngine final : public TableauEngine {
 public:
  static constexpr std::string_view kName = "eager";
  explicit EagerEngine(DecisionProblem& problem);
  [[nodiscard]] std::string_view getName() const override { return kName; }
};

}  // namespace tactus::detail::sat
