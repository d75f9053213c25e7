#include "logic/comparison_parser.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "logic/comparison.hpp"
#include "logic/expansion/extents.hpp"
#include "logic/formula_builder.hpp"
#include "logic/lexer.hpp"
#include "logic/rational.hpp"
#include "logic/words.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

constexpr std::size_t kMaxArithmeticNesting = 32;

struct RelationSpelling {
  std::string_view text;
  Relation relation;
};

// The first spelling of each relation is printed, and a prefix follows the longer spelling.
constexpr auto kRelationSpellings = [] {
  using enum Relation;
  // clang-format off
  return std::to_array<RelationSpelling>({
      {"<=", LessOrEqual}, {">=", GreaterOrEqual}, {"==", Equal}, {"!=", NotEqual}, {"<", Less},
      {">", Greater}, {"=", Equal}, {"≤", LessOrEqual}, {"≥", GreaterOrEqual}, {"≠", NotEqual}});
  // clang-format on
}();

// The length of the logical operator or bracket at the start of `text` that resembles a relation
// or a minus sign, or 0.
std::size_t measureLogicalSymbol(std::string_view text) {
  for (const std::string_view symbol : {"->", "<->", "<=>", "=>", "<<", ">>", "<>", "/\\"}) {
    if (text.starts_with(symbol)) return symbol.size();
  }
  return 0;
}

const RelationSpelling* matchRelation(std::string_view text) {
  const auto match = std::ranges::find_if(
      kRelationSpellings,
      [&](const RelationSpelling& spelling) { return text.starts_with(spelling.text); });
  return match == kRelationSpellings.end() || measureLogicalSymbol(text) > 0 ? nullptr : &*match;
}

// Removes one of `operators` and the blanks around it. Returns it, or 0.
char takeArithmeticOperator(std::string_view& text, std::string_view operators) {
  constexpr std::string_view kMinusSign = "−";
  const std::string_view ahead = skipSpacesAndComments(text);
  if (ahead.empty() || measureLogicalSymbol(ahead) > 0) return 0;
  const bool isMinusSign = ahead.starts_with(kMinusSign);
  const char op = isMinusSign ? '-' : ahead[0];
  if (!operators.contains(op)) return 0;
  text = skipSpacesAndComments(ahead.substr(isMinusSign ? kMinusSign.size() : 1));
  return op;
}

bool startsWithNumber(std::string_view text) {
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

bool startsWithQuote(std::string_view text) {
  return text.starts_with('"') || text.starts_with('\'');
}

// Words with dots between them, as in `gps.speed`.
std::string_view getLeadingSignal(std::string_view text) {
  std::size_t length = getLeadingWord(text).size();
  while (length > 0 && text.substr(length).starts_with('.') &&
         !getLeadingWord(text.substr(length + 1)).empty())
    length += 1 + getLeadingWord(text.substr(length + 1)).size();
  return text.substr(0, length);
}

// Skips a number, a quoted name, or a name with its arguments and indices.
bool skipArithmeticOperand(std::string_view& text) {
  if (startsWithNumber(text) && takeDecimal(text)) return true;
  if (startsWithQuote(text)) {
    const std::string_view quote = text.substr(0, 1);
    text.remove_prefix(1);
    return text::takeQuotedString(text, quote).has_value();
  }
  const std::string_view name = getLeadingSignal(text);
  text.remove_prefix(name.size());
  if (name.empty() || (!text.starts_with('(') && !text.starts_with('['))) return !name.empty();
  if (isPrefixWord(name) || !isPlainAtom(name, [](std::string_view) { return false; }))
    return false;
  do {
    text = skipBrackets(text);
  } while (text.starts_with('['));
  return true;
}

struct LinearExpression {
  enum class Form : std::uint8_t { Compound, Name, QuotedName };

  std::map<std::string, Rational> terms = {};
  Rational constant = 0;
  std::string text = {};  // with uniform spacing
  Form form = Form::Compound;
  std::string_view source = {};

  void addMultiple(const LinearExpression& other, const Rational& factor) {
    constant += other.constant * factor;
    for (const auto& [signal, coefficient] : other.terms) {
      terms[signal] += coefficient * factor;
      if (terms[signal] == 0) terms.erase(signal);
    }
  }
  [[nodiscard]] const std::string& getName() const { return terms.begin()->first; }
};

// NOLINTBEGIN(misc-no-recursion): parentheses nest at most `kMaxArithmeticNesting` deep
class ComparisonParser {
 public:
  ComparisonParser(std::string_view& rest, const ComparisonContext& context)
      : rest_(rest), context_(context) {}

  FormulaId parseChain() {
    if (rest_.starts_with("abs(")) return parseAbsoluteBound();
    std::vector<FormulaId> conjuncts;
    LinearExpression left = parseSum();
    do {
      const Relation relation = takeRelation();
      LinearExpression right = parseSum();
      conjuncts.push_back(compare(left, relation, right));
      left = std::move(right);
    } while (matchRelation(skipSpacesAndComments(rest_)) != nullptr);
    return makeJunction(context_.formulas, Op::And, std::move(conjuncts));
  }

 private:
  using Form = LinearExpression::Form;

  [[noreturn]] void fail(std::string message, std::string_view source) const {
    throw text::InputError(std::move(message), context_.enclosingText, source);
  }

  Relation takeRelation() {
    rest_ = skipSpacesAndComments(rest_);
    const RelationSpelling* spelling = matchRelation(rest_);
    if (spelling == nullptr) fail("expected a relation such as <, <= or ==", rest_);
    rest_ = skipSpacesAndComments(rest_.substr(spelling->text.size()));
    return spelling->relation;
  }

  FormulaId parseAbsoluteBound() {
    const std::string_view start = rest_;
    rest_.remove_prefix(std::string_view("abs").size());
    LinearExpression operand = parseFactor();
    LinearExpression negation{.text = "-" + operand.text, .source = start};
    negation.addMultiple(operand, -1);
    operand.text = operand.text.substr(1, operand.text.size() - 2);
    const Relation relation = takeRelation();
    if (relation == Relation::Equal || relation == Relation::NotEqual)
      fail("abs takes a bound, as in abs(a - b) <= 5", start);
    const LinearExpression bound = parseSum();
    return makeJunction(context_.formulas, relation < Relation::Equal ? Op::And : Op::Or,
                        {compare(operand, relation, bound), compare(negation, relation, bound)});
  }

  LinearExpression parseSum() {
    LinearExpression sum = parseProduct();
    while (const char op = takeArithmeticOperator(rest_, "+-")) {
      const LinearExpression term = parseProduct();
      sum.addMultiple(term, op == '+' ? 1 : -1);
      sum.text += std::format(" {} {}", op, term.text);
      sum.form = Form::Compound;
    }
    return sum;
  }

  LinearExpression parseProduct() {
    LinearExpression left = parseFactor();
    while (const char op = takeArithmeticOperator(rest_, "*/")) {
      const LinearExpression right = parseFactor();
      if (!right.terms.empty() && (op == '/' || !left.terms.empty()))
        fail("a comparison must be linear: multiply or divide a signal only by a number",
             right.source);
      if (op == '/' && right.constant == 0) fail("this divisor is zero", right.source);
      LinearExpression product{.text = std::format("{} {} {}", left.text, op, right.text),
                               .source = left.source};
      if (right.terms.empty()) {
        product.addMultiple(left, op == '*' ? right.constant : 1 / right.constant);
      } else {
        product.addMultiple(right, left.constant);
      }
      left = std::move(product);
      validateSize(left);
    }
    return left;
  }

  // Keeps the time for a long product linear.
  void validateSize(const LinearExpression& product) const {
    constexpr unsigned kMaxBits = 4096;
    const auto isLarge = [](const Rational& number) {
      return number != 0 && msb(abs(numerator(number))) + msb(denominator(number)) > kMaxBits;
    };
    if (isLarge(product.constant) ||
        (!product.terms.empty() && isLarge(product.terms.begin()->second)))
      fail("this product has too many digits", product.source);
  }

  LinearExpression parseFactor() {
    const std::string_view start = rest_;
    const char sign = takeArithmeticOperator(rest_, "+-");
    LinearExpression operand = parseOperand();
    operand.source = start;
    if (sign != '-') return operand;
    LinearExpression negation{.text = "-" + operand.text, .source = start};
    negation.addMultiple(operand, -1);
    return negation;
  }

  LinearExpression parseOperand() {
    const std::string_view start = rest_;
    if (rest_.starts_with('(')) return parseGroup();
    if (startsWithNumber(rest_)) return parseNumber();
    if (startsWithQuote(rest_)) {
      rest_.remove_prefix(1);
      std::string name = text::normalizeUnicode(
          text::takeQuotedName(rest_, start.substr(0, 1), start, context_.enclosingText));
      return {.terms = {{name, 1}}, .text = text::quoteString(name), .form = Form::QuotedName};
    }
    if (const auto value = context_.takeReference ? context_.takeReference(rest_) : std::nullopt) {
      const auto* name = std::get_if<std::string>(&*value);
      return convertReference(name != nullptr ? *name
                                              : std::to_string(std::get<std::int64_t>(*value)));
    }
    const std::string_view word = getLeadingSignal(rest_);
    if (word.empty()) fail("expected a number, a signal, or a text in quotes", rest_);
    rest_.remove_prefix(word.size());
    if (rest_.starts_with('(')) {
      fail(std::format("the function '{}' is not supported; a comparison has +, -, multiples, and "
                       "abs around its left side",
                       text::abbreviateText(word)),
           word);
    }
    const std::string name = text::normalizeUnicode(word);
    return {.terms = {{name, 1}}, .text = name, .form = Form::Name};
  }

  // `value` is a number or the name of a signal.
  static LinearExpression convertReference(const std::string& value) {
    std::string_view suffix = value;
    if (const std::optional<Decimal> number = takeDecimal(suffix); number && suffix.empty()) {
      return {.constant = convertToRational(*number),
              .text = startsWithNumber(value) ? value : "(" + value + ")"};
    }
    const bool isWord = getLeadingSignal(value) == value && !startsWithNumber(value);
    return {.terms = {{value, 1}},
            .text = isWord ? value : "(" + text::quoteString(value) + ")",
            .form = Form::Name};
  }

  LinearExpression parseGroup() {
    const std::string_view start = rest_;
    if (++depth_ > kMaxArithmeticNesting)
      fail(text::formatNestingError("the comparison", kMaxArithmeticNesting), start);
    rest_ = skipSpacesAndComments(rest_.substr(1));
    LinearExpression inner = parseSum();
    rest_ = skipSpacesAndComments(rest_);
    if (!rest_.starts_with(')')) fail("expected a ')' to close this '('", start);
    rest_.remove_prefix(1);
    --depth_;
    inner.text = "(" + inner.text + ")";
    if (inner.form == Form::QuotedName) inner.form = Form::Name;
    return inner;
  }

  LinearExpression parseNumber() {
    const std::string_view start = rest_;
    const std::optional<Decimal> number = takeDecimal(rest_);
    if (!number) {
      fail(std::format("a number has at most {} digits, and an exponent of at most {}",
                       kMaxDecimalDigits, kMaxDecimalExponent),
           start);
    }
    if (!getLeadingWord(rest_).empty())
      fail("a number takes no unit or name after it; for a multiple, write 2 * x", rest_);
    return {.constant = convertToRational(*number), .text = {start.data(), rest_.data()}};
  }

  static std::optional<bool> findTruthValue(const LinearExpression& side) {
    const Op op = side.form == Form::Name ? findKeyword(side.text).value_or(Op::Atom) : Op::Atom;
    return op == Op::True || op == Op::False ? std::optional(op == Op::True) : std::nullopt;
  }

  // Quotes a first word that would read as operators.
  static std::string printLeftSide(const LinearExpression& left, bool isEquatedWithName) {
    const std::string_view word = getLeadingWord(left.text);
    if (word.empty() || startsWithNumber(word) ||
        (isPrefixWord(word) ? left.form == Form::Name : measureOperatorPrefix(word) == 0))
      return left.text;
    const std::string_view signal = getLeadingSignal(left.text);
    const std::string quoted = text::quoteString(signal);
    return (isEquatedWithName ? "(" + quoted + ")" : quoted) + left.text.substr(signal.size());
  }

  FormulaId compare(const LinearExpression& left, Relation relation,
                    const LinearExpression& right) {
    const bool isEquality = relation == Relation::Equal || relation == Relation::NotEqual;
    const auto spelling =
        std::ranges::find(kRelationSpellings, relation, &RelationSpelling::relation);
    const std::string name =
        std::format("{} {} {}", printLeftSide(left, isEquality && right.form == Form::Name),
                    spelling->text, right.text);
    if (const std::optional<bool> value = findTruthValue(right)) {
      if (!isEquality || left.form == Form::Compound)
        fail("only an atom can equal true or false", right.source);
      const FormulaId atom = context_.formulas.makeAtom(left.getName());
      return *value == (relation == Relation::Equal) ? atom : makeNot(context_.formulas, atom);
    }
    if (isEquality && right.form == Form::QuotedName) {
      if (left.form == Form::Compound)
        fail("only a signal can equal a text; put a signal in quotes in parentheses", right.source);
      return makeAtom(
          name, {.terms = {{left.getName(), {1}}}, .relation = relation, .text = right.getName()});
    }
    if (isEquality && right.form == Form::Name && !right.text.starts_with('(') &&
        (left.form == Form::QuotedName || findTruthValue(left))) {
      fail(std::format("write {} {} {} for a value, or ({}) for a signal", right.text,
                       spelling->text, left.text, left.text),
           left.source);
    }
    LinearExpression difference = left;
    difference.addMultiple(right, -1);
    if (difference.terms.empty())
      return makeConstant(satisfiesRelation(difference.constant.sign(), relation));
    Comparison comparison = scaleToDecimals(difference);
    comparison.relation = relation;
    comparison.isUntyped =
        isEquality && left.form != Form::Compound && right.form != Form::Compound;
    return makeAtom(name, std::move(comparison));
  }

  [[nodiscard]] Comparison scaleToDecimals(const LinearExpression& expression) const {
    BigInteger scale = denominator(expression.constant);
    for (const auto& term : expression.terms) scale = lcm(scale, denominator(term.second));
    while (scale % 2 == 0) scale /= 2;
    while (scale % 5 == 0) scale /= 5;
    const auto convert = [&](const Rational& number) {
      const std::optional<Decimal> decimal = convertToDecimal(number * scale);
      if (!decimal) {
        fail(std::format("this comparison needs numbers of more than {} digits", kMaxDecimalDigits),
             expression.source);
      }
      return *decimal;
    };
    Comparison comparison{.terms = {}, .constant = convert(expression.constant)};
    for (const auto& [signal, coefficient] : expression.terms)
      comparison.terms.push_back({signal, convert(coefficient)});
    return comparison;
  }

  // A quoted atom with the same text is another atom, so the comparison then gets parentheses.
  FormulaId makeAtom(const std::string& name, Comparison comparison) {
    FormulaManager& formulas = context_.formulas;
    const bool isNameTaken =
        formulas.hasAtom(name)
            ? formulas.findComparison(formulas.getAtom(formulas.makeAtom(name))) == nullptr
            : context_.enclosingText.contains(text::quoteString(name));
    return formulas.makeComparison(isNameTaken ? "(" + name + ")" : name,
                                   std::make_shared<const Comparison>(std::move(comparison)));
  }

  std::string_view& rest_;
  const ComparisonContext& context_;
  std::size_t depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

bool mayContainComparison(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '<' && text[i] != '=' && text[i] != '>' && text[i] != "≤"[0]) continue;
    if (text[i] == '>' && i > 0 && text[i - 1] == '-') continue;
    if (matchRelation(text.substr(i)) != nullptr) return true;
    i += std::max<std::size_t>(measureLogicalSymbol(text.substr(i)), 1) - 1;
  }
  return false;
}

bool isComparisonNext(std::string_view text) {
  std::size_t depth = 0;
  do {
    takeArithmeticOperator(text, "+-");
    while (text.starts_with('(')) {
      if (++depth > kMaxArithmeticNesting) return false;
      text = skipSpacesAndComments(text.substr(1));
      takeArithmeticOperator(text, "+-");
    }
    if (!skipArithmeticOperand(text)) return false;
    for (text = skipSpacesAndComments(text); depth > 0 && text.starts_with(')'); --depth)
      text = skipSpacesAndComments(text.substr(1));
  } while (takeArithmeticOperator(text, "+-*/") != 0);
  return depth == 0 && matchRelation(text) != nullptr;
}

FormulaId takeComparison(std::string_view& rest, const ComparisonContext& context) {
  return ComparisonParser(rest, context).parseChain();
}

}  // namespace tactus::detail::logic
