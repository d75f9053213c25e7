// Prepares tokens for the controlled grammar: marks its keywords, comparisons and durations, and
// rejects unsupported expressions.
#pragma once

#include <vector>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

// The last token of the result is `End`, which is located at `endLocation`. Throws `InputError`.
std::vector<EnglishToken> classifyTokens(Tokens tokens, std::string_view endLocation,
                                         SentenceContext& context);

// Classes of temporal operators. The infix ones include the bounded "within" and "for".
bool isPrefixOperator(const EnglishToken& token);
bool isInfixOperator(const EnglishToken& token);
bool isBoundedOperator(const EnglishToken& token);

}  // namespace tactus::detail::english
