#include "english/ears_action_shape.hpp"

#include <cstddef>
#include <string_view>
#include <utility>

#include "english/clause_syntax.hpp"
#include "english/ears_action_boundaries.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

bool followsNoun(Tokens action, std::size_t index) {
  const std::string_view previous = getWord(action, index - 1);
  return index > 1 && !previous.ends_with("ly") && !isKeyword(previous) &&
         !startsWithUpperCase(action[index].text) &&
         !hasWordClass(action, index - 1, WordClass::Determiner) &&
         !hasWordClass(action, index - 1, WordClass::Preposition) &&
         !hasWordClass(action, index - 1, WordClass::LinkingVerb);
}

// In "keep the door closed", the participle is the predicate.
bool isParticipleAfterNoun(Tokens action, std::size_t index) {
  const std::string_view word = getWord(action, index);
  return followsNoun(action, index) && isStateWord(word) && word != "based" &&
         !isInClass(word, WordClass::Preposition) && word != "down" &&
         (index + 1 == action.size() || hasWordClass(action, index + 1, WordClass::Preposition)) &&
         matchExpression(
             action, 0,
             "assert,be reported,consider,declare,drive,hold,keep,leave,maintain,make,mark,pull,"
             "report,set,turn") == 0;
}

bool isGerundAfterNoun(Tokens action, std::size_t index) {
  return followsNoun(action, index) && getWord(action, index).ends_with("ing") &&
         index + 1 < action.size() && !hasWordClass(action, index + 1, WordClass::Preposition) &&
         matchExpression(action, index, "containing,including,indicating,matching,using") == 0 &&
         !hasWordClass(action, index - 1, WordClass::StateAdjective) &&
         (hasWordClass(action, index + 1, WordClass::Determiner) || index + 2 < action.size());
}

bool startsInfinitive(Tokens action, std::size_t index) {
  // No purpose follows the noun in "reject an attempt to write".
  if (getWord(action, index) != "to" || index + 1 == action.size() ||
      (index > 1 && matchExpression(action, index - 1, "attempt,attempts,request,requests") > 0))
    return false;
  const Tokens rest = skipAdverb(action.subspan(index + 1));
  if (startsWithUpperCase(rest[0].text)) return false;
  const bool expectsVerb =
      matchExpression(rest, 1, "a,an,all,it,its,the,their,them") > 0 ||
      matchExpression(action, index - 1,
                      "ability,able,configurable,means,mechanism,mechanisms,method,option,way") > 0;
  return isUnambiguousVerb(getWord(rest, 0)) || (expectsVerb && mayBeAction(rest));
}

// As in ", truncated with dots", ", with a border" and ", and a note". The last comma of a list
// follows another.
bool startsSupplement(Tokens action, std::size_t index, bool isInList) {
  if (matchExpression(action, index, ":,-,–,—") > 0)
    return index + 1 < action.size() &&
           action[index].text.end() != action[index + 1].text.begin() &&
           getWord(action, index - 1) != "/";
  // As in "a clear, red banner".
  if (!action[index].is(",") || matchExpression(action, index - 2, "a,an") > 0) return false;
  if (matchExpression(action, index + 1, kJunctions) > 0) return !isInList;
  const Tokens rest = skipAdverb(action.subspan(index + 1));
  const std::string_view word = getWord(rest, 0);
  return !containsExpression(rest, kJunctions) || hasWordClass(rest, 0, WordClass::Preposition) ||
         (word.ends_with("ing") && getWord(rest, 1) != ",") ||
         (isPastParticiple(word) && hasWordClass(rest, 1, WordClass::Preposition));
}

// Not in "open and close the door", "between 1 and 5" and "5 or more".
bool joinsPhrases(Tokens action, std::size_t index) {
  return matchExpression(action, index, kJunctions) > 0 &&
         index + matchExpression(action, index, kJunctions) < action.size() &&
         skipAdverb(action.first(index)).size() > 1 &&
         matchUnsupportedExpression(action, index).second < 2 &&
         !containsExpression(action.first(index), "between");
}

}  // namespace

ActionShape analyzeAction(Tokens action) {
  ActionShape shape;
  action = skipAdverb(action);
  // The first infinitive after such a verb is its complement.
  bool expectsInfinitive = hasWordClass(action, 0, WordClass::ControlVerb) ||
                           matchExpression(action, 0, "be able,be allowed,be permitted") > 0;
  bool isInList = false;
  for (std::size_t index = 1; index < action.size(); index = skipGroup(action, index)) {
    shape.hasSupplement |= startsSupplement(action, index, isInList);
    isInList |= action[index].is(",");
    shape.hasGerund |= isGerundAfterNoun(action, index);
    shape.hasParticiple |= isParticipleAfterNoun(action, index);
    if (startsInfinitive(action, index))
      shape.hasPurpose |= !std::exchange(expectsInfinitive, false);
    if (!joinsPhrases(action, index)) continue;
    shape.hasConjunct = true;
    const Tokens conjunct =
        skipAdverb(action.subspan(index + matchExpression(action, index, kJunctions)));
    const std::string_view word = getWord(conjunct, 0);
    // As in "limit the speed to 5 indoors and to 3".
    shape.hasSupplement |= matchExpression(conjunct, 0, "at,by,to,with") > 0;
    if (startsWithUpperCase(conjunct[0].text) && !startsWithUpperCase(action[0].text)) continue;
    // As in "by reading a file and using a default".
    const bool isGerund = word.ends_with("ing") && containsExpression(action.first(index), "by");
    shape.hasSecondVerb |=
        isUnambiguousVerb(word) || (isInClass(word, WordClass::NounOrVerb) && conjunct.size() > 1);
    shape.mayHaveSecondVerb |= shape.hasSecondVerb || isGerund || isPastParticiple(word) ||
                               (conjunct.size() > 1 ? mayBeAction(conjunct)
                                                    : isInClass(word, WordClass::Verb) ||
                                                          isInClass(word, WordClass::ReactionVerb));
  }
  return shape;
}

}  // namespace tactus::detail::english
