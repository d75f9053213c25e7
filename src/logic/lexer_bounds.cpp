// The lexer's part for the bounds of temporal operators, in the spellings of Spot and R2U2: `X[3]`,
// `F[0:3]`, `G[1..3]`, `U[2,4]` and `G[2:]`. With units, as in `F[0,2s]`, they are in time.
#include <algorithm>
#include <charconv>
#include <format>
#include <utility>

#include "logic/comparison_parser.hpp"
#include "logic/expansion/definitions.hpp"
#include "logic/lexer.hpp"
#include "logic/time_bounds.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

std::string_view getLeadingDigits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

}  // namespace

// In Tactus's syntax square brackets also group, and 0 and 1 are constants, as in `F[1 & p]`.
bool Lexer::areBoundsNext() const {
  std::string_view ahead = text::stripLeadingSpaces(rest_);
  if (!ahead.starts_with('[')) return false;
  ahead = text::stripLeadingSpaces(ahead.substr(1));
  if (mayHaveComparison_ && isComparisonNext(ahead)) return false;
  if (definitions_ != nullptr && definitions_->isComputedBoundNext(ahead)) return true;
  if (takeDuration(ahead)) return true;
  const std::string_view digits = getLeadingDigits(ahead);
  if (digits.empty()) return ahead.starts_with("!]") || ahead.starts_with(':');
  if (digits != "0" && digits != "1") return true;
  ahead = text::stripLeadingSpaces(ahead.substr(1));
  return ahead.starts_with("to") ||
         (!ahead.empty() && std::string_view("],:.!").contains(ahead[0]));
}

// Adds them to the last token.
void Lexer::scanBounds() {
  Token& token = queue_.back();
  skipBlanks();
  const std::string_view start = rest_;
  if (token.op == Op::WeakUntil || token.op == Op::StrongRelease)
    fail(std::format("{} takes no bounds; use U or R, as in p U[2,4] q", token.text), peekWord());
  accept("[");
  const std::optional<Bound> writtenFirst = scanBound();
  if (!writtenFirst && (token.op != Op::Next || !rest_.starts_with('!')))
    failExpecting("a number", peekWord(), "; write bounds as in X[3] or F[0,3]");
  const Bound first = writtenFirst.value_or(Bound{1});
  if (isShift(token.op) && first.hasUnit)
    fail(std::format("{} counts steps; for a time, write F[1s,2s]", token.text), start);
  token.bounds = makeBounds(first, isShift(token.op) ? first : scanLastBound(), start);
  token.hasStrongMark = (options_.syntax == Syntax::Spot || token.op == Op::Next) && accept("!");
  if (!accept("]"))
    failExpecting("']'", peekWord(), "; bounds are whole numbers of steps, as in X[3] or F[0,3]");
  token.text = getTextSince(token.text);
}

// Only Spot accepts bounds in descending order.
StepBounds Lexer::makeBounds(Bound first, std::optional<Bound> last,
                             std::string_view source) const {
  const auto formatBound = [](Bound bound) {
    return bound.hasUnit ? formatTimeSpan(bound.value) : std::to_string(bound.value);
  };
  if (last && first.hasUnit != last->hasUnit && (first.hasUnit ? *last : first).value != 0)
    fail("only one bound has a unit; give both one, as in F[1s,2s]", source);
  if (last && last->value < first.value) {
    if (options_.syntax != Syntax::Spot) {
      fail(std::format("the first bound {0} exceeds the second; write [{1},{0}]",
                       formatBound(first), formatBound(*last)),
           source);
    }
    std::swap(first, *last);
  }
  if (!first.hasUnit && !last.value_or(first).hasUnit) {
    return {static_cast<std::uint32_t>(first.value),
            last ? static_cast<std::uint32_t>(last->value) : StepBounds::kInfinite};
  }
  if (!options_.acceptsTimeUnits)
    fail("a bound with a unit needs the clock of a log, which only monitor has; give steps",
         source);
  const std::optional<StepBounds> bounds =
      makeTimeBounds(first.value, last ? std::optional(last->value) : std::nullopt);
  if (!bounds) fail("a bound has at most nine digits, and is at most 1e9 seconds", source);
  return *bounds;
}

std::optional<Lexer::Bound> Lexer::scanLastBound() {
  if (!accept(",") && !accept(":") && !accept("..") && !accept("to"))
    failExpecting("',' and a second bound", peekWord(), "; write bounds as in F[0,3]");
  const std::optional<Bound> last = scanBound();
  if (!last && (accept("$") || accept("inf") || accept("∞"))) skipBlanks();
  return last;
}

std::optional<Lexer::Bound> Lexer::scanBound() {
  skipBlanks();
  if (const std::optional<std::int64_t> duration = takeDuration(rest_)) {
    skipBlanks();
    return Bound{*duration, true};
  }
  if (definitions_ != nullptr && definitions_->isComputedBoundNext(rest_)) {
    const std::string_view start = rest_;
    const std::int64_t count = definitions_->takeNumber(rest_);
    if (count < 0 || std::cmp_greater(count, kMaxStepBound))
      fail(std::format("the step bound {} is not between 0 and {}", count, kMaxStepBound), start);
    skipBlanks();
    return Bound{count};
  }
  const std::string_view digits = getLeadingDigits(rest_);
  if (digits.empty()) return std::nullopt;
  std::uint32_t count = kMaxStepBound + 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (count > kMaxStepBound)
    fail(std::format("the step bound exceeds the maximum {}", kMaxStepBound), digits);
  rest_.remove_prefix(digits.size());
  skipBlanks();
  return Bound{count};
}

}  // namespace tactus::detail::logic
