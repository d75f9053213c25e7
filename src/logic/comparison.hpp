// Comparisons of signals, such as `a + b <= 2 * c` and `mode == "fault"`. Each is an atom whose
// name is its text, and the `FormulaManager` that parsed it knows its meaning. Solvers see only
// atoms; `lowering/comparisons.hpp` gives them the relations between those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/decimal.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::logic {

enum class Relation : std::uint8_t { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater };

// Whether a number with the sign of `sign` stands in `relation` to zero.
constexpr bool satisfiesRelation(int sign, Relation relation) {
  if (relation == Relation::NotEqual) return sign != 0;
  if (sign < 0) return relation < Relation::Equal;
  if (sign > 0) return relation > Relation::Equal;
  return relation != Relation::Less && relation != Relation::Greater;
}

// The sum of `terms` and `constant` stands in `relation` to zero, or the one signal to `text`.
struct Comparison {
  struct Term {
    std::string signal;
    Decimal coefficient;
  };

  std::vector<Term> terms;  // not empty, with distinct signals and no zero coefficient
  Decimal constant = {};
  Relation relation = Relation::Equal;
  std::optional<std::string> text = {};
  bool isUntyped = false;  // it is `a == b` or `a != b`, which applies to texts too
};

// `values` has a value for each term of the numeric `comparison`. The result is exact.
bool evaluateComparison(const Comparison& comparison, std::span<const Decimal> values);

// A signal is `Untyped` if it occurs only in equalities with other such signals.
enum class SignalType : std::uint8_t { Untyped, Number, Text };

struct SignalDeclaration {
  std::string name;
  SignalType type = SignalType::Untyped;
};

// The signals of all comparisons, in order of first occurrence. Throws `InputError` if a name has
// two types, or is a Boolean atom too. The error is located in `source`, if that has the name.
std::vector<SignalDeclaration> inferSignalTypes(const FormulaManager& formulas,
                                                std::string_view source = {});

// `names`, with the name of each signal replaced by those of the comparisons that have it.
std::vector<std::string> replaceSignalNames(const FormulaManager& formulas,
                                            std::span<const std::string> names);

// A comparison that has both a signal in `names` and another one.
std::optional<AtomId> findMixedComparison(const FormulaManager& formulas,
                                          std::span<const std::string> names);

}  // namespace tactus::detail::logic
