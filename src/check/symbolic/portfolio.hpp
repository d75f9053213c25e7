// The engines that take turns with the main BDD engine, which starts with the reachable states.
//
// They run at the checkpoints of its manager, so it needs no way to resume. Each gets a share of
// its steps, after a delay in which small models finish. Work is counted, not timed, so runs are
// repeatable. One is the `SafetyEngine`. The other evaluates formulas backwards, on a model without
// a reachable set, and restarts with a doubled step limit. Either must first show that no error of
// the model is reachable. Before the delay ends, the safety engine gets one turn as a probe, since
// an inductive property needs no more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "check/symbolic/safety_engine.hpp"
#include "models/symbolic/options.hpp"

namespace tactus::detail::check {

class SymbolicPortfolio {
 public:
  struct Task {
    logic::FormulaId formula;
    bool ignoresFairness;
    FormulaResult* result;  // its verdict is `Unknown` until an engine has decided it
  };
  using ModelBuilder =
      std::function<std::unique_ptr<models::SymbolicModel>(const models::CheckpointCallback&)>;
  // Adds the evidence for the last verdict of the query.
  using Explain = std::function<void(SymbolicQuery&, const Task&)>;

  // The queried states are the initial ones. No engine takes turns unless `isEnabled`.
  SymbolicPortfolio(const models::FrontEnd& source, SymbolicProperties& properties,
                    std::vector<Task> tasks, Explain explain, bool isEnabled, bool wantsExcerpt,
                    base::Budget& budget);

  // Returns null if the other engines first decide all tasks, or find an error in the model.
  // `earlierCount` jobs have tried to build the same model.
  std::unique_ptr<models::SymbolicModel> buildMainModel(const ModelBuilder& buildModel,
                                                        std::uint32_t earlierCount);
  [[nodiscard]] const std::optional<SymbolicQuery::ModelError>& getModelError() const {
    return modelError_;
  }
  // Runs `work` on the main model. Returns false if the other engines finish first, as above.
  bool runWithTurns(models::SymbolicModel& model, const std::function<void()>& work);
  // Decides and explains the remaining tasks. `query` is on `model`, and has found no error.
  void finishTasks(models::SymbolicModel& model, SymbolicQuery& query);
  // Decides the safety formulas without the main engine, which has run out of memory.
  void runSafetyEngineAlone();

 private:
  struct Entry {
    [[nodiscard]] bool isPending() const { return task.result->verdict == Verdict::Unknown; }
    [[nodiscard]] bool isSearchable() const {
      return isPending() && search && search->stage != SafetyEngine::Search::Stage::Abandoned;
    }

    Task task;
    std::optional<SafetyEngine::Search> search = {};  // for a safety formula
  };

  void prepareSearches();
  // Returns whether the first turn is due.
  bool countCheckpoint();
  // The ticks that an engine with the share `percent` may have had so far.
  [[nodiscard]] std::uint64_t getTickQuota(std::uint64_t percent) const;
  [[nodiscard]] std::uint64_t getSafetyTickQuota() const;
  [[nodiscard]] std::uint64_t getDelay() const;
  [[nodiscard]] std::uint64_t getFirstTurnStep() const;
  [[nodiscard]] bool hasAllVerdicts() const;
  // Throws if the main engine has nothing left to do.
  void takeTurns(bool includesBackward);
  // Both run for as long as their quota allows.
  void runSafetyEngine(std::span<Entry> entries);
  void runBackwardEngine();
  // One turn. Returns false if the engine has nothing to do, or cannot be built.
  bool stepSafetyEngine(std::span<Entry> entries);
  bool tryBuildSafetyEngine();
  void tryBuildBackwardEngine();
  void stepBackwardEngine(SymbolicQuery& query);

  const models::FrontEnd& source_;
  SymbolicProperties& properties_;
  std::vector<Entry> entries_;
  Explain explain_;
  bool isEnabled_;
  bool wantsExcerpt_;
  base::Budget& budget_;
  models::SymbolicOptions options_;
  // It multiplies the delay, and divides the shares.
  std::uint64_t delayFactor_;
  std::uint64_t mainSteps_ = 0;
  // The main engine is not preempted before it has run for the product of these two.
  std::uint64_t elapsedDelaySteps_ = 0;  // the part of the delay that preceded the last verdict
  std::uint64_t amortizedJobCount_ = 0;
  bool hasStarted_ = false;
  bool needsMainModel_ = false;
  bool isErrorFree_ = false;
  std::optional<SymbolicQuery::ModelError> modelError_;

  std::unique_ptr<SafetyEngine> safetyEngine_;
  std::uint64_t safetyTicks_ = 0;
  std::size_t turnCount_ = 0;

  std::unique_ptr<models::SymbolicModel> backwardModel_;
  std::unique_ptr<SymbolicQuery> backwardQuery_;
  std::uint64_t backwardSteps_ = 0;
};

}  // namespace tactus::detail::check
