#include "api/sat_modal.hpp"

#include <format>
#include <memory>

#include "api/sat_evidence.hpp"
#include "logic/frames.hpp"
#include "modal/modal_solver.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::api {
namespace {

class ModalMethod final : public SatMethod {
 public:
  ModalMethod(SatQuestion& question, FrameClass frames)
      : question_(question),
        frames_(frames),
        solver_(question.formulas, {&question.formula, 1}, frames, question.budget) {}

  std::optional<bool> solve() override { return solver_.isSatisfiable(); }
  models::ExplicitModel buildModel() override {
    return confirmModel(solver_.buildModel(), question_);
  }

  void recordWork(SatResult& result) const override {
    const modal::Tableau& tableau = solver_.getTableau();
    result.prestates = tableau.getSatCallCount();
    result.states = tableau.getWorldCount();
    if (!result.statistics) return;
    const EngineStatistics engine{"modal", tableau.getTickCount(), solver_.getSearchTime(),
                                  result.prestates, result.states};
    result.statistics = {.decidingEngine = isAnswered(result) ? engine.name : "",
                         .preprocessingTime = solver_.getTranslationTime(),
                         .engines = {engine}};
  }

  std::vector<std::size_t> computeMus(std::vector<logic::FormulaId> conjuncts,
                                      logic::FormulaId constraint) override {
    conjuncts.push_back(constraint);
    return modal::ModalSolver(question_.formulas, conjuncts, frames_, question_.budget)
        .computeMus();
  }

  void addTableau(SatResult& result) override {
    result.notes.emplace_back("no tableau: it is not drawn for knowledge or frame classes");
  }

 private:
  SatQuestion& question_;
  FrameClass frames_;
  modal::ModalSolver solver_;
};

}  // namespace

void validateFrames(const SatRequest& request, std::string_view text,
                    const logic::ParsedFormula& parsed) {
  if (!request.frames || parsed.temporalOperator.empty()) return;
  throw text::InputError(
      std::format("'{}' is temporal or strategic, and frames are for modal logic; write Box or "
                  "Diamond, or give no frames",
                  text::abbreviateText(parsed.temporalOperator)),
      text::stripByteOrderMark(text), parsed.temporalOperator);
}

bool usesModalSolver(const SatRequest& request, const logic::ParsedFormula& parsed) {
  if (request.frames && request.isFinite)
    throw text::InputError("frames are for modal logic, and finite traces for LTL; choose one");
  // Without frames, the reduction to CTL has a tableau to show, engines to choose from, and
  // finds a core among thousands of conjuncts sooner.
  if (parsed.isBasicModal && !request.frames)
    return !request.wantsTableau && !request.wantsCore && request.engine.empty();
  const bool hasKnowledge = !parsed.knowledgeOperator.empty();
  if (!request.frames && !hasKnowledge) return false;
  if (!request.engine.empty()) {
    throw text::InputError(
        std::format("the engine '{}' does not decide knowledge or frame classes; give no engine",
                    text::abbreviateText(request.engine)));
  }
  if (request.frames && *request.frames != FrameClass::S5 && hasKnowledge &&
      !parsed.hasQuantifier) {
    throw text::InputError(std::format(
        "knowledge is always over S5, and the frames {} apply to Box and Diamond alone; write Box "
        "for '{}', or give no frames",
        logic::getFrameInfo(*request.frames).name, text::abbreviateText(parsed.knowledgeOperator)));
  }
  return true;
}

std::unique_ptr<SatMethod> createModalMethod(SatQuestion& question, const SatRequest& request) {
  return std::make_unique<ModalMethod>(question, request.frames.value_or(FrameClass::K));
}

}  // namespace tactus::detail::api
