#include "english/sentence_parser.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "english/ambiguity.hpp"
#include "english/atom_check.hpp"
#include "english/clause_syntax.hpp"
#include "english/durations.hpp"
#include "english/ears_parser.hpp"
#include "english/junctions.hpp"
#include "english/keyword_classifier.hpp"
#include "english/patterns.hpp"
#include "english/phrase.hpp"
#include "english/token_stream.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::english {
namespace {

struct ParsedFormula {
  logic::FormulaId formula;
  logic::FormulaId trigger = logic::kTrue;
  std::optional<Pattern> pattern = {};  // set if a scope can apply to it
  // The token index of a prefix operator whose operand may extend further.
  std::optional<std::size_t> openPrefixIndex = {};
};

bool startsCompound(const EnglishToken& token) {
  return token.is("if") || token.is("whenever") || token.is("before") || token.is("after") ||
         token.is("between");
}

bool isConnective(const EnglishToken& token) {
  return token.is("implies") || token.is("if and only if");
}

// A sentence that is one phrase of more content words than this is prose, not an initial condition.
constexpr std::size_t kMaxInitialPhraseWordCount = 4;

// NOLINTBEGIN(misc-no-recursion): kMaxSentenceNesting bounds it

class SentenceParser {
 public:
  // `endLocation` is the empty text after `tokens`.
  SentenceParser(Tokens tokens, std::string_view endLocation, SentenceContext& context)
      : stream_(classifyTokens(tokens, endLocation, context), context.input),
        context_(context),
        formulas_(context.formulas) {}

  logic::FormulaId parseEarsCondition() {
    const logic::FormulaId condition = parseCondition(true);
    if (hasMixedJunctions_) {
      context_.notes.emplace_back(
          "'and' binds tighter than 'or' in the condition; add parentheses, as in '(P and Q) or R' "
          "or 'P and (Q or R)'");
    }
    if (stream_.peek().kind != EnglishToken::Kind::End)
      stream_.throwExpected("the end of the condition");
    return condition;
  }

  logic::Requirement parseRequirement() {
    const ParsedFormula parsed = parseCompound();
    if (stream_.peek().kind != EnglishToken::Kind::End)
      stream_.throwExpected("the end of the sentence");
    rejectProse(parsed);
    return {.name = "", .text = "", .formula = parsed.formula, .trigger = parsed.trigger};
  }

 private:
  template <class... Operands>
  logic::FormulaId makeFormula(logic::Op op, Operands... operands) {
    return formulas_.make(op, {operands...});
  }
  logic::FormulaId makeEventually(logic::FormulaId f) {
    return f == logic::kTrue ? f : makeFormula(logic::Op::Eventually, f);
  }

  template <class Parse>
  ParsedFormula parseNested(Parse parseOperand) {
    if (++depth_ > kMaxSentenceNesting)
      stream_.throwError(text::formatNestingError("the sentence", kMaxSentenceNesting));
    const ParsedFormula parsed = parseOperand();
    --depth_;
    return parsed;
  }

  void rejectProse(const ParsedFormula& parsed) const {
    const Phrase* phrase = stream_.getAdjacentPhrase();
    if (phrase == nullptr || phrase->countContentWords() <= kMaxInitialPhraseWordCount ||
        !formulas_.getTraits(parsed.formula).isPropositional) {
      return;
    }
    stream_.throwErrorAt(
        0,
        "this sentence has no temporal operator, so it would constrain only the first "
        "step; write 'always P' or 'the S shall R', or '(P)' for the first step");
  }

  ParsedFormula parseCompound() {
    return parseNested([&] {
      if (stream_.accept("if")) return parseIf();
      if (stream_.accept("whenever")) return parseWhenever();
      if (startsCompound(stream_.peek())) return parseScoped();
      if (stream_.peek().is("when") || stream_.peek().is("while")) {
        stream_.throwError(
            "expected a subject and 'shall' after this condition, as in 'when P, the lift shall "
            "stop'; without 'shall', write 'whenever P, Q'");
      }
      return parseConnective();
    });
  }

  ParsedFormula makeImplication(logic::FormulaId condition, const ParsedFormula& consequent) {
    return {makeFormula(logic::Op::Implies, condition, consequent.formula),
            conjoin(formulas_, condition, consequent.trigger),
            {},
            consequent.openPrefixIndex};
  }

  ParsedFormula makeGlobalPattern(Pattern pattern, logic::FormulaId trigger) {
    return {translatePattern(formulas_, pattern, {}), trigger, pattern};
  }

  ParsedFormula makeAlways(const ParsedFormula& body) {
    return makeGlobalPattern({Pattern::Kind::Always, body.formula}, makeEventually(body.trigger));
  }

  logic::FormulaId parseCondition(bool isEars) {
    const std::size_t start = stream_.getIndex();
    const logic::FormulaId condition = parseConnective().formula;
    validateCondition(stream_, start, isEars);
    return condition;
  }

  ParsedFormula parseIf() {
    const logic::FormulaId condition = parseCondition(false);
    stream_.accept(",");
    if (!stream_.accept("then")) stream_.throwExpected("'then', as in 'if P then Q'");
    return makeImplication(condition, parseCompound());
  }

  ParsedFormula parseWhenever() {
    const logic::FormulaId condition = parseCondition(false);
    const bool hasComma = stream_.accept(",");
    if (!stream_.accept("then") && !hasComma) stream_.throwExpected("',', as in 'whenever P, Q'");
    return makeAlways(makeImplication(condition, parseCompound()));
  }

  ParsedFormula parseScoped() {
    const Scope scope = parseScope();
    if (!stream_.accept(",")) stream_.throwExpected("',', as in 'after Q, never P'");
    const std::size_t start = stream_.getIndex();
    const ParsedFormula body = parseCompound();
    if (!body.pattern) {
      stream_.throwErrorAt(start,
                           "a scope takes 'never P', 'always P', 'eventually P', 'P precedes Q' "
                           "or 'Q responds to P'");
    }
    // An operator inside would refer to steps past the end of the interval.
    if (scope.kind != Scope::Kind::After &&
        !(formulas_.getTraits(body.pattern->operand).isPropositional &&
          formulas_.getTraits(body.pattern->reference).isPropositional)) {
      stream_.throwErrorAt(
          start,
          "in a scope that ends, P and Q cannot have a temporal operator; 'Q responds to P' "
          "asks for Q before the end");
    }
    const bool mustClose = scope.kind == Scope::Kind::Before || scope.kind == Scope::Kind::Between;
    const logic::FormulaId inside =
        conjoin(formulas_, mustClose ? makeEventually(scope.closing) : logic::kTrue, body.trigger);
    return {translatePattern(formulas_, *body.pattern, scope),
            scope.opening == logic::kTrue
                ? inside
                : makeEventually(conjoin(formulas_, scope.opening, inside))};
  }

  Scope parseScope() {
    if (stream_.accept("before"))
      return {Scope::Kind::Before, logic::kTrue, parseJunction(logic::Op::Or, {}).formula};
    if (stream_.accept("after")) {
      const logic::FormulaId opening = parseJunction(logic::Op::Or, {}).formula;
      if (!stream_.accept("until")) return {Scope::Kind::After, opening};
      return {Scope::Kind::AfterUntil, opening, parseJunction(logic::Op::Or, {}).formula};
    }
    stream_.skip();
    const logic::FormulaId opening = parseUnary({}).formula;
    stream_.endCoordination();
    const bool hasAnd = stream_.accept("and");
    const logic::FormulaId closing = hasAnd ? parseUnary({}).formula : logic::kTrue;
    if (!hasAnd || stream_.peek().is("and") || stream_.peek().is("or"))
      stream_.throwError(
          "write 'between Q and R', with parentheses if Q or R has 'and' or 'or' in it");
    return {Scope::Kind::Between, opening, closing};
  }

  void rejectOpenPrefix(const ParsedFormula& parsed) const {
    if (parsed.openPrefixIndex)
      stream_.throwAmbiguous(*parsed.openPrefixIndex, *parsed.openPrefixIndex);
  }

  ParsedFormula parseConnective() {
    const std::size_t start = stream_.getIndex();
    const ParsedFormula left = parseInfix();
    if (!isConnective(stream_.peek())) return left;
    rejectOpenPrefix(left);
    const std::size_t index = stream_.getIndex();
    stream_.skip();
    const ParsedFormula right = startsCompound(stream_.peek()) ? parseCompound() : parseInfix();
    if (isConnective(stream_.peek())) stream_.throwAmbiguous(start, index);
    if (stream_[index].is("implies")) return makeImplication(left.formula, right);
    return {makeFormula(logic::Op::Iff, left.formula, right.formula)};
  }

  ParsedFormula parseInfix() {
    const std::size_t start = stream_.getIndex();
    const ParsedFormula left = parseJunction(logic::Op::Or, {});
    if (!isInfixOperator(stream_.peek())) return left;
    const std::size_t index = stream_.getIndex();
    if (isBoundedOperator(stream_.peek())) {
      // With `next` alone, both parses are equivalent.
      if (left.openPrefixIndex != start || !isNextOfPropositional(left.formula))
        rejectOpenPrefix(left);
      const logic::FormulaId formula = parseBound(left.formula);
      if (isInfixOperator(stream_.peek()) || stream_.peek().is("and") || stream_.peek().is("or"))
        stream_.throwError(
            "put the part before this word in parentheses, as in '(P within 3 steps) and Q'");
      return {formula};
    }
    rejectOpenPrefix(left);
    rejectTransitiveVerb(stream_, start);
    stream_.skip();
    const ParsedFormula right = parseJunction(logic::Op::Or, EnclosingOperator{start, index});
    if (isInfixOperator(stream_.peek())) stream_.throwAmbiguous(start, index);
    ParsedFormula parsed = makeInfix(stream_[index], left.formula, right.formula);
    parsed.openPrefixIndex = right.openPrefixIndex;
    return parsed;
  }

  [[nodiscard]] bool isNextOfPropositional(logic::FormulaId f) const {
    while (formulas_.getOp(f) == logic::Op::Next) f = formulas_.getFirstOperand(f);
    return formulas_.getTraits(f).isPropositional;
  }

  ParsedFormula makeInfix(const EnglishToken& token, logic::FormulaId left,
                          logic::FormulaId right) {
    if (token.is("until")) return {makeFormula(logic::Op::Until, left, right)};
    if (token.is("unless")) return {makeFormula(logic::Op::WeakUntil, left, right)};
    if (token.is("releases")) return {makeFormula(logic::Op::Release, left, right)};
    const auto kind = token.is("precedes") ? Pattern::Kind::Precedes : Pattern::Kind::Responds;
    return makeGlobalPattern({kind, left, right}, makeEventually(right));
  }

  logic::FormulaId parseBound(logic::FormulaId f) {
    const bool isDeadline = stream_.peek().is("within");
    stream_.skip();
    return (isDeadline ? makeWithin : makeMinimumDuration)(formulas_, f, stream_.takeDuration());
  }

  ParsedFormula parseJunction(logic::Op op, std::optional<EnclosingOperator> enclosing) {
    const auto parseOperand = [&] {
      return op == logic::Op::Or ? parseJunction(logic::Op::And, enclosing) : parseUnary(enclosing);
    };
    ParsedFormula last = parseOperand();
    std::vector<logic::FormulaId> operands{last.formula};
    bool hasConjunction = isLastJunctionAnd_;
    while (stream_.peek().is(op == logic::Op::Or ? "or" : "and")) {
      if (enclosing) rejectSecondPrefixOperator(stream_, *enclosing);
      stream_.skip();
      last = parseOperand();
      operands.push_back(last.formula);
      hasConjunction = hasConjunction || isLastJunctionAnd_;
      if (op == logic::Op::Or && hasConjunction) hasMixedJunctions_ = true;
    }
    isLastJunctionAnd_ = op == logic::Op::And && operands.size() > 1;
    if (operands.size() == 1) return last;
    return {formulas_.make(op, operands), logic::kTrue, {}, last.openPrefixIndex};
  }

  ParsedFormula parseUnary(std::optional<EnclosingOperator> enclosing) {
    if (stream_.accept("not")) {
      const ParsedFormula operand = parseNested([&] { return parseUnary(enclosing); });
      return {
          makeFormula(logic::Op::Not, operand.formula), logic::kTrue, {}, operand.openPrefixIndex};
    }
    if (isPrefixOperator(stream_.peek())) return parsePrefixed();
    if (stream_.accept("(")) {
      ParsedFormula inside = parseCompound();
      if (!stream_.accept(")")) stream_.throwExpected("')'");
      inside.openPrefixIndex.reset();
      return inside;
    }
    const EnglishToken& token = stream_.peek();
    if (token.isComparison()) return {stream_.takeComparison()};
    if (token.kind == EnglishToken::Kind::Requirement) {
      stream_.skip();
      ParsedFormula ears{token.formula, token.trigger};
      if (formulas_.getOp(ears.formula) == logic::Op::Always)
        ears.pattern = {Pattern::Kind::Always, formulas_.getFirstOperand(ears.formula)};
      return ears;
    }
    const AtomLiteral phrase = stream_.takePhrase();
    if (phrase.isQuoted) return {context_.makeQuotedAtom(phrase.atom, token.text)};
    const std::string_view source(token.text.begin(), stream_.peek().text.begin());
    checkAtomWords(scanSentence(source, context_.input), ClauseRole::Other, context_);
    const bool isConstant = phrase.atom == "true" || phrase.atom == "false";
    const logic::FormulaId constant = phrase.atom == "true" ? logic::kTrue : logic::kFalse;
    const logic::FormulaId atom = isConstant ? constant : formulas_.makeAtom(phrase.atom);
    return {phrase.isNegated ? makeFormula(logic::Op::Not, atom) : atom};
  }

  ParsedFormula parsePrefixed() {
    const std::size_t index = stream_.getIndex();
    const EnglishToken& token = stream_.peek();
    stream_.skip();
    const ParsedFormula body = startsCompound(stream_.peek()) ? parseCompound() : parseNested([&] {
      return parseJunction(logic::Op::Or, EnclosingOperator{index, index});
    });
    ParsedFormula parsed{
        makeFormula(logic::Op::Next, body.formula),
        body.trigger == logic::kTrue ? logic::kTrue : makeFormula(logic::Op::Next, body.trigger)};
    if (token.is("always")) parsed = makeAlways(body);
    if (token.is("never")) parsed = makeAlways({makeFormula(logic::Op::Not, body.formula)});
    if (token.is("eventually"))
      parsed = makeGlobalPattern({Pattern::Kind::Eventually, body.formula}, logic::kTrue);
    if (token.is("infinitely often"))
      parsed = {makeFormula(logic::Op::Always, makeFormula(logic::Op::Eventually, body.formula))};
    parsed.openPrefixIndex = index;
    return parsed;
  }

  TokenStream stream_;
  SentenceContext& context_;
  logic::FormulaManager& formulas_;
  std::size_t depth_ = 0;
  bool isLastJunctionAnd_ = false;
  bool hasMixedJunctions_ = false;  // "and" is an operand of "or", without parentheses
};

std::string_view getEndLocation(Tokens tokens) {
  return tokens.back().text.substr(tokens.back().text.size());
}

}  // namespace

logic::Requirement parseSentence(std::string_view sentence, SentenceContext& context) {
  const std::vector<EnglishToken> tokens = scanSentence(sentence, context.input);
  if (tokens.empty()) context.throwError("expected a phrase, such as 'the door is open'", sentence);
  logic::Requirement requirement =
      isEarsSentence(tokens)
          ? parseEarsSentence(tokens, context)
          : SentenceParser(tokens, getEndLocation(tokens), context).parseRequirement();
  noteQuotedComparisons(tokens, context);
  requirement.text = getSourceSpan(tokens);
  return requirement;
}

logic::FormulaId parseControlledCondition(Tokens condition, SentenceContext& context) {
  return SentenceParser(condition, getEndLocation(condition), context).parseEarsCondition();
}

bool isControlledCondition(Tokens condition, const SentenceContext& context) {
  logic::FormulaManager formulas;
  // An error's line is counted from the start of the input, which is therefore kept short.
  SentenceContext trial{formulas, getSourceSpan(condition), context.declarations};
  try {
    parseControlledCondition(condition, trial);
    return true;
  } catch (const text::InputError&) {
    return false;
  }
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::english
