// Approximates formulas with large bounds by formulas whose size does not depend on the bounds.
//
// Time is cut into phases at the steps where windows begin and end, counted from one step, the
// anchor. A new atom marks each phase, and the length of a long phase is left open. A window then
// overlaps some phases, which gives an over-approximation, and contains some, which gives an
// under-approximation. Both are exact for a window whose position is known to the step. Stretching
// the phases of a model to their lengths gives a candidate for a model of the formula.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/trace.hpp"

namespace tactus::detail::sat {

// Formulas are in extended normal form, with bounds only on F, G, O and H.
class WindowAbstraction {
 public:
  enum class Direction : std::uint8_t { Over, Under };

  // It starts with one phase, and keeps the windows whose bounds are at most `maxExactBound`.
  WindowAbstraction(logic::FormulaManager& formulas, logic::FormulaId formula, bool isFinite,
                    std::uint32_t maxExactBound, base::Budget& budget);

  // Adds the phases that windows reach from the present ones, unless there would be more than
  // `maxPhaseCount`, and keeps larger windows.
  void refinePhases(std::size_t maxPhaseCount, std::uint32_t maxExactBound);
  // Variants of the formula with the anchor at the first step, or at a step that one conjunct
  // requires. Each is satisfiable iff the formula is.
  std::vector<logic::FormulaId> listAnchoredFormulas();
  logic::FormulaId approximateFormula(logic::FormulaId anchored, Direction direction);
  // Lengthens the phases of a model of an approximation.
  void stretchPhases(logic::Trace& trace);

 private:
  [[nodiscard]] bool isLarge(logic::FormulaId f) const;
  logic::FormulaId makeReached(std::int64_t cut);
  logic::FormulaId makePhaseRange(std::int64_t begin, std::int64_t end, Direction direction);
  logic::FormulaId definePhases();
  logic::FormulaId placeAnchor(logic::FormulaId root, logic::FormulaId anchor);
  logic::FormulaId truncateWindow(logic::FormulaId window, logic::FormulaId operand,
                                  Direction direction);
  logic::FormulaId approximateWindow(logic::FormulaId window, logic::FormulaId operand,
                                     Direction direction, bool isStretched);

  logic::FormulaManager& formulas_;
  logic::FormulaId formula_;
  bool isFinite_;
  std::uint32_t maxExactBound_;
  base::Budget& budget_;
  std::vector<std::int64_t> cuts_;  // the set of first steps of all phases but the first
};

// Divides the bounds of `f` by `factor`, so that a model with each step repeated `factor` times is
// a candidate for a model of `f`.
logic::FormulaId scaleWindows(logic::FormulaManager& formulas, logic::FormulaId f,
                              std::uint32_t factor, base::Budget& budget);

}  // namespace tactus::detail::sat
