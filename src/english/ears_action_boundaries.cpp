#include "english/ears_action_boundaries.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/ears_modifiers.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

bool isBaseVerb(const EarsCursor& cursor, std::size_t index) {
  return isActionVerb(cursor, index) || hasWordClass(cursor.tokens, index, WordClass::Verb) ||
         hasWordClass(cursor.tokens, index, WordClass::UncommonVerb);
}

// The words after the junction at the cursor, if they are no statement.
Tokens getFragmentAfterJunction(const EarsCursor& cursor) {
  const std::size_t next = cursor.skipJunction(cursor.currentIndex);
  if (next == cursor.currentIndex || next >= cursor.tokens.size() ||
      cursor.match(cursor.currentIndex, "nor") > 0)
    return {};
  const Tokens words =
      cursor.getTokenRange(next, findPhraseEnd(cursor, next, cursor.tokens.size()));
  const bool isPredicate = hasWordClass(cursor.tokens, next, WordClass::Auxiliary) ||
                           isThirdPersonVerb(getWord(cursor.tokens, next));
  return isPredicate || isStatement(words, cursor.context) ? Tokens() : words;
}

// Whether `words`, which follow a junction, have a verb that cannot be the object of a first verb.
bool hasEvidentPredicate(Tokens words) {
  if (hasWordClass(words, 0, WordClass::ActionVerb) && getWord(words, 0) != "open") return false;
  const std::size_t verb = findFiniteVerb(words);
  const std::string_view word = getWord(words, verb);
  const bool mayBeObject =
      verb + 1 == words.size() && isThirdPersonForm(word, WordClass::NounOrVerb);
  return hasWordClass(words, verb, WordClass::Auxiliary) ||
         (isThirdPersonVerb(word) && !mayBeObject) ||
         (verb < words.size() && hasWordClass(words, verb + 1, WordClass::Determiner)) ||
         matchExpression(words, 1, kRelationSymbols) > 0;
}

// Whether the adverb at `index` starts an action after `previous`. It does not in "store game data,
// not personal data" and "check that it is valid and not expired".
bool startsAction(const EarsCursor& cursor, Tokens previous, std::size_t index) {
  const bool isContrast = cursor.match(index, "not") > 0 &&
                          (cursor.isComma(index - 1) || cursor.match(index - 1, "or") > 0 ||
                           hasWordClass(cursor.tokens, index + 1, WordClass::Preposition) ||
                           hasWordClass(cursor.tokens, index + 1, WordClass::Determiner));
  return isActionVerb(cursor, index + 1) ||
         (!isContrast && findEmbeddedClause(previous) == previous.size());
}

// Whether the junction before `next` is in a part of the action at `start`, as in "use the camera
// to capture and store an image" and "stop and warn or reset".
bool isInsideAction(const EarsCursor& cursor, std::size_t start, std::size_t next) {
  const Tokens action = cursor.getTokenRange(start, cursor.currentIndex);
  return findEmbeddedClause(action) < action.size() || mayHaveInfinitive(cursor, start) ||
         (cursor.match(next - 1, "or") > 0 && containsExpression(action, "and,without"));
}

// In "open and close the door", both verbs have the object. `isLast` is whether the word at `next`
// has none of its own.
bool sharesObject(const EarsCursor& cursor, std::size_t start, std::size_t next, bool isLast) {
  if (!hasWordClass(cursor.tokens, start, WordClass::IntransitiveVerb))
    return !isLast || cursor.skipJunction(next + 1) > next + 1;
  return !isLast &&
         (!isActionVerb(cursor, next) || getWord(cursor.tokens, next + 1).ends_with("ing"));
}

// As in "log the time, the name and retry count" and "ignore the lock and unlock commands".
bool mayContinueObject(const EarsCursor& cursor, Tokens action, std::size_t next, bool isLast) {
  const std::size_t junction = cursor.currentIndex;
  const bool isInList =
      std::ranges::contains(action, ",", &EnglishToken::spelling) ||
      (cursor.isComma(junction) && containsExpression(action, "with,including,containing"));
  const bool followsAttribute =
      cursor.match(junction - 2, "the") > 0 && isBaseVerb(cursor, junction - 1) &&
      cursor.match(
          next + 1,
          "buttons,commands,events,inputs,keys,lines,messages,paths,pins,requests,signals") > 0;
  const bool isAttribute = hasWordClass(action, 0, WordClass::ListingVerb) &&
                           hasWordClass(cursor.tokens, next, WordClass::AttributiveVerb) &&
                           !isLast &&
                           !hasWordClass(cursor.tokens, next + 1, WordClass::Preposition);
  return isInList || followsAttribute || isAttribute ||
         cursor.match(next + 1, "count,limit,interval,delay,time,button,flag") > 0;
}

}  // namespace

bool mayBeAction(Tokens words) {
  words = skipAdverb(words.subspan(words.size() > 1 ? matchExpression(words, 0, "not,also") : 0));
  const std::string_view word = getWord(words, 0);
  const bool isAlsoVerb = matchExpression(words, 0, "clear,empty,open,present,set,shut") > 0;
  if (isStateWord(word) &&
      (words.size() == 1 || !isAlsoVerb || matchExpression(words, 1, "at,by,for,in,to") > 0))
    return false;
  // As in "battery low".
  if (words.size() == 2 && isStateWord(getWord(words, 1)) &&
      matchExpression(words, 1, "down,off,on,up") == 0 &&
      !hasWordClass(words, 0, WordClass::ActionVerb) &&
      !hasWordClass(words, 0, WordClass::NounOrVerb) && !hasWordClass(words, 0, WordClass::Verb))
    return false;
  const bool isName = word.size() < 2 || words[0].kind != EnglishToken::Kind::Plain ||
                      word.find_first_of("_0123456789") != std::string_view::npos;
  const bool isFunctionWord =
      hasWordClass(words, 0, WordClass::Determiner) ||
      hasWordClass(words, 0, WordClass::Preposition) ||
      hasWordClass(words, 0, WordClass::Pronoun) || hasWordClass(words, 0, WordClass::Auxiliary) ||
      isKeyword(word) ||
      matchExpression(words, 0, "there,more,less,greater,longer,higher,equal to,neither,either") >
          0 ||
      parseNumberToken(words[0]);
  const bool isNominal = hasSuffixS(word) || (word.size() > 5 && word.ends_with("ing")) ||
                         (word.size() > 6 && (word.ends_with("ation") || word.ends_with("ible"))) ||
                         (hasWordClass(words, 0, WordClass::EventNoun) &&
                          matchExpression(words, 0, "reset,boot,shutdown") == 0);
  return !isName && !isFunctionWord && !isNominal && !hasEvidentPredicate(words);
}

bool isActionVerb(const EarsCursor& cursor, std::size_t index) {
  return hasWordClass(cursor.tokens, index, WordClass::ActionVerb) ||
         hasWordClass(cursor.tokens, index, WordClass::NounOrVerb);
}

bool startsStatement(const EarsCursor& cursor, std::size_t index) {
  while (index < cursor.tokens.size() && cursor.match(index, kModalVerbs) == 0) {
    if (cursor.skipJunction(index) > index || matchCondition(cursor, index)) return false;
    ++index;
  }
  return index < cursor.tokens.size();
}

bool isConditionalActionNext(const EarsCursor& cursor) {
  const std::size_t next = cursor.skipJunction(cursor.currentIndex);
  const std::size_t end = next + getFragmentAfterJunction(cursor).size();
  // In "when the door is unlocked and open while P", "open" is an adjective.
  return end > next && isBaseVerb(cursor, next + cursor.match(next, "automatically")) &&
         matchCondition(cursor, end) &&
         (!isStateWord(getWord(cursor.tokens, next)) || cursor.match(end, "when,whenever,if") > 0);
}

void validateFragment(const EarsCursor& cursor, std::size_t start) {
  const std::size_t next = cursor.skipJunction(cursor.currentIndex);
  if (next == cursor.currentIndex || next >= cursor.tokens.size() ||
      cursor.match(cursor.currentIndex, "nor") > 0)
    return;
  const std::size_t end = findPhraseEnd(cursor, next, cursor.tokens.size());
  if (end == next) return;
  // As in "is between 1 and 5".
  const std::optional<ComparisonPhrase> comparison =
      matchComparison(cursor.tokens.subspan(start), cursor.context);
  if (comparison && start + comparison->tokenCount > cursor.currentIndex &&
      cursor.match(end, "when,whenever,if") == 0)
    return;
  const std::optional<ConditionStart> condition = matchCondition(cursor, end);
  // In "A if P, and the reports if Q", the second part omits the verb.
  const Tokens words = cursor.getTokenRange(next, end);
  const bool isGapped = (cursor.isComma(cursor.currentIndex) ||
                         getWord(cursor.tokens, end) == getWord(cursor.tokens, start - 1)) &&
                        findFiniteVerb(words) == words.size() &&
                        !matchComparison(words, cursor.context);
  const bool hasOwnCondition = condition && condition->kind != ConditionKind::After &&
                               (isGapped || !getFragmentAfterJunction(cursor).empty());
  // As in "is red or amber" and "upon power loss or sensor failure".
  const bool isAlternative = cursor.match(next - 1, "or") > 0 && !isBaseVerb(cursor, next) &&
                             !takesObject(cursor, next) && cursor.match(next + 1, "back,to") == 0;
  // As in "presses Enter or Escape".
  const bool isName = end == next + 1 && startsWithUpperCase(cursor.tokens[next].text) &&
                      !startsWithUpperCase(cursor.tokens[next - 1].text);
  // As in "when a data or parity bit is wrong".
  const bool isInSubject = cursor.currentIndex == start + 2 &&
                           isArticleWord(getWord(cursor.tokens, start)) &&
                           cursor.match(start - 1, "when,whenever,if,while,unless") > 0;
  if (!hasOwnCondition && (isAlternative || isName || isInSubject || !mayBeAction(words))) return;
  cursor.throwErrorAt(
      next,
      "this may be part of the condition or another action; repeat 'shall' before an action, or "
      "put the condition first");
}

bool isJunctionNext(const EarsCursor& cursor, std::size_t start) {
  const std::size_t next = cursor.skipJunction(cursor.currentIndex);
  if (next == cursor.currentIndex) return false;
  if (next >= cursor.tokens.size())
    cursor.throwErrorAt(cursor.currentIndex, "expected an action after this word");
  // As in "and, on success, add it".
  if (cursor.isComma(next))
    cursor.throwErrorAt(
        next,
        "this may be the condition of a further action; write a requirement for each condition");
  if (startsStatement(cursor, next)) {
    if (cursor.match(next - 1, "or") > 0)
      cursor.throwErrorAt(next - 1,
                          "write alternatives as 'shall A or B', with one 'shall' and no list");
    return true;
  }
  const Tokens action = cursor.getTokenRange(start, cursor.currentIndex);
  if (cursor.match(next, "not,never,immediately,eventually") > 0)
    return startsAction(cursor, action, next);
  if (isInsideAction(cursor, start, next)) return false;
  // After a colon, "then" orders the items of a list.
  if (cursor.match(next, "then") > 0)
    return !containsExpression(action, ":") && cursor.match(next + 1, "back") == 0 &&
           !hasWordClass(cursor.tokens, next + 1, WordClass::Preposition) &&
           (action.size() > 1 || hasWordClass(cursor.tokens, start, WordClass::IntransitiveVerb));
  // In "send OPEN or CLOSE commands", both words are names.
  if (action.size() > 1 && !startsWithUpperCase(action[0].text) &&
      startsWithUpperCase(cursor.tokens[next].text))
    return takesObject(cursor, next);
  const bool isLast = next + 1 == cursor.tokens.size() || matchTiming(cursor, next + 1) ||
                      matchCondition(cursor, next + 1) || cursor.skipJunction(next + 1) > next + 1;
  if (skipAdverb(action).size() == 1 || (action.size() == 3 && action[1].is(",")))
    return !sharesObject(cursor, start, next, isLast);
  // In "remain in or return to standby", both prepositions have the object.
  if (action.size() == 2 && matchExpression(action, 1, "from,in,to,with") > 0 &&
      cursor.match(next - 1, "or") > 0 && !isLast)
    return false;
  if (mayContinueObject(cursor, action, next, isLast)) return takesObject(cursor, next);
  const bool followsProhibition = !isLast && hasWordClass(action, 0, WordClass::ProhibitiveVerb) &&
                                  cursor.match(next, "display,log,return") > 0;
  return hasWordClass(cursor.tokens, next, WordClass::ActionVerb) || takesObject(cursor, next) ||
         followsProhibition ||
         (isActionVerb(cursor, next) && cursor.match(next + 1, "on,off,down,up,to") > 0);
}

bool takesObject(const EarsCursor& cursor, std::size_t index) {
  const std::string_view word = getWord(cursor.tokens, index);
  const bool hasObject =
      hasWordClass(cursor.tokens, index + 1, WordClass::Determiner) ||
      hasWordClass(cursor.tokens, index + 1, WordClass::Pronoun) ||
      (index + 1 < cursor.tokens.size() && getWord(cursor.tokens, index + 1).empty());
  if (!hasObject || cursor.match(index + 1, "that") > 0) return false;
  return isActionVerb(cursor, index) ||
         (cursor.match(index + 1, "the,it,them") > 0 &&
          !hasWordClass(cursor.tokens, index, WordClass::Preposition) && !isKeyword(word) &&
          !isUnsupportedWord(word) && !word.ends_with("ing") && !hasSuffixS(word) &&
          !isPastParticiple(word));
}

bool mayHaveInfinitive(const EarsCursor& cursor, std::size_t start) {
  const bool isCapability = hasWordClass(cursor.tokens, start, WordClass::CapabilityVerb);
  // "Continue to" keeps the subject.
  for (std::size_t verb = start + cursor.match(start, "continue to") + 1;
       verb < cursor.currentIndex; ++verb) {
    if (cursor.match(verb - 1, "to") == 0) continue;
    const std::string_view word = getWord(cursor.tokens, verb);
    // As in "use the camera to record", but not in "set it to idle".
    const bool isFinalVerb = verb + 1 == cursor.currentIndex && verb > start + 2 &&
                             isBaseVerb(cursor, verb) && !isStateWord(word);
    if (isFinalVerb || isInClass(word, WordClass::ActionVerb) || isUnambiguousVerb(word) ||
        takesObject(cursor, verb) || (isCapability && !isInClass(word, WordClass::Determiner)))
      return true;
  }
  return false;
}

}  // namespace tactus::detail::english
