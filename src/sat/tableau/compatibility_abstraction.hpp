// Counterexample-guided abstraction refinement (CEGAR) of the compatibility of quantifiers.
//
// Two strategies are incompatible if no joint action enforces both. The abstraction treats them as
// compatible, so one abstract successor subsumes very many concrete ones, and a win of Builder is
// valid. A refutation is valid only if its core has no incompatible pair. Otherwise it is spurious,
// and one quantifier of the pair is refined: its compatibility is exact from then on.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "sat/tableau/obligations.hpp"
#include "sat/tableau/step.hpp"

namespace tactus::detail::sat {

// The number of refinements. A state's successors are those of the level at which it was added.
enum class RefinementLevel : std::uint32_t {};
inline constexpr RefinementLevel kFullyRefined{~std::uint32_t{0}};

// The two are equal for two strategies under one quantifier.
using IncompatiblePair = std::pair<QuantifierId, QuantifierId>;

class CompatibilityAbstraction {
 public:
  CompatibilityAbstraction(const Obligations& obligations, base::Budget& budget)
      : obligations_(obligations), budget_(budget) {}

  [[nodiscard]] RefinementLevel getLevel() const { return level_; }
  [[nodiscard]] bool isRefined(QuantifierId quantifier, RefinementLevel level) const;
  // Whether the abstract successors equal the concrete ones.
  [[nodiscard]] bool isFullyRefined() const;

  // Separates `incompatible`, which a state with `nextObligations` has merged, from the next level
  // on.
  void refine(IncompatiblePair incompatible, std::span<const NextObligation> nextObligations);

 private:
  const Obligations& obligations_;
  base::Budget& budget_;
  base::HashMap<QuantifierId, RefinementLevel> refinedAt_;
  RefinementLevel level_ = {};
};

}  // namespace tactus::detail::sat
