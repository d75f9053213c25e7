#include "monitor/clock_selection.hpp"

#include <algorithm>
#include <format>
#include <string_view>
#include <utility>
#include <vector>

#include "logic/time_bounds.hpp"
#include "monitor/atom_lookup.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

bool isLowerCase(char c) {
  return c >= 'a' && c <= 'z';
}

// The folded words of `name`, without a unit at the end as in `Time (ms)`, `t_us` and `TimeUS`.
std::pair<std::string, std::int64_t> splitTimeUnit(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !spaced.empty() && isLowerCase(spaced.back())) spaced += ' ';
    spaced += c == '_' || c == '-' ? ' ' : c;
  }
  std::vector<std::string> words = splitWords(spaced);
  const auto unit = words.size() > 1 ? logic::findTimeUnit(words.back()) : std::nullopt;
  if (unit) words.pop_back();
  return {text::joinStrings(words, ""), unit.value_or(logic::kNanosecondsPerSecond)};
}

}  // namespace

ClockColumn findNamedClock(std::span<const std::string> names, std::string requestedName) {
  const std::size_t colon = requestedName.rfind(':');
  const auto unit = colon == std::string::npos || std::ranges::contains(names, requestedName)
                        ? std::nullopt
                        : logic::findTimeUnit(requestedName.substr(colon + 1));
  if (unit) requestedName.resize(colon);
  auto match = std::ranges::find(names, requestedName);
  if (match == names.end()) match = std::ranges::find(names, foldName(requestedName), foldName);
  if (match == names.end()) {
    throw text::InputError(
        text::formatUnknownName("column", requestedName, names.size(),
                                [&](std::size_t i) -> std::string_view { return names[i]; }));
  }
  return {static_cast<std::size_t>(match - names.begin()),
          unit.value_or(splitTimeUnit(*match).second)};
}

std::optional<ClockColumn> findDefaultClock(
    std::span<const std::string> names, bool isRequired,
    const std::function<bool(const std::string&, bool)>& mayBeClock) {
  std::string_view problem = "no column is called time, timestamp or t; name the column";
  for (const std::string_view expected : {"time", "timestamp", "t"}) {
    const auto match = std::ranges::find_if(names, [&](const std::string& name) {
      return splitTimeUnit(name).first == expected && mayBeClock(name, expected == "t");
    });
    if (match == names.end()) continue;
    if (expected == "time" && std::ranges::contains(names, "date", foldName)) {
      problem = "date and time are two columns; join them, or name the one that is the whole clock";
      continue;
    }
    return ClockColumn{static_cast<std::size_t>(match - names.begin()),
                       splitTimeUnit(*match).second};
  }
  if (!isRequired) return std::nullopt;
  throw text::InputError(std::format("a bound has a unit of time, and {}", problem))
      .withField("time");
}

}  // namespace tactus::detail::monitor
