#include "english/ears_clause.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "english/clause_syntax.hpp"
#include "english/comparison_phrase.hpp"
#include "english/ears_timed_statements.hpp"
#include "english/junctions.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kConjoinedSubjectWords = "and its,and the,and their";

// As in "the user adds or removes an item". `segment` starts with a verb.
bool mayShareObject(Tokens previous, Tokens segment, bool isInList) {
  const std::size_t last = previous.size() - 1;
  const std::size_t verb =
      hasWordClass(previous, last, WordClass::ObjectPreposition) ? last - 1 : last;
  const bool lacksObject = verb == findFiniteVerb(previous) || getWord(previous, verb - 1) == ",";
  return lacksObject && (segment.size() > 1 || isInList) &&
         !hasWordClass(segment, 0, WordClass::Auxiliary) &&
         !isThirdPersonForm(getWord(previous, verb), WordClass::ObjectlessVerb);
}

// Whether two predicates are events, which occur at different steps, as in "is unplugged and
// replugged" and "enters a code and presses a key".
bool areSequentialEvents(Tokens first, Tokens second) {
  const auto isEvent = [](Tokens predicate) {
    const std::string_view word = getWord(predicate, matchExpression(predicate, 0, "is,are"));
    return isPastParticiple(word)
               ? !isInClass(word, WordClass::StateParticiple)
               : isFiniteLexicalVerb(word) && !isThirdPersonForm(word, WordClass::StativeVerb);
  };
  return isEvent(first) && isEvent(second);
}

bool hasUnterminatedList(Tokens words) {
  bool isUnterminated = false;
  for (std::size_t index = 0; index < words.size(); index = skipGroup(words, index)) {
    if (words[index].is(",")) isUnterminated = true;
    if (matchExpression(words, index, "and,or") > 0) isUnterminated = false;
  }
  return isUnterminated;
}

// As in "both x and y are given", "`x` or `y` is empty" and: has the state "on" or "off".
bool isInsideCoordination(Tokens previous, Tokens segment, const SentenceContext& context) {
  const Tokens correlative = previous.subspan(findExpression(previous, "between,both,either"));
  if (!correlative.empty() && !containsExpression(correlative, "and,or") &&
      !isStatement(correlative, context))
    return true;
  return previous.back().kind == EnglishToken::Kind::Quoted &&
         segment[0].kind == EnglishToken::Kind::Quoted &&
         (previous.size() == 1) != (segment.size() == 1);
}

// In "is inside the upper and lower limits", the apparent verb is a noun. In "after leading and
// trailing space is removed", the subject starts before the junction.
bool mayContinueNounPhrase(Tokens previous, Tokens segment) {
  const std::size_t verbIndex = findFiniteVerb(segment);
  const std::string_view verb = getWord(segment, verbIndex);
  const bool mayBeNoun = !isThirdPersonVerb(verb) && !isInClass(verb, WordClass::Auxiliary) &&
                         isFiniteLexicalVerb(verb) != hasSuffixS(getWord(segment, verbIndex - 1)) &&
                         !containsExpression(segment, "the,a,an");
  return mayBeNoun ||
         (matchExpression(previous, previous.size() - 2, "after,before,the,until") > 0 &&
          previous.back().spelling.ends_with("ing"));
}

class ClauseParser {
 public:
  ClauseParser(const ConditionScope& scope, SentenceContext& context)
      : scope_(scope), context_(context) {}

  logic::FormulaId parse(Tokens clause) {
    if (getWord(clause, 0) == "either" && containsExpression(clause, "or"))
      clause = clause.subspan(1);
    for (std::size_t index = 0; index < clause.size();) {
      const std::size_t start = statements_.empty() ? 0 : skipConnective(clause, index);
      if (start >= clause.size())
        context_.throwError("expected a statement after this word", clause.back().text);
      const std::size_t end = findSegmentEnd(clause, start);
      addSegment(clause.subspan(index, start - index), clause.subspan(start, end - start),
                 findJunction(clause, index));
      index = end;
    }
    // An item that is not recognised as a statement would lose the junction of its list.
    if (statements_.size() > 1 &&
        (hasSharedWords_ ||
         std::ranges::any_of(statements_, hasUnterminatedList, &Statement::words)))
      statements_ = {{{clause.begin(), clause.end()}}};
    validateJunctions(clause);
    std::vector<Tokens> statements;
    statements.reserve(statements_.size());
    for (const Statement& statement : statements_) statements.emplace_back(statement.words);
    return joinOperands(context_.formulas,
                        statements_.back().isDisjunct ? logic::Op::Or : logic::Op::And,
                        parseTimedStatements(statements, scope_, context_));
  }

 private:
  struct Statement {
    TokenList words;
    bool isDisjunct = false;  // it follows "or"
  };

  void validateJunctions(Tokens clause) const {
    if (const std::size_t index = findExpression(clause, "only,none of,neither of");
        index < clause.size() && statements_.size() > 1) {
      context_.throwError(
          "it is unclear how far this applies; write each statement as a condition, as in 'while "
          "P, when Q'",
          clause[index].text);
    }
    const auto disjunctCount =
        std::ranges::count(std::span(statements_).subspan(1), true, &Statement::isDisjunct);
    // In "the lid is shut and its lock or hinge fails", the first "and" has joined no statements.
    const bool hasJoinedConjunct = std::ranges::any_of(statements_, [](const Statement& statement) {
      return containsExpression(statement.words, kConjoinedSubjectWords);
    });
    if (disjunctCount == 0 || (disjunctCount + 1 == std::ssize(statements_) && !hasJoinedConjunct))
      return;
    context_.throwError(
        "'and' and 'or' in one condition have two readings; write 'while P, when Q or R', or a "
        "requirement for each alternative",
        clause[findExpression(clause, "or")].text);
  }

  static std::size_t skipConnective(Tokens clause, std::size_t index) {
    if (clause[index].is(",")) ++index;
    return index + matchExpression(clause, index, kJunctions);
  }

  // The commas of a list take its final "and" or "or".
  [[nodiscard]] std::string_view findJunction(Tokens clause, std::size_t index) const {
    if (statements_.empty()) return "and";
    const std::size_t junction = index + findExpression(clause.subspan(index), "and,or,but");
    if (junction == clause.size())
      context_.throwError("expected 'and' or 'or' between these parts of the condition",
                          clause[index].text);
    return matchExpression(clause, junction, "or,and / or") > 0 ? "or" : "and";
  }

  [[nodiscard]] std::size_t findSegmentEnd(Tokens clause, std::size_t start) const {
    const std::optional<ComparisonPhrase> comparison =
        matchComparison(clause.subspan(start), context_);
    std::size_t end = comparison ? start + comparison->tokenCount : skipGroup(clause, start);
    // The comma in "a valid, unexpired key" joins adjectives.
    while (end < clause.size() &&
           (skipConnective(clause, end) == end ||
            (clause[end].is(",") && matchExpression(clause, end - 2, "a,an") > 0 &&
             !containsExpression(clause.subspan(end), "and,or"))))
      end = skipGroup(clause, end);
    return end;
  }

  void addSegment(Tokens connective, Tokens segment, std::string_view junction) {
    TokenList words =
        statements_.empty()
            ? TokenList()
            : completeSegment(segment, junction, connective.size() == 1 && connective[0].is(","));
    if (statements_.empty() || !words.empty()) {
      base::append(words, segment);
      const bool isDisjunct = junction == "or";
      followsComplement_ = !statements_.empty() && segment.size() == 1 && connective.size() == 1 &&
                           connective[0].is(",");
      statements_.push_back({std::move(words), isDisjunct});
      return;
    }
    TokenList& previous = statements_.back().words;
    if (startsStatement(previous, segment, junction) || distributePredicate(segment, junction)) {
      statements_.push_back({{segment.begin(), segment.end()}, junction == "or"});
    } else {
      hasSharedWords_ |= followsComplement_ && segment.size() > 1;
      base::append(previous, connective);
      base::append(previous, segment);
    }
  }

  // Makes a statement of each subject in the list before `segment`, if they share its predicate.
  bool distributePredicate(Tokens segment, std::string_view junction) {
    std::vector<Statement> subjects{{{}, statements_.back().isDisjunct}};
    for (const EnglishToken& word : statements_.back().words) {
      if (word.is(",")) {
        subjects.push_back({{}, junction == "or"});
      } else {
        subjects.back().words.push_back(word);
      }
    }
    for (Statement& subject : subjects) {
      if (!sharesPredicate(subject.words, segment, junction)) return false;
      base::append(subject.words, segment.subspan(findFiniteVerb(segment)));
    }
    statements_.pop_back();
    base::append(statements_, subjects);
    return true;
  }

  // The words of the previous statement that `segment` omits, as in "is pressed and held".
  [[nodiscard]] TokenList completeSegment(Tokens segment, std::string_view junction,
                                          bool isInList) const {
    const Tokens previous = statements_.back().words;
    const std::size_t verb = findFiniteVerb(previous);
    if (verb == previous.size() || findEmbeddedClause(previous) < previous.size()) return {};
    const bool isPredicate =
        hasWordClass(segment, 0, WordClass::Auxiliary) ||
        (isFiniteLexicalVerb(getWord(segment, 0)) &&
         (hasWordClass(segment, 1, WordClass::Determiner) || verb + 1 == previous.size() ||
          getWord(segment, 1).ends_with("ing")));
    const bool isNegated = getWord(previous, verb + 1) == "not";
    const bool hasOwnNegation = getWord(segment, 0) == "not";
    const bool isComplement = hasWordClass(previous, verb, WordClass::Copula) &&
                              previous.size() == verb + (isNegated ? 3 : 2) &&
                              segment.size() == (hasOwnNegation ? 2 : 1) &&
                              (!isNegated || (hasOwnNegation && junction == "and"));

    const bool hasComplexSubject = containsExpression(previous.first(verb), "and,or") ||
                                   containsExpression(previous.first(verb), kQuantifiers) ||
                                   getWord(previous, 0) == "no";
    if (hasComplexSubject || (!isPredicate && !isComplement)) return {};
    if (isPredicate
            ? mayShareObject(previous, segment, isInList)
            : matchUnsupportedExpression(segment, 0).first != nullptr ||
                  startsWithDigit(previous.back().spelling) !=
                      startsWithDigit(segment.back().spelling) ||
                  matchExpression(segment, 0, "above,below,greater,higher,less,lower,more") > 0)
      return {};
    if (junction == "and" && (segment.size() > 1 || !isPredicate) &&
        areSequentialEvents(previous.subspan(verb), segment))
      return {};
    if (isPredicate && junction == "and" && segment.size() == 1 && verb + 1 == previous.size()) {
      context_.throwError(
          "this may mean both at once or each alone; write 'or', or repeat the subject",
          segment[0].text);
    }
    const Tokens shared = previous.first(isPredicate ? verb : verb + 1);
    return {shared.begin(), shared.end()};
  }

  [[nodiscard]] bool startsStatement(Tokens previous, Tokens segment,
                                     std::string_view junction) const {
    if (!isStatement(segment, context_) || hasWordClass(segment, 0, WordClass::Auxiliary) ||
        matchExpression(segment, 0, "already,also,still,which,who,whose") > 0)
      return false;
    // In "A or B before C is sent" and "the last block of frames", the segment has no verb of its
    // own.
    const std::size_t verbIndex = findFiniteVerb(segment);
    if (findExpression(segment, verbIndex < segment.size() ? "after,before" : "of") < verbIndex &&
        !matchComparison(segment, context_))
      return false;
    if (isInsideCoordination(previous, segment, context_)) return false;
    const bool hasDeterminer = hasWordClass(segment, 0, WordClass::Determiner);
    // In "x is set and the key and the code match", the subject has started before the junction.
    if (containsExpression(previous, kConjoinedSubjectWords)) return hasDeterminer;
    // In "cannot prove that P and Q", the junction is inside the clause.
    if (const std::size_t embedded = findEmbeddedClause(previous); embedded < previous.size()) {
      return hasDeterminer && (hasWordClass(previous, embedded + 1, WordClass::Auxiliary) ||
                               isFiniteLexicalVerb(getWord(previous, embedded + 1)));
    }
    const std::string_view last = previous.back().spelling;
    if (!hasDeterminer && !isStateWord(last) && mayContinueNounPhrase(previous, segment))
      return false;
    // In "an expired or revoked key is used", both adjectives describe the noun.
    const bool hasNoun =
        previous.size() > (hasWordClass(previous, 0, WordClass::Determiner) ? 2 : 1) &&
        !previous[previous.size() - 2].is(",");
    if (isStatement(previous, context_) || (hasNoun && isStateWord(last))) return true;
    // As in "armed and the door opens", but not in "the test of the lamp or the horn fails".
    if (!hasDeterminer || hasWordClass(previous, 0, WordClass::Determiner) ||
        containsExpression(previous, "of") ||
        std::ranges::contains(previous, ",", &EnglishToken::spelling))
      return false;
    if (isStateWord(last) || last.ends_with("ing") || last.contains('_')) return true;
    // In "power and a link are available", the verb has both subjects.
    if (junction == "and")
      return previous.size() == 1 && matchExpression(segment, verbIndex, "are,have,were") == 0;
    context_.throwError(
        "this may be a statement or share the next verb; write each statement in full, as in 'the "
        "pump fails or the fan fails'",
        previous[0].text);
  }

  // As in "the door or the window is open". "The key and the lock match" is one statement.
  static bool sharesPredicate(Tokens previous, Tokens segment, std::string_view junction) {
    const std::size_t verb = findFiniteVerb(segment);
    return verb == previous.size() && verb < segment.size() &&
           (verb == 1 ||
            (isArticleWord(getWord(previous, 0)) && isArticleWord(getWord(segment, 0)))) &&
           !containsExpression(segment, "not,no") &&
           (junction == "or" || hasWordClass(segment, verb + 1, WordClass::StateAdjective));
  }

  ConditionScope scope_;
  SentenceContext& context_;
  std::vector<Statement> statements_;
  bool followsComplement_ = false;  // the last statement is one word of a list
  bool hasSharedWords_ = false;     // as in "is created, updated or deleted by the clerk"
};

}  // namespace

logic::FormulaId parseClause(Tokens clause, const ConditionScope& scope, SentenceContext& context) {
  return ClauseParser(scope, context).parse(clause);
}

}  // namespace tactus::detail::english
