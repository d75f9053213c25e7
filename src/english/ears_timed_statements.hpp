// Translates the statements of one EARS condition, each of which may have a duration or a timeout.
#pragma once

#include <span>
#include <vector>

#include "english/ears_statement.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// One formula for each of `statements`. Throws `InputError`.
std::vector<logic::FormulaId> parseTimedStatements(std::span<const Tokens> statements,
                                                   const ConditionScope& scope,
                                                   SentenceContext& context);

}  // namespace tactus::detail::english
