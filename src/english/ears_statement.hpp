// Translates one statement of an EARS condition to a comparison or an atom. A negation is extracted
// only where its scope is the whole statement.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "english/clause_syntax.hpp"
#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

struct ConditionScope {
  std::string_view sentence;  // in which pronouns have their antecedents
  ClauseRole role;
};

// Throws `InputError`.
logic::FormulaId parseEarsStatement(Tokens words, const ConditionScope& scope,
                                    SentenceContext& context);

// The plain words of `tokens` for a `Phrase`, with quoted texts and symbols as words.
std::vector<EnglishToken> convertToPhraseWords(Tokens tokens);
// The atom `name` for `tokens`. Throws `InputError` if they have a pronoun, and another sentence
// has the same atom.
logic::FormulaId makeClauseAtom(const std::string& name, Tokens tokens, std::string_view sentence,
                                SentenceContext& context);

}  // namespace tactus::detail::english
