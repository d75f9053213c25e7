#include "sat/engines/decision_problem.hpp"

#include <algorithm>
#include <utility>

#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"
#include "logic/simplifier.hpp"
#include "logic/substitution.hpp"

namespace tactus::detail::sat {
namespace {

// The literals of `f` whose complements do not occur in it.
std::vector<logic::FormulaId> findPureLiterals(const logic::FormulaManager& formulas,
                                               logic::FormulaId f, base::Budget& budget) {
  std::vector<logic::FormulaId> literals = logic::collectLiterals(formulas, f, budget).literals;
  base::HashSet<logic::FormulaId> mixed;
  for (const logic::FormulaId literal : literals) {
    if (formulas.getOp(literal) == logic::Op::Not &&
        base::setContains(literals, formulas.getFirstOperand(literal))) {
      mixed.insert({literal, formulas.getFirstOperand(literal)});
    }
  }
  std::erase_if(literals, [&](logic::FormulaId literal) { return mixed.contains(literal); });
  return literals;
}

}  // namespace

DecisionProblem::DecisionProblem(logic::FormulaManager& formulas, logic::FormulaId formula,
                                 base::Budget& budget, SolverConfig config)
    : formulas_(formulas),
      budget_(budget),
      config_(std::move(config)),
      options_(budget),
      formula_(logic::toNegationNormalForm(formulas, formula, budget)),
      isSinglePath_(hasSinglePathModels(formulas, formula_)) {
  if (isSinglePath_) formula_ = logic::eraseQuantifiers(formulas_, formula_, budget_);
  if (allowsRewriting()) rewriteFormula();
  exactSolver_ = createSolver(formula_, {.eagerDisjunctions = isSinglePath_});
}

DecisionProblem::DecisionProblem(const DecisionProblem& original, logic::FormulaManager& formulas,
                                 base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      config_(original.config_),
      options_(budget),
      formula_(original.formula_),
      isSinglePath_(original.isSinglePath_),
      pureLiterals_(original.pureLiterals_),
      exactSolver_(createSolver(formula_, {.eagerDisjunctions = isSinglePath_})) {}

// Fixing pure literals can make others pure, but each round costs a pass over the formula.
void DecisionProblem::rewriteFormula() {
  logic::Simplifier simplify(formulas_, budget_);
  formula_ = simplify(formula_);
  for (std::size_t round = 0; round < options_.getValue("rewrite.pure-literal-rounds"); ++round) {
    const std::vector<logic::FormulaId> literals = findPureLiterals(formulas_, formula_, budget_);
    if (literals.empty()) break;
    base::append(pureLiterals_, literals);
    formula_ = simplify(logic::assumeLiterals(formulas_, formula_, literals, budget_));
  }
  if (options_.isEnabled("rewrite.delay-prefix-independent"))
    formula_ = logic::delayPrefixIndependent(formulas_, formula_, budget_);
}

bool DecisionProblem::hasNestedTemporalOperators() const {
  if (hasNestedTemporalOperators_) return *hasNestedTemporalOperators_;
  base::HashMap<logic::FormulaId, bool> isNested;
  return hasNestedTemporalOperators_.emplace(base::computeBottomUp(
      formula_, isNested, budget_,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        base::append(dependencies, formulas_.getOperands(f));
      },
      [&](logic::FormulaId f) {
        return std::ranges::any_of(formulas_.getOperands(f), [&](logic::FormulaId operand) {
          return isNested.at(operand) || (logic::isTemporal(formulas_.getOp(f)) &&
                                          !formulas_.getTraits(operand).isStateFormula);
        });
      }));
}

logic::FormulaId DecisionProblem::buildSinglePathFormula() {
  if (isSinglePath_) return formula_;
  const logic::FormulaId erased = logic::eraseQuantifiers(formulas_, formula_, budget_);
  return allowsRewriting() ? logic::Simplifier(formulas_, budget_)(erased) : erased;
}

logic::FormulaId DecisionProblem::buildDeferredFormula() {
  if (isSinglePath_ || !options_.isEnabled("rewrite.defer-choices")) return formula_;
  return logic::deferDisjunctions(formulas_, formula_, budget_);
}

std::unique_ptr<OnTheFlySolver> DecisionProblem::createSolver(logic::FormulaId formula,
                                                              GameOptions gameOptions) {
  gameOptions.split = config_.split && options_.isEnabled("split");
  auto solver = std::make_unique<OnTheFlySolver>(formulas_, gameOptions, budget_);
  solver->startSearch(solver->internFormula(formula));
  return solver;
}

}  // namespace tactus::detail::sat
