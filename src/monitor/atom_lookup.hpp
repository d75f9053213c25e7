// Matches the names in a trace with the atoms of the formula.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/interning.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::monitor {

class AtomLookup {
 public:
  explicit AtomLookup(const logic::FormulaManager& formulas);

  // The atom that equals `name` in Unicode normalization form C, or else the only one that equals
  // it under `foldName`.
  [[nodiscard]] std::optional<logic::AtomId> findAtom(std::string_view name) const;
  // An atom whose words occur consecutively in `words`, as `alarm` does in `state=alarm`.
  [[nodiscard]] std::optional<logic::AtomId> findEmbeddedAtom(
      const std::vector<std::string>& words) const;
  [[nodiscard]] bool hasNonAsciiAtom() const { return hasNonAsciiAtom_; }

 private:
  base::HashMap<std::string, logic::AtomId> atomsByName_;
  base::HashMap<std::string, std::optional<logic::AtomId>>
      atomsByFoldedName_;                                   // nullopt if several match
  base::HashMap<std::string, logic::AtomId> atomsByWords_;  // joined by underscores
  base::HashSet<std::string> firstSegments_;  // of those keys, up to the first underscore
  bool hasNonAsciiAtom_ = false;
};

// Unicode's NFKC_Casefold, which also removes invisible characters, with an underscore for each
// hyphen, space or line end.
std::string foldName(std::string_view name);

// The folded runs of letters, digits, underscores and inner hyphens in `text`.
std::vector<std::string> splitWords(std::string_view text);

// Replaces each ANSI escape sequence with `escapeReplacement`, and each non-ASCII space with
// U+0020.
std::string stripFormatting(std::string_view text, std::string_view escapeReplacement = "");

// Replaces with a space each colour code whose ESC was dropped or spelt out, as in `^[[31m`.
std::string blankStoredColourCodes(std::string_view text);

bool isAsciiText(std::string_view text);

}  // namespace tactus::detail::monitor
