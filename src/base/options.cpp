#include "base/options.hpp"

#include <algorithm>

namespace tactus::detail::base {

std::size_t resolveOption(const OptionInfo& option, const OptionOverrides& overrides) {
  const auto entry = overrides.find(option.name);
  return static_cast<std::size_t>(
      entry == overrides.end() ? option.defaultValue
                               : std::clamp(entry->second, option.minValue, option.maxValue));
}

}  // namespace tactus::detail::base
