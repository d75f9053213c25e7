#include "synth/game_portfolio.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <future>
#include <limits>
#include <new>
#include <optional>
#include <span>
#include <system_error>
#include <utility>
#include <vector>

#include "automata/history_encoding.hpp"
#include "automata/parity_circuit.hpp"
#include "logic/formula_copy.hpp"
#include "synth/options.hpp"

namespace tactus::detail::synth {
namespace {

enum class Encoding : std::uint8_t { Obligations, History, Parity };
using Encodings = std::vector<Encoding>;

constexpr std::uint64_t kUnlimitedSteps = std::uint64_t{1} << 60U;
// A translation that is slower than another gives a larger automaton, so it gets fewer steps.
constexpr std::uint64_t kTranslationDivisor = 8;
constexpr std::chrono::milliseconds kWorkerPollInterval(1);

class GameAttempt {
 public:
  GameAttempt(logic::FormulaId formula, const Interface& interface, Encoding encoding)
      : formula_(formula), interface_(&interface), encoding_(encoding) {}

  // Does nothing once it has succeeded, or found the automaton too large.
  void translate(logic::FormulaManager& formulas, std::uint64_t stepLimit, base::Budget& budget) {
    if (game_ || isAbandoned_) return;
    const std::uint64_t maxSteps = encoding_ == Encoding::Parity
                                       ? SynthOptions(budget).getValue("synth.max-parity-steps")
                                       : std::numeric_limits<std::size_t>::max() / 2;
    const auto limit = static_cast<std::size_t>(std::min(stepLimit, maxSteps));
    std::optional<automata::EmersonLeiAutomaton> automaton =
        encoding_ == Encoding::Parity
            ? automata::buildParityCircuit(formulas, formula_, limit, budget)
            : automata::buildEmersonLeiAutomaton(formulas, formula_, limit, budget,
                                                 encoding_ == Encoding::History
                                                     ? automata::NextEncoding::History
                                                     : automata::NextEncoding::Obligations);
    isAbandoned_ = limit == maxSteps;
    if (!automaton) return;
    base::append(automaton->latches, interface_->pastLatches);
    // A strategy needs two variables for each latch and signal.
    isAbandoned_ = automaton->latches.size() > bdd::kMaxBddVariables / 4;
    if (!isAbandoned_)
      game_ = std::make_shared<SynthesisGame>(std::move(*automaton), formulas, *interface_, budget);
  }

  [[nodiscard]] bool hasGame() const { return game_ != nullptr; }
  // Greater than that of any game if there is none yet.
  [[nodiscard]] std::size_t getVariableCount() const {
    return game_ ? game_->getVariables().size() : bdd::kMaxBddVariables + 1;
  }

  // Each call resumes the game.
  std::optional<SolvedGame> solve(std::uint64_t stepLimit) {
    const std::optional<bool> isWon = game_ ? game_->solve(stepLimit) : std::nullopt;
    return isWon ? std::optional(SolvedGame{*isWon, std::move(game_)}) : std::nullopt;
  }

 private:
  logic::FormulaId formula_;
  const Interface* interface_;
  Encoding encoding_;
  std::shared_ptr<SynthesisGame> game_;
  bool isAbandoned_ = false;
};

// `Parity` must be the last of `encodings`, if it is among them.
std::optional<SolvedGame> solveInTurns(logic::FormulaManager& formulas, logic::FormulaId formula,
                                       const Interface& interface, const Encodings& encodings,
                                       std::uint64_t maxStepLimit, base::Budget& budget) {
  const SynthOptions options(budget);
  std::vector<GameAttempt> attempts;
  for (std::uint64_t stepLimit = encodings.size() == 1 ? kUnlimitedSteps
                                                       : options.getValue("synth.initial-steps");
       stepLimit <= maxStepLimit; stepLimit *= options.getValue("synth.growth")) {
    // Most games end in their first turn, which therefore omits the explicit automaton.
    const bool isFirstTurn = attempts.empty();
    for (const Encoding encoding : std::span(encodings).subspan(attempts.size())) {
      if (!isFirstTurn || encoding != Encoding::Parity || encodings.size() == 1)
        attempts.emplace_back(formula, interface, encoding);
    }
    const std::uint64_t translationLimit =
        stepLimit /
        (std::ranges::any_of(attempts, &GameAttempt::hasGame) ? kTranslationDivisor : 1);
    for (GameAttempt& attempt : attempts) attempt.translate(formulas, translationLimit, budget);
    std::ranges::stable_sort(attempts, {}, &GameAttempt::getVariableCount);
    for (GameAttempt& attempt : attempts) {
      const std::uint64_t attemptLimit =
          stepLimit / (attempt.getVariableCount() + 1) * (attempts[0].getVariableCount() + 1);
      if (std::optional<SolvedGame> solved = attempt.solve(attemptLimit)) return solved;
    }
  }
  return std::nullopt;
}

// What the game of a worker thread refers to.
struct WorkerContext {
  explicit WorkerContext(base::Budget& jobBudget)
      : budget(jobBudget.createWorkerBudget(isCancelled)) {}

  std::atomic<bool> isCancelled = false;
  base::Budget budget;
  logic::FormulaManager formulas;
  std::shared_ptr<SynthesisGame> game;
};

// Runs its encodings without interruption, from the last, since only `Parity` has a limit.
class GameWorker {
 public:
  GameWorker(const logic::FormulaManager& formulas, logic::FormulaId formula,
             const Interface& interface, Encodings encodings, base::Budget& budget)
      : context_(std::make_shared<WorkerContext>(budget)) {
    logic::copyFormulas(formulas, formulas.size(), context_->formulas, budget);
    result_ = std::async(std::launch::async, [context = context_.get(), formula, &interface,
                                              encodings = std::move(encodings)] {
      std::optional<SolvedGame> solved;
      for (auto encoding = encodings.rbegin(); encoding != encodings.rend() && !solved; ++encoding)
        solved = solveInTurns(context->formulas, formula, interface, {*encoding}, kUnlimitedSteps,
                              context->budget);
      return solved;
    });
  }
  GameWorker(const GameWorker&) = delete;
  GameWorker& operator=(const GameWorker&) = delete;
  // The future's destructor then joins the thread.
  ~GameWorker() { context_->isCancelled = result_.valid(); }

  [[nodiscard]] bool isRunning() const { return result_.valid(); }

  // Waits briefly. Returns nullopt if the worker continues, or has exceeded a limit.
  std::optional<SolvedGame> pollResult(base::Budget& budget) {
    if (!isRunning() || result_.wait_for(kWorkerPollInterval) != std::future_status::ready)
      return std::nullopt;
    try {
      std::optional<SolvedGame> solved = result_.get();
      if (!solved) return std::nullopt;
      context_->game = std::move(solved->game);
      context_->game->getManager().setBudget(budget);
      return SolvedGame{solved->isRealizable, {context_, context_->game.get()}};
    } catch (const base::BudgetExhausted&) {
      return std::nullopt;
    } catch (const std::bad_alloc&) {
      return std::nullopt;
    }
  }

 private:
  std::shared_ptr<WorkerContext> context_;
  std::future<std::optional<SolvedGame>> result_;
};

// The first encoding gets one thread, and the others share another. Returns nullopt if each worker
// runs out of memory, of which they may use only half.
std::optional<SolvedGame> solveOnThreads(const logic::FormulaManager& formulas,
                                         logic::FormulaId formula, const Interface& interface,
                                         const Encodings& encodings, base::Budget& budget) {
  std::vector<std::unique_ptr<GameWorker>> workers;
  try {
    for (const Encodings& workerEncodings :
         {Encodings{encodings.front()}, Encodings(encodings.begin() + 1, encodings.end())})
      workers.push_back(
          std::make_unique<GameWorker>(formulas, formula, interface, workerEncodings, budget));
  } catch (const std::system_error&) {
    return std::nullopt;
  }
  while (std::ranges::any_of(workers, &GameWorker::isRunning)) {
    budget.check();
    for (const std::unique_ptr<GameWorker>& worker : workers) {
      if (std::optional<SolvedGame> solved = worker->pollResult(budget)) return solved;
    }
  }
  return std::nullopt;
}

}  // namespace

SolvedGame solveComponent(logic::FormulaManager& formulas, logic::FormulaId formula,
                          const Interface& interface, base::Budget& budget) {
  const SynthOptions options(budget);
  Encodings encodings;
  const bool hasObligations = options.isEnabled("synth.obligations");
  // Without an X over a bounded operand, it equals `Obligations`.
  if (options.isEnabled("synth.history") &&
      (!hasObligations || automata::HistoryEncoder(formulas, budget).computeLookahead(formula) > 0))
    encodings.push_back(Encoding::History);
  if (hasObligations) encodings.push_back(Encoding::Obligations);
  if (options.isEnabled("synth.parity") || encodings.empty()) encodings.push_back(Encoding::Parity);
  std::optional<SolvedGame> solved;
  if (encodings.size() > 1 && budget.getThreadCount() > 1) {
    solved = solveInTurns(formulas, formula, interface, encodings,
                          options.getValue("synth.thread-delay-steps"), budget);
    if (!solved) solved = solveOnThreads(formulas, formula, interface, encodings, budget);
  }
  if (!solved)
    solved = solveInTurns(formulas, formula, interface, encodings, kUnlimitedSteps, budget);
  if (!solved) throw base::BudgetExhausted(StopReason::Memory);
  return std::move(*solved);
}

}  // namespace tactus::detail::synth
