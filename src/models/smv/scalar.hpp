// The single values of SMV as circuits, and the operators on them with their type rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aig/bit_vector.hpp"
#include "models/symbolic/variable.hpp"

namespace tactus::detail::models::smv {

inline constexpr std::size_t kMaxWordWidth = 1024;

enum class SymbolId : std::uint32_t {};

// The caller adds the location.
struct TypeError {
  std::string message;
};

struct Scalar {
  // A symbolic value may also be an integer, as in the type {idle, 1, 2}.
  enum class Type : std::uint8_t { Boolean, Integer, Symbolic, UnsignedWord, SignedWord };

  [[nodiscard]] bool isWord() const { return type >= Type::UnsignedWord; }
  // Throws `TypeError` unless it is Boolean.
  [[nodiscard]] aig::Literal getCondition() const;
  // The value of a constant integer or word.
  [[nodiscard]] std::optional<std::int64_t> getConstant() const;
  [[nodiscard]] std::string describeType() const;

  Type type = Type::Boolean;
  aig::BitVector bits = {};  // an integer is in two's complement
  // Bounds on an integer, while each variable is in its domain.
  std::int64_t minValue = 0;
  std::int64_t maxValue = 0;
  aig::Literal isInteger = aig::Literal::False;
  // Sorted. Each has the condition under which it is the value.
  std::vector<std::pair<SymbolId, aig::Literal>> symbols = {};
  // A variable whose bits feed `bits`. The variable order interleaves those that are combined.
  std::optional<VariableId> origin = {};
};

Scalar makeBoolean(aig::Literal value);
Scalar makeInteger(std::int64_t value);
Scalar makeSymbol(SymbolId symbol);
// `token` is as in 0ud8_11. Throws `TypeError`.
Scalar parseWordConstant(std::string_view token);

// Each function throws `TypeError` for operands that its operator does not take.
class ScalarOperators {
 public:
  explicit ScalarOperators(aig::Graph& graph) : graph_(graph) {}

  // The integer `offset` plus the unsigned `bits`, which is at most `maxValue`.
  Scalar addOffset(aig::BitVector bits, std::int64_t offset, std::int64_t maxValue);

  static Scalar complement(Scalar operand);
  Scalar negate(const Scalar& operand);
  // `token` is the operator as SMV spells it.
  Scalar applyConnective(std::string_view token, Scalar left, const Scalar& right);
  aig::Literal compare(std::string_view token, const Scalar& left, const Scalar& right);
  Scalar applyArithmetic(std::string_view token, const Scalar& left, const Scalar& right);
  Scalar shift(std::string_view token, Scalar word, const Scalar& distance);
  static Scalar concatenate(const Scalar& left, Scalar right);
  static Scalar slice(const Scalar& word, std::int64_t high, std::int64_t low);
  Scalar callFunction(std::string_view name, std::vector<Scalar> arguments);
  Scalar select(aig::Literal condition, const Scalar& ifTrue, const Scalar& ifFalse);

  // Whether the integer or word `value` is from `first` to `last`.
  aig::Literal isBetween(const Scalar& value, std::int64_t first, std::int64_t last);

  // Pairs of variables that some operator has combined.
  std::vector<std::pair<VariableId, VariableId>> links;

 private:
  aig::Literal isEqual(const Scalar& left, const Scalar& right);
  aig::Literal isLess(const Scalar& left, const Scalar& right);
  Scalar convertToInteger(const Scalar& operand);
  std::optional<VariableId> linkOrigins(const Scalar& left, const Scalar& right);

  aig::Graph& graph_;
};

}  // namespace tactus::detail::models::smv
