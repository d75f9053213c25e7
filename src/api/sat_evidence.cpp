#include "api/sat_evidence.hpp"

#include <format>
#include <stdexcept>

#include "base/evidence_too_large.hpp"
#include "check/explicit/checker.hpp"
#include "logic/lowering/bounds.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "sat/evidence/tableau_view.hpp"

namespace tactus::detail::api {

models::ExplicitModel confirmModel(models::ExplicitModel model, SatQuestion& question) {
  // The checker makes atoms of its own, so this comes after the model has declared the formula's.
  if (!check::ExplicitChecker(model, question.formulas, question.budget)
           .evaluateFormula(check::toStateFormula(question.formulas, question.formula))[0])
    throw std::logic_error("the extracted model does not satisfy the formula");
  return model;
}

void rejectLargeModel() {
  throw base::EvidenceTooLarge(
      std::format("it would have more than {} transitions", sat::kMaxModelTransitions));
}

void recordPortfolioWork(const sat::Portfolio& portfolio, SatResult& result) {
  result.prestates = portfolio.getPrestateCount();
  result.states = portfolio.getStateCount();
  if (result.statistics) result.statistics = portfolio.getStatistics();
}

bool checkTableauBounds(SatQuestion& question, SatResult& result) {
  constexpr std::uint32_t kMaxBound = 1000;
  if (logic::computeMaxBound(question.formulas, question.formula, question.budget) <= kMaxBound)
    return true;
  result.notes.push_back(std::format("no tableau: a bound exceeds {}", kMaxBound));
  return false;
}

void addPortfolioTableau(sat::Portfolio& portfolio, logic::FormulaId formula, SatQuestion& question,
                         SatResult& result) {
  if (question.formulas.getTraits(formula).isExtended())
    result.notes.emplace_back(
        "the tableau is that of an equivalent formula without past operators and bounds");
  result.tableau = sat::buildTableauView(formula, portfolio, question.style, question.budget);
  if (!result.tableau)
    result.notes.emplace_back("no tableau: it takes far more work than the verdict");
}

}  // namespace tactus::detail::api
