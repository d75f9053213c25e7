// Whether a controller can meet English requirements, and the minimal sets that none can.
//
// Requirements with disjoint outputs are separate games. Within a component, the requirements on
// each single output are tried first, and then growing prefixes, since conflicts are mostly small
// and a game's cost grows quickly with its size.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "english/requirement_check.hpp"
#include "english/requirement_file.hpp"
#include "tactus/english.hpp"

namespace tactus::detail::api {

// Sets `result.inputs` and `result.outputs`. Throws `InputError`.
void resolveInterface(const english::RequirementFile& file, const logic::FormulaManager& formulas,
                      EnglishResult& result, base::Budget& budget);

class RealizabilityChecker {
 public:
  // `inputs` and `inexactNames` are sets of atoms and signals. A requirement with one of the
  // latter, or with a comparison of an input with an output, is omitted.
  RealizabilityChecker(const english::RequirementFile& file, logic::FormulaManager& formulas,
                       std::vector<std::string> inputs, std::vector<std::string> inexactNames,
                       base::Budget& budget);

  // The index of an omitted requirement. If it is an assumption, no conflict is found.
  [[nodiscard]] std::optional<std::size_t> findOmitted() const { return omitted_; }
  // Whether the requirements that are in no extracted conflict are unrealizable.
  bool hasConflict();
  // `hasConflict` must have returned true. Removes a minimal conflict, and returns it.
  english::Indices extractConflict();
  CounterPlay findPlay(const english::Indices& conflict);

 private:
  struct Game;

  [[nodiscard]] bool isExact(std::size_t index, const std::vector<std::string>& names) const;
  [[nodiscard]] bool isUnrealizable(const english::Indices& indices) const;
  [[nodiscard]] std::vector<english::Indices> listCandidates(
      const english::Indices& component) const;

  const english::RequirementFile& file_;
  logic::FormulaManager& formulas_;
  std::vector<std::string> inputs_;
  std::vector<std::string> inexactNames_;
  base::Budget& budget_;
  std::optional<std::size_t> omitted_;
  std::vector<std::vector<std::string>> outputs_;  // of each requirement
  std::vector<english::Indices> candidates_;       // the next to try is last
  std::vector<bool> isRemoved_;
};

}  // namespace tactus::detail::api
