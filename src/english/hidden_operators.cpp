#include "english/hidden_operators.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "english/atom_check.hpp"
#include "english/clause_syntax.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

// In a condition, these are part of the event that its atom names.
constexpr std::string_view kTemporalAndModalWords =
    "continuously,earlier,ever,in time,initially,later,may,might,never,none,nothing,permanently,"
    "previously,recently,repeatedly,since,temporarily,twice,yet";

// Whether a number and a unit of time start at `index`.
bool isTimeAmount(Tokens tokens, std::size_t index) {
  const std::string_view word = getWord(tokens, index);
  const std::size_t digitCount = std::min(word.find_first_not_of("0123456789."), word.size());
  if (digitCount == 0 && !parseNumberToken(tokens[index]) && !isDeterminer(word) && word != "a" &&
      word != "an")
    return false;
  const bool hasSeparateUnit = digitCount == 0 || digitCount == word.size();
  const std::size_t unitIndex =
      index + 1 + matchExpression(tokens, index + 1, "continuous,consecutive,business,working");
  const std::string_view unit =
      hasSeparateUnit ? getWord(tokens, unitIndex) : word.substr(digitCount);
  if (matchExpression(tokens, index - 1, "for that") > 0) return false;
  // "A second attempt" and "3 times" are no durations.
  if (digitCount == 0 && !hasSuffixS(unit) && index + 2 < tokens.size() &&
      !hasWordClass(tokens, index + 2, WordClass::Preposition))
    return false;
  // A frequency is a value, as in "blink at 2 Hz".
  return isUnitOfTime(unit) && !unit.ends_with("hz") && !unit.starts_with("time") &&
         !unit.starts_with("point") && !unit.starts_with("frame");
}

// A duration may be a value, as in "set the delay to 5 s" and "takes longer than 5 s".
bool isTimeAdjunct(Tokens tokens, std::size_t index) {
  // "The time is within 5 s of noon" is a state.
  if (matchExpression(tokens, index - 1, "is within,are within") > 0 ||
      matchExpression(tokens, index - 2, "is within,are within") > 0)
    return false;
  if (getWord(tokens, index) == "next")
    return isUnitOfTime(getWord(tokens, index + 1)) &&
           matchExpression(tokens, index - 2,
                           "begin the next,of the next,start the next,to the next") == 0 &&
           matchExpression(tokens, index + 1, "time,point,frame") == 0;
  if (getWord(tokens, index) == "within") {
    return std::ranges::any_of(
        tokens.subspan(index, std::min(tokens.size() - index, 5UZ)), [](const EnglishToken& token) {
          return isUnitOfTime(token.spelling) || isInClass(token.spelling, WordClass::DurationNoun);
        });
  }
  if (!isTimeAmount(tokens, index) ||
      (index > 4 && matchExpression(tokens, index - 2, "valid for") > 0))
    return false;
  if (matchExpression(tokens, index - 2, "up to,maximum of,minimum of,period of") > 0) return true;
  return matchExpression(tokens, index - 1,
                         "to,of,and,a,an,the,is,are,be,default,/,per,exceed,minus,return") == 0 &&
         matchExpression(tokens, index - 2, "newer than,older than") == 0 &&
         matchExpression(tokens, index - 3, "over the last,over the past") == 0 &&
         matchExpression(tokens, index + 2, "old,older,per") == 0 &&
         matchExpression(tokens, index - 3, "takes longer than,takes more than") == 0 &&
         matchExpression(tokens, index + 2,
                         "elapse,elapses,has elapsed,have elapsed,has passed,have passed") == 0;
}

[[noreturn]] void throwUnsupportedDuration(Tokens tokens, std::size_t index,
                                           const SentenceContext& context) {
  if (getWord(tokens, index) == "within") throwUnsupportedDeadline(tokens, index, context);
  const bool isMaximum = containsExpression(
      tokens.first(index), "for at most,for up to,for no more than,for less than,for a maximum of");
  context.throwError(
      isMaximum ? "a maximum duration does not say whether the action must start, or when; "
                  "write 'when P, the horn shall stop sounding within 2 s'"
                : "this duration is not part of a supported timing; write 'when P, the S "
                  "shall R within 2 s', 'shall R for 2 s' or 'when P for 2 s'",
      tokens[index].text);
}

// As in "retry exactly once", but not in "once a second" and "once the door shuts".
bool isRepetitionCount(Tokens tokens, std::size_t index) {
  return matchExpression(tokens, index, "once,twice") > 0 && index > 0 &&
         (index + 1 == tokens.size() || getWord(tokens, index + 1) == "more" ||
          hasWordClass(tokens, index + 1, WordClass::Preposition));
}

// As "Soon" is in "the Coming Soon page". A sentence in capitals or title case has no such names.
bool isInTitleCaseName(Tokens tokens, std::size_t index) {
  const auto isTitleCase = [](const EnglishToken& word) {
    return startsWithUpperCase(word.text) && !startsWithUpperCase(word.text.substr(1)) &&
           !word.startsSentence;
  };
  return index > 1 && isTitleCase(tokens[index]) && isTitleCase(tokens[index - 1]) &&
         !startsWithUpperCase(tokens[0].text) && !isKeyword(tokens[index].spelling);
}

// As in "list only open orders".
bool isObjectRestriction(Tokens tokens, std::size_t index) {
  if (getWord(tokens, index) != "only") return false;
  return index == 0 || index + 1 == tokens.size() ||
         hasWordClass(tokens, index + 1, WordClass::Determiner) ||
         hasWordClass(tokens, index + 1, WordClass::ObjectPreposition) ||
         (index == 1 && !hasWordClass(tokens, 2, WordClass::Preposition) &&
          !isKeyword(getWord(tokens, 2)));
}

// Whether the word at `index` is an operator elsewhere, but here only describes what an atom names.
bool isDescriptiveWord(Tokens tokens, std::size_t index, ClauseRole role) {
  if (matchExpression(tokens, index, "next to,simultaneously with") > 0 ||
      isInTitleCaseName(tokens, index))
    return true;
  if (role == ClauseRole::Other) return false;
  if (matchExpression(tokens, index, "already,currently,presently,during the same") > 0)
    return true;
  if (matchExpression(tokens, index - 1, "based on time") > 0 ||
      matchExpression(tokens, index, "on time zone,in time zone,in time order") > 0)
    return true;
  // As in "5 daily reports".
  if (matchExpression(tokens, index, "future,hourly,daily,weekly,monthly") > 0 && index > 1 &&
      hasSuffixS(getWord(tokens, index + 1)))
    return true;
  if (role == ClauseRole::Response) {
    return matchExpression(tokens, index,
                           "again,excluding,exclusively,globally,none,nothing,persistently") > 0 ||
           (getWord(tokens, index) == "permanently" &&
            containsExpression(tokens, "delete,deleted,erase,persist,remove,store,write")) ||
           (getWord(tokens, index) == "where" && hasSuffixS(getWord(tokens, index - 1)) &&
            containsExpression(tokens.first(index), "all,count,only") &&
            !isStateWord(getWord(tokens, index + 1)) &&
            matchExpression(tokens, index + 1, "applicable,appropriate,necessary,possible") == 0) ||
           matchExpression(tokens, index - 1, "again later") > 0 ||
           isRepetitionCount(tokens, index) || isObjectRestriction(tokens, index);
  }
  if (role == ClauseRole::DelimitedCondition &&
      matchExpression(tokens, index, kTemporalAndModalWords) > 0)
    return true;
  return matchExpression(tokens, index,
                         "again,but,concurrently,could,daily,hourly,monthly,neither of,none of,"
                         "only,prior,simultaneously,weekly,will,would") > 0 &&
         matchExpression(tokens, index, "prior to") == 0;
}

// As in "when the level is low (level < 5)". "(for 2 s)" and "(if armed)" restrict the statement.
bool startsParenthetical(Tokens tokens, std::size_t index) {
  const std::string_view first = getWord(tokens, index + 1);
  return index > 0 && tokens[index].is("(") && !isKeyword(first) &&
         (!isUnsupportedWord(first) || first == "excluding") &&
         !isInClass(first, WordClass::Preposition);
}

// After an action, a duration in parentheses may be its deadline, unless it restates a duration.
std::size_t skipParenthetical(Tokens tokens, std::size_t index, ClauseRole role) {
  if (role == ClauseRole::Other || !startsParenthetical(tokens, index)) return index;
  const std::size_t end = skipGroup(tokens, index);
  const bool followsDuration =
      startsWithDigit(getWord(tokens, index - 2)) && isUnitOfTime(getWord(tokens, index - 1));
  const bool mayBeTiming = role == ClauseRole::Response && !followsDuration &&
                           hasOpaqueDuration(tokens.subspan(index, end - index));
  return mayBeTiming ? index : end - 1;
}

}  // namespace

bool hasOpaqueDuration(Tokens tokens) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::size_t count = matchExpression(tokens, index, kDurationPrefixes);
    const std::string_view amount = getWord(tokens, index + count);
    const bool isCounted =
        count > 0 && index + count < tokens.size() &&
        (count > 1 || startsWithDigit(amount) || parseNumberToken(tokens[index + count]) ||
         amount.starts_with("t_") || amount == "tbd" || amount == "[");
    if (isCounted || isTimeAdjunct(tokens, index) || isDeadline(tokens, index)) return true;
  }
  return false;
}

void rejectHiddenOperators(Tokens tokens, ClauseRole role, const SentenceContext& context) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    index = skipParenthetical(tokens, index, role);
    const auto throwUnsupported = [&](std::size_t count, std::string_view advice) {
      const std::string_view location = getSourceSpan(tokens.subspan(index, count));
      context.throwError(formatUnsupported(location, advice), location);
    };
    // In "after 2 s", the duration is the whole condition, and has no start.
    const bool isPartOfEvent = role == ClauseRole::DelimitedCondition && tokens.size() > 2;
    if (!isPartOfEvent && isTimeAdjunct(tokens, index))
      throwUnsupportedDuration(tokens, index, context);
    if (role == ClauseRole::Other && matchExpression(tokens, index, kRelationSymbols) > 0) {
      context.throwError(
          "a comparison is a whole statement, with no verb or quantifier in its names; write "
          "'when pedal_travel >= 20, the S shall R', or join the words of each name with _",
          tokens[index].text);
    }
    if (matchExpression(tokens, index, ";,->,=>,&,|,!") > 0)
      throwUnsupported(1, "write one requirement a line, with 'and', 'or' and 'not' in words");
    // As in "the next message" and "a previously selected theme".
    if (hasWordClass(tokens, index - 1, WordClass::Determiner) ||
        isDescriptiveWord(tokens, index, role) ||
        (matchExpression(tokens, index, "previously,recently") > 0 &&
         isPastParticiple(getWord(tokens, index + 1))) ||
        matchExpression(tokens, index - 1, "to future,for future,of future") > 0)
      continue;
    if (matchExpression(tokens, index,
                        "always,never,eventually,immediately,implies,next,then,until,unless,when,"
                        "whenever,if,shall,precedes,responds to,with immediate effect") > 0)
      throwUnsupported(
          1, "write 'while P, when Q, the S shall R', and a requirement for each further step");
    const auto [expression, count] = matchUnsupportedExpression(tokens, index);
    if (expression != nullptr && !expression->isAllowedInEars)
      throwUnsupported(count, expression->advice);
  }
}

}  // namespace tactus::detail::english
