// Decides at which steps an EARS action is required, from its timing or else from its words.
#pragma once

#include <string_view>

#include "english/ears_antecedent.hpp"
#include "english/ears_structure.hpp"
#include "english/sentence_context.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::english {

struct TimedResponse {
  logic::FormulaId condition;
  logic::FormulaId response;
};

// `literal` is the formula of `action` at one step. Throws `InputError` if the sentence does not
// say when the action starts or ends.
TimedResponse applyTiming(const EarsAction& action, logic::FormulaId literal,
                          const Antecedent& antecedent, std::string_view sentence,
                          SentenceContext& context);

}  // namespace tactus::detail::english
