#include "monitor/clock.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <format>

#include "logic/decimal.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::int64_t kMinute = 60 * logic::kNanosecondsPerSecond;
constexpr std::int64_t kDay = kMinute * 24 * 60;
// Nanoseconds since 1970 fit into 64 bits for these.
constexpr int kMinYear = 1700;
constexpr int kMaxYear = 2250;

// Each function leaves `isValid` false after a mismatch.
struct IsoScanner {
  std::string_view rest;
  bool isValid = true;

  bool accept(std::string_view characters) {
    const bool isPresent = !rest.empty() && characters.contains(rest[0]);
    if (isPresent) rest.remove_prefix(1);
    return isPresent;
  }

  int takeNumber(std::size_t digitCount, int maxValue) {
    int value = 0;
    for (; digitCount > 0 && !rest.empty() && rest[0] >= '0' && rest[0] <= '9'; --digitCount) {
      value = value * 10 + (rest[0] - '0');
      rest.remove_prefix(1);
    }
    isValid = isValid && digitCount == 0 && value <= maxValue;
    return value;
  }

  std::int64_t takeDate() {
    const int year = takeNumber(4, kMaxYear);
    accept("-");
    const auto month = static_cast<unsigned>(takeNumber(2, 12));
    accept("-");
    const std::chrono::year_month_day date{
        std::chrono::year(year), std::chrono::month(month),
        std::chrono::day(static_cast<unsigned>(takeNumber(2, 31)))};
    isValid = isValid && date.ok() && year >= kMinYear;
    return isValid ? std::chrono::sys_days(date).time_since_epoch().count() * kDay : 0;
  }

  std::int64_t takeTimeOfDay() {
    const int hour = takeNumber(rest.find(':') == 1 ? 1 : 2, 24);
    isValid = isValid && accept(":");
    std::int64_t time = (hour * 60 + takeNumber(2, 59)) * kMinute;
    if (!accept(":")) return time;
    time += takeNumber(2, 60) * logic::kNanosecondsPerSecond;
    if (!accept(".,")) return time;
    for (std::int64_t unit = logic::kNanosecondsPerSecond / 10;
         !rest.empty() && rest[0] >= '0' && rest[0] <= '9'; unit /= 10)
      time += takeNumber(1, 9) * unit;
    return time;
  }

  std::optional<std::int64_t> takeZoneOffset() {
    accept(" ");
    if (accept("Zz")) return 0;
    const int sign = rest.starts_with('-') ? -1 : 1;
    if (!accept("+-")) return std::nullopt;
    const int hours = takeNumber(2, 23);
    accept(":");
    return sign * (hours * 60 + (rest.empty() ? 0 : takeNumber(2, 59)));
  }
};

// The point and the significant digits of `remainder / unit`, which is below 1.
std::string formatFraction(std::int64_t remainder, std::int64_t unit) {
  constexpr std::size_t kMaxLength = 10;
  std::string text = remainder == 0 ? "" : ".";
  for (; remainder != 0 && text.size() < kMaxLength; remainder = remainder * 10 % unit)
    text += static_cast<char>('0' + remainder * 10 / unit);
  return text;
}

// The product, for the usual time that needs neither rounding nor 128 bits.
std::optional<std::int64_t> scaleShortNumber(const logic::Decimal& number,
                                             const logic::Decimal& scale) {
  static constexpr auto kPowersOfTen = std::to_array<std::int64_t>(
      {1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000});
  const int exponent = number.exponent + scale.exponent;
  auto product = static_cast<std::int64_t>(number.mantissa);
  if (exponent < 0 || exponent >= std::ssize(kPowersOfTen) || product != number.mantissa ||
      __builtin_mul_overflow(product, static_cast<std::int64_t>(scale.mantissa), &product) ||
      __builtin_mul_overflow(product, kPowersOfTen[static_cast<std::size_t>(exponent)], &product))
    return std::nullopt;
  return product;
}

}  // namespace

Clock::Clock(std::int64_t unit) : unit_(unit), scale_{unit} {
  for (; scale_.mantissa % 10 == 0; scale_.mantissa /= 10) ++scale_.exponent;
}

std::optional<Clock::Timestamp> Clock::parseIsoTime(std::string_view cell) {
  IsoScanner scanner{cell};
  Timestamp time{Notation::TimeOfDay, 0};
  if (cell.find('-') == 4) time = {Notation::LocalDateTime, scanner.takeDate()};
  if (time.notation == Notation::TimeOfDay || scanner.accept("Tt "))
    time.nanoseconds += scanner.takeTimeOfDay();
  if (time.notation == Notation::LocalDateTime) {
    if (const std::optional<std::int64_t> offset = scanner.takeZoneOffset())
      time = {Notation::ZonedDateTime, time.nanoseconds - *offset * kMinute, *offset};
  }
  return scanner.isValid && scanner.rest.empty() ? std::optional(time) : std::nullopt;
}

std::optional<Clock::Timestamp> Clock::parseTime(std::string_view cell, char decimalPoint) const {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), count);
  if (error == std::errc() && end == cell.data() + cell.size() &&
      !__builtin_mul_overflow(count, unit_, &count))
    return Timestamp{Notation::Number, count};
  std::string_view rest = cell;
  const std::optional<logic::Decimal> number = logic::takeDecimal(rest, decimalPoint);
  if (!number || !rest.empty()) return parseIsoTime(cell);
  if (const std::optional<std::int64_t> nanoseconds = scaleShortNumber(*number, scale_))
    return Timestamp{Notation::Number, *nanoseconds};
  if (logic::Decimal product; logic::addProduct(product, *number, scale_)) {
    if (const std::optional<std::int64_t> nanoseconds = logic::roundToInteger(product))
      return Timestamp{Notation::Number, *nanoseconds};
  }
  throw text::InputError(
      std::format("the time '{}' is too large; a number is in seconds, unless the column is "
                  "selected with a unit, as in "
                  "timestamp:ms",
                  text::abbreviateText(cell)));
}

std::int64_t Clock::readTime(std::string_view cell, char decimalPoint) {
  const auto fail = [&](std::string_view problem) {
    return text::InputError(std::format("the time '{}' {}", text::abbreviateText(cell), problem));
  };
  const std::optional<Timestamp> timestamp = parseTime(cell, decimalPoint);
  if (!timestamp) throw fail("is neither a number of seconds nor like 2026-01-31T12:00:00.5Z");
  if (!origin_) origin_ = timestamp;
  if (timestamp->notation != origin_->notation)
    throw fail(std::format("has another form than the first, {}", formatTime(0)));
  if (timestamp->nanoseconds < origin_->nanoseconds + lastTime_)
    throw fail(std::format("goes backwards: the previous one is {}", formatTime(lastTime_)));
  std::int64_t time = 0;
  if (__builtin_sub_overflow(timestamp->nanoseconds, origin_->nanoseconds, &time) ||
      time > kMaxLogDuration)
    throw fail("is more than 126 years after the first");
  return lastTime_ = time;
}

std::string Clock::formatTime(std::int64_t time) const {
  const auto [notation, start, zoneOffset] = origin_.value_or(Timestamp{Notation::Number, 0});
  time += start + zoneOffset * kMinute;
  if (notation == Notation::Number) {
    return std::format("{}{}{}", time < 0 ? "-" : "", std::abs(time / unit_),
                       formatFraction(std::abs(time % unit_), unit_));
  }
  const std::int64_t timeOfDay = (time % kDay + kDay) % kDay;
  std::string text = std::format(
      "{:02}:{:02}:{:02}{}", timeOfDay / kMinute / 60, timeOfDay / kMinute % 60,
      timeOfDay % kMinute / logic::kNanosecondsPerSecond,
      formatFraction(timeOfDay % logic::kNanosecondsPerSecond, logic::kNanosecondsPerSecond));
  if (notation == Notation::TimeOfDay) return text;
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days((time - timeOfDay) / kDay))};
  text = std::format("{}-{:02}-{:02}T{}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()}, text);
  if (notation == Notation::LocalDateTime) return text;
  if (zoneOffset == 0) return text + "Z";
  return std::format("{}{}{:02}:{:02}", text, zoneOffset < 0 ? '-' : '+', std::abs(zoneOffset) / 60,
                     std::abs(zoneOffset) % 60);
}

}  // namespace tactus::detail::monitor
