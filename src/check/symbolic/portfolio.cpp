#include "check/symbolic/portfolio.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

namespace tactus::detail::check {
namespace {

// The least work of a turn. Shorter turns would evict the main engine's data from the caches.
constexpr std::uint64_t kTicksPerTurn = 100'000;
// Each has a copy of the circuit, and several solvers.
constexpr std::size_t kMaxActiveSearches = 8;
// BDD steps for the circuit of a model, when the safety engine runs alone.
constexpr std::uint64_t kMaxConversionSteps = 1'000'000'000;

// Unwinds a BDD engine.
struct Preemption {};

class CheckpointScope {
 public:
  CheckpointScope(bdd::Manager& manager, std::function<void()> callback) : manager_(manager) {
    manager.setCheckpointCallback(std::move(callback));
  }
  CheckpointScope(const CheckpointScope&) = delete;
  CheckpointScope& operator=(const CheckpointScope&) = delete;
  ~CheckpointScope() { manager_.setCheckpointCallback({}); }

 private:
  bdd::Manager& manager_;
};

}  // namespace

SymbolicPortfolio::SymbolicPortfolio(const models::FrontEnd& source, SymbolicProperties& properties,
                                     std::vector<Task> tasks, Explain explain, bool isEnabled,
                                     bool wantsExcerpt, base::Budget& budget)
    : source_(source),
      properties_(properties),
      explain_(std::move(explain)),
      isEnabled_(isEnabled),
      wantsExcerpt_(wantsExcerpt),
      budget_(budget),
      options_(budget),
      delayFactor_(source.names.agents.size() > 0 ? options_.getValue("check.turns.agents-factor")
                                                  : 1) {
  entries_.reserve(tasks.size());
  for (const Task& task : tasks) {
    entries_.push_back({task});
    needsMainModel_ |= properties.needsReachableStates(task.formula);
  }
}

std::uint64_t SymbolicPortfolio::getDelay() const {
  return options_.getValue("check.turns.delay") * delayFactor_;
}

// Models with agents are mostly about knowledge and strategies, which IC3 cannot decide.
std::uint64_t SymbolicPortfolio::getFirstTurnStep() const {
  return source_.names.agents.size() > 0
             ? getDelay()
             : getDelay() / options_.getValue("check.turns.probe-divisor");
}

bool SymbolicPortfolio::hasAllVerdicts() const {
  return isErrorFree_ && std::ranges::none_of(entries_, &Entry::isPending);
}

void SymbolicPortfolio::prepareSearches() {
  for (Entry& entry : entries_) {
    if (const auto negation =
            negateSafetyFormula(properties_.formulas, entry.task.formula, budget_))
      entry.search = {*negation, entry.task.ignoresFairness};
  }
}

bool SymbolicPortfolio::countCheckpoint() {
  mainSteps_ += bdd::kStepsPerCheckpoint;
  if (!isEnabled_ || mainSteps_ <= getFirstTurnStep()) return false;
  if (!std::exchange(hasStarted_, true)) prepareSearches();
  return true;
}

std::uint64_t SymbolicPortfolio::getTickQuota(std::uint64_t percent) const {
  return (mainSteps_ - std::min(mainSteps_, getDelay())) * percent / (100 * delayFactor_);
}

std::uint64_t SymbolicPortfolio::getSafetyTickQuota() const {
  const std::uint64_t percent = options_.getValue("check.turns.sat");
  const bool hasProbe = percent > 0 && getFirstTurnStep() < getDelay();
  return std::max(getTickQuota(percent), hasProbe ? kTicksPerTurn : 0);
}

// A conversion from BDDs may take the steps of the main engine so far. A failure is charged them.
bool SymbolicPortfolio::tryBuildSafetyEngine() {
  std::vector<std::string_view> conditions;
  conditions.reserve(properties_.atoms.size());
  for (const logic::AtomId atom : properties_.atoms)
    conditions.push_back(properties_.formulas.getName(atom));
  const std::uint64_t stepLimit = std::max(mainSteps_ / delayFactor_, kTicksPerTurn);
  std::unique_ptr<models::ModelCircuit> circuit =
      source_.buildCircuit(conditions, stepLimit, budget_);
  safetyTicks_ += circuit ? 0 : stepLimit;
  if (circuit) {
    safetyEngine_ = std::make_unique<SafetyEngine>(source_, std::move(circuit), properties_,
                                                   wantsExcerpt_, budget_);
  }
  return safetyEngine_ != nullptr;
}

bool SymbolicPortfolio::stepSafetyEngine(std::span<Entry> entries) {
  std::vector<Entry*> active;
  for (Entry& entry : entries) {
    if (active.size() < kMaxActiveSearches && entry.isSearchable()) active.push_back(&entry);
  }
  if (modelError_ || (isErrorFree_ && active.empty()) ||
      (!safetyEngine_ && !tryBuildSafetyEngine()))
    return false;
  if (!isErrorFree_) {
    safetyTicks_ += safetyEngine_->searchModelError(kTicksPerTurn);
    isErrorFree_ = safetyEngine_->isErrorFree();
    modelError_ = safetyEngine_->getModelError();
  } else if (Entry& entry = *active[turnCount_++ % active.size()]; entry.search) {
    safetyTicks_ +=
        safetyEngine_->searchCounterexample(*entry.search, kTicksPerTurn, *entry.task.result);
  }
  return true;
}

void SymbolicPortfolio::runSafetyEngine(std::span<Entry> entries) {
  while (safetyTicks_ < getSafetyTickQuota() && stepSafetyEngine(entries)) {
  }
}

void SymbolicPortfolio::runSafetyEngineAlone() {
  if (!isEnabled_ || options_.getValue("check.turns.sat") == 0) return;
  prepareSearches();
  mainSteps_ = kMaxConversionSteps * delayFactor_;
  while (std::ranges::any_of(entries_, &Entry::isSearchable) && stepSafetyEngine(entries_)) {
  }
}

// It may take the steps of the main engine so far, which include those for the relation.
void SymbolicPortfolio::tryBuildBackwardEngine() {
  const std::uint64_t stepLimit = backwardSteps_ + std::max(mainSteps_, kTicksPerTurn);
  const auto countSteps = [&] {
    backwardSteps_ += bdd::kStepsPerCheckpoint;
    if (backwardSteps_ > stepLimit) throw Preemption();
  };
  try {
    backwardModel_ = std::make_unique<models::SymbolicModel>(
        source_, budget_, models::Reachability::Skipped, [&](bool) { countSteps(); });
    const CheckpointScope limit(backwardModel_->getManager(), countSteps);
    backwardQuery_ = std::make_unique<SymbolicQuery>(*backwardModel_, properties_, std::nullopt);
  } catch (const Preemption&) {
    backwardModel_.reset();
  }
}

// The formulas that the safety engine cannot decide are first.
void SymbolicPortfolio::stepBackwardEngine(SymbolicQuery& query) {
  bdd::Manager& manager = backwardModel_->getManager();
  const std::uint64_t stepLimit = std::max(backwardSteps_, kTicksPerTurn);
  if (!isErrorFree_) {
    isErrorFree_ = manager.runWithStepLimit(stepLimit, [&] {
      modelError_ = query.findModelError();
    }) && !modelError_;
    return;
  }
  const Task& task = std::ranges::min_element(entries_, {}, [](const Entry& entry) {
                       return std::pair(!entry.isPending(), entry.isSearchable());
                     })->task;
  if (manager.runWithStepLimit(
          stepLimit, [&] { query.decide(task.formula, *task.result, task.ignoresFairness); }))
    explain_(query, task);
}

void SymbolicPortfolio::runBackwardEngine() {
  while (!modelError_ && backwardSteps_ < getTickQuota(options_.getValue("check.turns.backward")) &&
         std::ranges::any_of(entries_, &Entry::isPending)) {
    if (!backwardQuery_) {
      tryBuildBackwardEngine();
      continue;
    }
    const std::uint64_t start = backwardModel_->getManager().getStepCount();
    stepBackwardEngine(*backwardQuery_);
    backwardSteps_ += backwardModel_->getManager().getStepCount() - start;
  }
}

void SymbolicPortfolio::takeTurns(bool includesBackward) {
  if (!countCheckpoint() || needsMainModel_) return;
  runSafetyEngine(entries_);
  if (includesBackward) runBackwardEngine();
  if (modelError_) throw Preemption();
  if (!hasAllVerdicts()) return;
  if (elapsedDelaySteps_ == 0) elapsedDelaySteps_ = std::min(mainSteps_, getDelay());
  if (mainSteps_ > amortizedJobCount_ * elapsedDelaySteps_) throw Preemption();
}

// A finished model would save each later job of a batch the delay. So the jobs whose number is a
// power of two spend as much on it as all delays so far, which at most triples their total.
std::unique_ptr<models::SymbolicModel> SymbolicPortfolio::buildMainModel(
    const ModelBuilder& buildModel, std::uint32_t earlierCount) {
  if (std::has_single_bit(earlierCount + 1)) amortizedJobCount_ = earlierCount + 1;
  std::unique_ptr<models::SymbolicModel> model;
  try {
    // The backward engine would build the same relation in the same order, so it waits for that.
    model = buildModel([&](bool hasRelation) { takeTurns(hasRelation); });
  } catch (const Preemption&) {
    return nullptr;
  } catch (const base::BudgetExhausted&) {
    if (!hasAllVerdicts()) throw;
    return nullptr;
  }
  amortizedJobCount_ = 0;
  backwardQuery_.reset();
  backwardModel_.reset();
  return model;
}

bool SymbolicPortfolio::runWithTurns(models::SymbolicModel& model,
                                     const std::function<void()>& work) {
  try {
    const CheckpointScope turns(model.getManager(), [&] { takeTurns(false); });
    work();
    return true;
  } catch (const Preemption&) {
    return false;
  }
}

void SymbolicPortfolio::finishTasks(models::SymbolicModel& model, SymbolicQuery& query) {
  isErrorFree_ = true;
  for (Entry& entry : entries_) {
    if (!entry.isPending()) continue;
    // A share that went unused on earlier formulas is not owed.
    safetyTicks_ = std::max(safetyTicks_, getTickQuota(options_.getValue("check.turns.sat")));
    try {
      const CheckpointScope turns(model.getManager(), [&] {
        if (countCheckpoint()) runSafetyEngine({&entry, 1});
        if (!entry.isPending()) throw Preemption();
      });
      query.decide(entry.task.formula, *entry.task.result, entry.task.ignoresFairness);
    } catch (const Preemption&) {
      continue;
    }
    entry.search.reset();
    explain_(query, entry.task);
  }
}

}  // namespace tactus::detail::check
