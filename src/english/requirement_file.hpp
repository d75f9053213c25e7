// One requirement a line, with `#` comments, optional labels such as `R1:`, and declarations; or
// the JSON that FRET exports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/requirement.hpp"

namespace tactus::detail::english {

inline constexpr std::size_t kMaxEnglishBytes = std::size_t{4} << 20U;

struct RequirementFile {
  void addRequirement(logic::Requirement requirement, std::string meaning);

  std::vector<logic::Requirement> requirements;  // at least one
  // For each requirement, its meaning in plain words; empty if `readBackFormula` gives that.
  std::vector<std::string> meanings;
  std::vector<std::size_t> assumptions;  // the indices of those that constrain the environment
  std::optional<std::vector<std::string>> inputs;
  std::optional<std::vector<std::string>> outputs;
  bool mayHaveUnusedNames = false;  // among `inputs`
  std::int64_t period = 0;          // in nanoseconds, or 0 if none is declared
  // The formulas lack the meaning of these atoms, and the definitions of these signals.
  std::vector<logic::AtomId> uninterpretedAtoms;
  std::vector<std::string> definedSignals;
  std::vector<std::string> notes;
  base::HashMap<std::string, std::string> statementsByAction;  // as in `SentenceContext`
};

// A requirement without a label is named after its line. Throws `InputError`.
RequirementFile readRequirementFile(std::string_view text, logic::FormulaManager& formulas,
                                    base::Budget& budget);

// The requirements alone. It also throws `InputError` for an uninterpreted atom.
std::vector<logic::Requirement> parseRequirements(std::string_view text,
                                                  logic::FormulaManager& formulas,
                                                  base::Budget& budget);

// The name of the atom or signal for `phrase`, such as "the door is open".
std::string convertToName(std::string_view phrase);

// Whether `text` parses as requirements, other than as a single atom.
bool isEnglish(std::string_view text, base::Budget& budget);

}  // namespace tactus::detail::english
