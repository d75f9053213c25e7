#include "models/symbolic/variable.hpp"

#include <bit>
#include <format>

namespace tactus::detail::models {

std::size_t Variable::getBitWidth() const {
  return 64 - static_cast<std::size_t>(std::countl_zero(domainSize - 1));
}

std::string Variable::formatValue(std::uint64_t value) const {
  if (type == VariableType::Enumeration) return symbols[static_cast<std::size_t>(value)];
  if (type == VariableType::Boolean) return value == 0 ? "false" : "true";
  if (type == VariableType::Integer)
    return std::to_string(minValue + static_cast<std::int64_t>(value));
  const bool isSigned = type == VariableType::SignedWord;
  const bool isNegative = isSigned && value >> (getBitWidth() - 1) != 0;
  return std::format("{}0{}d{}_{}", isNegative ? "-" : "", isSigned ? 's' : 'u', getBitWidth(),
                     isNegative ? domainSize - value : value);
}

}  // namespace tactus::detail::models
