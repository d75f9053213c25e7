// The tuning options that `Limits::options` may override. They exist to measure the effect of a
// heuristic: they change time and memory, never a verdict, and their names may change in any
// release.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tactus {

// An option whose `minValue` is 0 controls a heuristic, and the value 0 disables that heuristic.
struct OptionInfo {
  std::string_view name;
  std::int64_t defaultValue = 0;
  std::int64_t minValue = 0;
  std::int64_t maxValue = 0;
  std::string_view description;
};

// The options of all modules.
std::vector<OptionInfo> listOptions();

}  // namespace tactus
