// The last check of each atom. Words that no parser has recognised become part of an atom's name,
// where a deadline, a condition or a comparison has no effect.
#pragma once

#include <cstddef>

#include "english/clause_syntax.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// Whether the word at `index` is a "within" of time. "Within range" is none.
bool isDeadline(Tokens words, std::size_t index);

// Each action has the role `Response` here.
// Throws `InputError` for a deadline that may be the action's and, in a condition, for a second
// condition. Adds a note to `context` for any other duration, comparison or quantity.
void checkAtomWords(Tokens words, ClauseRole role, SentenceContext& context);

// Adds a note to `context` for a comparison in backticks, which may be meant as mere markup.
void noteQuotedComparisons(Tokens sentence, SentenceContext& context);

// Throws `InputError` for the preposition at `index`, which no supported duration follows.
[[noreturn]] void throwUnsupportedDeadline(Tokens words, std::size_t index,
                                           const SentenceContext& context);

}  // namespace tactus::detail::english
