#include "hyper/variable_table.hpp"

#include <charconv>

namespace tactus::detail::hyper {

VariableId VariableTable::declareVariable(std::string_view name, std::size_t width,
                                          std::size_t elementCount) {
  names.intern(name);
  const VariableId variable = variables.add(
      {base::toId<WordId>(words.size()), base::toId<BitId>(owners.size()), width, elementCount});
  for (std::size_t element = 0; element < variables[variable].getWordCount(); ++element) {
    const WordId word = words.add({variable, base::toId<BitId>(owners.size()), width});
    for (std::size_t i = 0; i < width; ++i) owners.add(word);
  }
  return variable;
}

std::optional<std::vector<bool>> parseNumberLiteral(std::string_view token) {
  int radix = 10;
  if (token.starts_with("0x") || token.starts_with("0X")) radix = 16;
  if (token.starts_with("0b") || token.starts_with("0B")) radix = 2;
  if (radix != 10) token.remove_prefix(2);
  if (token.empty() || token.starts_with('_')) return std::nullopt;
  std::vector<bool> bits;
  for (const char& digit : token) {
    if (digit == '_') continue;
    unsigned carry = 0;
    if (std::from_chars(&digit, &digit + 1, carry, radix).ec != std::errc()) return std::nullopt;
    for (std::size_t i = 0; i < bits.size(); ++i, carry /= 2) {
      carry += bits[i] ? static_cast<unsigned>(radix) : 0;
      bits[i] = carry % 2 != 0;
    }
    for (; carry != 0; carry /= 2) bits.push_back(carry % 2 != 0);
    if (bits.size() > kMaxWidth) return std::nullopt;
  }
  return bits;
}

}  // namespace tactus::detail::hyper
