// Sentences with "shall", in the forms of Mavin and others, "Easy approach to requirements syntax":
// conditions, a subject, and actions, each of which may have a timing and further conditions.
#pragma once

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"
#include "logic/requirement.hpp"

namespace tactus::detail::english {

// Whether "shall" or "must" occurs outside parentheses.
bool isEarsSentence(Tokens tokens);

// The result has only a formula and a trigger. Throws `InputError`.
logic::Requirement parseEarsSentence(Tokens tokens, SentenceContext& context);

}  // namespace tactus::detail::english
