#include "sat/engines/bmc_engine.hpp"

#include <algorithm>
#include <limits>

namespace tactus::detail::sat {

BmcEngine::BmcEngine(DecisionProblem& problem)
    : formulas_(problem.getFormulas()),
      formula_(problem.buildSinglePathFormula()),
      budget_(problem.getBudget()),
      options_(problem.getOptions()) {}

// Any lasso can be unrolled to a greater length, so the length may double. A slice is one SAT call.
std::optional<EngineVerdict> BmcEngine::run(std::size_t /*tickLimit*/) {
  if (!encoding_) encodeLength();
  sat_solver::SatSolver& solver = encoding_->getSolver();
  const auto conflicts = std::min<std::size_t>(conflictLimit_, std::numeric_limits<int>::max());
  const std::size_t previousConflictCount = solver.getConflictCount();
  const std::optional<sat_solver::SatSolver::Answer> answer =
      solver.solveOrAbandon(static_cast<int>(conflicts));
  tickCount_ += (solver.getConflictCount() - previousConflictCount) *
                    options_.getValue("bmc.ticks-per-conflict") +
                encodingSize_ / options_.getValue("bmc.ticks-per-literal");
  if (answer == sat_solver::SatSolver::Answer::Undecided) {
    conflictLimit_ += conflictLimit_ / 2;
    return std::nullopt;
  }
  std::optional<EngineVerdict> verdict;
  if (answer == sat_solver::SatSolver::Answer::Satisfiable)
    verdict = EngineVerdict{true, encoding_->decodeLasso()};
  isRunning_ = answer == sat_solver::SatSolver::Answer::Unsatisfiable &&
               2 * encodingSize_ <
                   budget_.getOptionalMemoryQuota() / options_.getValue("bmc.bytes-per-tick");
  length_ *= 2;
  encoding_.reset();
  return verdict;
}

void BmcEngine::encodeLength() {
  encoding_ = std::make_unique<LassoEncoding>(formulas_, length_, budget_);
  encoding_->getSolver().addClause({encoding_->encodeFormula(formula_)});
  conflictLimit_ = options_.getValue("bmc.initial-conflicts");
  encodingSize_ =
      options_.getValue("bmc.ticks-per-solver") + encoding_->getShiftCount() +
      ((length_ + encoding_->getLiteralCount()) * options_.getValue("bmc.ticks-per-literal"));
  tickCount_ += encodingSize_;
}

}  // namespace tactus::detail::sat
