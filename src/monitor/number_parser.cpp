#include "monitor/number_parser.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <string>

#include "monitor/atom_lookup.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

std::optional<logic::Decimal> parseInfinity(std::string_view cell) {
  const int sign = cell.starts_with('-') ? -1 : 1;
  const std::string word = foldName(cell.substr(sign < 0 || cell.starts_with('+') ? 1 : 0));
  if (word != "inf" && word != "infinity") return std::nullopt;
  return logic::Decimal{sign, kInfinityExponent};
}

// Whether `cell` is like 1,234, where the comma may separate thousands.
bool mayHaveThousandsComma(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t comma = cell.find(',');
  return comma >= 1 && comma <= 3 && cell[0] != '0' && cell.size() == comma + 4;
}

[[noreturn]] void rejectMixedNotation(std::string_view cell) {
  throw text::InputError(
      std::format("with '{}', the numbers have both points and commas, so one of them may separate "
                  "thousands; remove those separators",
                  text::abbreviateText(cell)));
}

}  // namespace

// A comma is a decimal point once a number has shown that it is.
char NumberParser::findDecimalPoint(std::string_view cell) {
  const auto mark = std::ranges::find_if(cell, [](char c) { return c == ',' || c == ':'; });
  if (mark == cell.end() || *mark == ':') return '.';  // the latter is a time in ISO 8601
  if (hasDecimalPoint_) rejectMixedNotation(cell);
  hasDecimalComma_ = hasDecimalComma_ || isSemicolonSeparated_ || !mayHaveThousandsComma(cell);
  if (hasDecimalComma_) return ',';
  throw text::InputError(std::format(
      "the comma in '{}' may be a decimal point or separate thousands; write a point, or no comma",
      text::abbreviateText(cell)));
}

std::optional<logic::Decimal> NumberParser::parseNumber(std::string_view cell) {
  std::string_view rest = cell;
  std::optional<logic::Decimal> number = logic::takeDecimal(rest);
  if (rest.empty()) {
    hasDecimalPoint_ = hasDecimalPoint_ || (number && number->exponent != 0 && cell.contains('.'));
    if (hasDecimalPoint_ && hasDecimalComma_) rejectMixedNotation(cell);
    return number;
  }
  rest = cell;
  number = logic::takeDecimal(rest, ',');
  return rest.empty() && findDecimalPoint(cell) == ',' ? number : parseInfinity(cell);
}

}  // namespace tactus::detail::monitor
