// The numbers of one log, which has either decimal points or decimal commas.
#pragma once

#include <optional>
#include <string_view>

#include "logic/decimal.hpp"

namespace tactus::detail::monitor {

// An infinity is beyond every number that a formula or a log can have.
inline constexpr int kInfinityExponent = 4 * logic::kMaxDecimalExponent;

// Its functions throw `InputError`, without a location, if the notation is ambiguous or mixed.
class NumberParser {
 public:
  void setSeparator(char separator) { isSemicolonSeparated_ = separator == ';'; }

  std::optional<logic::Decimal> parseNumber(std::string_view cell);
  // `cell` is a number or a time.
  char findDecimalPoint(std::string_view cell);

 private:
  bool isSemicolonSeparated_ = false;
  bool hasDecimalComma_ = false;  // in some number so far
  bool hasDecimalPoint_ = false;
};

}  // namespace tactus::detail::monitor
