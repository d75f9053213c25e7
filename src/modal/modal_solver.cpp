#include "modal/modal_solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/minimal_subset.hpp"
#include "logic/frames.hpp"
#include "modal/frame_condition.hpp"
#include "modal/kripke_structure.hpp"

namespace tactus::detail::modal {

ModalSolver::ModalSolver(const logic::FormulaManager& formulas,
                         std::span<const logic::FormulaId> conjuncts, FrameClass frames,
                         base::Budget& budget)
    : formulas_(formulas),
      budget_(budget),
      frames_(frames),
      graph_(logic::getFrameInfo(frames), budget),
      translation_(translateConjuncts(formulas, conjuncts, graph_, budget)),
      tableau_(graph_, budget) {}

models::ExplicitModel ModalSolver::buildModel() const {
  WitnessGraph witnesses = tableau_.extractWitnessGraph();
  for (std::vector<logic::AtomId>& atoms : witnesses.trueAtoms) {
    budget_.poll();
    base::append(atoms, translation_.trueAtoms);
  }
  models::ExplicitModel model = buildKripkeStructure(formulas_, graph_, witnesses, budget_);
  if (!satisfiesFrameCondition(model, frames_, budget_))
    throw std::logic_error("the extracted model is not in the frame class");
  return model;
}

std::vector<std::size_t> ModalSolver::computeMus() {
  const std::vector<Literal>& conjuncts = translation_.conjuncts;
  if (isSatisfiable()) throw std::logic_error("a core was sought for satisfiable conjuncts");
  std::vector<std::size_t> candidates;
  for (std::size_t index = 0; index + 1 < conjuncts.size(); ++index) {
    if (base::setContains(tableau_.getCore(), conjuncts[index])) candidates.push_back(index);
  }
  return base::findMinimalSubset(std::move(candidates),
                                 [&](const std::vector<std::size_t>& indices) {
                                   std::vector<Literal> subset{conjuncts.back()};
                                   for (const std::size_t index : indices)
                                     subset.push_back(conjuncts[index]);
                                   return !tableau_.isSatisfiable(subset);
                                 });
}

}  // namespace tactus::detail::modal
