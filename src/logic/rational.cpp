#include "logic/rational.hpp"

#include <cstdlib>

namespace tactus::detail::logic {

Rational convertToRational(const Decimal& number) {
  const Rational scale(pow(BigInteger(10), static_cast<unsigned>(std::abs(number.exponent))));
  const Rational mantissa{BigInteger(number.mantissa)};
  return number.exponent < 0 ? mantissa / scale : mantissa * scale;
}

std::optional<Decimal> convertToDecimal(const Rational& number) {
  Rational scaled = number;
  int exponent = 0;
  for (; denominator(scaled) % 2 == 0 || denominator(scaled) % 5 == 0; --exponent) scaled *= 10;
  BigInteger mantissa = numerator(scaled);
  for (; mantissa != 0 && mantissa % 10 == 0; ++exponent) mantissa /= 10;
  if (denominator(scaled) != 1 || abs(mantissa) >= pow(BigInteger(10), kMaxDecimalDigits))
    return std::nullopt;
  return Decimal{static_cast<Decimal::Mantissa>(mantissa), exponent};
}

Rational roundDown(const Rational& number) {
  const Rational truncated(numerator(number) / denominator(number));
  return truncated > number ? truncated - 1 : truncated;
}

std::string formatRational(const Rational& number) {
  const std::optional<Decimal> decimal = convertToDecimal(abs(number));
  if (!decimal || decimal->exponent >= 0) return number.str();
  const auto fractionLength = static_cast<std::size_t>(-decimal->exponent);
  std::string digits = BigInteger(decimal->mantissa).str();
  if (digits.size() <= fractionLength) digits.insert(0, fractionLength + 1 - digits.size(), '0');
  return (number < 0 ? "-" : "") + digits.insert(digits.size() - fractionLength, ".");
}

}  // namespace tactus::detail::logic
