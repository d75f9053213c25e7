#include "logic/decimal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace tactus::detail::logic {
namespace {

constexpr auto kPowersOfTen = [] {
  std::array<Decimal::Mantissa, kMaxDecimalDigits + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

Decimal::Mantissa getPowerOfTen(int exponent) {
  return kPowersOfTen[static_cast<std::size_t>(exponent)];
}

bool hasDigitAt(std::string_view text, std::size_t index) {
  return index < text.size() && text[index] >= '0' && text[index] <= '9';
}

// Returns whether the sign at `index`, if there is one, is a minus.
bool skipSign(std::string_view text, std::size_t& index) {
  if (index == text.size() || (text[index] != '-' && text[index] != '+')) return false;
  return text[index++] == '-';
}

int takeExponent(std::string_view text, std::size_t& index) {
  if (index == text.size() || (text[index] != 'e' && text[index] != 'E')) return 0;
  std::size_t end = index + 1;
  const bool isNegative = skipSign(text, end);
  if (!hasDigitAt(text, end)) return 0;
  int exponent = 0;
  for (index = end; hasDigitAt(text, index); ++index)
    exponent = std::min(exponent * 10 + (text[index] - '0'), 100'000'000);
  return isNegative ? -exponent : exponent;
}

// Appends digits to `number`. Returns false if too many are significant.
bool takeDigits(std::string_view text, std::size_t& index, Decimal& number) {
  // Most numbers fit into 64 bits, which is faster.
  constexpr std::uint64_t kMaxShortMantissa = 1'000'000'000'000'000'000;
  if (number.mantissa < Decimal::Mantissa{kMaxShortMantissa}) {
    auto mantissa = static_cast<std::uint64_t>(number.mantissa);
    for (; hasDigitAt(text, index) && mantissa < kMaxShortMantissa; ++index)
      mantissa = mantissa * 10 + static_cast<std::uint64_t>(text[index] - '0');
    number.mantissa = mantissa;
  }
  for (; hasDigitAt(text, index); ++index) {
    if (number.mantissa < getPowerOfTen(kMaxDecimalDigits - 1)) {
      number.mantissa = number.mantissa * 10 + (text[index] - '0');
    } else if (text[index] == '0') {
      ++number.exponent;
    } else {
      return false;
    }
  }
  return true;
}

bool scaleUp(Decimal::Mantissa& mantissa, int digitCount) {
  return digitCount == 0 || mantissa == 0 ||
         (digitCount <= kMaxDecimalDigits &&
          !__builtin_mul_overflow(mantissa, getPowerOfTen(digitCount), &mantissa));
}

}  // namespace

std::optional<Decimal> takeDecimal(std::string_view& text, char decimalPoint) {
  std::size_t index = 0;
  const bool isNegative = skipSign(text, index);
  const std::size_t start = index;
  Decimal number;
  if (!takeDigits(text, index, number)) return std::nullopt;
  bool hasDigit = index > start;
  if (index < text.size() && text[index] == decimalPoint) {
    const std::size_t fractionStart = ++index;
    if (!takeDigits(text, index, number)) return std::nullopt;
    number.exponent -= static_cast<int>(index - fractionStart);
    hasDigit = hasDigit || index > fractionStart;
  }
  number.exponent += takeExponent(text, index);
  if (!hasDigit || std::abs(number.exponent) > kMaxDecimalExponent) return std::nullopt;
  if (isNegative) number.mantissa = -number.mantissa;
  text.remove_prefix(index);
  return number;
}

bool addProduct(Decimal& sum, const Decimal& a, const Decimal& b) {
  Decimal product{0, a.exponent + b.exponent};
  const int exponent = std::min(sum.exponent, product.exponent);
  return !__builtin_mul_overflow(a.mantissa, b.mantissa, &product.mantissa) &&
         scaleUp(product.mantissa, product.exponent - exponent) &&
         scaleUp(sum.mantissa, std::exchange(sum.exponent, exponent) - exponent) &&
         !__builtin_add_overflow(sum.mantissa, product.mantissa, &sum.mantissa);
}

std::optional<std::int64_t> roundToInteger(const Decimal& number) {
  Decimal::Mantissa magnitude = number.mantissa < 0 ? -number.mantissa : number.mantissa;
  if (number.exponent < -kMaxDecimalDigits) return 0;
  if (number.exponent < 0) {
    const Decimal::Mantissa divisor = getPowerOfTen(-number.exponent);
    magnitude = (magnitude + divisor / 2) / divisor;
  } else if (!scaleUp(magnitude, number.exponent)) {
    return std::nullopt;
  }
  if (magnitude > std::numeric_limits<std::int64_t>::max()) return std::nullopt;
  return static_cast<std::int64_t>(number.mantissa < 0 ? -magnitude : magnitude);
}

double convertToDouble(const Decimal& number) {
  return static_cast<double>(number.mantissa) * std::pow(10.0, number.exponent);
}

}  // namespace tactus::detail::logic
