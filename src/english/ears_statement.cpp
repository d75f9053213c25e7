#include "english/ears_statement.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <utility>

#include "base/ids.hpp"
#include "english/atom_check.hpp"
#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/hidden_operators.hpp"
#include "english/lexicon.hpp"
#include "english/phrase.hpp"
#include "english/word_classes.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kSubordinators = "before,after,until,since,because,without";

// Whether a pronoun, or a verb and its article or preposition, follow the first of `words`.
bool hasSecondSubject(Tokens words) {
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (matchExpression(words, index, "it,they,he,she,we,you") > 0 ||
        (index > 1 && getWord(words, index) == "the" &&
         !hasWordClass(words, index - 1, WordClass::Preposition)) ||
        (hasSuffixS(getWord(words, index)) && isArticleWord(getWord(words, index + 1))) ||
        (isThirdPersonVerb(getWord(words, index)) &&
         hasWordClass(words, index + 1, WordClass::Preposition)))
      return true;
  }
  return false;
}

// Returns whether `words` were the negation of what they are now.
bool removeNegation(TokenList& words, SentenceContext& context) {
  const std::size_t index = findExpression(words, "not,no");
  if (index >= findEmbeddedClause(words)) return false;
  const Tokens after = Tokens(words).subspan(index + 1);
  if (containsExpression(words, "and,or,but") || containsComma(after)) {
    context.notes.push_back(std::format(
        "'{}' is one atom, as it is unclear what it negates; write each statement in full, as in "
        "'the door is not open and the door is not locked'",
        text::abbreviateText(getSourceSpan(words))));
    return false;
  }
  // "Is not open for 3 cycles" does not negate "is open for 3 cycles".
  if (hasOpaqueDuration(after)) return false;
  // In "the user opens a file they do not own", a clause without "that" has the negation.
  if (index > 2 && hasSecondSubject(Tokens(words).first(index))) return false;
  const bool isDeterminerNo = words[index].spelling == "no" && getWord(after, 0) != "longer";
  const bool followsVerb = index == findFiniteVerb(words) + 1;
  // "The search returns no results" is an event, which is false where there is no search.
  if (index > 0 && !hasWordClass(words, index - 1, WordClass::Auxiliary) &&
      getWord(after, 0) != "longer" &&
      matchExpression(words, index - 1, "contains no,detects no,holds no,receives no") == 0)
    return false;
  // As in "2 channels are not valid" and "enters Do Not Disturb".
  if (parseNumberToken(words[0]) || hasWordClass(words, 0, WordClass::CountWord) ||
      (index > 0 && words[index].text == "Not"))
    return false;
  if ((index > 0 && !followsVerb) || after.empty() ||
      containsExpression(Tokens(words).first(index), kQuantifiers) || getWord(after, 0) == "to" ||
      containsExpression(after, kSubordinators) || containsExpression(after, "not,no") ||
      (isDeterminerNo && containsExpression(after, "than")))
    return false;
  const std::string auxiliary(getWord(words, index - 1));
  const bool isAuxiliaryDo = !isDeterminerNo && (auxiliary == "does" || auxiliary == "do");
  if (isAuxiliaryDo && isUnsupportedWord(getWord(after, 0))) return false;
  if (isAuxiliaryDo && auxiliary == "does")
    words[index + 1].spelling = conjugateVerb(words[index + 1].spelling);
  const auto negation = words.begin() + static_cast<std::ptrdiff_t>(index);
  const auto length =
      static_cast<std::ptrdiff_t>(matchExpression(words, index, "not,no,no longer,not yet"));
  words.erase(isAuxiliaryDo ? negation - 1 : negation, negation + length);
  return true;
}

logic::FormulaId parseLiteral(Tokens words, const ConditionScope& scope, SentenceContext& context) {
  if (words.size() == 1 && words[0].kind == EnglishToken::Kind::Quoted)
    return context.makeQuotedAtom(words[0].spelling, words[0].text);
  if (const std::optional<ComparisonPhrase> comparison = matchComparison(words, context);
      comparison && comparison->tokenCount == words.size())
    return buildComparison(*comparison, context);
  TokenList positive(words.begin(), words.end());
  const bool isNegated = removeNegation(positive, context);
  rejectHiddenOperators(Tokens(positive).first(findEmbeddedClause(positive)), scope.role, context);
  const TokenList phraseWords = convertToPhraseWords(positive);
  if (phraseWords.empty()) context.throwError("expected a statement here", words[0].text);
  const Phrase phrase(phraseWords, PhraseRole::Proposition, context.input);
  phrase.validateCompleteness();
  checkAtomWords(words, scope.role, context);
  const logic::FormulaId atom = makeClauseAtom(phrase.getAtom(), words, scope.sentence, context);
  return isNegated ? context.formulas.make(logic::Op::Not, {atom}) : atom;
}

// As in "neither the door nor the lid is open" and "the lamp is neither red nor green".
std::optional<logic::FormulaId> parseNeither(Tokens words, const ConditionScope& scope,
                                             SentenceContext& context) {
  const std::size_t neither = findExpression(words, "neither");
  const std::size_t nor = findExpression(words, "nor");
  if (nor <= neither + 1 || nor + 1 >= words.size() || findEmbeddedClause(words) < words.size() ||
      containsExpression(words, "and,or,but,not,no") ||
      containsExpression(words.first(neither), kQuantifiers))
    return std::nullopt;
  TokenList first;
  base::append(first, words.first(neither));
  TokenList second = first;
  base::append(first, words.subspan(neither + 1, nor - neither - 1));
  base::append(second, words.subspan(nor + 1));
  const std::size_t verb = findFiniteVerb(second);
  if (neither > 0 ? !hasWordClass(words, neither - 1, WordClass::Copula)
                  : verb == second.size() || findFiniteVerb(first) < first.size())
    return std::nullopt;
  if (neither == 0) base::append(first, Tokens(second).subspan(verb));
  return context.formulas.make(
      logic::Op::Not,
      {context.formulas.make(logic::Op::Or, {parseLiteral(first, scope, context),
                                             parseLiteral(second, scope, context)})});
}

}  // namespace

logic::FormulaId parseEarsStatement(Tokens words, const ConditionScope& scope,
                                    SentenceContext& context) {
  const std::optional<logic::FormulaId> negation = parseNeither(words, scope, context);
  return negation ? *negation : parseLiteral(words, scope, context);
}

std::vector<EnglishToken> convertToPhraseWords(Tokens tokens) {
  std::vector<EnglishToken> words;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    EnglishToken word = tokens[index];
    if (word.kind == EnglishToken::Kind::Punctuation) continue;
    if (word.kind == EnglishToken::Kind::Plain) word.spelling = normalizeWord(tokens, index);
    if (word.kind == EnglishToken::Kind::Quoted) {
      word.spelling = text::toLowerCase(word.spelling);
      std::ranges::replace(word.spelling, ' ', '_');
    } else {
      word.kind = EnglishToken::Kind::Plain;
    }
    // "A/G" is one word.
    if (!words.empty() && words.back().text.end() == word.text.begin() &&
        (word.spelling == "/" || words.back().spelling.ends_with('/'))) {
      words.back().spelling += word.spelling;
      words.back().text = {words.back().text.begin(), word.text.end()};
      continue;
    }
    if (word.spelling == "%") word.spelling = "percent";
    if (word.spelling == "°") word.spelling = "degrees";
    words.push_back(std::move(word));
  }
  return words;
}

logic::FormulaId makeClauseAtom(const std::string& name, Tokens tokens, std::string_view sentence,
                                SentenceContext& context) {
  const std::size_t pronoun = matchExpression(tokens, 0, "its,their") > 0
                                  ? 0
                                  : findExpression(tokens, "it,they,them,he,she,him");
  if (pronoun < tokens.size() && tokens[pronoun].text != "IT" &&
      context.sentencesByPronounAtom.try_emplace(name, sentence).first->second != sentence) {
    context.throwError(
        "an earlier sentence has the same words, where this pronoun may refer to "
        "something else; repeat the noun, as in 'the pump'",
        tokens[pronoun].text);
  }
  return context.makeQuotedAtom(name, tokens.front().text);
}

}  // namespace tactus::detail::english
