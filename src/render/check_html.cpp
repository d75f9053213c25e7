// A model with its evidence as a list of steps. Each names the node and the edge that it
// highlights.
#include <algorithm>
#include <format>
#include <map>

#include "models/model.hpp"
#include "render/ispl_text.hpp"
#include "render/model_rendering.hpp"
#include "render/outcome_text.hpp"
#include "render/result_html.hpp"
#include "render/typesetting.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

class EvidenceRenderer {
 public:
  EvidenceRenderer(const models::ExplicitModel& model, const FormulaResult& formulaResult,
                   const DotGraph& graph)
      : model_(model), formulaResult_(formulaResult), atoms_(model.computeAtomsByState()) {
    for (const DotGraph::Node& node : graph.nodes) nodes_.emplace(node.title, nodes_.size());
  }

  [[nodiscard]] Html renderEvidence(const Evidence& evidence) const {
    const Html heading = renderFormula(evidence.formula) +
                         (evidence.holds ? " holds at " : " fails at ") +
                         makeElement("b", text::makePrintable(evidence.states.front()));
    switch (evidence.kind) {
      case Evidence::Kind::Path:
        return renderStepList(heading + " on this path:", renderPath(evidence));
      case Evidence::Kind::Lasso:
        return renderStepList(heading + " on this lasso:", renderPath(evidence));
      case Evidence::Kind::GreenState:
      case Evidence::Kind::Doubt:
        return renderStepList(heading + ", because:", renderEpistemicChain(evidence));
      case Evidence::Kind::Strategy:
      case Evidence::Kind::CounterStrategy: break;
    }
    if (evidence.rules.empty() && evidence.table.empty())
      return makeElement("p", heading + ", whatever is played.");
    if (formulaResult_.valuations.empty())
      return renderStepList(heading + (" " + describeStrategyKind(evidence) + ":"),
                            renderStrategy(evidence));
    return renderStepList(heading + (" " + describeDecisionList(evidence) + ":"),
                          renderStep(evidence.states[0], "", "")) +
           makeElement("ol", renderStrategy(evidence)) +
           (evidence.isComplete
                ? Html()
                : makeElement("p", "And so on: the whole strategy needs more rules."));
  }

  static Html renderStepList(const Html& heading, const Html& steps) {
    return makeElement("p", heading) + makeElement("ol.steps", steps);
  }

  [[nodiscard]] Html renderPath(const Evidence& evidence) const {
    const std::vector<std::string>& states = evidence.states;
    const bool isLasso = evidence.kind == Evidence::Kind::Lasso;
    Html steps = renderItems(states.size(), "li", [&](std::size_t i) {
      std::string remark = isLasso && i == evidence.loopStart ? "the loop starts here" : "";
      if (i < evidence.inputs.size())
        remark += (remark.empty() ? "" : "; ") + formatInputs(evidence.inputs[i]);
      if (i < evidence.actions.size())
        remark += (remark.empty() ? "" : "; ") + formatJointAction(evidence.actions[i]);
      return renderStep(states[i], i == 0 ? "" : states[i - 1], remark);
    });
    if (isLasso)
      steps += renderStep(states[evidence.loopStart], states.back(), "and so on, for ever");
    return steps;
  }

  // Of an ISPL state, it shows what differs from the one before.
  [[nodiscard]] Html renderStep(const std::string& state, const std::string& from,
                                const std::string& remark) const {
    std::vector<std::string> facts;
    if (formulaResult_.valuations.empty()) {
      for (const logic::AtomId atom :
           atoms_[model_.states.find(state).value_or(models::ModelState{})])
        facts.emplace_back(model_.names.atoms[atom]);
    } else {
      facts = formatAssignments(formulaResult_.valuations.at(state),
                                from.empty() ? nullptr : &formulaResult_.valuations.at(from));
    }
    return makeElement("li",
                       {{"data-node", findNodeName(state)}, {"data-from", findNodeName(from)}},
                       makeElement("b", text::makePrintable(state)) + " " + renderChips(facts) +
                           makeElement("span.aside", text::makePrintable(remark)));
  }

 private:
  [[nodiscard]] Html renderEpistemicChain(const Evidence& evidence) const {
    const std::vector<std::string>& states = evidence.states;
    if (states[0] == states[1]) return renderStep(states[0], "", "what is claimed is false here");
    return renderItems(states.size(), "li", [&](std::size_t i) {
      return i == 0 ? renderStep(states[0], "", "")
                    : renderStep(states[i], states[i - 1],
                                 formatAccessibilityLink(evidence, i - 1) + " this state");
    });
  }

  [[nodiscard]] Html renderStrategy(const Evidence& evidence) const {
    if (!evidence.table.empty()) {
      return renderItems(evidence.table.size(), "li", [&](std::size_t i) {
        const Evidence::TableRow& row = evidence.table[i];
        return row.states.empty() ? makeElement("li", formatTableRow(row))
                                  : renderStep(row.states[0], "", formatTableRow(row));
      });
    }
    const bool hasMemory = needsMemory(evidence);
    return renderItems(evidence.rules.size(), "li", [&](std::size_t i) {
      const Evidence::Rule& rule = evidence.rules[i];
      if (!formulaResult_.valuations.empty())
        return makeElement("li", formatRuleCondition(rule, hasMemory) + ": " +
                                     makeElement("b", formatMove(rule, hasMemory)));
      const std::string context = formatRuleContext(rule, hasMemory);
      return renderStep(
          rule.state, "",
          (context.empty() ? "" : context.substr(1) + ": ") + formatMove(rule, hasMemory));
    });
  }

  [[nodiscard]] std::string findNodeName(const std::string& state) const {
    const auto found = nodes_.find(state);
    return found == nodes_.end() ? "" : getNodeName(found->second);
  }

  const models::ExplicitModel& model_;
  const FormulaResult& formulaResult_;
  base::IdVector<models::ModelState, std::vector<logic::AtomId>> atoms_;
  std::map<std::string, std::size_t> nodes_;
};

Html renderGraphWithEvidence(const models::ExplicitModel& model, const FormulaResult& formulaResult,
                             const DotGraph& graph) {
  const EvidenceRenderer steps(model, formulaResult, graph);
  Html evidence;
  for (const Evidence& part : formulaResult.evidence) evidence += steps.renderEvidence(part);
  if (evidence.empty() && formulaResult.verdict == Verdict::Fails)
    evidence = EvidenceRenderer::renderStepList(
        "It fails here:", steps.renderStep(formulaResult.decidingState, "", ""));
  return makeElement("div.walk",
                     renderFigure(graph, "model", kInPage) +
                         (evidence.empty() ? Html() : makeElement("div.evidence", evidence)));
}

std::string formatLegend(const models::ExplicitModel& model, const FormulaResult& formulaResult,
                         const DotGraph& graph) {
  std::string legend = "The formula holds at the green states. The evidence is orange.";
  if (formulaResult.excerpt && !formulaResult.isExcerptWhole)
    return legend + " Only its states are drawn.";
  if (graph.nodes.size() == model.size()) return legend;
  return legend + std::format(" The picture has only {} of the {} states.", graph.nodes.size(),
                              model.size());
}

Html renderExplicitResult(const models::ExplicitModel& model, const CheckResult& result) {
  const FormulaResult& formulaResult = result.results[0];
  const DotGraph graph = buildDrawableEvidenceGraph(model, formulaResult);
  return renderBanner(formulaResult.verdict, formatHeadline(result),
                      renderFormula(formulaResult.formula),
                      std::format("true at {} of {}; {} reachable", formulaResult.states.size(),
                                  formatCount(result.stateCount, "state"), result.reachable)) +
         renderNotes(formulaResult.notes) +
         renderCard("Model and evidence", formatLegend(model, formulaResult, graph),
                    renderGraphWithEvidence(model, formulaResult, graph)) +
         renderCard(
             "Where it holds", "",
             makeElement("p", formulaResult.states.empty() ? "Nowhere."
                                                           : renderChips(formulaResult.states)));
}

Html renderIsplEvidence(const FormulaResult& formulaResult) {
  if (!formulaResult.excerpt) return renderNotes(formulaResult.notes);
  const models::ExplicitModel& excerpt = formulaResult.excerpt->getExplicit();
  const DotGraph graph = buildDrawableEvidenceGraph(excerpt, formulaResult);
  return renderNotes(formulaResult.notes) +
         makeElement("p.lead", formatLegend(excerpt, formulaResult, graph)) +
         renderGraphWithEvidence(excerpt, formulaResult, graph);
}

Html renderIsplResult(const CheckResult& result) {
  const std::vector<FormulaResult>& all = result.results;
  if (all.size() == 1) {
    return renderBanner(result.verdict, formatHeadline(result), renderFormula(all[0].formula),
                        formatReachableCount(result)) +
           renderCard("Model and evidence", "", renderIsplEvidence(all[0]));
  }
  const Html cards = renderItems(all.size(), "p", [&](std::size_t i) {
    return renderCard(formatFormulaHeading(all[i], i),
                      text::makePrintable(typesetFormula(all[i].formula).symbols),
                      makeElement("p", renderFormula(all[i].formula)) + renderIsplEvidence(all[i]),
                      std::format("formula-{}", i));
  });
  const auto holdingCount = std::count_if(
      all.begin(), all.end(),
      [](const FormulaResult& formulaResult) { return formulaResult.verdict == Verdict::Holds; });
  return renderBanner(result.verdict, formatHeadline(result), "",
                      std::format("{} of the {} formulas hold; {}", holdingCount, all.size(),
                                  formatReachableCount(result))) +
         makeElement("div",
                     {{"data-tabs", std::format("formula-{}", findShownResultIndex(result))}},
                     cards);
}

}  // namespace

Html renderModelHtml(const DotGraph& graph) {
  return renderCard("Model", formatCount(graph.nodes.size(), "state"),
                    renderFigure(graph, "model", kInPage));
}

Html renderCheckHtml(const Model& model, const CheckResult& result) {
  if (!result.fault)
    return result.isIspl ? renderIsplResult(result) + renderNotes(result.notes)
                         : renderExplicitResult(model.getExplicit(), result);
  return renderCard(
      "A shortest path to the error", "",
      makeElement("ol.steps", EvidenceRenderer(models::ExplicitModel(), *result.fault, {})
                                  .renderPath(result.fault->evidence[0])));
}

}  // namespace tactus::detail::render
