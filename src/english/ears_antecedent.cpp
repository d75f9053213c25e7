#include "english/ears_antecedent.hpp"

#include <optional>
#include <string_view>
#include <vector>

#include "english/action_semantics.hpp"
#include "english/durations.hpp"
#include "english/ears_clause.hpp"
#include "english/hidden_operators.hpp"
#include "english/junctions.hpp"
#include "english/lexicon.hpp"
#include "english/sentence_parser.hpp"
#include "logic/formula_builder.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::string_view kModeChangeVerbs =
    "bans,becomes,blocks,deactivates,disables,enables,logs off,logs out,mutes,opts,revokes,"
    "signs out,suspends,switches off,switches on,turns off,turns on,unsubscribes";

// NOLINTBEGIN(misc-no-recursion): a condition in parentheses is a sentence, of bounded nesting

bool isTimeout(Tokens clause, const SentenceContext& context) {
  const std::optional<DurationMatch> match =
      matchDuration(clause, findExpression(clause, "within") + 1, context);
  return match && !isControlledCondition(clause, context) && !clause[0].is("(");
}

// Conditions hold at one step, which is not what "after P, when Q" says.
void validateOrder(const Antecedent& antecedent, const EarsCondition& condition, bool hasTimeout,
                   const SentenceContext& context) {
  if (antecedent.isEvent && (hasTimeout || (condition.isEvent() && antecedent.hasTimeout))) {
    context.throwError(
        "a timeout and another event occur at different steps; write 'if no reply is received "
        "within 2 s of P, the S shall R'",
        condition.clause[0].text);
  }
  const bool isLaterEvent = condition.kind == EarsCondition::Kind::After || condition.isReference;
  if (antecedent.hasAfterCondition ? condition.kind == EarsCondition::Kind::Exception
                                   : !antecedent.isEvent || !isLaterEvent)
    return;
  context.throwError(
      "the requirement has two events, which may occur at different steps; keep one, "
      "or write 'while P, when Q, the S shall R'",
      condition.clause[0].text);
}

logic::FormulaId makePrecedent(logic::FormulaId f, Tokens clause, const SentenceContext& context) {
  // In "shall accept a level only after it is stable", one earlier step would not suffice.
  if (containsExpression(clause, "it,they")) {
    context.throwError(
        "this may be needed once or before each action; write 'only when P' for each",
        clause[0].text);
  }
  logic::FormulaManager& formulas = context.formulas;
  if (formulas.getOp(f) != logic::Op::And || isStativeCondition(clause))
    return formulas.make(logic::Op::Once, {f});
  // Two events need not be at one step.
  const auto operands = formulas.getOperands(f);
  std::vector<logic::FormulaId> events(operands.begin(), operands.end());
  for (logic::FormulaId& event : events) event = formulas.make(logic::Op::Once, {event});
  return formulas.make(logic::Op::And, events);
}

void addRestriction(Antecedent& antecedent, const EarsCondition& condition, logic::FormulaId f,
                    const SentenceContext& context) {
  // "Only after P for 2 s" asks for that duration before each action.
  if (condition.kind == EarsCondition::Kind::Precedent && !hasOpaqueDuration(condition.clause))
    f = makePrecedent(f, condition.clause, context);
  antecedent.restriction = conjoin(context.formulas, antecedent.restriction, f);
  antecedent.isEquivalence = condition.kind == EarsCondition::Kind::Equivalent;
}

void addTrigger(Antecedent& antecedent, const EarsCondition& condition, logic::FormulaId f,
                const SentenceContext& context) {
  using Kind = EarsCondition::Kind;
  const bool hasTimeout = isTimeout(condition.clause, context);
  validateOrder(antecedent, condition, hasTimeout, context);
  if (condition.kind == Kind::Exception) f = logic::makeNot(context.formulas, f);
  const Tokens clause = condition.clause;
  const bool isState = condition.kind != Kind::After && !condition.isReference &&
                       isStativeCondition(clause) &&
                       !(containsExpression(clause, "for,within") && hasOpaqueDuration(clause));
  antecedent.formula = conjoin(context.formulas, antecedent.formula, f);
  antecedent.isEvent |= condition.isEvent();
  antecedent.hasMomentaryEvent |= condition.isEvent() && !isState;
  antecedent.isInterval |=
      isState && (condition.followsWhenever || isProgressiveCondition(clause) ||
                  containsExpression(clause, "in progress") ||
                  (containsExpression(clause, "in") && containsExpression(clause, "mode,state")));
  antecedent.hasAfterCondition |= condition.kind == Kind::After;
  antecedent.hasTimeout |= hasTimeout;
  antecedent.changesMode |= condition.kind == Kind::Event &&
                            containsExpression(clause, kModeChangeVerbs) &&
                            !containsExpression(clause, "are,is");
}

}  // namespace

// A condition that the controlled grammar accepts has the same meaning here.
logic::FormulaId parseEarsCondition(Tokens clause, const ConditionScope& scope,
                                    SentenceContext& context) {
  const bool hasGroup = clause[0].is("(") || containsExpression(clause, kModalVerbs) ||
                        containsExpression(clause, "and (,or (,not (,implies,if and only if");
  if (hasGroup || isControlledCondition(clause, context))
    return parseControlledCondition(clause, context);
  return parseClause(clause, scope, context);
}

void addConditions(Antecedent& antecedent, std::span<const EarsCondition> conditions,
                   const ConditionScope& scope, SentenceContext& context) {
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const EarsCondition& condition = conditions[index];
    logic::FormulaId f = parseEarsCondition(condition.clause, scope, context);
    for (; index + 1 < conditions.size() && conditions[index + 1].isDisjunct; ++index) {
      const EarsCondition& next = conditions[index + 1];
      if (next.kind != condition.kind)
        context.throwError("'or' joins conditions of two kinds; write a requirement for each",
                           next.clause[0].text);
      f = context.formulas.make(logic::Op::Or,
                                {f, parseEarsCondition(next.clause, scope, context)});
    }
    if (conditions[index].isDisjunct && index + 1 < conditions.size() &&
        !conditions[index + 1].followsComma) {
      context.throwError(
          "this may restrict the last alternative or all; put it first, as in 'while P, when Q or "
          "R'",
          conditions[index + 1].clause[0].text);
    }
    antecedent.isPhase = !antecedent.isConditional() && condition.isPhase;
    ++antecedent.conditionCount;
    (condition.isRestriction() ? addRestriction : addTrigger)(antecedent, condition, f, context);
  }
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::english
