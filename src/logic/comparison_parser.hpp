// Parses comparisons of linear expressions, and of a signal with a text. docs/signals.md has the
// grammar.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "logic/formula.hpp"

namespace tactus::detail::logic {

// A number, or the name of a signal.
using NumberOrName = std::variant<std::int64_t, std::string>;

struct ComparisonContext {
  FormulaManager& formulas;
  std::string_view enclosingText;  // for the locations of errors
  // Removes a defined or indexed name from the start of its argument, if there is one.
  std::function<std::optional<NumberOrName>(std::string_view&)> takeReference = {};
};

// A quick test that is false for nearly all texts without a comparison.
bool mayContainComparison(std::string_view text);

// Whether `text` starts with an arithmetic expression and a relation.
bool isComparisonNext(std::string_view text);

// Removes a comparison from the start of `rest`. The result is an atom, a constant if there is no
// signal, or a Boolean combination as for `0 < x < 5`. Throws `InputError`.
FormulaId takeComparison(std::string_view& rest, const ComparisonContext& context);

}  // namespace tactus::detail::logic
