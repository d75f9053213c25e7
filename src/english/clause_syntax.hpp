// Finds the verb and the embedded clause of a run of unrestricted English.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {

using TokenList = std::vector<EnglishToken>;

// A `Response` is the action of a sentence that has a condition. The words of a
// `DelimitedCondition` cannot be a timing of the action, so its atom may have a duration.
enum class ClauseRole : std::uint8_t { DelimitedCondition, Condition, Response, Other };

// These take a clause without "that".
inline constexpr std::string_view kCheckingVerbs = "check,confirm,ensure,validate,verify";
inline constexpr std::string_view kQuantifiers =
    "all,any,some,each,every,both,either,neither,none,only,one,at least,more than";

bool hasWordClass(Tokens tokens, std::size_t index, WordClass wordClass);
// Whether `words` have a comma outside parentheses.
bool containsComma(Tokens words);
// `words` without a leading adverb in -ly, unless that is all of them.
Tokens skipAdverb(Tokens words);
// Whether `word` is the third-person form of a known verb.
bool isFiniteLexicalVerb(std::string_view word);
// Whether `words` have a recognised predicate, or are a comparison.
bool isStatement(Tokens words, const SentenceContext& context);
// Whether the "if" at `index` of an action means "whether", as in "check if P".
bool isIndirectQuestion(Tokens words, std::size_t index);

// The index of the first finite verb after a subject, or the number of tokens.
std::size_t findFiniteVerb(Tokens tokens);
// The index of the word that starts a relative, complement or infinitive clause, or the number of
// tokens.
std::size_t findEmbeddedClause(Tokens tokens);

// Whether "of" and a state that can last follow a duration, as in "5 minutes of inactivity". In
// "5 minutes of startup", the noun is the start.
bool startsDurativeNounPhrase(Tokens words, std::size_t index);

}  // namespace tactus::detail::english
