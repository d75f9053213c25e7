#include "english/ears_modifiers.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/durations.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "logic/time_bounds.hpp"

namespace tactus::detail::english {
namespace {

constexpr auto kConditionWords = std::to_array<std::pair<ConditionKind, std::string_view>>({
    {ConditionKind::Equivalent, "if and only if"},
    {ConditionKind::Necessary, "only if,only when,only while,only where,only during,only upon"},
    {ConditionKind::Precedent, "only after"},
    {ConditionKind::Exception, "unless,except if,except when,except while,except during"},
    {ConditionKind::State,
     "while,whilst,as long as,for as long as,so long as,during,throughout,"
     "provided that,given that"},
    {ConditionKind::Event,
     "when,whenever,if,as soon as,upon,in case,in case of,in the case of,"
     "in the event of,in the event that,each time,every time"},
    {ConditionKind::After, "after,once the,once a,once an,once all,once both,once its"},
});

constexpr auto kTimingWords = std::to_array<std::pair<TimingKind, std::string_view>>({
    {TimingKind::Immediately, "immediately,instantly,without delay"},
    {TimingKind::Always, "always,at all times,constantly,continually,continuously"},
    {TimingKind::Eventually, "eventually"},
    {TimingKind::Within,
     "within,within <=,within ≤,within at most,within no more than,in at most,in no more than,no "
     "later than,not later than,in less than,"
     "in under,within less than"},
    {TimingKind::For, "for,for at least,for a minimum of,for a period of,for a duration of"},
    {TimingKind::Every,
     "every,on each,on every,at least every,at least once every,at least once per,"
     "once every,once per,once a"},
    {TimingKind::Until, "until,till"},
    {TimingKind::Before, "before,prior to"},
});

// Words whose infinitive is a complement. An object may come between, as in "asks it to stop".
constexpr std::string_view kInfinitiveHeads =
    "able,about,allowed,asked,asks,attempt,attempted,attempting,attempts,begins,ceases,chooses,"
    "command,commanded,commands,configured,continues,fail,failed,fails,failure,needs,permission,"
    "permitted,ready,request,requested,requests,set,starts,tries,try,trying,unable,wants";

// As in "once a second", which is no condition.
bool isPeriodNext(const EarsCursor& cursor, std::size_t index) {
  return cursor.match(index, "once per,once every") > 0 ||
         (cursor.match(index, "once a") > 0 && isUnitOfTime(getWord(cursor.tokens, index + 2)) &&
          (index + 3 == cursor.tokens.size() || cursor.isComma(index + 3) ||
           isKeyword(getWord(cursor.tokens, index + 3))));
}

// As in "once button 1 is pressed", but not in "beep once each time it is pressed".
bool startsOnceClause(const EarsCursor& cursor, std::size_t index) {
  if (cursor.match(index, "once") == 0 ||
      cursor.match(index - 1, "at,exactly,least,most,only,than") > 0 ||
      hasWordClass(cursor.tokens, index + 1, WordClass::Preposition))
    return false;
  for (std::size_t next = index + 1; next < cursor.tokens.size(); ++next) {
    const std::string_view word = getWord(cursor.tokens, next);
    if (cursor.match(next, "are,has,have,is") > 0) return true;
    if (cursor.tokens[next].kind == EnglishToken::Kind::Punctuation || isKeyword(word) ||
        isUnsupportedWord(word))
      break;
  }
  return false;
}

// As in "with the brake released,", "at a speed above 5 km/h," and "in STANDBY,".
bool startsAbsoluteClause(const EarsCursor& cursor) {
  const Tokens phrase = cursor.tokens.first(cursor.findComma(0));
  if (phrase.size() == cursor.tokens.size() || phrase.size() < 2 ||
      containsExpression(phrase, kModalVerbs))
    return false;
  if (cursor.match(0, "with") > 0)
    return std::ranges::any_of(phrase, isStateWord, &EnglishToken::spelling);
  if (cursor.match(0, "at a,at an") > 0) return containsExpression(phrase, "above,below");
  return cursor.match(0, "in") > 0 && phrase.size() == 2 &&
         !startsWithUpperCase(phrase[0].text.substr(1)) &&
         startsWithUpperCase(phrase[1].text.substr(1));
}

// "Every 5 s ± 1 s" allows a gap of 6 s.
void addTolerance(const EarsCursor& cursor, TimingMatch& period) {
  const std::size_t count = cursor.match(period.end, "±,+ / -");
  const std::optional<DurationMatch> tolerance =
      count > 0 ? matchDuration(cursor.tokens, period.end + count, cursor.context) : std::nullopt;
  Duration& duration = period.timing.duration;
  if (!tolerance || !tolerance->duration.isTime || !duration.isTime ||
      tolerance->duration.amount > logic::kMaxDuration - duration.amount)
    return;
  duration.amount += tolerance->duration.amount;
  period.timing.hasTolerance = true;
  period.end = tolerance->end;
}

}  // namespace

std::optional<ConditionStart> matchCondition(const EarsCursor& cursor, std::size_t index) {
  if (cursor.match(index, "during the same") > 0 || isPeriodNext(cursor, index))
    return std::nullopt;
  if (cursor.match(index, "only on a,only on an") > 0 &&
      hasWordClass(cursor.tokens, cursor.tokens.size() - 1, WordClass::StimulusNoun))
    return ConditionStart{ConditionKind::Necessary, index + 2};
  if (cursor.match(index, "if configured to,when configured to") > 0)
    return ConditionStart{ConditionKind::State, index + 1};
  if (cursor.isComma(index - 1) && cursor.match(index, "provided no,provided the") > 0)
    return ConditionStart{ConditionKind::State, index + 1};
  if (startsOnceClause(cursor, index)) return ConditionStart{ConditionKind::After, index + 1};
  for (const auto& [kind, expressions] : kConditionWords) {
    const std::size_t count = cursor.match(index, expressions);
    if (count > 0)
      return ConditionStart{kind, index + (getWord(cursor.tokens, index) == "once" ? 1 : count)};
  }
  return std::nullopt;
}

std::optional<ConditionStart> matchLeadingCondition(const EarsCursor& cursor, std::size_t index) {
  if (const std::optional<ConditionStart> start = matchCondition(cursor, index)) return start;
  if (cursor.match(index, "where,given") > 0 || isStateAdjunct(cursor, index))
    return ConditionStart{ConditionKind::State, index + 1};
  // As in "for each request, if the queue is full".
  if (index == 0 && cursor.match(0, "for all,for each,for every") > 0 &&
      matchCondition(cursor, cursor.findComma(0) + 1))
    return ConditionStart{ConditionKind::State, 2};
  if (cursor.match(index, "once") > 0 && !isPeriodNext(cursor, index))
    return ConditionStart{ConditionKind::After, index + 1};
  if (cursor.match(index, "on") > 0 || isEventAdjunct(cursor, index))
    return ConditionStart{ConditionKind::Event, index + 1};
  if (cursor.match(index, "in") > 0 &&
      containsExpression(cursor.getTokenRange(index, std::min(index + 5, cursor.tokens.size())),
                         "mode,state,phase"))
    return ConditionStart{ConditionKind::State, index + 1};
  if (index == 0 && startsAbsoluteClause(cursor)) return ConditionStart{ConditionKind::State, 1};
  return std::nullopt;
}

bool isEventAdjunct(const EarsCursor& cursor, std::size_t index) {
  if (cursor.match(index, "on,at") == 0 ||
      hasWordClass(cursor.tokens, index + 1, WordClass::Determiner) ||
      hasWordClass(cursor.tokens, index - 1, WordClass::ParticleVerb))
    return false;
  return std::ranges::any_of(std::array{index + 1, index + 2}, [&](std::size_t noun) {
    return hasWordClass(cursor.tokens, noun, WordClass::EventNoun) &&
           (noun + 1 == cursor.tokens.size() || cursor.isComma(noun + 1) ||
            cursor.match(noun + 1, "of,the") > 0);
  });
}

bool isStateAdjunct(const EarsCursor& cursor, std::size_t index) {
  // As in "within 2 s for simple queries" and "within 2s for files up to 1 MB".
  if (cursor.match(index, "for") > 0) {
    if (hasSuffixS(getWord(cursor.tokens, index + 1)) &&
        cursor.match(index + 2, "of up to,up to,under") > 0)
      return matchCondition(cursor, 0) &&
             cursor.match(index - 3, "within") + cursor.match(index - 2, "within") > 0;
    return isUnitOfTime(getWord(cursor.tokens, index - 1)) && index + 3 == cursor.tokens.size() &&
           cursor.match(index + 1,
                        "complex,invalid,large,normal,simple,small,standard,typical,valid") > 0 &&
           hasSuffixS(cursor.tokens.back().spelling);
  }
  if (cursor.match(index, "under") == 0 ||
      hasWordClass(cursor.tokens, index - 1, WordClass::LinkingVerb) ||
      cursor.match(index + 1, "all,any,no,every") > 0)
    return false;
  const std::size_t noun = index + findExpression(cursor.tokens.subspan(index), "conditions");
  return noun < std::min(index + 5, cursor.tokens.size()) &&
         (noun + 1 == cursor.tokens.size() || cursor.isComma(noun + 1));
}

bool isPurposeNext(const EarsCursor& cursor, std::size_t start) {
  const std::size_t index = cursor.currentIndex;
  if (cursor.match(
          index,
          "in order to,so as to,so that,so it,so the,because,for the purpose of,for safety") > 0)
    return true;
  const std::size_t verb = index + 1;
  const std::string_view word = getWord(cursor.tokens, verb);
  const bool isNounCondition = cursor.match(start - 1, kNounConditionWords) > 0;
  if (cursor.match(index, "for") > 0)
    return isNounCondition && word.ends_with("ing") &&
           cursor.match(index - 1, kInfinitiveHeads) == 0;
  if (cursor.match(index, "to") == 0) return false;
  if (cursor.match(index - 1, kInfinitiveHeads) > 0 ||
      cursor.match(index - 2, kInfinitiveHeads) > 0)
    return false;
  if (verb + 1 >= cursor.tokens.size() ||
      hasWordClass(cursor.tokens, verb, WordClass::Determiner) || word.empty() ||
      startsWithDigit(word))
    return false;
  // An unknown word may be a verb if the condition is complete without it.
  const bool isComplete =
      cursor.isComma(index - 1) ||
      hasWordClass(cursor.tokens, index - 1, WordClass::StateAdjective) ||
      cursor.match(index - 1, "cold,hot") > 0 ||
      (isNounCondition &&
       cursor.match(index - 1, "access,change,connection,entry,return,switch,transition") == 0);
  return isComplete || cursor.match(verb + 1, "the,a,an") > 0 ||
         cursor.match(verb, "conserve,guarantee,improve,maximise,maximize,minimise,minimize") > 0 ||
         hasWordClass(cursor.tokens, verb, WordClass::ProhibitiveVerb) ||
         hasWordClass(cursor.tokens, verb, WordClass::RegulatingVerb) ||
         hasWordClass(cursor.tokens, verb, WordClass::ActionVerb);
}

bool isEllipticalClause(Tokens clause) {
  if (clause.size() > 1 && getWord(clause, 0) == "not") clause = clause.subspan(1);
  clause = skipAdverb(clause);
  const std::string_view word = getWord(clause, 0);
  const bool isPredicate =
      (isStateWord(word) && !word.ends_with("ing") && !word.contains('_')) ||
      matchExpression(clause, 0, "applicable,appropriate,given,necessary,possible") > 0;
  const bool isFollowedByAdjunct = word != "on" &&
                                   hasWordClass(clause, 1, WordClass::Preposition) &&
                                   findFiniteVerb(clause) == clause.size();
  return isPredicate && (clause.size() == 1 || isFollowedByAdjunct ||
                         (clause.size() == 3 && matchExpression(clause, 1, "and,or") > 0));
}

std::size_t findPhraseEnd(const EarsCursor& cursor, std::size_t start, std::size_t end) {
  while (start < end && cursor.skipJunction(start) == start && !matchCondition(cursor, start))
    start = skipGroup(cursor.tokens, start);
  return std::min(start, end);
}

bool isInsideSubject(const EarsCursor& cursor, std::size_t start, std::size_t end) {
  const std::optional<ConditionStart> condition = matchCondition(cursor, cursor.currentIndex);
  if (!condition || cursor.match(start - 1, kNounConditionWords) > 0) return false;
  for (std::size_t index = start; index < cursor.currentIndex; ++index) {
    if (cursor.match(index, "and,or,but") > 0 && index + 2 < cursor.currentIndex &&
        cursor.match(index + 1, "the") > 0)
      start = index + 1;
  }
  const Tokens before = cursor.getTokenRange(start, cursor.currentIndex);
  const std::size_t clauseIndex = std::min(condition->clauseIndex, end);
  Tokens after = cursor.getTokenRange(clauseIndex, findPhraseEnd(cursor, clauseIndex, end));
  after = after.first(findEmbeddedClause(after));
  if (before.empty() || after.size() <= (isArticleWord(getWord(after, 0)) ? 2 : 1)) return false;
  const bool takesNoun = cursor.match(clauseIndex - 1, kNounConditionWords) > 0;
  const std::string_view last = before.back().spelling;
  const bool isComplete =
      isStatement(before, cursor.context) || isStateWord(last) ||
      (before.size() == 1 && !takesNoun && isArticleWord(getWord(after, 0))) ||
      getWord(before, 0).ends_with("ing") ||
      hasWordClass(cursor.tokens, cursor.currentIndex - 1, WordClass::EventNoun);
  const bool hasPredicate = matchComparison(after, cursor.context) ||
                            containsExpression(after, "is,are,was,were,has,have,occurs,occur");
  if (isComplete && !(takesNoun && hasPredicate)) return false;
  if (cursor.match(cursor.currentIndex, "during") > 0 &&
      matchComparison(cursor.getTokenRange(start, end), cursor.context))
    return true;
  cursor.throwErrorAt(
      cursor.currentIndex,
      "this condition may separate a subject from its verb; put it first, as in 'while P, when "
      "Q, the S shall R', or join the words of the subject with _");
}

void appendCondition(std::vector<EarsCondition>& conditions, const EarsCondition& condition) {
  for (std::size_t index = conditions.size(); condition.isDisjunct && index > 1; --index) {
    EarsCondition& item = conditions[index - 1];
    if (!item.followsComma || item.kind != conditions[index - 2].kind) break;
    item.isDisjunct = true;
  }
  conditions.push_back(condition);
}

bool isPhase(const EarsCursor& cursor, std::size_t start, std::size_t end) {
  return cursor.match(start - 1, "during") > 0 &&
         std::ranges::any_of(cursor.getTokenRange(start, end), [](const EnglishToken& word) {
           return isInClass(word.spelling, WordClass::PhaseNoun);
         });
}

std::optional<TimingMatch> matchTiming(const EarsCursor& cursor, std::size_t index) {
  for (const auto& [kind, expressions] : kTimingWords) {
    const std::size_t end = index + cursor.match(index, expressions);
    if (end == index) continue;
    TimingMatch result{{kind, cursor.tokens[index].text}, end};
    if (!result.timing.hasDuration()) return result;
    if (cursor.match(index, "once") > 0 && !isPeriodNext(cursor, index)) continue;
    std::optional<DurationMatch> duration = matchDuration(cursor.tokens, end, cursor.context);
    if (const std::optional<std::int64_t> unit = logic::findTimeUnit(getWord(cursor.tokens, end));
        unit && kind == TimingKind::Every)
      duration = {{*unit, true}, end + 1};
    if (kind == TimingKind::Every && cursor.match(end, "step,tick") > 0)
      duration = {{1, false}, end + 1};
    if (!duration) continue;
    result.timing.duration = duration->duration;
    result.timing.isStrict = cursor.match(index + 1, "less than,under") > 0;
    result.end = duration->end;
    if (kind == TimingKind::Every) addTolerance(cursor, result);
    return result;
  }
  return std::nullopt;
}

}  // namespace tactus::detail::english
