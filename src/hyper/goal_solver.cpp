#include "hyper/goal_solver.hpp"

#include <algorithm>
#include <memory>

#include "hyper/goal_splitting.hpp"
#include "hyper/product_engine.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::hyper {
namespace {

constexpr std::uint64_t kInitialStepLimit = 200'000;
constexpr std::uint64_t kStepLimitGrowth = 4;
constexpr std::uint64_t kUnlimitedSteps = std::uint64_t{1} << 60U;
// The work on a location that its BDD steps do not count.
constexpr std::uint64_t kStepsPerLocation = 50;
constexpr std::uint64_t kVariablesPerLocationStep = 32;

// Unwinds the BDD engine.
struct ProductEngineFinished {};

class GoalSolver {
 public:
  GoalSolver(const Program& program, HyperFormula& formula, const HyperGoal& goal,
             const GoalListener& listener, base::Budget& budget)
      : program_(program),
        formula_(formula),
        goal_(goal),
        listener_(listener),
        budget_(budget),
        options_(budget),
        takesTurns_(formula.isUniversal() && options_.isEnabled("hyper.turns.sat")) {}

  // The BDD engine gives way if it outgrows its share of the memory, or its number of variables.
  // It gets all the memory if the other engine then does too.
  games::Player solveGoal() {
    if (!takesTurns_) return solveGames();
    try {
      if (options_.isEnabled("hyper.bdd")) return solveGames();
    } catch (const ProductEngineFinished&) {   // NOLINT(bugprone-empty-catch): see below
    } catch (const bdd::NodeLimitExceeded&) {  // NOLINT(bugprone-empty-catch)
    } catch (const text::InputError&) {        // NOLINT(bugprone-empty-catch)
    }
    if (!runProductEngine(kUnlimitedSteps)) {
      takesTurns_ = false;
      return solveGames();
    }
    const bool holds = engine_->getStatus() == ProductEngine::Status::Holds;
    listener_.onProduct(engine_->getLocationCount(),
                        holds ? std::nullopt : std::optional(engine_->takePlay()));
    return holds ? games::Player::Even : games::Player::Odd;
  }

 private:
  // Returns whether it has a verdict.
  bool runProductEngine(std::uint64_t tickLimit) {
    if (!engine_)
      engine_ = std::make_unique<ProductEngine>(program_, formula_, goal_.whole, budget_);
    engine_->runUntil(tickLimit);
    return engine_->getStatus() == ProductEngine::Status::Holds ||
           engine_->getStatus() == ProductEngine::Status::Fails;
  }

  void takeTurn(std::uint64_t stepCount) {
    bddStepCount_ += stepCount;
    const std::uint64_t delay = options_.getValue("hyper.turns.delay");
    if (takesTurns_ && bddStepCount_ > delay &&
        runProductEngine(bddStepCount_ * options_.getValue("hyper.turns.sat") / 100))
      throw ProductEngineFinished();
  }

  // Returns nullopt if it needs more BDD steps than `remainingSteps`, from which it subtracts those
  // used.
  std::optional<games::Player> solveWithinLimit(std::uint64_t& remainingSteps,
                                                logic::FormulaId body) {
    formula_.body = body;
    bdd::Manager manager(budget_, [&] { takeTurn(bdd::kStepsPerCheckpoint); });
    if (takesTurns_) manager.setNodeLimit(budget_.getOptionalMemoryQuota() / bdd::kBytesPerNode);
    std::optional<HyperGame> game;
    std::optional<HyperSolution> solution;
    const auto onExpansion = [&] {
      takeTurn(kStepsPerLocation + manager.getVariableCount() / kVariablesPerLocationStep);
    };
    manager.runWithStepLimit(remainingSteps, [&] {
      solution.emplace(game.emplace(program_, formula_, manager, budget_, onExpansion), budget_);
    });
    remainingSteps -= std::min(remainingSteps, manager.getStepCount());
    if (!game || !solution) return std::nullopt;
    manager.setCheckpointCallback({});
    manager.setNodeLimit(SIZE_MAX);
    listener_.onSolution(*game, *solution);
    return solution->getWinner();
  }

  games::Player solveGames() {
    const std::vector<logic::FormulaId>& subgoals = goal_.subgoals;
    auto subgoal = subgoals.begin();
    for (std::uint64_t stepLimit = subgoals.size() > 1 ? kInitialStepLimit : kUnlimitedSteps;;
         stepLimit *= kStepLimitGrowth) {
      std::uint64_t remainingSteps = stepLimit;
      if (const std::optional<games::Player> winner = solveWithinLimit(remainingSteps, goal_.whole))
        return *winner;
      for (remainingSteps = stepLimit; subgoal != subgoals.end(); ++subgoal) {
        const std::optional<games::Player> winner = solveWithinLimit(remainingSteps, *subgoal);
        if (!winner) break;
        if (*winner == games::Player::Odd) return games::Player::Odd;
        // A solved subgoal adds its share of the next step limit. Subgoals that stay within their
        // shares all finish before the whole goal is tried again.
        remainingSteps += kStepLimitGrowth * stepLimit / subgoals.size();
      }
      if (subgoal == subgoals.end()) return games::Player::Even;
    }
  }

  const Program& program_;
  HyperFormula& formula_;
  const HyperGoal& goal_;
  const GoalListener& listener_;
  base::Budget& budget_;
  HyperOptions options_;
  bool takesTurns_;
  std::uint64_t bddStepCount_ = 0;
  std::unique_ptr<ProductEngine> engine_;
};

}  // namespace

games::Player computeWinner(const Program& program, HyperFormula& formula,
                            const GoalListener& listener, base::Budget& budget) {
  const logic::FormulaId body = formula.body;
  const bool holds =
      std::ranges::all_of(splitIntoGoals(formula, budget), [&](const HyperGoal& goal) {
        return GoalSolver(program, formula, goal, listener, budget).solveGoal() ==
               games::Player::Even;
      });
  formula.body = body;
  return holds ? games::Player::Even : games::Player::Odd;
}

}  // namespace tactus::detail::hyper
