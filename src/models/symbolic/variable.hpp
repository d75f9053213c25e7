// The finite-domain variables of a symbolic model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::models {

inline constexpr std::size_t kMaxModelBits = 16'000;

enum class VariableId : std::uint32_t {};

enum class VariableType : std::uint8_t { Boolean, Integer, Enumeration, UnsignedWord, SignedWord };

// An agent's action, or an input, is a variable that is not part of the state.
struct Variable {
  std::string name;  // as in "Train.position" and "Train.Action"
  logic::AgentId owner;
  VariableType type = VariableType::Enumeration;
  bool isAction = false;
  // It records something about the last transition, and no transition depends on it. It is left
  // out of evidence and of the number of states.
  bool isAuxiliary = false;
  std::int64_t minValue = 0;
  std::uint64_t domainSize = 1;  // modulo 2^64; values are numbered from 0
  std::vector<std::string> symbols = {};

  // Whether evidence shows it. An agent without actions has an action variable without symbols.
  [[nodiscard]] bool isVisible() const {
    return !isAuxiliary && (!isAction || type != VariableType::Enumeration || !symbols.empty());
  }
  [[nodiscard]] std::size_t getBitWidth() const;
  [[nodiscard]] std::string formatValue(std::uint64_t value) const;
};

using VariableTable = base::IdVector<VariableId, Variable>;

struct VariableValue {
  VariableId variable;
  std::uint64_t value;

  auto operator<=>(const VariableValue&) const = default;
};

}  // namespace tactus::detail::models
