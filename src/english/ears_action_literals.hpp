// Turns the subject and the words of an EARS action into atoms or comparisons.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "english/ears_structure.hpp"
#include "english/sentence_context.hpp"

namespace tactus::detail::english {

struct ActionScope {
  std::span<const EarsCondition> leadingConditions;  // where a pronoun has its antecedent
  std::string_view sentence;
  bool isConditional;  // the action has a condition, leading or trailing
};

// One literal for each subject, as in "the pump and the fan shall stop". Throws `InputError` if an
// atom would hide a condition or an operator.
std::vector<logic::FormulaId> buildActionLiterals(const EarsAction& action,
                                                  const ActionScope& scope,
                                                  SentenceContext& context);

}  // namespace tactus::detail::english
