#include "english/atom_check.hpp"

#include <algorithm>
#include <format>
#include <string>
#include <string_view>

#include "english/clause_syntax.hpp"
#include "english/durations.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kComparatives =
    "exceed,exceeds,exceeded,exceeding,above,below,greater than,less than,more than,fewer than,"
    "higher than,lower than,longer than,shorter than,faster than,slower than,at least,at most";
// These compare only before a number.
constexpr std::string_view kNumericComparatives =
    "reach,reaches,outside,outside of,over,under,beyond,between,up to";
constexpr std::string_view kQuantityUnits =
    "%,°,percent,degrees,bar,psi,pa,kpa,v,mv,volts,ma,amps,w,kw,m,mm,cm,km,kg,mph,rpm,db,bytes,kb,"
    "mb,gb,s,ms,us,hz,khz,milliseconds,second,seconds,minute,minutes,hour,hours,days,consecutive,"
    "cycles";
constexpr std::string_view kDurationAdvice =
    "write 'when P for 2 s' or 'if the hub does not reply within 2 s of a request'";
constexpr std::size_t kMaxDeadlineWordCount = 5;

bool isNumericComparison(Tokens words, std::size_t index) {
  const std::size_t count = std::max(matchExpression(words, index, kComparatives),
                                     matchExpression(words, index, kNumericComparatives));
  return count > 0 && startsWithDigit(getWord(words, index + count));
}

// As in "5 s" and "5s".
bool hasQuantityUnit(Tokens words, std::size_t index) {
  const std::string_view word = getWord(words, index);
  if (!startsWithDigit(word)) return false;
  const std::size_t suffix = std::min(word.find_first_not_of("0123456789."), word.size());
  return isUnitOfTime(word.substr(suffix)) || matchExpression(words, index + 1, kQuantityUnits) > 0;
}

bool isOpaqueQuantity(Tokens words, std::size_t index) {
  const std::size_t count = matchExpression(words, index, kComparatives);
  return (count > 0 && index + count < words.size()) || isNumericComparison(words, index) ||
         getWord(words, index) == "within" || matchExpression(words, index, kRelationSymbols) > 0 ||
         hasQuantityUnit(words, index);
}

void validateCondition(Tokens words, const SentenceContext& context) {
  const Tokens mainClause = words.first(findEmbeddedClause(words));
  // A parenthetical may have such words, but not start with them.
  for (std::size_t index = 0; index < mainClause.size(); index = skipGroup(mainClause, index)) {
    if (matchExpression(mainClause, index + (mainClause[index].is("(") ? 1 : 0),
                        "while,each time,every time") == 0)
      continue;
    context.throwError("this starts a second condition; write 'while P, when Q, the S shall R'",
                       words[index].text);
  }
}

}  // namespace

// "Is within range", "within thermal limits" and "within the enclosure" are no deadlines.
bool isDeadline(Tokens words, std::size_t index) {
  if (getWord(words, index) != "within") return false;
  const Tokens object =
      words.subspan(index + 1, std::min(words.size() - index - 1, kMaxDeadlineWordCount));
  if (matchExpression(words, index - 1, "is,are") > 0) return false;
  if (startsWithDigit(getWord(object, 0))) return true;
  if (matchExpression(words, index - 1, "not,be,remain,remains,stay,stays") > 0 ||
      hasSuffixS(getWord(object, 0)) || getWord(object, 1) == "limits" ||
      matchExpression(object, 0, "range,tolerance") > 0)
    return false;
  return matchExpression(object, 0, "the,a,an,its,their,this,that,each,it,them") == 0 ||
         containsExpression(object, "limit,budget,latency,timeframe,timescale,sla") ||
         getWord(object, 1).starts_with("t_");
}

void checkAtomWords(Tokens words, ClauseRole role, SentenceContext& context) {
  const bool isDelimited = role == ClauseRole::DelimitedCondition;
  if (isDelimited || role == ClauseRole::Condition) validateCondition(words, context);
  const std::size_t embedded = findEmbeddedClause(words);
  bool hasQuantity = false;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (!isDelimited && index < embedded && isDeadline(words, index))
      throwUnsupportedDeadline(words, index, context);
    const bool isNamedDeadline =
        matchExpression(words, index, "by the deadline,by its deadline") > 0 ||
        (matchExpression(words, index, "for at least") > 0 &&
         !startsWithDigit(getWord(words, index + 3)) && index + 4 == words.size()) ||
        (matchExpression(words, index, "in,by,for") > 0 &&
         getWord(words, index + 1).starts_with("t_"));
    if (index < embedded && role == ClauseRole::Response && isNamedDeadline)
      throwUnsupportedDeadline(words, index, context);
    hasQuantity = hasQuantity || isOpaqueQuantity(words, index);
  }
  if (!hasQuantity) return;
  const bool isTimeout =
      isDelimited && (containsExpression(words, "within") ||
                      startsWithDigit(getWord(words, findExpression(words, "for") + 1)));
  context.notes.push_back(std::format(
      "'{}' is one atom, so its bound or quantity is not evaluated; to evaluate it, {}",
      text::abbreviateText(getSourceSpan(words)), isTimeout ? kDurationAdvice : kComparisonAdvice));
}

void noteQuotedComparisons(Tokens sentence, SentenceContext& context) {
  for (const EnglishToken& token : sentence) {
    const std::string& code = token.spelling;
    const std::size_t symbol =
        std::min({code.find_first_of("<>="), code.find("≤"), code.find("≥"), code.find("≠")});
    if (!token.text.starts_with('`') || symbol == 0 || symbol == std::string::npos) continue;
    context.notes.push_back(
        std::format("'{}' is opaque in backticks; to evaluate a comparison, remove them",
                    text::abbreviateText(code)));
  }
}

void throwUnsupportedDeadline(Tokens words, std::size_t index, const SentenceContext& context) {
  context.throwError(
      matchDuration(words, index + 1, context)
          ? "a deadline follows an action, as in 'shall R within 2 s', or a negation, as in 'if no "
            "reply is received within 2 s of a request'; otherwise join the words with _"
          : "a deadline is a number and one of the units ns, us, ms, s, min, h, days, weeks, steps "
            "and clock cycles, as in 'within 2 s'; if this is no deadline, join the words with _",
      words[index].text);
}

}  // namespace tactus::detail::english
