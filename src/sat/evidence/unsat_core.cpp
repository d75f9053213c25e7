#include "sat/evidence/unsat_core.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <variant>

#include "logic/normal_form.hpp"
#include "sat/engines/bmc_engine.hpp"
#include "sat/evidence/incremental_solver.hpp"
#include "sat/evidence/model_rotation.hpp"
#include "sat/options.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::sat {
namespace {

// Permits a technique exponentially less often while it fails.
class Backoff {
 public:
  bool isAttemptDue() { return std::has_single_bit(++opportunityCount_); }
  void recordSuccess() { opportunityCount_ = 0; }

 private:
  std::size_t opportunityCount_ = 0;  // since the last success
};

// Invariant: the conjuncts that are not removed are unsatisfiable.
class MusExtractor {
 public:
  MusExtractor(logic::FormulaManager& formulas, std::span<const logic::FormulaId> conjuncts,
               logic::FormulaId constraint, base::Budget& budget, SolverConfig config)
      : formulas_(formulas),
        budget_(budget),
        config_(std::move(config)),
        memberships_(conjuncts.size(), Membership::Candidate) {
    for (const logic::FormulaId conjunct : conjuncts)
      conjuncts_.push_back(logic::toNegationNormalForm(formulas, conjunct, budget));
    conjuncts_.push_back(logic::toNegationNormalForm(formulas, constraint, budget));
    memberships_.push_back(Membership::Necessary);
  }

  // Tries to remove the last candidates. Their number doubles after a success, and halves after a
  // failure.
  std::vector<std::size_t> extract() {
    std::size_t chunkSize = 1;
    for (Indices chunk; !(chunk = listLastCandidates(chunkSize)).empty();) {
      setMembership(chunk, Membership::Removed);
      if (!isRemainderSatisfiable()) {
        chunkSize = 2 * chunk.size();
      } else if (chunk.size() > 1) {
        setMembership(chunk, Membership::Candidate);
        chunkSize = chunk.size() / 2;
      } else {
        markNecessary(chunk.front());
      }
    }
    Indices core = listRemainder();
    core.pop_back();
    return core;
  }

 private:
  using Indices = std::vector<std::size_t>;

  [[nodiscard]] Indices listLastCandidates(std::size_t maxCount) const {
    Indices indices;
    for (std::size_t index = memberships_.size(); index-- > 0 && indices.size() < maxCount;) {
      if (memberships_[index] == Membership::Candidate) indices.push_back(index);
    }
    return indices;
  }

  [[nodiscard]] Indices listRemainder() const {
    Indices indices;
    for (std::size_t index = 0; index < memberships_.size(); ++index) {
      if (memberships_[index] != Membership::Removed) indices.push_back(index);
    }
    return indices;
  }

  void setMembership(const Indices& indices, Membership membership) {
    for (const std::size_t index : indices) memberships_[index] = membership;
  }

  logic::FormulaId conjoinRemainder() {
    std::vector<logic::FormulaId> parts;
    for (const std::size_t index : listRemainder()) parts.push_back(conjuncts_[index]);
    return logic::makeJunction(formulas_, logic::Op::And, std::move(parts));
  }

  // If it is not, more candidates may be removed.
  bool isRemainderSatisfiable() {
    if (const std::optional<bool> verdict = solveIncrementally()) return *verdict;
    Portfolio portfolio(formulas_, budget_, config_);
    const bool isSatisfiable = portfolio.isSatisfiable(conjoinRemainder());
    queryTickCount_ = 0;
    for (const EngineStatistics& engine : portfolio.getStatistics().engines)
      queryTickCount_ += engine.ticks;
    maxPortfolioTickCount_ = std::max(maxPortfolioTickCount_, queryTickCount_);
    return isSatisfiable;
  }

  // The exact tableau alone may be far slower than the portfolio, so its ticks are limited. The
  // limit grows with the number of candidates, since its core may save a query for each.
  std::optional<bool> solveIncrementally() {
    if (!options_.isEnabled("core.incremental") || !incrementalBackoff_.isAttemptDue())
      return std::nullopt;
    const std::size_t resetTicks = options_.getValue("core.reset-ticks");
    if (!solver_ || solver_->getTickCount() > resetTicks)
      solver_.emplace(formulas_, conjuncts_, budget_);
    const Indices candidates = listLastCandidates(memberships_.size());
    const double tickLimit = std::min(static_cast<double>(maxPortfolioTickCount_) *
                                          std::sqrt(static_cast<double>(candidates.size() + 1)),
                                      static_cast<double>(resetTicks));
    const std::size_t firstTick = solver_->getTickCount();
    const std::optional<bool> verdict =
        solver_->solve(listRemainder(), static_cast<std::size_t>(tickLimit));
    if (!verdict) return std::nullopt;
    incrementalBackoff_.recordSuccess();
    queryTickCount_ = solver_->getTickCount() - firstTick;
    if (*verdict) return true;
    for (const std::size_t index : candidates) {
      if (!solver_->isInCore(index)) memberships_[index] = Membership::Removed;
    }
    return false;
  }

  // The remainder lacks only the conjunct at `index`, and is satisfiable.
  void markNecessary(std::size_t index) {
    const bool isRotationDue = options_.isEnabled("core.rotation") &&
                               !listLastCandidates(1).empty() && rotationBackoff_.isAttemptDue();
    const std::size_t tickLimit = queryTickCount_ + options_.getValue("portfolio.warmup-ticks");
    const std::optional<PeriodicRun> lasso =
        isRotationDue ? findShortLasso(tickLimit) : std::nullopt;
    memberships_[index] = Membership::Necessary;
    if (!lasso) return;
    if (!rotation_) rotation_.emplace(formulas_, conjuncts_, budget_);
    const std::size_t maxEvaluationCount =
        options_.getValue("core.rotation-evaluations") * tickLimit;
    if (rotation_->markNecessary(*lasso, index, memberships_, maxEvaluationCount) > 0)
      rotationBackoff_.recordSuccess();
  }

  // A model of the remainder that is one path. Without rewriting, it has the values of all atoms.
  std::optional<PeriodicRun> findShortLasso(std::size_t tickLimit) {
    DecisionProblem problem(formulas_, conjoinRemainder(), budget_, {.rewrite = false});
    BmcEngine engine(problem);
    // The length starts at 1, and each slice at most doubles it.
    for (std::size_t maxLength = 1; maxLength <= ModelRotation::kMaxStepCount &&
                                    engine.isApplicable() && engine.getTickCount() <= tickLimit;
         maxLength *= 2) {
      if (std::optional<EngineVerdict> verdict = engine.run(tickLimit))
        return std::get<PeriodicRun>(std::move(verdict->evidence));
    }
    return std::nullopt;
  }

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  SolverConfig config_;
  SatOptions options_{budget_};
  std::vector<logic::FormulaId> conjuncts_;  // in negation normal form; the last is the constraint
  std::vector<Membership> memberships_;
  std::size_t queryTickCount_ = 0;  // of the last query
  std::size_t maxPortfolioTickCount_ = options_.getValue("core.initial-ticks");
  std::optional<IncrementalSolver> solver_;
  Backoff incrementalBackoff_;
  std::optional<ModelRotation> rotation_;
  Backoff rotationBackoff_;
};

}  // namespace

std::vector<logic::FormulaId> collectTopConjuncts(logic::FormulaManager& formulas,
                                                  logic::FormulaId formula, bool throughNegation) {
  std::vector<logic::FormulaId> conjuncts;
  for (std::vector<logic::FormulaId> worklist{formula}; !worklist.empty();) {
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    const bool isNegation = throughNegation && formulas.getOp(f) == logic::Op::Not;
    const logic::FormulaId inner = isNegation ? formulas.getFirstOperand(f) : f;
    const logic::Op op = formulas.getOp(inner);
    if (isNegation ? op != logic::Op::Not && op != logic::Op::Or && op != logic::Op::Implies
                   : op != logic::Op::And) {
      conjuncts.push_back(f);
      continue;
    }
    const auto operands = formulas.getOperands(inner);
    for (std::size_t i = operands.size(); i-- > 0;) {
      const bool isNegated = op == logic::Op::Or || (op == logic::Op::Implies && i == 1);
      worklist.push_back(isNegated ? formulas.make(logic::Op::Not, {operands[i]}) : operands[i]);
    }
  }
  return conjuncts;
}

std::vector<std::size_t> computeMus(logic::FormulaManager& formulas,
                                    std::span<const logic::FormulaId> conjuncts,
                                    logic::FormulaId constraint, base::Budget& budget,
                                    const SolverConfig& config) {
  return MusExtractor(formulas, conjuncts, constraint, budget, config).extract();
}

}  // namespace tactus::detail::sat
