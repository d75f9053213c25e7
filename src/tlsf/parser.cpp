#include "tlsf/parser.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "logic/expansion/expression_parser.hpp"
#include "text/utf8.hpp"

// NOLINTBEGIN(misc-no-recursion): `NestingGuard` bounds the depth
namespace tactus::detail::tlsf {
namespace {

using logic::Expression;
using logic::Op;
using Kind = Expression::Kind;

constexpr int kLogicalPrefixLevel = 11;
constexpr int kSetPrefixLevel = 17;
constexpr int kNumericPrefixLevel = 21;

// clang-format off
constexpr auto kInfixOperators = std::to_array<logic::ExpressionParser::InfixOperator>({
    {"..", {1}, Kind::Range},
    {"~", {2}, Kind::Match},
    {"T", {3}, Kind::Logical, Op::Triggered},
    {"S", {4, true}, Kind::Logical, Op::Since},
    {"R", {5}, Kind::Logical, Op::Release},
    {"U", {6, true}, Kind::Logical, Op::Until},
    {"W", {7, true}, Kind::Logical, Op::WeakUntil},
    {"->", {8, true}, Kind::Logical, Op::Implies}, {"IMPLIES", {8, true}, Kind::Logical, Op::Implies},
    {"<->", {8, true}, Kind::Logical, Op::Iff}, {"EQUIV", {8, true}, Kind::Logical, Op::Iff},
    {"||", {9}, Kind::Logical, Op::Or}, {"OR", {9}, Kind::Logical, Op::Or},
    {"&&", {10}, Kind::Logical, Op::And}, {"AND", {10}, Kind::Logical, Op::And},
    {"<-", {12}, Kind::Member}, {"IN", {12}, Kind::Member}, {"ELEM", {12}, Kind::Member},
    {"==", {13}, Kind::Equal}, {"EQ", {13}, Kind::Equal},
    {"!=", {13}, Kind::NotEqual}, {"/=", {13}, Kind::NotEqual}, {"NEQ", {13}, Kind::NotEqual},
    {"<", {13}, Kind::Less}, {"LE", {13}, Kind::Less},
    {"<=", {13}, Kind::LessOrEqual}, {"LEQ", {13}, Kind::LessOrEqual},
    {">", {13}, Kind::Greater}, {"GE", {13}, Kind::Greater},
    {">=", {13}, Kind::GreaterOrEqual}, {"GEQ", {13}, Kind::GreaterOrEqual},
    {"(+)", {14}, Kind::Union}, {"CUP", {14}, Kind::Union},
    {"(*)", {15}, Kind::Intersection}, {"CAP", {15}, Kind::Intersection},
    {"(\\)", {16, true}, Kind::Difference}, {"(-)", {16, true}, Kind::Difference},
    {"SETMINUS", {16, true}, Kind::Difference},
    {"+", {18}, Kind::Add}, {"PLUS", {18}, Kind::Add},
    {"-", {18}, Kind::Subtract}, {"MINUS", {18}, Kind::Subtract},
    {"/", {19, true}, Kind::Divide}, {"DIV", {19, true}, Kind::Divide},
    {"%", {19, true}, Kind::Modulo}, {"MOD", {19, true}, Kind::Modulo},
    {"*", {20}, Kind::Multiply}, {"MUL", {20}, Kind::Multiply}});

struct PrefixOperator {
  std::string_view spelling;
  int level;
  Kind kind;
  Op op = Op::True;
};

// Each is followed by binders in square brackets.
constexpr auto kIterations = std::to_array<PrefixOperator>({
    {"&&", kLogicalPrefixLevel, Kind::Logical, Op::And},
    {"AND", kLogicalPrefixLevel, Kind::Logical, Op::And},
    {"FORALL", kLogicalPrefixLevel, Kind::Logical, Op::And},
    {"||", kLogicalPrefixLevel, Kind::Logical, Op::Or},
    {"OR", kLogicalPrefixLevel, Kind::Logical, Op::Or},
    {"EXISTS", kLogicalPrefixLevel, Kind::Logical, Op::Or},
    {"(+)", kSetPrefixLevel, Kind::Union}, {"CUP", kSetPrefixLevel, Kind::Union},
    {"(*)", kSetPrefixLevel, Kind::Intersection}, {"CAP", kSetPrefixLevel, Kind::Intersection},
    {"+", kNumericPrefixLevel, Kind::Add}, {"SUM", kNumericPrefixLevel, Kind::Add},
    {"*", kNumericPrefixLevel, Kind::Multiply}, {"PROD", kNumericPrefixLevel, Kind::Multiply}});

constexpr auto kPrefixOperators = std::to_array<PrefixOperator>({
    {"!", kLogicalPrefixLevel, Kind::Logical, Op::Not},
    {"NOT", kLogicalPrefixLevel, Kind::Logical, Op::Not},
    {"SIZEOF", kNumericPrefixLevel, Kind::BusSize}, {"SIZE", kNumericPrefixLevel, Kind::SetSize},
    {"MIN", kNumericPrefixLevel, Kind::Minimum}, {"MAX", kNumericPrefixLevel, Kind::Maximum}});

constexpr auto kTemporalPrefixes = std::to_array<std::pair<std::string_view, Op>>({
    {"X", Op::Next}, {"F", Op::Eventually}, {"G", Op::Always},
    {"Y", Op::Yesterday}, {"O", Op::Once}, {"H", Op::Historically}});

constexpr auto kSections = std::to_array<std::pair<std::string_view, Section>>({
    {"INITIALLY", Section::Initially}, {"PRESET", Section::Preset},
    {"REQUIRE", Section::Require}, {"REQUIREMENTS", Section::Require},
    {"ASSERT", Section::Assert}, {"INVARIANTS", Section::Assert},
    {"ASSUME", Section::Assume}, {"ASSUMPTIONS", Section::Assume},
    {"GUARANTEE", Section::Guarantee}, {"GUARANTEES", Section::Guarantee}});
// clang-format on

constexpr auto kInfoFields =
    std::to_array<std::string_view>({"TITLE", "DESCRIPTION", "SEMANTICS", "TARGET", "TAGS"});

class TlsfParser final : private logic::ExpressionParser {
 public:
  explicit TlsfParser(logic::SyntaxTree& tree)
      : ExpressionParser(tree, text::Scanner::CommentStyle::NestedSlashes, kInfixOperators) {}

  ParsedFile parseSections() && {
    parseInfo();
    if (accept("GLOBAL")) parseGlobal();
    expect("MAIN");
    parseMain();
    if (!scanner_.isAtEnd()) scanner_.failExpecting("the end of the file");
    return std::move(file_);
  }

 private:
  [[nodiscard]] std::string_view peekName() const override {
    const std::string_view rest = scanner_.getRemainingText();
    std::size_t length = scanner_.peekWord().size();
    while (length < rest.size() && (rest[length] == '@' || (length > 0 && rest[length] == '\'')))
      length += 1 + text::getLeadingIdentifier(rest.substr(length + 1)).size();
    return rest.substr(0, length);
  }

  Declaration takeDeclaration(std::string_view description) {
    const std::string_view source = peekName();
    return {takeName(description), source};
  }

  void parseInfo() {
    const std::string_view start = scanner_.getRemainingText();
    expect("INFO");
    expect("{");
    std::vector<std::string_view> fields;
    while (!accept("}")) {
      const std::string_view field = peekName();
      if (!std::ranges::contains(kInfoFields, field))
        scanner_.failExpecting("TITLE, DESCRIPTION, SEMANTICS, TARGET, TAGS or '}'");
      if (std::ranges::contains(fields, field))
        scanner_.fail(std::format("{} is given twice", field), field);
      fields.push_back(scanner_.take(field.size()));
      expect(":");
      parseInfoValue(field);
    }
    if (!std::ranges::contains(fields, std::string_view("SEMANTICS")))
      scanner_.fail("the INFO section needs a line such as 'SEMANTICS: Mealy'", start);
  }

  void parseInfoValue(std::string_view field) {
    if (field == "SEMANTICS") {
      parseSemantics();
    } else if (field == "TARGET") {
      file_.hasMooreTarget = accept("Moore");
      if (!file_.hasMooreTarget && !accept("Mealy")) scanner_.failExpecting("Mealy or Moore");
    } else if (field == "TAGS") {
      for (bool hasTag = !isNext("}"); hasTag; hasTag = accept(","))
        isNext("\"") ? skipString() : static_cast<void>(takeName("a tag"));
    } else {
      skipString();
    }
  }

  void skipString() {
    const std::string_view rest = scanner_.getRemainingText();
    if (!rest.starts_with('"')) scanner_.failExpecting("a text in quotes");
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2U : 1U;
    if (end >= rest.size()) scanner_.fail("this quotation mark is never closed", rest);
    scanner_.take(end + 1);
  }

  void parseSemantics() {
    const std::string_view start = scanner_.getRemainingText();
    std::size_t modelCount = 0;
    do {
      if (isNext("Mealy") || isNext("Moore")) {
        file_.isMoore = scanner_.take(peekName().size()) == "Moore";
        ++modelCount;
      } else if (accept("Strict")) {
        file_.isStrict = true;
      } else if (accept("Finite")) {
        file_.isFinite = true;
      } else {
        scanner_.failExpecting("Mealy, Moore, Strict or Finite");
      }
    } while (accept(","));
    if (modelCount != 1 || (file_.isStrict && file_.isFinite))
      scanner_.fail("the semantics is Mealy or Moore, and at most one of Strict and Finite", start);
  }

  // Items between braces, which semicolons separate.
  template <class ParseItem>
  void parseBlock(ParseItem parseItem) {
    expect("{");
    while (!accept("}")) {
      if (accept(";")) continue;
      parseItem();
      if (!isNext("}") && !accept(";")) scanner_.failExpecting("';' or '}'");
    }
  }

  void parseGlobal() {
    expect("{");
    while (!accept("}")) {
      if (accept("PARAMETERS")) {
        parseBlock([&] { parseParameter(); });
      } else if (accept("DEFINITIONS")) {
        parseBlock([&] { accept("enum") ? parseEnumeration() : parseDefinition(); });
      } else {
        scanner_.failExpecting("PARAMETERS, DEFINITIONS or '}'");
      }
    }
  }

  void parseParameter() {
    const std::string_view start = scanner_.getRemainingText();
    const logic::NameId name = file_.parameters.emplace_back(parseDefinitionHead());
    if (!tree_.definitions.at(name).parameters.empty())
      scanner_.fail("a parameter takes no arguments; move it to DEFINITIONS", start);
    tree_.definitions.at(name).body = parseExpression();
  }

  void parseDefinition() {
    const logic::NameId name = parseDefinitionHead();
    const std::string_view start = scanner_.getRemainingText();
    Operands cases;
    const Expression* fallback = nullptr;
    do {
      const bool isFallback = fallback == nullptr && accept("otherwise");
      const Expression* guard = isFallback ? nullptr : parseExpression();
      if (!isFallback && !isNext(":") && cases.empty() && fallback == nullptr) {
        tree_.definitions.at(name).body = guard;
        return;
      }
      expect(":");
      if (isFallback) {
        fallback = parseExpression();
      } else {
        cases.insert(cases.end(), {guard, parseExpression()});
      }
    } while (!isNext(";") && !isNext("}"));
    if (fallback != nullptr) cases.insert(cases.end(), {nullptr, fallback});
    tree_.definitions.at(name).body =
        addExpression({.kind = Kind::Cases, .operands = std::move(cases)}, start);
  }

  void parseEnumeration() {
    Enumeration enumeration{takeDeclaration("the name of the enum"), {}};
    expect("=");
    do {
      Enumeration::Item& item = enumeration.items.emplace_back(takeDeclaration("an enum value"));
      expect(":");
      do {
        const std::string_view rest = scanner_.getRemainingText();
        const std::string_view pattern = rest.substr(0, rest.find_first_not_of("01*"));
        if (pattern.empty()) scanner_.failExpecting("a pattern of 0, 1 and *");
        item.patterns.push_back(scanner_.take(pattern.size()));
      } while (accept(","));
    } while (!peekName().empty());
    file_.enumerations.push_back(std::move(enumeration));
  }

  void parseMain() {
    expect("{");
    while (!accept("}")) {
      const std::string_view name = peekName();
      const auto section =
          std::ranges::find_if(kSections, [&](const auto& row) { return row.first == name; });
      if (accept("INPUTS") || accept("OUTPUTS")) {
        parseBlock([&] { parseSignal(name == "INPUTS"); });
      } else if (section != kSections.end()) {
        scanner_.take(name.size());
        parseBlock([&] { parseStatement(section->second); });
      } else {
        scanner_.failExpecting(
            "INPUTS, OUTPUTS, INITIALLY, PRESET, REQUIRE, ASSERT, ASSUME, GUARANTEE or '}'");
      }
    }
  }

  void parseSignal(bool isInput) {
    const std::size_t line = scanner_.getLineNumber();
    SignalDeclaration signal{takeDeclaration("a signal"), isInput, line};
    if (accept("[")) {
      signal.width = parseExpression();
      expect("]");
    } else if (!peekName().empty()) {
      signal.enumeration = std::exchange(signal.declaration, takeDeclaration("a signal"));
    }
    file_.signals.push_back(signal);
  }

  void parseStatement(Section section) {
    const std::string_view start = scanner_.getRemainingText();
    const std::size_t line = scanner_.getLineNumber();
    Operands stack{parseExpression()};
    text::Scanner lineCounter(scanner_.getTextSince(start),
                              text::Scanner::CommentStyle::NestedSlashes);
    while (!stack.empty()) {
      const Expression* conjunct = stack.back();
      stack.pop_back();
      if (conjunct->kind == Kind::Logical && conjunct->op == Op::And) {
        stack.insert(stack.end(), conjunct->operands.rbegin(), conjunct->operands.rend());
        continue;
      }
      lineCounter.setRemainingText(conjunct->source);
      file_.statements.push_back({section, conjunct, line + lineCounter.getLineNumber() - 1});
    }
  }

  [[nodiscard]] const PrefixOperator* findIteration() const {
    for (const PrefixOperator& iteration : kIterations) {
      if (isNext(iteration.spelling) &&
          text::stripLeadingSpaces(scanner_.getRemainingText().substr(iteration.spelling.size()))
              .starts_with('['))
        return &iteration;
    }
    return nullptr;
  }

  [[nodiscard]] bool isOperandNext() const {
    const std::string_view rest = scanner_.getRemainingText();
    return !rest.empty() && !std::string_view(")]},;:").contains(rest[0]) &&
           findInfixOperator() == nullptr;
  }

  const Expression* parseOperand() override {
    const std::string_view start = scanner_.getRemainingText();
    if (const PrefixOperator* iteration = findIteration()) {
      expect(iteration->spelling);
      expect("[");
      Operands operands = parseBinders();
      expect("]");
      operands.push_back(parseExpression(iteration->level));
      return addExpression({.kind = Kind::Iteration,
                            .op = iteration->op,
                            .reduction = iteration->kind,
                            .operands = std::move(operands)},
                           start);
    }
    if (const Expression* literal = tryParseLiteral()) return literal;
    for (const auto& [spelling, level, kind, op] : kPrefixOperators) {
      if (accept(spelling))
        return addExpression({.kind = kind, .op = op, .operands = {parseExpression(level)}}, start);
    }
    for (const auto& [spelling, op] : kTemporalPrefixes) {
      if (isNext(spelling)) return parseTemporalPrefix(op);
    }
    return parsePrimary();
  }

  // Where no operand follows, the letter is a signal.
  const Expression* parseTemporalPrefix(Op op) {
    const std::string_view start = scanner_.getRemainingText();
    const Expression* letter = addExpression({.kind = Kind::Name, .name = takeName("")}, start);
    Operands bounds;
    bool hasStrongMark = false;
    if (accept("[")) {
      hasStrongMark = accept("!");
      if (!hasStrongMark || !isNext("]")) bounds.push_back(parseExpression());
      if (!isShift(op) && accept(":")) bounds.push_back(parseExpression());
      hasStrongMark = accept("!") || hasStrongMark;
      expect("]");
    }
    if (!isOperandNext() && !hasStrongMark && bounds.size() < 2) {
      if (bounds.empty()) return letter;
      return addExpression({.kind = Kind::Index, .operands = {letter, bounds[0]}}, start);
    }
    if (!isShift(op) && bounds.size() != 2 && (hasStrongMark || !bounds.empty()))
      scanner_.fail("expected two step bounds, as in F[0:3]", start);
    const Op next = file_.isFinite && !hasStrongMark ? Op::WeakNext : Op::Next;
    const Expression* operand = parseExpression(kLogicalPrefixLevel);
    if (bounds.empty()) {
      return addExpression(
          {.kind = Kind::Logical, .op = op == Op::Next ? next : op, .operands = {operand}}, start);
    }
    return addExpression({.kind = Kind::Repeated,
                          .op = op == Op::Eventually || op == Op::Once ? Op::Or : Op::And,
                          .shift = isPast(op) ? Op::Yesterday : next,
                          .operands = {bounds.front(), bounds.back(), operand}},
                         start);
  }

  const Expression* parsePrimary() {
    const std::string_view start = scanner_.getRemainingText();
    if (accept("true")) return addExpression({.kind = Kind::Logical, .op = Op::True}, start);
    if (accept("false")) return addExpression({.kind = Kind::Logical, .op = Op::False}, start);
    if (accept("_")) return addExpression({.kind = Kind::Wildcard}, start);
    if (accept("|")) {
      const Expression* set = parseExpression(kLogicalPrefixLevel);
      expect("|");
      return addExpression({.kind = Kind::SetSize, .operands = {set}}, start);
    }
    const logic::NameId name = takeName("an expression");
    if (isNext("(") && findInfixOperator() == nullptr)
      return addExpression({.kind = Kind::Call, .name = name, .operands = parseArguments()}, start);
    return parseIndices(addExpression({.kind = Kind::Name, .name = name}, start));
  }

  ParsedFile file_;
};

}  // namespace

ParsedFile parseFile(logic::SyntaxTree& tree) {
  return TlsfParser(tree).parseSections();
}

}  // namespace tactus::detail::tlsf
// NOLINTEND(misc-no-recursion)
