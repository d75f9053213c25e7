#include "english/clause_syntax.hpp"

#include "english/comparison_phrase.hpp"

namespace tactus::detail::english {
namespace {

bool isStatementClause(Tokens tokens) {
  if (tokens.size() == 1) return tokens[0].kind == EnglishToken::Kind::Quoted;
  return findFiniteVerb(tokens) < tokens.size() ||
         (tokens.size() > 2 && isArticleWord(getWord(tokens, 0)) &&
          !tokens[tokens.size() - 2].is(",") && isStateWord(tokens.back().spelling));
}

// As in "ensure the balance is positive".
bool hasBareComplementClause(Tokens tokens) {
  return matchExpression(tokens, 0, kCheckingVerbs) > 0 &&
         matchExpression(tokens,
                         findExpression(tokens, "and,are,does,has,is,never,or,that,whether,which"),
                         "are,does,has,is,never") > 0;
}

}  // namespace

bool hasWordClass(Tokens tokens, std::size_t index, WordClass wordClass) {
  return isInClass(getWord(tokens, index), wordClass);
}

bool containsComma(Tokens words) {
  for (std::size_t index = 0; index < words.size(); index = skipGroup(words, index)) {
    if (words[index].is(",")) return true;
  }
  return false;
}

// "Apply" and "supply" are verbs.
Tokens skipAdverb(Tokens words) {
  const std::string_view word = getWord(words, 0);
  return words.size() > 1 && word.ends_with("ly") && !word.ends_with("ply") ? words.subspan(1)
                                                                            : words;
}

bool isFiniteLexicalVerb(std::string_view word) {
  return isThirdPersonVerb(word) || isThirdPersonForm(word, WordClass::ActionVerb) ||
         isThirdPersonForm(word, WordClass::NounOrVerb) ||
         isThirdPersonForm(word, WordClass::UncommonVerb);
}

bool isStatement(Tokens words, const SentenceContext& context) {
  return isStatementClause(words) || matchComparison(words, context);
}

bool startsDurativeNounPhrase(Tokens words, std::size_t index) {
  return getWord(words, index) == "of" && index + 1 < words.size() &&
         (matchExpression(words, index + 1, "continuous,no,sustained,uninterrupted") > 0 ||
          matchExpression(words, words.size() - 1, "idle,idleness,inactivity,loss,silence") > 0);
}

bool isIndirectQuestion(Tokens words, std::size_t index) {
  return index == 1 && matchExpression(words, 0, "ask if,check if,determine if,verify if") > 0;
}

std::size_t findFiniteVerb(Tokens tokens) {
  std::size_t lexicalVerb = tokens.size();
  const std::size_t end = findEmbeddedClause(tokens);
  for (std::size_t index = 1; index < end; ++index) {
    const std::string_view word = getWord(tokens, index);
    const std::string_view previous = getWord(tokens, index - 1);
    if (previous == "the" || previous == "to") continue;
    if (isInClass(word, WordClass::Auxiliary) && tokens[index].text != "CAN") return index;
    const bool takesObject = hasSuffixS(word) && isArticleWord(getWord(tokens, index + 1));
    const bool isVerb = isFiniteLexicalVerb(word) || takesObject ||
                        (isInClass(word, WordClass::Verb) && hasSuffixS(previous));
    if (!isVerb || isInClass(previous, WordClass::Preposition)) continue;
    // In "the timer alarm sounds" and "user requests arrive", the last candidate is the verb.
    if (lexicalVerb == tokens.size() ||
        (lexicalVerb + 1 == index &&
         (isThirdPersonVerb(word) || (index + 1 == end && isInClass(word, WordClass::Verb)))))
      lexicalVerb = index;
    if (takesObject) break;
  }
  return lexicalVerb;
}

std::size_t findEmbeddedClause(Tokens tokens) {
  if (hasBareComplementClause(tokens)) return 1;
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    if (isIndirectQuestion(tokens, index)) return index;
    // As in "close the link so the peer retries".
    if (index > 1 && getWord(tokens, index) == "so" &&
        matchExpression(tokens, index, "so that,so as,so long") == 0 && index + 2 < tokens.size())
      return index;
    if (hasWordClass(tokens, 0, WordClass::CapabilityVerb) &&
        matchExpression(tokens, index - 1, "mechanism to,interface to,capability to,means to") > 0)
      return index;
    // As in "a message indicating the disk is full".
    if (matchExpression(tokens, index, "indicating,stating,saying") > 0 &&
        getWord(tokens, index + 1) != "that" &&
        !hasWordClass(tokens, index - 1, WordClass::Auxiliary) &&
        containsExpression(tokens.subspan(index), "is,are,was,were,can,could,did,does,will"))
      return index;
    // As in "the clerk submits an order where the total is 0". After an action, it is a condition.
    if (getWord(tokens, index) == "where" && isArticleWord(getWord(tokens, 0)) && index > 4 &&
        containsExpression(tokens.subspan(index - 3, 2), "a,an") &&
        !containsExpression(tokens.first(index), "not,no"))
      return index;
    if (matchExpression(tokens, index, "that,which,who,whom,whose,whether,how,what") == 0) continue;
    const bool isDemonstrative =
        getWord(tokens, index) == "that" &&
        (hasWordClass(tokens, index - 1, WordClass::Preposition) ||
         (index == 1 && !hasWordClass(tokens, 0, WordClass::ComplementVerb) &&
          (hasWordClass(tokens, 0, WordClass::ActionVerb) ||
           (hasWordClass(tokens, 0, WordClass::NounOrVerb) && getWord(tokens, 3) == "as"))));
    if (!isDemonstrative) return index;
  }
  return tokens.size();
}

}  // namespace tactus::detail::english
