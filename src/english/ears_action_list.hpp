// Rewrites a lettered or numbered list of actions as ordinary EARS.
#pragma once

#include "english/clause_syntax.hpp"
#include "english/sentence_context.hpp"

namespace tactus::detail::english {

// "Shall: (a) A, (b) B" becomes "shall A, and shall B". Each item repeats the words between "shall"
// and the colon. Without such a list, the result is `tokens`.
TokenList expandActionList(Tokens tokens, const SentenceContext& context);

}  // namespace tactus::detail::english
