#include "english/ears_timed_statements.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/durations.hpp"
#include "english/hidden_operators.hpp"
#include "english/junctions.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kPeriodicNouns =
    "activity,beacon,data,frame,frames,heartbeat,heartbeats,keep-alive,keepalive,message,messages,"
    "motion,packet,packets,ping,pulse,pulses,reading,readings,sample,samples,signal,telemetry,"
    "update,updates";
constexpr std::string_view kReplyNouns =
    "reply,response,answer,ack,acknowledgement,acknowledgment,confirmation,result";

// The number of words at `index` that introduce the duration of a statement, or 0.
std::size_t matchDurationWords(Tokens words, std::size_t index) {
  if (matchExpression(words, index - 1, "lasts longer than,lasts more than,persists longer than") >
      0)
    return 2;
  // In "a recording longer than 5 s", the duration is a value.
  if (matchExpression(words, index - 1,
                      "absence,dropout,inactivity,interruption,loss,outage,overload,silence") > 0) {
    if (const std::size_t count = matchExpression(
            words, index, "longer than,of more than,lasting longer than,lasting more than");
        count > 0 && findFiniteVerb(words) == words.size())
      return count;
  }
  return matchExpression(words, index, kDurationPrefixes);
}

// As in "in manual mode".
bool isModePhrase(Tokens words) {
  return words.size() >= 3 && words.size() <= 4 && getWord(words, 0) == "in" &&
         getWord(words, words.size() - 1) == "mode";
}

// Whether a duration after `statement` may be a value, a total, or inside the negation, as in "does
// not stay open for 2 s".
bool mayHaveOwnDuration(Tokens statement) {
  const std::size_t verb = findFiniteVerb(statement);
  const bool hasNewObject =
      matchExpression(statement, verb + 1, "a,an") > 0 &&
      !hasWordClass(statement, verb, WordClass::Auxiliary) &&
      matchExpression(statement, verb,
                      "applies,detects,draws,exceeds,holds,indicates,maintains,measures,presses,"
                      "reads,receives,reports,shows") == 0;
  return hasNewObject ||
         containsExpression(statement,
                            "cumulatively,in total,not held,not hold,not maintain,not "
                            "maintained,not remain,not stay") ||
         containsExpression(statement,
                            "books the,enough,mutes,overrides,pauses the,reserves,schedules,sets "
                            "the,snoozes,sufficient,suspends") ||
         (getWord(statement, statement.size() - 1) == "valid" &&
          containsExpression(statement, "certificate,licence,license,token"));
}

class TimedStatementParser {
 public:
  TimedStatementParser(std::span<const Tokens> statements, const ConditionScope& scope,
                       SentenceContext& context)
      : statements_(statements), scope_(scope), context_(context) {}

  std::vector<logic::FormulaId> parse() {
    for (const Tokens words : statements_) results_.push_back(parseTimedStatement(words));
    return std::move(results_);
  }

 private:
  // A negation and a deadline, as in "no reply is received within 2 s of a request".
  std::optional<logic::FormulaId> parseTimeout(Tokens words) {
    const std::size_t index = findExpression(words, "within");
    const std::optional<DurationMatch> match = matchDuration(words, index + 1, context_);
    if (!match || index == 0 || index > findEmbeddedClause(words)) return std::nullopt;
    const Tokens rest = words.subspan(match->end);
    const bool hasStart = rest.size() > 1 && matchExpression(rest, 0, "of,after,from") > 0;
    TokenList negative(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(index));
    if (const std::size_t verb = findExpression(negative, "fails to"); verb + 2 < index) {
      negative[verb].spelling = "does";
      negative[verb + 1].spelling = "not";
    }
    if ((!hasStart && !rest.empty()) || !containsExpression(negative, "no,not") ||
        statements_.size() > 1)
      return std::nullopt;
    // Only a periodic message, such as a heartbeat, is expected without a request. Any other
    // timeout without a start is an event of its own.
    const bool isPeriodic = containsExpression(negative, "no,is not received,are not received") &&
                            containsExpression(negative, kPeriodicNouns) &&
                            !containsExpression(negative, kReplyNouns);
    if ((!hasStart && !isPeriodic) || containsExpression(negative, "and,or,but"))
      return std::nullopt;
    logic::FormulaManager& formulas = context_.formulas;
    const logic::FormulaId absence = parseStatement(negative);
    if (formulas.getOp(absence) != logic::Op::Not ||
        formulas.getOp(formulas.getFirstOperand(absence)) != logic::Op::Atom)
      return std::nullopt;
    if (hasStart)
      return makeHeldSince(formulas, absence, parseStatement(rest.subspan(1)), match->duration);
    context_.notes.emplace_back(
        "the timeout applies to every interval of its length; to count from an event, write "
        "'within 2 s of P'");
    return makeHeldThroughout(formulas, absence, match->duration);
  }

  logic::FormulaId parseStatement(Tokens words) {
    // After a negation, "within" and "for" are those of a timeout.
    const Tokens negated = words.subspan(findExpression(words, "no,not,fail to,fails to"));
    const ClauseRole role =
        containsExpression(negated, "within,for") ? ClauseRole::DelimitedCondition : scope_.role;
    return parseEarsStatement(words, {scope_.sentence, role}, context_);
  }

  logic::FormulaId parseTimedStatement(Tokens words) {
    if (const std::optional<logic::FormulaId> timeout = parseTimeout(words)) return *timeout;
    if (const std::optional<DurationMatch> match = matchDuration(words, 0, context_);
        match && startsDurativeNounPhrase(words, match->end)) {
      recordDuration(words[0]);
      return makePastMinimumDuration(
          context_.formulas, parseStatement(words.subspan(match->end + 1)), match->duration);
    }
    for (std::size_t index = 1; index < words.size(); ++index) {
      const std::size_t count = matchDurationWords(words, index);
      const std::optional<DurationMatch> match =
          count > 0 ? matchDuration(words, index + count, context_) : std::nullopt;
      if (!match) continue;
      const Tokens rest =
          words.subspan(match->end + matchExpression(words, match->end, "or more,or longer"));
      if ((!rest.empty() && !isModePhrase(rest)) || mayHaveOwnDuration(words.first(index)))
        continue;
      if (matchExpression(words, index - 1, "and,or") > 0)
        context_.throwError("expected a statement before this duration", words[index].text);
      recordDuration(words[index]);
      if (matchExpression(words, 0, "any") > 0)
        context_.notes.emplace_back(
            "the duration counts while 'any' holds, even if it is not the same one throughout");
      logic::FormulaId f = parseStatement(words.first(index));
      if (!rest.empty()) f = conjoin(context_.formulas, f, parseStatement(rest.subspan(1)));
      const bool isStrict = matchExpression(words, index + count - 1, "than,over,>") > 0;
      return isStrict ? makePastExceededDuration(context_.formulas, f, match->duration)
                      : makePastMinimumDuration(context_.formulas, f, match->duration);
    }
    if (!matchComparison(words, context_) && hasOpaqueDuration(words)) recordDuration(words[0]);
    return parseStatement(words);
  }

  void recordDuration(const EnglishToken& location) {
    if (!results_.empty() && !hasDuration_) {
      context_.throwError(
          "this duration may apply to the earlier statements too; put its statement "
          "first, or give each a duration",
          location.text);
    }
    hasDuration_ = true;
  }

  std::span<const Tokens> statements_;
  ConditionScope scope_;
  SentenceContext& context_;
  std::vector<logic::FormulaId> results_;
  bool hasDuration_ = false;
};

}  // namespace

std::vector<logic::FormulaId> parseTimedStatements(std::span<const Tokens> statements,
                                                   const ConditionScope& scope,
                                                   SentenceContext& context) {
  return TimedStatementParser(statements, scope, context).parse();
}

}  // namespace tactus::detail::english
