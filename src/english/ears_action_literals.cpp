#include "english/ears_action_literals.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <string>

#include "base/ids.hpp"
#include "english/atom_check.hpp"
#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/ears_statement.hpp"
#include "english/hidden_operators.hpp"
#include "english/lexicon.hpp"
#include "english/phrase.hpp"
#include "english/word_classes.hpp"
#include "logic/formula_builder.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// These rarely perform the action of a requirement.
constexpr std::string_view kPassiveNouns =
    "attempt,call,check,current,level,operation,operator,pressure,read,something,speed,"
    "temperature,test,timeout,user,validation,verification,voltage,write";

bool isPronoun(Tokens subject) {
  return subject.size() == 1 && hasWordClass(subject, 0, WordClass::Pronoun) &&
         subject[0].text != "IT" && !subject[0].startsSentence;
}

// As in "set the state to not ready" and "return 404 Not Found".
bool isNegationInName(Tokens action, std::size_t index) {
  if (containsExpression(action.subspan(index + 1), "not") ||
      !isStateWord(getWord(action, index + 1)))
    return false;
  return action[index].text == "Not" ||
         (index + 2 == action.size() && matchExpression(action, index - 1, "to not,as not") > 0);
}

class ActionLiteralBuilder {
 public:
  ActionLiteralBuilder(const ActionScope& scope, SentenceContext& context)
      : scope_(scope), context_(context) {}

  std::vector<logic::FormulaId> buildLiterals(const EarsAction& action) {
    // In "when the hub receives a frame, it shall be dropped", the pronoun is the object.
    Tokens subjects = resolveSubject(action.subject, getWord(action.words, 0) == "be");
    bool isNegated = action.isNegated;
    const bool isNeither = getWord(subjects, 0) == "neither" && !isNegated &&
                           findExpression(subjects, "nor") + 1 < subjects.size();
    if (isNeither || (getWord(subjects, 0) == "no" && subjects.size() > 1 && !isNegated)) {
      isNegated = true;
      subjects = subjects.subspan(1);
    } else if (isNegated && subjects.size() > 1 &&
               matchExpression(subjects, 0, "all,each,every,any") > 0) {
      subjects = subjects.subspan(1);
    }
    if (const std::size_t index = findExpression(subjects, isNegated ? "and,or,no" : "or,no");
        index < subjects.size())
      context_.throwError(
          "this has two readings in a subject; write a requirement for each subject",
          subjects[index].text);
    TokenList words(action.words.begin(), action.words.end());
    base::append(words, action.manner);
    std::vector<logic::FormulaId> literals;
    const bool isCollective =
        containsExpression(action.words, "together,same,equal,differ,different,match,agree") ||
        containsExpression(subjects, "between");
    while (!subjects.empty()) {
      const std::size_t separator = findExpression(subjects, isNeither ? "nor" : "and the");
      const std::size_t end = isCollective ? subjects.size() : std::max(separator, 1UZ);
      const logic::FormulaId f = buildPredicate(
          subjects.first(end), words, isNegated || action.timing.kind == EarsTiming::Kind::Every);
      literals.push_back(isNegated ? logic::makeNot(context_.formulas, f) : f);
      subjects = subjects.subspan(std::min(end + 1, subjects.size()));
    }
    return literals;
  }

 private:
  // "It" is the subject of the one condition, unless that rarely acts or has an object that
  // could act. Otherwise the pronoun stays in the atom.
  [[nodiscard]] Tokens resolveSubject(Tokens subject, bool isPassiveAction) const {
    if (!isPronoun(subject) || scope_.leadingConditions.size() != 1) return subject;
    const Tokens clause = scope_.leadingConditions[0].clause;
    const std::size_t verb = findFiniteVerb(clause);
    const bool hasObject =
        containsExpression(clause.subspan(verb), "the,a,an,and,or") &&
        (isPassiveAction ||
         matchExpression(clause, verb, "detects,receives,enters,is in,is called") == 0);
    const bool rarelyActs = matchExpression(clause, verb - 1, kPassiveNouns) > 0;
    // In "when the user role is guest, they shall", the antecedent is not the subject.
    const bool hasSameNumber = hasSuffixS(getWord(clause, verb - 1))
                                   ? subject[0].spelling == "they"
                                   : subject[0].spelling != "they" || verb <= 2;
    const bool isAntecedent = hasSameNumber && verb < clause.size() && !hasObject && !rarelyActs &&
                              !containsExpression(clause, "no,not,there,any") &&
                              !hasWordClass(clause, verb - 1, WordClass::CountWord);
    if (!isAntecedent) return subject;
    context_.notes.push_back(std::format("'{}' is read as '{}'", subject[0].text,
                                         text::abbreviateText(getSourceSpan(clause.first(verb)))));
    return clause.first(verb);
  }

  // As in "the speed shall not exceed 50" and "the car shall keep the speed below 50".
  std::optional<logic::FormulaId> buildActionComparison(Tokens subject, Tokens words) {
    const bool isCausative = matchExpression(words, 0, "keep,maintain,hold") > 0;
    if (!isCausative &&
        matchExpression(words, 0, "be,remain,stay,become,exceed,equal,rise,fall,drop,go") == 0)
      return std::nullopt;
    std::vector<EnglishToken> statement;
    if (!isCausative) base::append(statement, subject);
    base::append(statement, words.subspan(isCausative ? 1 : 0));
    const std::optional<ComparisonPhrase> comparison = matchComparison(statement, context_);
    if (!comparison || comparison->tokenCount < statement.size()) return std::nullopt;
    return buildComparison(*comparison, context_);
  }

  std::string buildSubjectName(Tokens subject) {
    if (subject.size() == 1 && subject[0].kind == EnglishToken::Kind::Quoted)
      return subject[0].spelling;
    rejectHiddenOperators(subject, ClauseRole::Other, context_);
    const std::size_t condition = std::min(
        findEmbeddedClause(subject), findExpression(subject, "not,while,before,after,without"));
    const std::vector<EnglishToken> words = convertToPhraseWords(subject);
    if (condition < subject.size() || words.empty()) {
      context_.throwError("a subject cannot have a condition; write 'when P, the S shall R'",
                          subject[std::min(condition, subject.size() - 1)].text);
    }
    const Phrase phrase(words, PhraseRole::Subject, context_.input);
    phrase.validateSubject(subject[0].startsSentence || isResolved(subject) ||
                           isAnaphoric(subject));
    return phrase.getAtom();
  }

  static bool isAnaphoric(Tokens subject) {
    return isPronoun(subject) || matchExpression(subject, 0, "its,their") > 0;
  }

  [[nodiscard]] bool isResolved(Tokens subject) const {
    return !scope_.leadingConditions.empty() &&
           subject.data() == scope_.leadingConditions[0].clause.data();
  }

  logic::FormulaId buildPredicate(Tokens subject, Tokens action, bool needsNoTrigger) {
    if (const std::optional<logic::FormulaId> f = buildActionComparison(subject, action)) return *f;
    const std::string subjectName = buildSubjectName(subject);
    std::vector<EnglishToken> positive(action.begin(), action.end());
    const bool isNegated = getWord(action, 1) == "no" && action.size() > 2 &&
                           matchExpression(action, 0, kCheckingVerbs) == 0 &&
                           !containsExpression(action, "and,or,than");
    if (isNegated) positive.erase(positive.begin() + 1);
    validateAction(positive, needsNoTrigger);
    const std::vector<EnglishToken> words = convertToPhraseWords(positive);
    const Phrase phrase(words, PhraseRole::Action, context_.input);
    phrase.validateCompleteness();
    checkAtomWords(action, ClauseRole::Response, context_);
    const std::string name = subjectName + "_" + phrase.getAtom();
    const logic::FormulaId atom =
        makeClauseAtom(name, isAnaphoric(subject) ? subject : action, scope_.sentence, context_);
    if (const std::string& verb = words[0].spelling; phrase.getAtom().starts_with(verb)) {
      const std::string finiteVerb = verb == "be" ? "" : "_" + conjugateVerb(verb);
      context_.statementsByAction.try_emplace(
          name, subjectName + finiteVerb + phrase.getAtom().substr(verb.size()));
    }
    return isNegated ? context_.formulas.make(logic::Op::Not, {atom}) : atom;
  }

  // A requirement without a condition holds at every step, so its action must not imply one.
  // A prohibition or a period is exact without one.
  void validateAction(Tokens action, bool needsNoTrigger) const {
    const bool isDescriptive = scope_.isConditional || needsNoTrigger ||
                               isInClass(getWord(action, 0), WordClass::CapabilityVerb) ||
                               matchExpression(action, 0, "be able,be capable") > 0;
    const std::size_t embedded = findEmbeddedClause(action);
    const Tokens mainClause = action.first(std::min(embedded, findExpression(action, "while")));
    rejectHiddenOperators(
        mainClause, scope_.isConditional ? ClauseRole::Response : ClauseRole::Other, context_);
    std::size_t hidden = findExpression(mainClause, isDescriptive ? "not" : "not,without,because");
    // "Without delaying it" is a manner, and "without load" a condition.
    if (hidden < mainClause.size() &&
        (isNegationInName(action, hidden) ||
         (getWord(action, hidden) == "without" && getWord(action, hidden + 1).ends_with("ing") &&
          !containsExpression(mainClause.subspan(hidden), "not,because"))))
      hidden = mainClause.size();
    const bool isRelative = embedded < action.size() && embedded > 1 &&
                            matchExpression(action, embedded - 1, "so that") == 0;
    if (hidden == mainClause.size() && (isDescriptive || !isRelative)) hidden = action.size();
    hidden = std::min(hidden, findExpression(action, kModalVerbs));
    if (!isDescriptive)
      hidden = std::min(
          hidden,
          findExpression(
              action,
              "after,before,caused by,due to,once every,once per,to indicate,triggered by,upon"));
    if (hidden < action.size()) {
      context_.throwError(
          formatUnsupported(action[hidden].text,
                            "write it as a condition, as in 'when P, the S shall R'"),
          action[hidden].text);
    }
    const std::vector<EnglishToken> words = convertToPhraseWords(mainClause);
    Phrase(words, PhraseRole::Action, context_.input).validateAction(isDescriptive);
  }

  ActionScope scope_;
  SentenceContext& context_;
};

}  // namespace

std::vector<logic::FormulaId> buildActionLiterals(const EarsAction& action,
                                                  const ActionScope& scope,
                                                  SentenceContext& context) {
  return ActionLiteralBuilder(scope, context).buildLiterals(action);
}

}  // namespace tactus::detail::english
