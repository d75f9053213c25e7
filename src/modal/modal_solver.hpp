// Decides a conjunction of modal and epistemic formulas, and gives its model or a minimal core.
// `Box` and `Diamond` range over a frame class, and each agent has an equivalence relation.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "modal/formula_graph.hpp"
#include "modal/tableau.hpp"
#include "modal/translation.hpp"
#include "models/explicit/model.hpp"
#include "tactus/frames.hpp"
#include "tactus/limits.hpp"

namespace tactus::detail::modal {

class ModalSolver {
 public:
  ModalSolver(const logic::FormulaManager& formulas, std::span<const logic::FormulaId> conjuncts,
              FrameClass frames, base::Budget& budget);
  ModalSolver(const ModalSolver&) = delete;
  ModalSolver& operator=(const ModalSolver&) = delete;
  ~ModalSolver() = default;

  bool isSatisfiable() { return tableau_.isSatisfiable(translation_.conjuncts); }
  // After `isSatisfiable` has returned true. The frame condition is checked. Throws
  // `EvidenceTooLarge`.
  [[nodiscard]] models::ExplicitModel buildModel() const;
  // The ascending indices of a minimal subset of the conjuncts that is unsatisfiable together with
  // the last one, as all of them must be.
  std::vector<std::size_t> computeMus();

  [[nodiscard]] const Tableau& getTableau() const { return tableau_; }
  [[nodiscard]] Seconds getTranslationTime() const { return searchStart_ - translationStart_; }
  [[nodiscard]] Seconds getSearchTime() const { return budget_.getElapsedTime() - searchStart_; }

 private:
  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  FrameClass frames_;
  Seconds translationStart_ = budget_.getElapsedTime();
  FormulaGraph graph_;
  Translation translation_;
  Tableau tableau_;
  Seconds searchStart_ = budget_.getElapsedTime();
};

}  // namespace tactus::detail::modal
