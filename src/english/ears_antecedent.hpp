// Translates the conditions of an EARS action, and records what its timing depends on.
#pragma once

#include <cstddef>
#include <span>

#include "english/ears_statement.hpp"
#include "english/ears_structure.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::english {

struct Antecedent {
  [[nodiscard]] bool isConditional() const { return conditionCount > 0; }

  logic::FormulaId formula = logic::kTrue;
  logic::FormulaId restriction = logic::kTrue;  // of "only if"
  std::size_t conditionCount = 0;
  bool isEquivalence = false;
  bool isEvent = false;            // it has "when", "if" or "after"
  bool hasMomentaryEvent = false;  // rather than a state after that word
  bool isInterval = false;         // as in "when in standby mode" and "whenever the lid is open"
  bool hasAfterCondition = false;
  bool hasTimeout = false;
  bool changesMode = false;  // as in "when the user disables alerts"
  bool isPhase = false;      // as in "during startup"
};

// Both throw `InputError`.
logic::FormulaId parseEarsCondition(Tokens clause, const ConditionScope& scope,
                                    SentenceContext& context);
void addConditions(Antecedent& antecedent, std::span<const EarsCondition> conditions,
                   const ConditionScope& scope, SentenceContext& context);

}  // namespace tactus::detail::english
