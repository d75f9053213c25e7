// Exact decimal numbers of a fixed size, for the constants of formulas and the cells of logs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tactus::detail::logic {

inline constexpr int kMaxDecimalDigits = 38;
inline constexpr int kMaxDecimalExponent = 400;

// `mantissa` times ten to the power of `exponent`.
struct Decimal {
  __extension__ using Mantissa = __int128;

  Mantissa mantissa = 0;
  int exponent = 0;
};

// Removes a number such as `-1.5e3` from the start of `text`. If there is none, or it exceeds the
// limits above, it returns nullopt and leaves `text` unchanged.
std::optional<Decimal> takeDecimal(std::string_view& text, char decimalPoint = '.');

// Adds the product of `a` and `b` to `sum`. Returns false on overflow, with `sum` unspecified.
bool addProduct(Decimal& sum, const Decimal& a, const Decimal& b);

// The nearest integer, if its magnitude is below 2^63.
std::optional<std::int64_t> roundToInteger(const Decimal& number);

// Approximate, for pictures.
double convertToDouble(const Decimal& number);

}  // namespace tactus::detail::logic
