// Rejects the words of an EARS phrase that would lose their meaning inside an atom.
#pragma once

#include "english/clause_syntax.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// Whether `tokens` have a duration or a count, as in "for 3 readings" and "within T_max".
bool hasOpaqueDuration(Tokens tokens);
// Throws `InputError` for a time, a restriction or a modal verb, which an atom would hide.
void rejectHiddenOperators(Tokens tokens, ClauseRole role, const SentenceContext& context);

}  // namespace tactus::detail::english
