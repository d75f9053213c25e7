#include "english/action_semantics.hpp"

#include <cstddef>
#include <string_view>

#include "english/clause_syntax.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

bool isStativeVerb(std::string_view verb) {
  return isInClass(verb, WordClass::DurativeVerb) || isInClass(verb, WordClass::ProhibitiveVerb) ||
         isInClass(verb, WordClass::RegulatingVerb);
}

// As "limited", "preserved" and "capped" are.
bool isStativeParticiple(std::string_view word) {
  if (word == "held" || word == "kept") return true;
  return word.size() > 4 && word.ends_with("ed") &&
         (isStativeVerb(word.substr(0, word.size() - 1)) ||
          isStativeVerb(word.substr(0, word.size() - 2)) ||
          isStativeVerb(word.substr(0, word.size() - 3)));
}

// As "a fault", "loss of power", "overpressure" and "door opening" are.
bool isEventPhrase(Tokens words) {
  std::size_t head = 0;
  while (head + 1 < words.size() && !hasWordClass(words, head + 1, WordClass::Preposition)) ++head;
  const std::string_view noun = getWord(words, head);
  const bool hasEventAffix =
      noun.starts_with("over") || noun.starts_with("under") || noun.ends_with("ing");
  return isInClass(noun, WordClass::EventNoun) || isInClass(noun, WordClass::StimulusNoun) ||
         (hasEventAffix && getWord(words, 0) != "the" && !noun.contains('_'));
}

// As in "all requests", "any frame" and "commands".
bool hasGenericObject(Tokens action) {
  return matchExpression(action, 1, "all,any,each,every,further,new,subsequent") > 0 ||
         (action.size() > 1 && !hasWordClass(action, 1, WordClass::Determiner) &&
          !hasWordClass(action, 1, WordClass::Preposition) &&
          (hasSuffixS(getWord(action, 1)) || hasSuffixS(getWord(action, 2))));
}

}  // namespace

bool isReaction(Tokens action) {
  const Tokens words = skipAdverb(action);
  if (matchExpression(words, 0, "discard,drop,log,reject,return,set") > 0 &&
      hasGenericObject(words))
    return false;
  // In "start a job on `run`", the action has its trigger.
  const std::size_t preposition = findExpression(words, "on");
  if (preposition > 1 && preposition + 1 < words.size() && getWord(words, preposition + 1) != "the")
    return false;
  return hasWordClass(words, 0, WordClass::ReactionVerb) ||
         (matchExpression(words, 0, "create,display,generate,send,show") > 0 &&
          matchExpression(words, 1, "a,an") > 0);
}

bool hasStimulusObject(Tokens action) {
  const Tokens object = skipAdverb(action).subspan(1);
  return matchExpression(object, 0, "a,an,any,each,every") > 0 && isEventPhrase(object) &&
         matchExpression(skipAdverb(action), 0,
                         "assert,emit,generate,issue,raise,send,transmit,trigger") == 0;
}

bool isCallResult(Tokens subject, Tokens action) {
  return getWord(action, 0) == "return" && subject.back().text.contains("()");
}

bool mayDescribeState(Tokens action) {
  const Tokens words = skipAdverb(action);
  const bool isPolicy = hasWordClass(words, 0, WordClass::RejectingVerb) &&
                        (hasGenericObject(words) || matchExpression(words, 1, "a,an") > 0 ||
                         findEmbeddedClause(words) < words.size());
  // As in "the lamp shall show when P".
  const bool isIndication =
      matchExpression(words, 0, "display,indicate,show") > 0 &&
      (words.size() == 1 || (words.size() == 2 && getWord(words, 1).ends_with("ly")));
  const bool isRange = getWord(words, 1) == "between" && startsWithDigit(getWord(words, 2));
  return isPolicy || isIndication || isRange || getWord(action, 0) == "only" ||
         getWord(words, 1) == "only" || words.back().spelling == "only" ||
         matchExpression(words, 0, "be denied,be refused,be rejected,be turned,be used") > 0 ||
         hasWordClass(words, 0, WordClass::PropertyVerb) ||
         (getWord(words, 0) == "be" &&
          hasWordClass(skipAdverb(words.subspan(1)), 0, WordClass::StateParticiple));
}

bool isMomentaryAction(Tokens action) {
  const Tokens words = skipAdverb(action);
  return !isStativeAction(words) && !mayDescribeState(words) &&
         !hasWordClass(words, 0, WordClass::ActivityVerb) &&
         !hasWordClass(words, 0, WordClass::CapabilityVerb);
}

bool isStativeCondition(Tokens clause) {
  const std::size_t verb = findFiniteVerb(clause);
  const bool hasVerb = verb < clause.size();
  if (getWord(clause, 0) == "no" || matchExpression(clause, verb + 1, "no,not") > 0 ||
      (!hasVerb && getSourceSpan(clause).find_first_of("<=>") != std::string_view::npos))
    return true;
  if (hasVerb && !hasWordClass(clause, verb, WordClass::Copula)) {
    return (isThirdPersonForm(getWord(clause, verb), WordClass::StativeVerb) ||
            matchExpression(clause, verb, "exist,has,have") > 0) &&
           (!isPastParticiple(getWord(clause, verb + 1)) ||
            getWord(clause, verb + 1).starts_with("un")) &&
           getWord(clause, verb + 1) != "been";
  }
  const Tokens predicate =
      skipAdverb(clause.subspan(hasVerb ? verb + 1 : matchExpression(clause, 0, "not")));
  const std::string_view word = getWord(predicate, 0);
  if (!hasVerb)
    return isInClass(word, WordClass::StateAdjective) ||
           isInClass(word, WordClass::StateParticiple) || word == "in" || word.ends_with("ing");
  return isInClass(word, WordClass::StateParticiple) ||
         (!isPastParticiple(word) &&
          matchExpression(predicate, 0,
                          "built,caught,cut,hit,output,paid,put,read,reset,run,seen,sold,thrown") ==
              0);
}

bool isProgressiveCondition(Tokens clause) {
  const std::size_t verb = findFiniteVerb(clause);
  if (!hasWordClass(clause, verb, WordClass::Copula)) return false;
  const std::string_view word = getWord(skipAdverb(clause.subspan(verb + 1)), 0);
  return word.ends_with("ing") && word != "missing";
}

bool isStativeAction(Tokens action) {
  const Tokens words = skipAdverb(action);
  const std::string_view verb = getWord(words, 0);
  const std::string_view next = getWord(skipAdverb(words.subspan(1)), 0);
  if (matchExpression(words, 0, "continue with,continue to the next,skip to") > 0) return false;
  const bool isPassive = isPastParticiple(next) || next == "set" || next == "reset";
  return isStativeVerb(verb) || (verb == "be" && (!isPassive || isStativeParticiple(next))) ||
         (matchExpression(words, 1, "a maximum of,at most,no,nothing") > 0 &&
          matchExpression(words, 0, kCheckingVerbs) == 0) ||
         containsExpression(words,
                            "at no more than,current cycle,same cycle,that cycle,this "
                            "cycle,provide immediate,give immediate") ||
         matchExpression(words, words.size() - 2, "each frame,every frame") > 0 ||
         matchExpression(words, 0, "correspond,equal,operate at,operate in,refuse to") > 0 ||
         (verb == "leave" && isStateWord(words.back().spelling));
}

bool isTriggeringSubject(Tokens subject, Tokens action, bool isConditional) {
  const Tokens words = skipAdverb(action);
  const bool isCausative = matchExpression(words, 0, "cause,lead to,result in") > 0;
  const bool isIndefinite =
      subject.size() > 1 && matchExpression(subject, 0, "a,an,any,each,every") > 0;
  const bool isEvent = isEventPhrase(subject);
  // As in "each fault shall be logged".
  if (getWord(words, 0) == "be")
    return !isConditional && isIndefinite && isEvent && !isStativeAction(words);
  const bool hasObject = words.size() > 1 && !hasWordClass(words, 1, WordClass::Preposition) &&
                         !words[1].spelling.ends_with("ly");
  const bool isDescriptive =
      hasWordClass(words, 0, WordClass::CapabilityVerb) ||
      hasWordClass(words, 0, WordClass::LinkingVerb) ||
      matchExpression(words, 0, "become,carry,equal,exceed,follow,match,reach,use") > 0;
  if (!isCausative && (!hasObject || isDescriptive)) return false;
  // After a condition, "the request" may be the one that it names.
  const bool isGerund = getWord(subject, 0).ends_with("ing") && isArticleWord(getWord(subject, 1));
  if (isConditional) return isGerund || (isIndefinite && (isEvent || isCausative));
  return isEvent || (isCausative && getWord(subject, 0) != "the") ||
         (isIndefinite && matchExpression(subject, 0, "each,every") == 0 &&
          !isStativeAction(words));
}

}  // namespace tactus::detail::english
