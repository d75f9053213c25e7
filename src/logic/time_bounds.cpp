#include "logic/time_bounds.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "logic/decimal.hpp"
#include "logic/formula_builder.hpp"
#include "logic/lexer.hpp"
#include "logic/words.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

constexpr auto kTimeUnits = std::to_array<std::pair<std::string_view, std::int64_t>>({
    {"s sec secs second seconds", kNanosecondsPerSecond},
    {"ms msec millis millisecond milliseconds", 1'000'000},
    {"us µs μs usec micros microsecond microseconds", 1000},
    {"ns nsec nanos nanosecond nanoseconds", 1},
    {"min mins minute minutes", 60 * kNanosecondsPerSecond},
    {"h hr hour hours", 3600 * kNanosecondsPerSecond},
    {"day days", 86'400 * kNanosecondsPerSecond},
    {"week weeks", 604'800 * kNanosecondsPerSecond},
});

}  // namespace

std::optional<std::int64_t> findTimeUnit(std::string_view word) {
  for (const auto& [spellings, duration] : kTimeUnits) {
    for (const auto spelling : std::views::split(spellings, ' ')) {
      if (std::string_view(spelling) == word) return duration;
    }
  }
  return std::nullopt;
}

std::optional<std::int64_t> takeDuration(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<Decimal> number = takeDecimal(rest);
  if (!number || number->mantissa < 0) return std::nullopt;
  rest = text::stripLeadingSpaces(rest);
  // The micro sign is no word character.
  const std::size_t prefixSize = rest.starts_with("µ") ? std::string_view("µ").size() : 0;
  const std::string_view word =
      rest.substr(0, prefixSize + getLeadingWord(rest.substr(prefixSize)).size());
  const std::optional<std::int64_t> unit = findTimeUnit(word);
  if (!unit) return std::nullopt;
  text = rest.substr(word.size());
  Decimal duration;
  if (!addProduct(duration, *number, {*unit})) return kMaxDuration + 1;
  return roundToInteger(duration).value_or(kMaxDuration + 1);
}

std::string formatTimeSpan(std::int64_t duration) {
  const auto [spellings, unit] = *std::ranges::find_if(
      kTimeUnits, [&](const auto& entry) { return duration % entry.second == 0; });
  return std::to_string(duration / unit).append(spellings.substr(0, spellings.find(' ')));
}

std::optional<StepBounds> makeTimeBounds(std::int64_t first, std::optional<std::int64_t> last) {
  const std::int64_t reach = std::max(first, last.value_or(0));
  const std::int64_t unit = reach == 0 ? kNanosecondsPerSecond : std::gcd(first, reach);
  if (reach > kMaxDuration || reach / unit > std::int64_t{kMaxStepBound}) return std::nullopt;
  if (first == 0 && !last) return StepBounds();
  return StepBounds{static_cast<std::uint32_t>(first / unit),
                    last ? static_cast<std::uint32_t>(*last / unit) : StepBounds::kInfinite, unit};
}

std::int64_t computeTimeStep(const FormulaManager& formulas, FormulaId f, base::Budget& budget) {
  if (!formulas.hasTimeBounds()) return 0;
  std::int64_t step = 0;
  FormulaMap visited;
  rewriteBottomUp(
      formulas, f, visited, budget, [&](FormulaId g) { return formulas.getTraits(g).hasBounds; },
      [&](FormulaId g, const std::vector<FormulaId>& /*operands*/) {
        if (formulas.hasOwnBounds(g)) step = std::gcd(step, formulas.getBounds(g).unit);
        return g;
      });
  return step;
}

FormulaId convertTimeBounds(FormulaManager& formulas, FormulaId f, std::int64_t period,
                            base::Budget& budget) {
  FormulaMap results;
  return rewriteBottomUp(
      formulas, f, results, budget, [&](FormulaId g) { return formulas.getTraits(g).hasBounds; },
      [&](FormulaId g, const std::vector<FormulaId>& operands) {
        if (!formulas.hasOwnBounds(g) || formulas.getBounds(g).unit == 0)
          return formulas.replaceOperands(g, operands);
        const StepBounds bounds = formulas.getBounds(g);
        const auto convert = [&](std::uint32_t count) {
          if (count == StepBounds::kInfinite) return count;
          const std::int64_t duration = count * bounds.unit;
          if (duration % period != 0 || duration / period > std::int64_t{kMaxStepBound}) {
            throw text::InputError(
                std::format("the bound {} must be a whole number of steps of {}, and at most {}",
                            formatTimeSpan(duration), formatTimeSpan(period), kMaxStepBound));
          }
          return static_cast<std::uint32_t>(duration / period);
        };
        return formulas.makeBounded(formulas.getOp(g),
                                    {convert(bounds.first), convert(bounds.last)}, operands);
      });
}

}  // namespace tactus::detail::logic
