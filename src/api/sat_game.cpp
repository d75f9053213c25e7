// Decides ATL* by the `Portfolio`, and modal logic K by its reduction to that.
#include <memory>
#include <optional>
#include <utility>

#include "api/sat_evidence.hpp"
#include "logic/lowering/modal.hpp"
#include "models/explicit/deadlock_restoration.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "sat/evidence/unsat_core.hpp"

namespace tactus::detail::api {
namespace {

class GameMethod final : public SatMethod {
 public:
  GameMethod(SatQuestion& question, const SatRequest& request, bool isModal)
      : question_(question),
        portfolio_(question.formulas, question.budget, {.engine = request.engine}) {
    if (isModal) modalLowering_.emplace(question.formulas, question.budget);
  }

  std::optional<bool> solve() override { return portfolio_.solve(lower(question_.formula)); }
  void recordWork(SatResult& result) const override { recordPortfolioWork(portfolio_, result); }

  models::ExplicitModel buildModel() override {
    std::optional<models::ExplicitModel> model = sat::extractModel(portfolio_, question_.budget);
    if (!model) rejectLargeModel();
    return confirmModel(
        modalLowering_
            ? models::restoreDeadlocks(*model, modalLowering_->getMarkerName(), question_.budget)
            : std::move(*model),
        question_);
  }

  std::vector<std::size_t> computeMus(std::vector<logic::FormulaId> conjuncts,
                                      logic::FormulaId constraint) override {
    for (logic::FormulaId& conjunct : conjuncts) conjunct = lower(conjunct);
    return sat::computeMus(question_.formulas, conjuncts, lower(constraint), question_.budget);
  }

  void addTableau(SatResult& result) override {
    if (checkTableauBounds(question_, result))
      addPortfolioTableau(portfolio_, lower(question_.formula), question_, result);
  }

 private:
  logic::FormulaId lower(logic::FormulaId f) {
    return modalLowering_ ? modalLowering_->lower(f) : f;
  }

  SatQuestion& question_;
  sat::Portfolio portfolio_;
  std::optional<logic::ModalLowering> modalLowering_;
};

}  // namespace

std::unique_ptr<SatMethod> createGameMethod(SatQuestion& question, const SatRequest& request,
                                            bool isModal) {
  return std::make_unique<GameMethod>(question, request, isModal);
}

}  // namespace tactus::detail::api
