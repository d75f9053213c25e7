#include "english/ears_clause_check.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <string>
#include <string_view>

#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/durations.hpp"
#include "english/ears_modifiers.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::size_t kMaxVerblessWordCount = 4;
constexpr std::string_view kJunctionAmbiguity =
    "this may mean both at once or each alone; write 'or' for each alone, or else both statements "
    "in full, as in 'when the lid is open and the fan is on'";

// As in "while armed (the limits are in the manual)".
bool startsRemark(Tokens clause, std::size_t index, bool isNounPhrase) {
  const Tokens group = clause.subspan(index, skipGroup(clause, index) - index);
  if (!clause[index].is("(") || group.size() <= 3 || isKeyword(getWord(clause, index - 1)) ||
      matchExpression(group, 1, "e.g,i.e") > 0)
    return false;
  const bool hasPredicate =
      findFiniteVerb(group) < group.size() || containsExpression(group, "every,no");
  return isNounPhrase || (index + group.size() == clause.size() && hasPredicate);
}

// As in "after a reset without a test", "if P, logging the cause" and "if P, `B` on success".
bool startsAdjunct(Tokens clause, std::size_t index, bool hasVerb) {
  const Tokens rest = clause.subspan(index);
  const bool precedesGerund = getWord(rest, 1).ends_with("ing");
  if (rest[0].is(",")) {
    return (precedesGerund && !getWord(clause, 0).ends_with("ing") &&
            findFiniteVerb(rest.subspan(1)) == rest.size() - 1) ||
           (hasVerb && containsExpression(rest, "on failure,on success"));
  }
  if (getWord(rest, 0) == ":") return !hasVerb && containsComma(rest);
  return matchExpression(rest, 0, "and after,and before,in which case,so,–,—") > 0 ||
         (precedesGerund && matchExpression(rest, 0, "before,by,without") > 0) ||
         (!hasVerb && matchExpression(rest, 0, "before,using,without") > 0);
}

// Whether the last words of a trailing condition may describe the action.
bool mayEndEarlier(const EarsCursor& cursor, std::size_t start, Tokens clause) {
  const bool isNounPhrase =
      !getWord(clause, 0).ends_with("ing") &&
      (cursor.match(start - 1, "during,throughout,upon") > 0 ||
       (cursor.match(start - 1, "after,at,of,on") > 0 && !isStatement(clause, cursor.context)));
  if ((isNounPhrase && findEmbeddedClause(clause) < clause.size()) ||
      (cursor.match(start - 1, "after") > 0 && containsExpression(clause, "after")))
    return true;
  const std::size_t predicate =
      std::min(findFiniteVerb(clause), findExpression(clause, kRelationSymbols));
  for (std::size_t index = 1; index < clause.size(); index = skipGroup(clause, index)) {
    if (startsRemark(clause, index, isNounPhrase) ||
        startsAdjunct(clause, index, index > predicate) ||
        (isNounPhrase && matchExpression(clause, index, "as,based,by,for,regarding,via,with") > 0 &&
         !matchDuration(clause, index + 1, cursor.context)))
      return true;
  }
  return false;
}

// As "charging" and "discharging" are.
bool areOpposites(std::string_view first, std::string_view second) {
  constexpr std::string_view kPairs =
      ",entering leaving,on off,open closed,opened closed,opening closing,raising lowering,rising "
      "falling,starting stopping,";
  const std::string_view prefix =
      second.substr(0, second.size() - std::min(first.size(), second.size()));
  return (second.ends_with(first) && (prefix == "de" || prefix == "dis" || prefix == "un")) ||
         kPairs.contains(std::format(",{} {},", first, second));
}

// As "retry_delay" is. "Timeout" alone is an event.
bool isDurationName(std::string_view name) {
  const std::string lowerCase = text::toLowerCase(name);
  return std::ranges::any_of(
      std::array{"_ms", "delay", "duration", "interval", "period", "timeout"},
      [&](std::string_view suffix) {
        return lowerCase.size() > suffix.size() && lowerCase.ends_with(suffix);
      });
}

// After an action, "while" may mean "whereas", unless its clause describes a state.
bool mayBeContrast(const EarsCursor& cursor, std::size_t start, Tokens clause) {
  if (cursor.match(start - 1, "while,whilst") == 0 ||
      cursor.match(start - 2, "and,except,only,or") > 0)
    return false;
  const std::size_t verb = findFiniteVerb(clause);
  if (isStativeCondition(clause) || matchComparison(clause, cursor.context) ||
      isEllipticalClause(clause))
    return false;
  if (verb == clause.size())
    return clause.size() > kMaxVerblessWordCount && !getWord(clause, 0).ends_with("ing");
  return cursor.isComma(start - 2) ||
         (isPastParticiple(getWord(clause, verb + 1)) && getWord(clause, verb) == "are") ||
         !(hasSuffixS(getWord(clause, verb)) || hasWordClass(clause, verb, WordClass::Auxiliary));
}

// As in "after 2 s", "after retry_delay" and "between 1 and 2 s after P".
bool isDelay(const EarsCursor& cursor, std::size_t start, Tokens clause) {
  if (const std::optional<DurationMatch> delay = matchDuration(clause, 0, cursor.context))
    return getWord(clause, delay->end) != "timer" && !startsDurativeNounPhrase(clause, delay->end);
  return cursor.match(start - 1, "after") > 0 &&
         ((clause.size() == 1 && isDurationName(clause[0].spelling)) ||
          (isUnitOfTime(getWord(cursor.tokens, start - 2)) &&
           containsExpression(cursor.tokens.first(start), "between")));
}

void validateClause(const EarsCursor& cursor, std::size_t start, std::size_t end) {
  const Tokens clause = cursor.getTokenRange(start, end);
  const std::size_t junction = start + findExpression(clause, "and");
  const bool isSecondNounNext =
      cursor.match(cursor.skipJunction(end) - 1,
                   "and after,and during,and in case,and on,and upon") > 0;
  const bool takesNoun =
      cursor.match(start - 1, "during") > 0 ||
      (cursor.match(start - 1, "on,upon") + cursor.match(start - 2, "case of,event of") > 0 &&
       !getWord(cursor.tokens, start).ends_with("ing"));
  if (takesNoun && cursor.match(junction, "and / or") == 0 &&
      (junction < end ? !isStatement(clause, cursor.context) : isSecondNounNext)) {
    cursor.throwErrorAt(junction, std::string(kJunctionAmbiguity));
  }
  if (junction + 2 == end && junction > start &&
      areOpposites(getWord(cursor.tokens, junction - 1), getWord(cursor.tokens, junction + 1)) &&
      cursor.match(start - 1, "after,once") == 0)
    cursor.throwErrorAt(junction, std::string(kJunctionAmbiguity));
  // As in "while charging and while discharging" and "when P, and whenever Q".
  const std::size_t next = cursor.skipJunction(end);
  const std::string_view words = cursor.match(start - 1, "while") > 0 ? "while" : "when,whenever";
  if (next > end && cursor.match(next - 1, "and") > 0 && cursor.match(start - 1, words) > 0 &&
      cursor.match(next, words) > 0)
    cursor.throwErrorAt(next, std::string(kJunctionAmbiguity));
  if (cursor.match(start - 1, "during,upon") > 0 && containsExpression(clause, "without")) {
    cursor.throwErrorAt(
        start + findExpression(clause, "without"),
        "this may belong to the condition or to the action; write 'while P, the S shall R'");
  }
  if (cursor.match(end, "during") > 0 && containsExpression(clause, "no") &&
      findEmbeddedClause(clause) == clause.size()) {
    cursor.throwErrorAt(
        end,
        "this may mean at one step or throughout; write 'while P, if no Q for 2 s, the "
        "S shall R'");
  }
  if (cursor.match(start - 1, "before each,before every") > 0) {
    cursor.throwErrorAt(start,
                        "'before' names one later step; write 'when P, the S shall R before Q'");
  }
}

}  // namespace

Tokens getClause(const EarsCursor& cursor, std::size_t start, std::size_t end) {
  while (end > start && cursor.isComma(end - 1)) --end;
  if (start >= end) cursor.throwErrorAt(start, "expected a statement, such as 'the door is open'");
  validateClause(cursor, start, end);
  return cursor.getTokenRange(start, end);
}

void validateTrailingClause(const EarsCursor& cursor, std::size_t start, Tokens clause) {
  if (cursor.match(start - 2, "and if,and when,and whenever") > 0)
    cursor.throwErrorAt(start - 1, std::string(kJunctionAmbiguity));
  if (mayEndEarlier(cursor, start, clause) || cursor.match(start, "and,or") > 0) {
    cursor.throwErrorAt(start,
                        "this condition may end before its last words; put it first, as in 'when "
                        "P, the S shall R'");
  }
  if (mayBeContrast(cursor, start, clause)) {
    cursor.throwErrorAt(
        start - 1, "this may mean 'whereas'; put a condition first, or write a second requirement");
  }
  if (clause.size() == 1 &&
      cursor.match(start, "applicable,appropriate,necessary,needed,possible,required") > 0) {
    cursor.throwErrorAt(
        start, "this does not say when the requirement applies; write the condition in full");
  }
  if (isDelay(cursor, start, clause)) {
    cursor.throwErrorAt(start,
                        "a delay does not say whether the action may be earlier or later; write "
                        "'within 2 s', or 'shall not R for 2 s'");
  }
}

bool isObjectPhrase(Tokens clause, const SentenceContext& context) {
  if (clause.size() == 1)
    return clause[0].text.starts_with('"') && startsWithUpperCase(clause[0].spelling);
  const bool isBarePlural =
      hasSuffixS(clause.back().spelling) && isPastParticiple(getWord(clause, clause.size() - 2));
  return (hasWordClass(clause, 0, WordClass::Determiner) || isBarePlural) &&
         matchExpression(clause, 0, "each,every") == 0 && !isStatement(clause, context) &&
         std::ranges::none_of(clause, [](const EnglishToken& token) {
           return isInClass(token.spelling, WordClass::EventNoun) ||
                  isInClass(token.spelling, WordClass::CircumstanceNoun) ||
                  isInClass(token.spelling, WordClass::NounOrVerb) ||
                  token.spelling.ends_with("tion");
         });
}

}  // namespace tactus::detail::english
