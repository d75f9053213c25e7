#include "english/fretish_parser.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <format>
#include <optional>
#include <utility>
#include <vector>

#include "english/fretish_semantics.hpp"
#include "english/junctions.hpp"
#include "english/lexicon.hpp"
#include "english/sentence_parser.hpp"
#include "english/tokenizer.hpp"
#include "logic/decimal.hpp"
#include "logic/formula_builder.hpp"
#include "logic/time_bounds.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

constexpr std::size_t kMaxFretStepCount = 100'000'000;
constexpr std::string_view kFretRelations = "<,<=,>,>=,=,==,!=";
constexpr std::string_view kFretQualifiers = "upon,whenever,when,unless,where,if";
constexpr std::string_view kFretKeywords =
    "shall,satisfy,then,the,upon,whenever,when,unless,where,if,and,or,not,is,xor,mod,in";

std::size_t measureFretToken(std::string_view rest) {
  std::string_view after = rest;
  if (startsWithDigit(rest) && logic::takeDecimal(after)) {
    const std::size_t length = rest.size() - after.size();
    return rest[length - 1] == '.' ? length - 1 : length;
  }
  if (rest[0] == '"') return std::min(rest.find('"', 1), rest.size() - 1) + 1;
  std::size_t length = text::getLeadingIdentifier(rest).size();
  while (length > 0 && length < rest.size()) {
    const std::size_t more = text::getLeadingIdentifier(rest.substr(length + 1)).size();
    if (rest[length] != '%' && (rest[length] != '.' || more == 0)) break;
    length += more + 1;
  }
  for (const std::string_view symbol : {"<->", "<=>", "->", "=>", "<=", ">=", "!=", "=="}) {
    if (rest.starts_with(symbol)) return symbol.size();
  }
  return length > 0 ? length : text::decodeFirstCharacter(rest).bytes;
}

// Names are `Plain`, and keep their case in `text`.
std::vector<EnglishToken> scanFretish(std::string_view rest) {
  using Kind = EnglishToken::Kind;
  std::vector<EnglishToken> tokens;
  while (!(rest = text::stripLeadingSpaces(rest)).empty() && rest[0] != '#') {
    const std::string_view span = rest.substr(0, measureFretToken(rest));
    rest.remove_prefix(span.size());
    Kind kind = text::getLeadingIdentifier(span).empty() ? Kind::Symbol : Kind::Plain;
    if (span == "(" || span == ")" || span == ",") kind = Kind::Punctuation;
    if (span.size() > 2 && span[0] == '"' && span.back() == '"') kind = Kind::Quoted;
    tokens.push_back({kind, text::toLowerCase(span), span});
  }
  if (!tokens.empty() && tokens.back().text == ".") tokens.pop_back();
  return tokens;
}

// NOLINTBEGIN(misc-no-recursion): kMaxSentenceNesting bounds it

class FretishParser {
 public:
  FretishParser(std::string_view sentence, SentenceContext& context)
      : tokens_(scanFretish(sentence)), context_(context), formulas_(context.formulas) {}

  FretishSentence parse() {
    parseScope();
    intervalStart_ = buildIntervalStart(formulas_, fret_);
    intervalEnd_ = buildIntervalEnd(formulas_, fret_);
    isInScopeField_ = false;
    parseConditions();
    const bool isInverted = accept("shall");
    accept("the");
    if (!isName(index_)) throwExpected("a component, which is one word, as in 'the pump shall'");
    ++index_;
    if (!isInverted && !accept("shall")) throwExpected("'shall' after a component of one word");
    acceptComma();
    if (isNext("with probability"))
      throwError("a requirement with a probability has no meaning in LTL");
    parseTiming();
    acceptComma();
    if (!accept("satisfy"))
      throwExpected("a timing such as 'always' or 'within 3 ticks', then 'satisfy'");
    fret_.response = parseField();
    if (index_ < tokens_.size()) throwExpected("an operator such as &, | or =>");
    return {{.name = "",
             .text = std::string(getSourceSpan(tokens_)),
             .formula = translateFret(formulas_, fret_),
             .trigger = buildFretTrigger(formulas_, fret_)},
            describeFret(fret_)};
  }

 private:
  using Op = logic::Op;
  using Id = logic::FormulaId;

  [[nodiscard]] bool isNext(std::string_view words) const {
    return matchExpression(tokens_, index_, words) > 0;
  }
  bool accept(std::string_view words) {
    const std::size_t count = matchExpression(tokens_, index_, words);
    index_ += count;
    return count > 0;
  }
  bool acceptComma() {
    const bool isComma = getWord(tokens_, index_) == ",";
    index_ += isComma ? 1 : 0;
    return isComma;
  }
  [[noreturn]] void throwError(std::string message) const {
    const std::string_view last = tokens_.back().text;
    context_.throwError(std::move(message),
                        index_ < tokens_.size() ? tokens_[index_].text : last.substr(last.size()));
  }
  [[noreturn]] void throwExpected(std::string_view expected) const {
    throwError(std::format("expected {}; a sentence with 'satisfy' is FRETish", expected));
  }
  [[nodiscard]] bool isName(std::size_t index) const {
    return index < tokens_.size() && (tokens_[index].kind == EnglishToken::Kind::Quoted ||
                                      (tokens_[index].kind == EnglishToken::Kind::Plain &&
                                       !startsWithDigit(tokens_[index].text) &&
                                       matchExpression(tokens_, index, kFretKeywords) == 0));
  }
  [[nodiscard]] std::string_view getSpanFrom(std::size_t start) const {
    return getSourceSpan(Tokens(tokens_).subspan(start, index_ - start));
  }

  FretExpression parseField() {
    const std::size_t start = index_;
    const Id f = parseEquivalence();
    const std::string_view source = getSpanFrom(start);
    return {f, index_ == start + 1 ? std::string(source) : std::format("({})", source)};
  }

  void parseScope() {
    using enum FretRequirement::Scope;
    constexpr auto kScopes = std::to_array<std::pair<std::string_view, FretRequirement::Scope>>({
        {"only after", OnlyAfter},
        {"only before", OnlyBefore},
        {"only during,only in,only when in,only if in,only while", OnlyIn},
        {"except during,except in,except when in,except if in,except while,when not in,if not in,"
         "unless in",
         NotIn},
        {"in,during,when in,if in,while", In},
        {"after", After},
        {"before", Before},
    });
    for (const auto& [words, scope] : kScopes) {
      if (!accept(words)) continue;
      fret_.scope = scope;
      const bool hasPrefix = isNext("mode") && isName(index_ + 1) && accept("mode");
      fret_.mode = parseField();
      if (!hasPrefix) accept("mode");
      acceptComma();
      return;
    }
  }

  void parseConditions() {
    using Trigger = FretRequirement::Trigger;
    while (true) {
      const std::size_t start = index_;
      const bool isDisjunct = isNext("or");
      accept("and,or");
      const std::string_view qualifier = getWord(tokens_, index_);
      if (!accept(kFretQualifiers)) {
        index_ = start;
        return;
      }
      FretExpression part = parseField();
      const bool isFalse = accept("is false");
      accept("is true");
      if (isFalse != (qualifier == "unless"))
        part = {logic::makeNot(formulas_, part.formula), "!" + part.text};
      if (fret_.trigger != Trigger::Start) {
        part = {
            formulas_.make(isDisjunct ? Op::Or : Op::And, {fret_.condition.formula, part.formula}),
            std::format("({} {} {})", fret_.condition.text, isDisjunct ? '|' : '&', part.text)};
      }
      fret_.condition = std::move(part);
      fret_.trigger = qualifier == "whenever" && fret_.trigger != Trigger::Edge ? Trigger::Level
                                                                                : Trigger::Edge;
      acceptComma();
    }
  }

  void parseTiming() {
    using enum FretRequirement::Timing;
    constexpr auto kTimings = std::to_array<std::string_view>(
        {"eventually", "immediately,initially,at the first timepoint,at the same timepoint",
         "at the next timepoint", "finally,at the last timepoint", "always", "never", "within",
         "for", "after", "until", "before"});
    const auto words = std::ranges::find_if(kTimings, [&](auto entry) { return isNext(entry); });
    if (words == kTimings.end()) return;
    accept(*words);
    fret_.timing = static_cast<FretRequirement::Timing>(words - kTimings.begin());
    if (fret_.timing >= Until) {
      fret_.stop = parseField();
    } else if (fret_.timing >= Within) {
      fret_.stepCount = takeStepCount();
      if (accept("tick,ticks,step,steps,millisec,millisecs,microsec,microsecs")) return;
      if (!logic::findTimeUnit(getWord(tokens_, index_))) throwExpected("a unit, such as 'ticks'");
      ++index_;
    }
  }

  std::uint32_t takeStepCount() {
    const std::optional<std::size_t> count =
        index_ < tokens_.size() ? parseNumberToken(tokens_[index_]) : std::nullopt;
    if (!count || *count > kMaxFretStepCount)
      throwExpected(std::format("a whole number of steps, at most {}", kMaxFretStepCount));
    ++index_;
    return static_cast<std::uint32_t>(*count);
  }

  void enterLevel() {
    if (++depth_ > kMaxSentenceNesting)
      throwError(text::formatNestingError("the sentence", kMaxSentenceNesting));
  }

  Id parseEquivalence() {
    Id f = parseImplication();
    while (accept("<->,<=>")) f = formulas_.make(Op::Iff, {f, parseImplication()});
    return f;
  }

  Id parseImplication() {
    enterLevel();
    const bool isConditional = accept("if");
    Id f = isConditional ? parseEquivalence() : parseJunction(0);
    if (isConditional && !isNext("then")) throwExpected("'then', as in 'if P then Q'");
    if (accept(isConditional ? "then" : "->,=>"))
      f = formulas_.make(Op::Implies, {f, parseImplication()});
    --depth_;
    return f;
  }

  Id parseJunction(std::size_t level) {
    constexpr auto kLevels = std::to_array<std::pair<std::string_view, Op>>(
        {{"xor", Op::Xor}, {"|", Op::Or}, {"&", Op::And}});
    if (level == kLevels.size()) return parseUnary();
    const auto [symbol, op] = kLevels.at(level);
    std::vector operands{parseJunction(level + 1)};
    while (accept(symbol)) {
      operands.push_back(parseJunction(level + 1));
      if (op == Op::Xor) operands = {formulas_.make(op, operands)};
    }
    return joinOperands(formulas_, op, operands);
  }

  Id parseUnary() {
    bool isNegated = false;
    while (accept("!,~")) isNegated = !isNegated;
    const Id f = parsePrimary();
    return isNegated ? logic::makeNot(formulas_, f) : f;
  }

  // The index after the arithmetic expression at `index`, or 0.
  [[nodiscard]] std::size_t skipArithmetic(std::size_t index) const {
    while (true) {
      while (getWord(tokens_, index) == "-") ++index;
      const bool isNumber = startsWithDigit(getWord(tokens_, index));
      if (isName(index) || isNumber) {
        ++index;
      } else if (getWord(tokens_, index) != "(") {
        return 0;
      }
      if (!isNumber && getWord(tokens_, index) == "(") index = skipGroup(tokens_, index);
      if (matchExpression(tokens_, index, "+,-,*,/,^,mod") == 0) return index;
      ++index;
    }
  }

  Id parsePrimary() {
    if (const std::size_t end = skipArithmetic(index_);
        end > 0 && matchExpression(tokens_, end, kFretRelations) > 0)
      return parseComparison(end);
    if (accept("(")) return parseArgument(true);
    if (accept("at the previous occurrence of,at the next occurrence of")) {
      const bool isPast = getWord(tokens_, index_ - 3) == "previous";
      const Id event = parseArgument(false);
      return buildOccurrence(isPast, event, parseEquivalence());
    }
    if (!isName(index_)) throwExpected("a name, a comparison or '('");
    const EnglishToken& name = tokens_[index_++];
    if (isNext("(")) return parseCall(name.text);
    if (name.spelling == "true" || name.spelling == "false")
      return logic::makeConstant(name.spelling == "true");
    if (name.text == "FTP") return formulas_.make(Op::WeakYesterday, {logic::kFalse});
    return makeNamedAtom(name);
  }

  [[nodiscard]] Id makeNamedAtom(const EnglishToken& name) const {
    const bool isQuoted = name.kind == EnglishToken::Kind::Quoted;
    return context_.makeQuotedAtom(
        text::normalizeUnicode(isQuoted ? name.text.substr(1, name.text.size() - 2) : name.text),
        name.text);
  }

  Id parseArgument(bool isLast) {
    const Id f = parseEquivalence();
    if (isLast ? !accept(")") : !acceptComma()) throwExpected(isLast ? "')'" : "','");
    return f;
  }

  Id parseComparison(std::size_t relation) {
    const std::size_t start = std::exchange(index_, relation + 1);
    const std::size_t end = skipArithmetic(index_);
    if (end == 0) throwExpected("a number or a name");
    index_ = end;
    const auto isBoolean = [&](std::size_t index) {
      return context_.declarations.booleans.contains(std::string(tokens_[index].text));
    };
    if (end == start + 3 && isBoolean(start) && isBoolean(start + 2) &&
        matchExpression(tokens_, relation, "=,==,!=") > 0) {
      return formulas_.make(tokens_[relation].text == "!=" ? Op::Xor : Op::Iff,
                            {makeNamedAtom(tokens_[start]), makeNamedAtom(tokens_[start + 2])});
    }
    std::string comparison;
    for (const EnglishToken& token : Tokens(tokens_).subspan(start, end - start)) {
      if (!comparison.empty() && !comparison.ends_with("abs")) comparison += ' ';
      const bool isAbsolute = token.text == "absReal" || token.text == "absInt";
      comparison += isAbsolute ? "abs" : context_.substituteConstant(std::string(token.text));
    }
    try {
      return context_.parseComparison(comparison, getSpanFrom(start));
    } catch (const text::InputError&) {
      return makeUninterpreted(start);
    }
  }

  Id makeUninterpreted(std::size_t start) {
    std::string name;
    for (const EnglishToken& token : Tokens(tokens_).subspan(start, index_ - start))
      name += token.text;
    const Id atom = context_.makeQuotedAtom(text::makePrintable(name), tokens_[start].text);
    context_.uninterpretedAtoms.push_back(formulas_.getAtom(atom));
    return atom;
  }

  Id parseCall(std::string_view function) {
    const bool isPast = function == "persisted" || function == "occurred";
    if (isPast || function == "persists" || function == "occurs") {
      ++index_;
      return parseWindow(isPast, function.starts_with("persist"));
    }
    if (function != "preBool" && function != "prevOcc" && function != "nextOcc") {
      const std::size_t start = index_ - 1;
      index_ = skipGroup(tokens_, index_);
      if (!tokens_[index_ - 1].is(")")) throwExpected("')'");
      return makeUninterpreted(start);
    }
    ++index_;
    const Id first = parseArgument(false);
    const Id second = parseArgument(true);
    if (function != "preBool") return buildOccurrence(function == "prevOcc", first, second);
    if (first == logic::kTrue) return formulas_.make(Op::WeakYesterday, {second});
    const Id isFirstStep = formulas_.make(Op::WeakYesterday, {logic::kFalse});
    return logic::makeOr(formulas_, logic::makeAnd(formulas_, isFirstStep, first),
                         formulas_.make(Op::Yesterday, {second}));
  }

  // The window stays inside the interval of the scope.
  Id parseWindow(bool isPast, bool isUniversal) {
    std::vector<std::uint32_t> bounds;
    do {
      bounds.push_back(takeStepCount());
      if (!acceptComma()) throwExpected("','");
    } while (bounds.size() < 2 && startsWithDigit(getWord(tokens_, index_)) &&
             getWord(tokens_, index_ + 1) == ",");
    const logic::StepBounds window{bounds.size() > 1 ? bounds[0] : 0, bounds.back()};
    if (window.first > window.last) throwError("the first bound before this exceeds the second");
    const Id f = parseArgument(true);
    const Id isInside = logic::makeNot(formulas_, isPast ? intervalStart_ : intervalEnd_);
    if (!isUniversal)
      return formulas_.makeBounded(isPast ? Op::Since : Op::Until, window, {isInside, f});
    const Op op = isPast ? Op::Historically : Op::Always;
    return logic::makeAnd(formulas_, formulas_.makeBounded(op, window, {f}),
                          makeWindow(formulas_, op, window.last, isInside));
  }

  // In a scope's own expression the occurrence must exist.
  Id buildOccurrence(bool isPast, Id event, Id f) {
    const Id boundary = isPast ? intervalStart_ : intervalEnd_;
    const Id isWaiting = logic::makeNot(formulas_, logic::makeOr(formulas_, event, boundary));
    const Op search = isPast ? Op::Since : Op::Until;
    Id found = formulas_.make(search, {isWaiting, logic::makeAnd(formulas_, event, f)});
    if (!isInScopeField_)
      found = formulas_.make(Op::Implies, {formulas_.make(search, {isWaiting, event}), found});
    return logic::makeOr(formulas_, boundary,
                         formulas_.make(isPast ? Op::Yesterday : Op::Next, {found}));
  }

  std::vector<EnglishToken> tokens_;
  SentenceContext& context_;
  logic::FormulaManager& formulas_;
  std::size_t index_ = 0;
  std::size_t depth_ = 0;
  FretRequirement fret_;
  bool isInScopeField_ = true;
  Id intervalStart_ = logic::kFalse;
  Id intervalEnd_ = logic::kFalse;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

bool isFretish(std::string_view sentence) {
  if (!sentence.contains("atisfy") && !sentence.contains("ATISFY")) return false;
  const std::vector<EnglishToken> tokens = scanFretish(sentence);
  const std::size_t index = findExpression(tokens, "satisfy");
  if (index == tokens.size() || findExpression(tokens, "shall") > index ||
      getWord(tokens, index - 1) == "to")
    return false;
  const bool hasObject = matchExpression(tokens, index + 1, "the,a,an,all,each,every") > 0 &&
                         index + 2 < tokens.size() &&
                         tokens[index + 2].kind == EnglishToken::Kind::Plain &&
                         matchExpression(tokens, index + 2, "xor,mod") == 0;
  return !hasObject;
}

FretishSentence parseFretish(std::string_view sentence, SentenceContext& context) {
  return FretishParser(sentence, context).parse();
}

}  // namespace tactus::detail::english
