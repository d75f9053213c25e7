// Checks the formula's ambiguous words, such as `XD`, against the names in a trace.
//
// A word is pending until it occurs in the trace, since `D` may still occur and make it an error.
// Only a reading with F or X counts: any other is false, like the word, while its atoms are false.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/interning.hpp"
#include "logic/ambiguous_words.hpp"
#include "monitor/trace_monitor.hpp"

namespace tactus::detail::monitor {

class AmbiguityTracker {
 public:
  // `words` must outlive this object.
  AmbiguityTracker(logic::FormulaManager& formulas,
                   std::span<const logic::Requirement> requirements,
                   const logic::AmbiguousWords& words, base::Budget& budget);

  // `name` occurs in the trace, and is `atom` if that is set. Throws `InputError`, located in the
  // formula, if a word splits into operators and `name`.
  void recordName(std::string_view name, std::optional<logic::AtomId> atom);
  // Whether the conclusive verdict of `activeStates` may depend on how a pending word is read.
  [[nodiscard]] bool isVerdictProvisional(const ActiveStates& activeStates) const;

 private:
  struct Operand {
    std::string name;
    logic::AtomId word;
  };

  const logic::AmbiguousWords& words_;
  base::HashMap<std::string, Operand> operandsByFoldedName_;
  base::HashSet<logic::AtomId> pendingWords_;
  std::vector<std::vector<logic::AtomId>> atomsByRequirement_;
};

}  // namespace tactus::detail::monitor
