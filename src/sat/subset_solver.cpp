#include "sat/subset_solver.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/minimal_subset.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/normal_form.hpp"
#include "sat/conjunction.hpp"

namespace tactus::detail::sat {
namespace {

constexpr std::size_t kLassoGrowthFactor = 3;
constexpr int kMinLevelCredit = -4;

std::vector<std::size_t> listAllIndices(std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  return indices;
}

}  // namespace

SubsetSolver::SubsetSolver(logic::FormulaManager& formulas, logic::FormulaId invariant,
                           base::Budget& budget)
    : formulas_(formulas), invariant_(invariant), budget_(budget) {
  for (std::size_t length = options_.getValue("subsets.min-length");
       length <= options_.getValue("subsets.max-length"); length *= kLassoGrowthFactor)
    levels_.push_back({length});
}

std::optional<logic::FormulaId> SubsetSolver::normalize(logic::FormulaId f) {
  if (const auto known = normalForms_.find(f); known != normalForms_.end()) return known->second;
  std::optional<logic::FormulaId> result;
  if (logic::computeMaxBound(formulas_, f, budget_) < options_.getValue("subsets.max-length"))
    result = logic::toNegationNormalForm(formulas_, f, budget_);
  normalForms_.emplace(f, result);
  return result;
}

SubsetSolver::Answer SubsetSolver::solveSubset(LassoEncoding& encoding, logic::FormulaId constraint,
                                               Conjuncts conjuncts,
                                               std::vector<std::size_t>& indices) {
  std::vector<sat_solver::Literal> assumptions;
  assumptions.reserve(indices.size() + 1);
  for (const logic::FormulaId f : buildQuery(constraint, conjuncts, indices)) {
    const std::optional<logic::FormulaId> normalForm = normalize(f);
    if (!normalForm) return Answer::Undecided;
    assumptions.push_back(encoding.encodeFormula(*normalForm));
  }
  const Answer answer = encoding.getSolver().solve(
      assumptions, static_cast<int>(options_.getValue("subsets.max-conflicts")));
  if (answer != Answer::Unsatisfiable) return answer;
  std::size_t coreSize = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (encoding.getSolver().isInCore(assumptions[i + 1])) indices[coreSize++] = indices[i];
  }
  indices.resize(coreSize);
  return answer;
}

SubsetSolver::BoundedResult SubsetSolver::solveBounded(Level& level, logic::FormulaId constraint,
                                                       Conjuncts conjuncts, bool needsCore) {
  if (level.credit < kMinLevelCredit) return {};
  if (!level.encoding)
    level.encoding = std::make_unique<LassoEncoding>(formulas_, level.length, budget_);
  BoundedResult result{.core = listAllIndices(conjuncts.size())};
  result.answer = solveSubset(*level.encoding, constraint, conjuncts, result.core);
  if (result.answer != Answer::Unsatisfiable || !needsCore) return result;
  // A satisfiable call assigns every variable, so the core gets an encoding of its own.
  LassoEncoding coreEncoding(formulas_, level.length, budget_);
  for (const std::size_t candidate : std::vector(result.core.rbegin(), result.core.rend())) {
    std::vector<std::size_t> rest = result.core;
    if (std::erase(rest, candidate) == 0) continue;
    const Answer answer = solveSubset(coreEncoding, constraint, conjuncts, rest);
    if (answer == Answer::Undecided) return {};
    if (answer == Answer::Unsatisfiable) result.core = std::move(rest);
  }
  return result;
}

std::vector<logic::FormulaId> SubsetSolver::buildQuery(logic::FormulaId constraint,
                                                       Conjuncts conjuncts,
                                                       std::span<const std::size_t> indices) {
  std::vector query{logic::makeAnd(formulas_, invariant_, constraint)};
  query.reserve(indices.size() + 1);
  for (const std::size_t index : indices) query.push_back(conjuncts[index]);
  return query;
}

bool SubsetSolver::isSatisfiable(logic::FormulaId constraint, Conjuncts conjuncts) {
  return (!levels_.empty() &&
          solveBounded(levels_[0], constraint, conjuncts, false).answer == Answer::Satisfiable) ||
         isConjunctionSatisfiable(
             formulas_, buildQuery(constraint, conjuncts, listAllIndices(conjuncts.size())),
             budget_);
}

bool SubsetSolver::hasShortModel(logic::FormulaId constraint, Conjuncts conjuncts) {
  for (Level& level : levels_) {
    const Answer answer = solveBounded(level, constraint, conjuncts, false).answer;
    if (answer == Answer::Satisfiable) return true;
    level.hasModel = level.hasModel || solveBounded(level, logic::kTrue, conjuncts, false).answer ==
                                           Answer::Satisfiable;
    // The lasso is long enough for the conjuncts, so the constraint is the obstacle.
    if (level.hasModel && normalize(constraint)) return false;
    level.credit = kMinLevelCredit - 1;
  }
  return isSatisfiable(constraint, conjuncts);
}

std::optional<std::vector<std::size_t>> SubsetSolver::findConflict(logic::FormulaId constraint,
                                                                   Conjuncts conjuncts) {
  const auto isConflict = [&](std::span<const std::size_t> indices) {
    return !isConjunctionSatisfiable(formulas_, buildQuery(constraint, conjuncts, indices),
                                     budget_);
  };
  for (Level& level : levels_) {
    BoundedResult result = solveBounded(level, constraint, conjuncts, true);
    const bool isRefuted = result.answer == Answer::Unsatisfiable && isConflict(result.core);
    level.credit += isRefuted || result.answer == Answer::Satisfiable ? 1 : -1;
    if (isRefuted) return std::move(result.core);
    if (result.answer == Answer::Satisfiable) return std::nullopt;
  }
  std::vector<std::size_t> indices = listAllIndices(conjuncts.size());
  if (!isConflict(indices)) return std::nullopt;
  const std::vector<logic::FormulaId> query = buildQuery(constraint, conjuncts, indices);
  if (std::ranges::any_of(query, [&](auto f) { return formulas_.getTraits(f).isExtended(); }))
    return base::findMinimalSubset(std::move(indices), isConflict);
  return findMinimalConflict(formulas_, query, budget_);
}

}  // namespace tactus::detail::sat
