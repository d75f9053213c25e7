#include "automata/parity_automaton.hpp"

#include <algorithm>
#include <vector>

#include "logic/normal_form.hpp"

namespace tactus::detail::automata {
namespace {

ParityState toParityState(TreeId tree) {
  return ParityState{base::toIndex(tree)};
}

}  // namespace

ParityAutomaton::ParityAutomaton(logic::FormulaManager& formulas, logic::FormulaId formula,
                                 base::Budget& budget)
    : zielonka_(formulas, formula, budget),
      buchi_(formulas, budget),
      isComplement_(!formulas.getTraits(formula).isRecurrence),
      universalState_(internSingletonTree(logic::kTrue)),
      initial_(internSingletonTree(isComplement_ ? logic::Negator(formulas, budget)(formula)
                                                 : formula)) {}

ParityState ParityAutomaton::internSingletonTree(logic::FormulaId state) {
  return toParityState(trees_.intern(
      {.runs = {{base::toId<SafraState>(base::toIndex(state)), 0, logic::FormulaId{}}}}));
}

std::optional<bool> ParityAutomaton::getVerdict(ParityState state) const {
  if (zielonka_.isApplicable()) return zielonka_.getVerdict(state);
  if (state != universalState_ && state != toParityState(kEmptyTree)) return std::nullopt;
  return (state == universalState_) != isComplement_;
}

ParityStep ParityAutomaton::computeStep(ParityState state, const Valuation& isTrue) {
  if (zielonka_.isApplicable()) return zielonka_.computeStep(state, isTrue);
  const TreeId tree{base::toIndex(state)};
  const auto makeStep = [&](ParityState target, std::size_t priority) {
    return ParityStep{target, base::toId<games::Priority>(priority + (isComplement_ ? 1 : 0))};
  };
  std::vector<SafraEdge> edges;
  for (const SafraTree::Run& run : trees_[tree].runs) {
    for (const LazyAutomaton::Edge& edge :
         buchi_.getEdges(base::toId<logic::FormulaId>(base::toIndex(run.state)), isTrue)) {
      if (edge.target == logic::kTrue) return makeStep(universalState_, 0);
      edges.push_back({run.state, base::toId<SafraState>(base::toIndex(edge.target)),
                       buchi_.getPromises(edge.promises)});
    }
  }
  SafraStep next = computeSafraStep(trees_[tree], edges);
  return makeStep(toParityState(trees_.intern(std::move(next.tree))),
                  base::toIndex(computeStepPriority(next.events)));
}

}  // namespace tactus::detail::automata
