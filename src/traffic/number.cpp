#include "traffic/number.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <format>
#include <system_error>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::traffic {
namespace {

constexpr Coord kMaxMagnitude = kUnit * 1'000'000'000'000;

Coord getMagnitude(Coord number) {
  return number < 0 ? -number : number;
}

Coord computeGcd(Coord a, Coord b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}

std::optional<int> parseExponent(std::string_view text) {
  if (text.empty()) return 0;
  text.remove_prefix(text.substr(1).starts_with('+') ? 2 : 1);
  std::int8_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  return error == std::errc() && end == text.data() + text.size() ? std::optional<int>(exponent)
                                                                  : std::nullopt;
}

}  // namespace

std::optional<Coord> parseDecimal(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  text.remove_prefix(isNegative ? 1 : 0);
  const auto isExponentMarker = [](char c) { return c == 'e' || c == 'E'; };
  std::string_view digits =
      std::string_view(text.begin(), std::find_if(text.begin(), text.end(), isExponentMarker));
  const std::optional<int> exponent = parseExponent(text.substr(digits.size()));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  if (!exponent || digits.size() == (point < digits.size() ? 1 : 0)) return std::nullopt;
  while (digits.size() > point + 1 && digits.back() == '0') digits.remove_suffix(1);
  Coord value = 0;
  int shift = kMaxDecimals + *exponent;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i == point) continue;
    if (digits[i] < '0' || digits[i] > '9' || value > kMaxMagnitude) return std::nullopt;
    value = 10 * value + (digits[i] - '0');
    shift -= i > point ? 1 : 0;
  }
  for (; shift > 0 && value < kMaxMagnitude; --shift) value *= 10;
  if (shift < 0 || value >= kMaxMagnitude / kCoordScaleFactor) return std::nullopt;
  return (isNegative ? -value : value) * kCoordScaleFactor;
}

Coord takeDecimal(text::Scanner& in, std::string_view description) {
  const std::string_view rest = in.getRemainingText();
  const auto skipDigits = [&](std::size_t start) {
    return std::min(rest.find_first_not_of("0123456789.", start), rest.size());
  };
  std::size_t length = skipDigits(rest.starts_with('-') ? 1 : 0);
  if (rest.substr(0, length).find_first_of("0123456789") == std::string_view::npos)
    in.failExpecting(description);
  if (length + 1 < rest.size() && (rest[length] == 'e' || rest[length] == 'E'))
    length = skipDigits(length + 2);
  const std::optional<Coord> number = parseDecimal(rest.substr(0, length));
  if (!number) {
    in.fail(std::format("expected a decimal with up to {} digits before the point and {} after it",
                        kMaxWholeDigits, kMaxDecimals),
            rest);
  }
  in.take(length);
  return *number;
}

std::string formatCoord(Coord number) {
  const std::string_view sign = number < 0 ? "-" : "";
  const Coord size = getMagnitude(number);
  if (size % 3 != 0) {
    const Coord divisor = computeGcd(size, kUnit);
    return std::format("{}{}/{}", sign, size / divisor, kUnit / divisor);
  }
  // A unit is 6 * 10^20, so this counts in 10^-21.
  const Coord fraction = size % kUnit / 3 * 5;
  std::string text = std::format("{}{}.{:021}", sign, size / kUnit, fraction);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::optional<Coord> multiplyDecimals(Coord a, Coord b) {
  const Coord divisor = computeGcd(getMagnitude(a), kUnit);
  const Coord denominator = kUnit / divisor;
  Coord result = 0;
  if (b % denominator != 0 || __builtin_mul_overflow(a / divisor, b / denominator, &result) ||
      getMagnitude(result) >= kMaxMagnitude)
    return std::nullopt;
  return result;
}

}  // namespace tactus::detail::traffic
