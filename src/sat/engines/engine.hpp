// The interface of a decision procedure that the `Portfolio` can schedule. An engine may be
// incomplete, but every verdict that it returns is exact.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "logic/formula.hpp"
#include "sat/engines/winning_strategy.hpp"
#include "sat/tableau/on_the_fly_solver.hpp"
#include "tactus/sat_statistics.hpp"

namespace tactus::detail::sat {

// An ultimately periodic word: the steps from `loopStart` on repeat infinitely.
struct PeriodicRun {
  std::vector<std::vector<logic::AtomId>> steps;  // the set of atoms that are true at each
  std::size_t loopStart = 0;
};

// A solver that has decided its root, with Builder's strategy or the refutations.
struct SolvedTableau {
  OnTheFlySolver* solver;
  bool isSinglePath;  // its formula is LTL, without quantifiers
};

// A satisfiable verdict has evidence, from which the model is built. It may refer to the engine.
struct EngineVerdict {
  using Evidence =
      std::variant<std::monostate, PeriodicRun, SolvedTableau, std::shared_ptr<WinningStrategy>>;

  bool isSatisfiable;
  Evidence evidence = {};
};

// A subclass has a constant `kName`, and a constructor from a `DecisionProblem&`. It may be given
// a copy of the problem in another thread, so it has no mutable static state.
class Engine {
 public:
  // A subclass that uses the running exact tableau sets this, and stays in that tableau's thread.
  static constexpr bool kSharesTableau = false;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual std::string_view getName() const = 0;
  // Whether `run` can make progress now.
  [[nodiscard]] virtual bool isApplicable() const = 0;
  // Does one slice of work. It may return before `getTickCount` reaches `tickLimit`, and may exceed
  // it by one indivisible operation. Throws `BudgetExhausted`.
  virtual std::optional<EngineVerdict> run(std::size_t tickLimit) = 0;

  // Work so far, in deterministic units of roughly 100 ns.
  [[nodiscard]] virtual std::size_t getTickCount() const = 0;
  // The least `tickLimit` for which `run` is worth calling.
  [[nodiscard]] virtual std::size_t getMinTickLimit() const { return getTickCount() + 1; }
  // The solver of the engine's tableau for the whole formula, if it builds one.
  [[nodiscard]] virtual const OnTheFlySolver* getSolver() const { return nullptr; }

  // Whether it stands for an engine that runs in another thread.
  [[nodiscard]] virtual bool isRemote() const { return false; }

  // Sets the ticks, prestates and states of `statistics`, and adds any time in another thread.
  virtual void writeCounts(EngineStatistics& statistics) const {
    statistics.ticks = getTickCount();
    if (const OnTheFlySolver* solver = getSolver()) {
      statistics.prestates = solver->getTableau().getPrestateCount();
      statistics.states = solver->getTableau().getStateCount();
    }
  }
};

}  // namespace tactus::detail::sat
