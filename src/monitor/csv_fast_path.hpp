// The fast path for a CSV row whose atoms are 1, 0, true or false, without quotes or spaces.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "monitor/step_block.hpp"

namespace tactus::detail::monitor {

struct RowLayout {
  // Adjacent columns that are all atoms, or all ignored. Atoms have their slots in this order.
  struct ColumnRun {
    std::size_t count;
    bool areAtoms;
  };

  char separator = ',';
  std::vector<ColumnRun> columns;
};

// Adds the step to `block` and returns the position of the line end. For any other row it returns
// null and adds nothing.
const char* readRowFast(const char* cursor, const char* end, const RowLayout& layout,
                        StepBlock& block);

}  // namespace tactus::detail::monitor
