// Tables of tuning options, after CaDiCaL's. A module declares a `constexpr` array of `OptionInfo`,
// and reads it through `OptionValues`, which applies the overrides that the job's `Budget` carries.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <stdexcept>

#include "base/budget.hpp"
#include "tactus/limits.hpp"
#include "tactus/options.hpp"

namespace tactus::detail::base {

// The override of `option`, clamped to its range, or else its default.
std::size_t resolveOption(const OptionInfo& option, const OptionOverrides& overrides);

// Whether the names are distinct, and each default is within a range that has no negative value.
consteval bool isValidOptionTable(std::span<const OptionInfo> table) {
  for (std::size_t index = 0; index < table.size(); ++index) {
    const OptionInfo& option = table[index];
    if (option.minValue < 0 || option.defaultValue < option.minValue ||
        option.defaultValue > option.maxValue)
      return false;
    for (const OptionInfo& earlier : table.first(index)) {
      if (earlier.name == option.name) return false;
    }
  }
  return true;
}

// The values of the options in `kTable` for one job. The constructor resolves them all, and a name
// becomes an index at compile time, so `getValue` costs as much as reading a member.
template <const auto& kTable>
class OptionValues {
  static_assert(isValidOptionTable(kTable));

 public:
  // A string literal converts to it. One that is not in `kTable` does not compile.
  struct Name {
    consteval Name(const char* name) {
      while (kTable[index].name != name) {
        if (++index == kTable.size()) throw std::invalid_argument("`name` is not in `kTable`");
      }
    }
    std::size_t index = 0;
  };

  explicit OptionValues(const Budget& budget) {
    for (std::size_t index = 0; index < kTable.size(); ++index)
      values_[index] = resolveOption(kTable[index], budget.getOptionOverrides());
  }

  [[nodiscard]] std::size_t getValue(Name name) const { return values_[name.index]; }
  [[nodiscard]] bool isEnabled(Name name) const { return getValue(name) != 0; }

 private:
  std::array<std::size_t, kTable.size()> values_ = {};
};

}  // namespace tactus::detail::base
