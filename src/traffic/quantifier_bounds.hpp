// Finite bounds for quantified variables over `lanes`, and for those that share a sum with one.
//
// Lengths and heights are bounded, so beyond a threshold only the sign of a sum matters, and the
// truth of a formula is periodic. The bounds follow the back-and-forth argument of Ferrante and
// Rackoff, "The computational complexity of logical theories": each inner variable doubles the
// range that an outer one must cover.
#pragma once

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "traffic/mlsl.hpp"

namespace tactus::detail::traffic {

// For each such quantifier, the largest absolute value that it needs, in whole units. Throws
// `InputError` if that exceeds the maximum.
base::HashMap<const Mlsl*, Coord> computeQuantifierBounds(const Mlsl& formula, const View& view,
                                                          base::Budget& budget);

}  // namespace tactus::detail::traffic
