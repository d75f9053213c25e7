#include "english/ears_parser.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/ids.hpp"
#include "english/action_semantics.hpp"
#include "english/clause_syntax.hpp"
#include "english/ears_action_list.hpp"
#include "english/ears_action_literals.hpp"
#include "english/ears_antecedent.hpp"
#include "english/ears_clause.hpp"
#include "english/ears_modifiers.hpp"
#include "english/ears_structure.hpp"
#include "english/ears_timing.hpp"
#include "english/junctions.hpp"

#include "logic/formula_builder.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

// The splitter takes quadratic time.
constexpr std::size_t kMaxEarsTokenCount = 1000;

// NOLINTBEGIN(misc-no-recursion): a condition in parentheses is a sentence, of bounded nesting

class EarsTranslator {
 public:
  EarsTranslator(Tokens tokens, SentenceContext& context)
      : context_(context),
        formulas_(context.formulas),
        sentence_(getSourceSpan(tokens)),
        structure_(splitEarsSentence(tokens, context)) {}

  logic::Requirement translate() {
    if (!structure_.omittedWords.empty()) {
      context_.notes.push_back(
          std::format("'{}' is taken to restrict nothing, and is omitted",
                      text::abbreviateText(getSourceSpan(structure_.omittedWords))));
    }
    Antecedent leading;
    addConditions(leading, structure_.conditions, {sentence_, ClauseRole::DelimitedCondition},
                  context_);
    noteSharedEllipses(structure_.conditions);
    for (const Tokens clause : structure_.ellipticalClauses) recordEllipsis(clause);
    if (std::ranges::any_of(structure_.actions, &EarsAction::isSuccessor))
      return combineRules({buildSequence(leading)});
    std::vector<Rule> rules;
    for (std::span<const EarsAction> rest = structure_.actions; !rest.empty();) {
      std::size_t count = 1;
      while (count < rest.size() && rest[count].isDisjunct) ++count;
      validateNextAction(rest, count, leading);
      const bool isContinued = count == 1 && rest.size() > 1 && rest[1].isContinuation;
      Rule rule = buildRule(rest.first(count), isContinued ? &rest[1] : nullptr, leading);
      if (!rules.empty() && rules.back().condition == rule.condition &&
          rules.back().isInvariant == rule.isInvariant) {
        base::append(rules.back().responses, rule.responses);
      } else {
        rules.push_back(std::move(rule));
      }
      // In "shall pause and keep the value", the state lasts as long as the pause.
      leading.changesMode |=
          leading.hasMomentaryEvent && !rest[0].isProhibition() &&
          matchExpression(rest[0].words, 0, "enter,halt,pause,stop,suspend") > 0 &&
          count < rest.size() &&
          matchExpression(rest[count].words, 0, "hold,inhibit,keep,maintain") > 0;
      rest = rest.subspan(isContinued ? 2 : count);
    }
    return combineRules(rules);
  }

 private:
  using Op = logic::Op;
  using Timing = EarsTiming::Kind;

  struct Rule {
    logic::FormulaId condition;
    std::vector<logic::FormulaId> responses;
    bool isInvariant = true;  // rather than a statement about the first step
  };

  // The first `count` of `rest` are alternatives.
  void validateNextAction(std::span<const EarsAction> rest, std::size_t count,
                          const Antecedent& leading) const {
    if (count < rest.size() && getWord(rest[0].words, 0) == "wait" &&
        rest[0].timing.kind != Timing::None) {
      context_.throwError(
          "this may follow the wait or not; write 'shall not R for 2 s', and a requirement for "
          "the action",
          rest[count].words[0].text);
    }
    if (count == 1 && rest.size() > 1 && !leading.hasMomentaryEvent &&
        matchExpression(rest[0].words, 0, "accept,receive") > 0 &&
        hasStimulusObject(rest[0].words)) {
      context_.throwError(
          "this object may be the trigger of the next action; write 'while P, when Q, the S shall "
          "R'",
          rest[0].words[1].text);
    }
    if (count > 1 && count < structure_.actions.size()) {
      context_.throwError(
          "'and' and 'or' between actions have two readings; write a requirement for "
          "each part",
          rest[1].words[0].text);
    }
  }

  [[nodiscard]] logic::FormulaId buildResponse(const EarsAction& action, bool isConditional) const {
    // A pronoun in a later statement may refer to the first subject.
    const bool hasFirstSubject = action.subject.data() == structure_.actions[0].subject.data();
    const auto conditions =
        std::span(structure_.conditions).first(hasFirstSubject ? structure_.conditions.size() : 0);
    return joinOperands(
        formulas_, Op::And,
        buildActionLiterals(action, {conditions, sentence_, isConditional}, context_));
  }

  [[nodiscard]] logic::Requirement combineRules(const std::vector<Rule>& rules) const {
    std::vector<logic::FormulaId> conjuncts;
    std::vector<logic::FormulaId> triggers;
    for (const auto& [condition, responses, isInvariant] : rules) {
      logic::FormulaId f = joinOperands(formulas_, Op::And, responses);
      if (condition != logic::kTrue) f = formulas_.make(Op::Implies, {condition, f});
      conjuncts.push_back(isInvariant ? formulas_.make(Op::Always, {f}) : f);
      triggers.push_back(condition == logic::kTrue ? condition
                                                   : formulas_.make(Op::Eventually, {condition}));
    }
    return {.name = "",
            .text = "",
            .formula = joinOperands(formulas_, Op::And, conjuncts),
            .trigger = logic::makeJunction(formulas_, Op::Or, std::move(triggers))};
  }

  // After an action, "until cleared" may omit the subject or an object, like a pronoun.
  void recordEllipsis(Tokens clause) {
    const std::string words = text::toLowerCase(getSourceSpan(clause));
    if (context_.sentencesByPronounAtom.try_emplace(words, sentence_).first->second == sentence_)
      return;
    context_.throwError(
        "this condition has no subject, and an earlier sentence has the same words; write it in "
        "full, as in 'when the option is selected', or put a signal's name in quotes",
        clause[0].text);
  }

  // "While armed" may name one signal, or a state of each sentence's subject.
  void noteSharedEllipses(std::span<const EarsCondition> conditions) {
    const std::string subject = text::toLowerCase(getSourceSpan(structure_.actions[0].subject));
    for (const EarsCondition& condition : conditions) {
      const Tokens clause = condition.clause;
      if (!isEllipticalClause(clause) &&
          (clause.size() > 1 || !getWord(clause, 0).ends_with("ing")))
        continue;
      const std::string words = text::toLowerCase(getSourceSpan(clause));
      if (context_.subjectsByEllipsis.try_emplace(words, subject).first->second == subject)
        continue;
      context_.notes.push_back(
          std::format("'{}' has no subject, so it is the same atom as in an earlier sentence; to "
                      "keep them apart, write 'the S is P'",
                      text::abbreviateText(words)));
    }
  }

  Rule buildRule(std::span<const EarsAction> alternatives, const EarsAction* continuation,
                 Antecedent antecedent) {
    const EarsAction& action = alternatives.back();
    addConditions(antecedent, action.conditions, {sentence_, ClauseRole::Condition}, context_);
    noteSharedEllipses(action.conditions);
    addActivityStart(antecedent, action);
    std::vector<logic::FormulaId> literals;
    for (const EarsAction& alternative : alternatives) {
      if (alternative.timing.kind != action.timing.kind ||
          alternative.timing.duration.amount != action.timing.duration.amount ||
          alternative.timing.isStrict != action.timing.isStrict ||
          alternative.conditions.size() != action.conditions.size() ||
          (!action.conditions.empty() &&
           alternative.conditions[0].clause.data() != action.conditions[0].clause.data())) {
        context_.throwError(
            "alternatives share one timing and condition; write them after the last",
            alternative.words[0].text);
      }
      literals.push_back(buildResponse(alternative, antecedent.isConditional()));
    }
    logic::FormulaId literal = joinOperands(formulas_, Op::Or, literals);
    if (continuation != nullptr) {
      const logic::FormulaId state = buildResponse(*continuation, antecedent.isConditional());
      literal =
          conjoin(formulas_, literal,
                  applyTiming(*continuation, state, antecedent, sentence_, context_).response);
    }
    validateTrigger(action, antecedent);
    if (antecedent.restriction != logic::kTrue)
      return buildRestriction(action, literal, antecedent);
    const bool isInvariant =
        antecedent.isConditional() ||
        (!action.timing.hasEndCondition() && action.timing.kind != Timing::Eventually);
    const auto [condition, response] =
        applyTiming(action, literal, antecedent, sentence_, context_);
    return {condition, {response}, isInvariant};
  }

  // In "the self-test shall complete within 2 s", the deadline counts from its start.
  void addActivityStart(Antecedent& antecedent, const EarsAction& action) {
    if (antecedent.isEvent || action.timing.kind != Timing::Within || action.isNegated ||
        matchExpression(action.words, 0, "be completed,complete,finish") != action.words.size() ||
        containsExpression(action.subject, "and,no,or"))
      return;
    TokenList start(action.subject.begin(), action.subject.end());
    start.push_back({EnglishToken::Kind::Plain, "starts", action.subject.back().text});
    antecedent.formula = conjoin(formulas_, antecedent.formula,
                                 parseClause(start, {sentence_, ClauseRole::Condition}, context_));
    ++antecedent.conditionCount;
    antecedent.isEvent = true;
    antecedent.hasMomentaryEvent = true;
    context_.notes.push_back(std::format("the deadline counts from the step at which '{}' starts",
                                         text::abbreviateText(getSourceSpan(action.subject))));
  }

  void validateTrigger(const EarsAction& action, const Antecedent& antecedent) const {
    if (action.isNegated || action.timing.kind == Timing::Every ||
        antecedent.restriction != logic::kTrue || getWord(action.subject, 0) == "no" ||
        !isTriggeringSubject(action.subject, action.words, antecedent.isConditional()))
      return;
    context_.throwError(
        "this subject may be the event that triggers the action; write 'when P, the S shall R' or, "
        "for a component, 'the' and its name with _",
        action.subject[0].text);
  }

  // "Shall A and then B" is F(a & F b).
  Rule buildSequence(const Antecedent& antecedent) {
    std::vector<logic::FormulaId> literals;
    literals.reserve(structure_.actions.size());
    for (const EarsAction& action : structure_.actions) {
      const bool isPlain = !action.isProhibition() && !action.isDisjunct &&
                           action.conditions.empty() && action.timing.kind == Timing::None &&
                           !isStativeAction(action.words);
      if (!isPlain || action.isSuccessor == literals.empty() || !antecedent.isEvent ||
          antecedent.restriction != logic::kTrue) {
        context_.throwError(
            "'then' orders the responses to an event, which have no timing, condition or 'not'; "
            "write 'when P, the S shall A and then B', or a requirement for each action",
            action.words[0].text);
      }
      literals.push_back(buildResponse(action, true));
    }
    logic::FormulaId f = formulas_.make(Op::Eventually, {literals.back()});
    for (literals.pop_back(); !literals.empty(); literals.pop_back())
      f = formulas_.make(Op::Eventually, {formulas_.make(Op::And, {literals.back(), f})});
    return {antecedent.formula, {f}};
  }

  [[nodiscard]] Rule buildRestriction(const EarsAction& action, logic::FormulaId literal,
                                      const Antecedent& antecedent) const {
    if (action.timing.kind != Timing::None || antecedent.isEvent) {
      context_.throwError(
          "'only' forbids the action at other steps, so it takes no event or timing; "
          "write a second requirement for those",
          action.words[0].text);
    }
    if (!antecedent.isEquivalence)
      return {conjoin(formulas_, antecedent.formula, literal), {antecedent.restriction}};
    return {antecedent.formula, {formulas_.make(Op::Iff, {literal, antecedent.restriction})}};
  }

  SentenceContext& context_;
  logic::FormulaManager& formulas_;
  std::string_view sentence_;
  EarsStructure structure_;
};

// A semicolon joins two requirements, unless the condition of the first may cover the second.
logic::Requirement translateConjuncts(Tokens tokens, SentenceContext& context) {
  const std::size_t semicolon = findExpression(tokens, ";");
  if (semicolon == tokens.size()) return EarsTranslator(tokens, context).translate();
  const auto require = [&](bool isSatisfied) {
    if (!isSatisfied)
      context.throwError(
          "a semicolon joins only independent requirements; write one a line, each with its "
          "condition",
          tokens[semicolon].text);
  };
  const Tokens rest = tokens.subspan(semicolon + 1);
  require(isEarsSentence(tokens.first(semicolon)) && isEarsSentence(rest));
  logic::Requirement first = EarsTranslator(tokens.first(semicolon), context).translate();
  const logic::Requirement second = translateConjuncts(rest, context);
  const bool hasOwnCondition = matchExpression(rest, 0, "if,upon,when,whenever,where,while") > 0;
  require((first.trigger == logic::kTrue &&
           !containsExpression(tokens.first(semicolon), "before,until")) ||
          hasOwnCondition);
  first.formula = context.formulas.make(logic::Op::And, {first.formula, second.formula});
  first.trigger =
      logic::makeJunction(context.formulas, logic::Op::Or, {first.trigger, second.trigger});
  return first;
}

}  // namespace

bool isEarsSentence(Tokens tokens) {
  return findModalVerb(tokens) < tokens.size();
}

logic::Requirement parseEarsSentence(Tokens tokens, SentenceContext& context) {
  if (tokens.size() > kMaxEarsTokenCount) {
    context.throwError(
        std::format("a sentence with 'shall' has at most {} words", kMaxEarsTokenCount),
        tokens[kMaxEarsTokenCount].text);
  }
  const TokenList expanded = expandActionList(tokens, context);
  logic::Requirement requirement = translateConjuncts(expanded, context);
  // A shared condition is translated once for each action.
  context.notes.erase(std::ranges::unique(context.notes).begin(), context.notes.end());
  return requirement;
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::english
