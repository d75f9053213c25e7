// A recursive-descent parser for the controlled English of docs/english.md. It rejects a sentence
// that has more than one parse.
#pragma once

#include <cstddef>
#include <string_view>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"
#include "logic/formula.hpp"
#include "logic/requirement.hpp"

namespace tactus::detail::english {

inline constexpr std::size_t kMaxSentenceNesting = 400;

// `sentence` is one line of the context's input, in this grammar or in EARS. The result has no name
// and no line. Throws `InputError`.
logic::Requirement parseSentence(std::string_view sentence, SentenceContext& context);

// The same grammar for the non-empty condition of an EARS sentence.
logic::FormulaId parseControlledCondition(Tokens condition, SentenceContext& context);
// Whether that succeeds. It makes no formula.
bool isControlledCondition(Tokens condition, const SentenceContext& context);

}  // namespace tactus::detail::english
