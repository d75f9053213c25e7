// The state that the parsers of one file's sentences share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::english {

struct SignalDeclarations {
  base::HashMap<std::string, std::string> constants;  // with the text of each value
  base::HashSet<std::string> numbers;
  base::HashSet<std::string> booleans;
};

struct SentenceContext {
  [[noreturn]] void throwError(std::string message, std::string_view location) const;
  // An opaque atom. `location` is that of `name`.
  [[nodiscard]] logic::FormulaId makeQuotedAtom(std::string_view name,
                                                std::string_view location) const;
  // The value of `name` if it is a constant, and otherwise `name`.
  [[nodiscard]] std::string substituteConstant(std::string name) const;
  // `comparison` is in the syntax of formulas. An error is located at `location`.
  [[nodiscard]] logic::FormulaId parseComparison(std::string_view comparison,
                                                 std::string_view location) const;

  logic::FormulaManager& formulas;
  std::string_view input;  // the text that each location is a view into
  const SignalDeclarations& declarations;
  base::HashMap<std::string, std::string> unitsBySignal = {};
  // For an atom with a pronoun, the sentence in which that has its antecedent.
  base::HashMap<std::string, std::string> sentencesByPronounAtom = {};
  // For a condition without a subject, as in "while armed", the subject of its first sentence.
  base::HashMap<std::string, std::string> subjectsByEllipsis = {};
  // Atoms that stand for terms outside linear arithmetic.
  std::vector<logic::AtomId> uninterpretedAtoms = {};
  // For the atom of an action, that of the same statement: "pump_starts" for "pump_start".
  base::HashMap<std::string, std::string> statementsByAction = {};
  std::vector<std::string> notes = {};  // on the current sentence
};

}  // namespace tactus::detail::english
