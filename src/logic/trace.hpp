// A finite or ultimately periodic trace, and the value of a formula on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

struct Trace {
  // Consecutive equal steps.
  struct Segment {
    std::vector<AtomId> atoms;  // the set of those that are true
    std::int64_t length = 1;
  };

  std::vector<Segment> segments;
  std::optional<std::size_t> loopStart =
      {};  // the segments from it on repeat; none if it is finite
};

// Whether the non-empty `trace` satisfies `f`, which is LTL and may have past operators and bounds.
bool evaluateOnTrace(FormulaManager& formulas, FormulaId f, const Trace& trace,
                     base::Budget& budget);

}  // namespace tactus::detail::logic
