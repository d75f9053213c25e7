// Exact positions and lengths, in fixed point.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/scanner.hpp"

namespace tactus::detail::traffic {

__extension__ using Coord = __int128;

inline constexpr int kMaxWholeDigits = 12;
inline constexpr int kMaxDecimals = 18;
// Leaves representable values between any two decimals, for the chop points of evidence and for
// thirds.
inline constexpr Coord kCoordScaleFactor = 600;
inline constexpr Coord kUnit = kCoordScaleFactor * 1'000'000'000'000'000'000;
// Greater than any input number, and than any sum in a formula.
inline constexpr Coord kInfiniteCoord = kUnit * 1'000'000'000'000'000;

// Parses a decimal such as -3.25 or 1e-3. Returns nothing if it is malformed or has too many
// digits.
std::optional<Coord> parseDecimal(std::string_view text);
Coord takeDecimal(text::Scanner& in, std::string_view description);

inline double toMetres(Coord number) {
  return static_cast<double>(number) / static_cast<double>(kUnit);
}

// Formats an exact decimal, or else a fraction.
std::string formatCoord(Coord number);

// The product of two decimals, unless it has too many digits.
std::optional<Coord> multiplyDecimals(Coord a, Coord b);

}  // namespace tactus::detail::traffic
