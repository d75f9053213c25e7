// Decides LTL with past operators, bounds or finite traces by the `TraceSolver`.
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "api/sat_evidence.hpp"
#include "base/minimal_subset.hpp"
#include "check/witness.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "sat/trace_solver.hpp"

namespace tactus::detail::api {
namespace {

// The model whose one path is `trace`. The last state of a finite trace has no successor.
models::ExplicitModel buildTraceModel(logic::FormulaManager& formulas, logic::FormulaId formula,
                                      const logic::Trace& trace, base::Budget& budget) {
  if (!logic::evaluateOnTrace(formulas, formula, trace, budget))
    throw std::logic_error("the extracted trace does not satisfy the formula");
  // Steps with the same atoms are one state of `path`, so that its loop can be shortened.
  base::SequenceTable<models::ModelState, logic::AtomId> labels;
  check::Path path;
  for (std::size_t index = 0; index < trace.segments.size(); ++index) {
    const logic::Trace::Segment& segment = trace.segments[index];
    if (std::cmp_greater(std::ssize(path.states) + segment.length, sat::kMaxModelTransitions))
      rejectLargeModel();
    if (trace.loopStart == index) path.loopStart = path.states.size();
    path.states.insert(path.states.end(), static_cast<std::size_t>(segment.length),
                       labels.intern(segment.atoms));
  }
  path = check::minimizeLasso(std::move(path));

  models::ExplicitModel model;
  for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(formulas.getAgentCount()))
    model.addAgent(formulas.getName(agent));
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount()))
    model.addAtom(formulas.getName(atom));
  std::vector<models::Transition> transitions;
  for (std::size_t index = 0; index < path.states.size(); ++index) {
    budget.poll();
    const models::ModelState state = model.states.intern("s" + std::to_string(index));
    for (const logic::AtomId atom : labels[path.states[index]]) model.labels[atom].push_back(state);
    if (const auto next = index + 1 < path.states.size() ? index + 1 : path.loopStart)
      transitions.push_back({state, base::toId<models::ModelState>(*next)});
  }
  model.initial = {models::ModelState{}};
  model.transitions = models::TransitionRelation(model.size(), transitions, budget);
  return model;
}

class TraceMethod final : public SatMethod {
 public:
  TraceMethod(SatQuestion& question, const SatRequest& request)
      : question_(question),
        isFinite_(request.isFinite),
        config_{.engine = request.engine},
        solver_(question.formulas, {&question.formula, 1}, isFinite_, question.budget, config_) {}

  std::optional<bool> solve() override { return solver_.solve(); }

  void recordWork(SatResult& result) const override {
    if (const sat::Portfolio* portfolio = solver_.getPortfolio())
      recordPortfolioWork(*portfolio, result);
  }

  models::ExplicitModel buildModel() override {
    return buildTraceModel(question_.formulas, question_.formula, solver_.extractTrace(),
                           question_.budget);
  }

  std::vector<std::size_t> computeMus(std::vector<logic::FormulaId> conjuncts,
                                      logic::FormulaId constraint) override {
    std::vector<std::size_t> indices(conjuncts.size());
    std::iota(indices.begin(), indices.end(), 0);
    return base::findMinimalSubset(std::move(indices), [&](const std::vector<std::size_t>& subset) {
      std::vector<logic::FormulaId> selected{constraint};
      for (const std::size_t index : subset) selected.push_back(conjuncts[index]);
      return sat::TraceSolver(question_.formulas, selected, isFinite_, question_.budget).solve() ==
             false;
    });
  }

  // The solver's own tableau has auxiliary atoms, so the formula is decided again without them.
  void addTableau(SatResult& result) override {
    if (isFinite_) {
      result.notes.emplace_back("no tableau: it is drawn only for infinite traces");
    } else if (checkTableauBounds(question_, result)) {
      sat::Portfolio portfolio(question_.formulas, question_.budget, config_);
      portfolio.solve(question_.formula);
      addPortfolioTableau(portfolio, question_.formula, question_, result);
    }
  }

 private:
  SatQuestion& question_;
  bool isFinite_;
  sat::SolverConfig config_;
  sat::TraceSolver solver_;
};

}  // namespace

std::unique_ptr<SatMethod> createTraceMethod(SatQuestion& question, const SatRequest& request) {
  return std::make_unique<TraceMethod>(question, request);
}

}  // namespace tactus::detail::api
