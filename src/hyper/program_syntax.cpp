// A recursive-descent parser, with precedence climbing for the binary operators.
#include "hyper/program_syntax.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "hyper/program.hpp"
#include "text/scanner.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper::syntax {
namespace {

constexpr std::size_t kMaxStatementTextLength = 120;
constexpr std::size_t kMaxChannel = 1'000'000'000;

struct BinaryOperator {
  std::string_view symbol;
  int precedence;
  Expression::Kind kind = Expression::Kind::Arithmetic;
};

// A symbol precedes its prefixes. As in HyperATLMC, && binds tighter than |.
constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"||", 1, Expression::Kind::ShortCircuit},
    {"|", 2},
    {"^", 3},
    {"&&", 4, Expression::Kind::ShortCircuit},
    {"&", 5},
    {"==", 6, Expression::Kind::Comparison},
    {"!=", 6, Expression::Kind::Comparison},
    {"<<", 8, Expression::Kind::Shift},
    {">>", 8, Expression::Kind::Shift},
    {"<=", 7, Expression::Kind::Comparison},
    {">=", 7, Expression::Kind::Comparison},
    {"<", 7, Expression::Kind::Comparison},
    {">", 7, Expression::Kind::Comparison},
    {"+", 9},
    {"-", 9},
    {"*", 10},
    {"/", 10},
    {"%", 10},
    {"@", 11, Expression::Kind::Concatenation},
});

Expression wrapExpression(Expression::Kind kind, std::string_view token, Expression operand) {
  Expression parent{kind, token};
  parent.operands.push_back(std::move(operand));
  return parent;
}

// NOLINTBEGIN(misc-no-recursion): Scanner::NestingGuard bounds it

class TreeParser {
 public:
  TreeParser(std::string_view text, base::Budget& budget)
      : in_(text), budget_(budget), tree_{in_.getText()} {}

  Tree parseAll() {
    if (!in_.accept("==DOMAIN=="))
      in_.failExpecting(
          "'==DOMAIN==' for a program, 'aag' or 'aig' for a circuit (which Yosys writes from "
          "Verilog), or 'MODULE main' for an SMV model");
    while (!in_.accept("==BEGIN==")) {
      budget_.poll();
      if (acceptDeclarator("FUNCTION")) {
        parseFunction();
      } else if (acceptDeclarator("CONST")) {
        parseConstant();
      } else {
        tree_.declarations.push_back(parseVariable("a variable and its width, or ==BEGIN=="));
        globalNames_.insert(tree_.declarations.back().name);
      }
      if (!in_.accept(",")) in_.accept(";");
    }
    tree_.body = parseSequence("==END==");
    if (!in_.isAtEnd()) in_.failExpecting("nothing after ==END==");
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::string_view peekName() const {
    const std::string_view word = in_.peekWord();
    return word.empty() || (word[0] >= '0' && word[0] <= '9') ? std::string_view() : word;
  }

  // A variable shadows a keyword that HyperATLMC does not reserve in that letter case.
  bool acceptKeyword(std::string_view keyword) {
    return in_.isNext(keyword) && !globalNames_.contains(in_.peekWord()) && in_.accept(keyword);
  }

  // Accepts `keyword` only before a name, since it may itself be the name of a variable.
  bool acceptDeclarator(std::string_view keyword) {
    const std::string_view start = in_.getRemainingText();
    if (!in_.accept(keyword)) return false;
    if (!peekName().empty()) return true;
    in_.setRemainingText(start);
    return false;
  }

  std::string_view takeNewName(std::string_view expected) {
    static constexpr auto kReservedWords = std::to_array<std::string_view>(
        {"", "IF", "THEN", "ELSE", "WHILE", "OUT", "READH", "READL", "TRUE", "FALSE"});
    if (std::ranges::contains(kReservedWords, peekName())) in_.failExpecting(expected);
    return in_.take(peekName().size());
  }

  std::size_t takeSize(std::string_view description, std::size_t maxValue) {
    const std::string_view location = in_.getRemainingText();
    const std::size_t size = in_.takeNumber(description, maxValue);
    if (size == 0) in_.fail(std::format("expected {} of at least 1", description), location);
    return size;
  }

  // A name, with its number of elements and its width if they follow.
  Declaration parseDeclaration(std::string_view expected) {
    Declaration declaration{takeNewName(expected)};
    if (in_.accept("[")) {
      declaration.elementCount = takeSize("a number of elements", kMaxProgramBits);
      in_.expect("]");
    }
    if (declaration.elementCount > 0 || !in_.peekWord().empty())
      declaration.width = takeSize("a width", kMaxWidth);
    if (declaration.elementCount * declaration.width > kMaxProgramBits)
      in_.fail(std::format("this array has more than {} bits", kMaxProgramBits), declaration.name);
    return declaration;
  }

  Declaration parseVariable(std::string_view expected) {
    Declaration declaration = parseDeclaration(expected);
    if (declaration.width == 0) in_.failExpecting("a width");
    return declaration;
  }

  void parseConstant() {
    Declaration constant = parseDeclaration("the name of a constant");
    if (!in_.accept(":=")) in_.expect("=");
    if (constant.elementCount == 0) {
      constant.values.push_back(parseExpression());
    } else {
      in_.expect("{");
      constant.values = parseList("}");
      if (constant.values.size() != constant.elementCount)
        in_.fail(std::format("this array has {} elements, but {} values", constant.elementCount,
                             constant.values.size()),
                 constant.name);
    }
    tree_.declarations.push_back(std::move(constant));
  }

  void parseFunction() {
    Function function{takeNewName("the name of a function")};
    for (in_.expect("("); !in_.accept(")");) {
      if (!function.parameters.empty() && !in_.accept(",")) in_.failExpecting("',' or ')'");
      const bool isReference = acceptDeclarator("VAR");
      function.parameters.push_back(parseDeclaration("a parameter, such as x 8 or VAR x"));
      function.parameters.back().isReference = isReference;
    }
    if (!in_.peekWord().empty()) function.resultWidth = takeSize("a width", kMaxWidth);
    in_.expect("{");
    while (acceptDeclarator("VAR")) {
      do {
        function.locals.push_back(parseVariable("a variable and its width"));
      } while (in_.accept(","));
      in_.accept(";");
    }
    function.body = parseSequence("}");
    tree_.functions.push_back(std::move(function));
  }

  std::vector<Statement> parseSequence(std::string_view terminator) {
    const text::Scanner::NestingGuard level(in_);
    std::vector<Statement> statements;
    while (!in_.accept(terminator)) {
      budget_.poll();
      if (in_.accept(";")) continue;
      if (in_.isNext("==END==")) in_.fail("expected '}' before ==END==", in_.getRemainingText());
      if (peekName().empty()) in_.failExpecting(std::format("a statement or '{}'", terminator));
      if (terminator != "}" && acceptDeclarator("FUNCTION")) {
        parseFunction();
        continue;
      }
      const bool endsWithBlock = parseStatement(statements.emplace_back());
      if (!endsWithBlock && !in_.isNext(";") && !in_.isNext(terminator) && !in_.isNext("==END=="))
        in_.failExpecting(std::format("';' or '{}'", terminator));
    }
    return statements;
  }

  std::vector<Statement> parseBlock() {
    in_.expect("{");
    return parseSequence("}");
  }

  // Returns whether it ends with a block.
  bool parseStatement(Statement& statement) {
    using enum Statement::Kind;
    const std::string_view start = in_.getRemainingText();
    statement.token = in_.peekWord();
    statement.line = in_.getLineNumber();
    statement.kind = parseHead(statement.expressions);
    statement.text = text::formatOnOneLine(in_.getTextSince(start), kMaxStatementTextLength);
    if (statement.kind < If || statement.kind > ForDown) return false;
    const bool isBranch = statement.kind == If || statement.kind == Choose;
    acceptKeyword(isBranch ? "THEN" : "DO");
    statement.body = parseBlock();
    if (!isBranch || !acceptKeyword("ELSE")) return true;
    const text::Scanner::NestingGuard level(in_);
    if (in_.isNext("IF")) {
      parseStatement(statement.elseBody.emplace_back());
    } else {
      statement.elseBody = parseBlock();
    }
    return true;
  }

  // A statement up to its first block.
  Statement::Kind parseHead(std::vector<Expression>& expressions) {
    using enum Statement::Kind;
    const auto parseArgument = [&](Statement::Kind kind) {
      in_.expect("(");
      expressions.push_back(parseExpression());
      in_.expect(kind == Output ? "," : ")");
      if (kind == Output) parseChannel();
      return kind;
    };
    if (acceptKeyword("WHILE")) return parseArgument(While);
    if (acceptKeyword("IF")) return in_.accept("*") ? Choose : parseArgument(If);
    if (acceptKeyword("OUT")) return parseArgument(Output);
    if (acceptKeyword("DECLASSIFY")) return parseArgument(Declassify);
    if (acceptKeyword("FOR")) return parseLoopBounds(expressions);
    if (acceptKeyword("RETURN")) {
      if (!in_.isNext(";") && !in_.isNext("}")) expressions.push_back(parseExpression());
      return Return;
    }
    expressions.push_back(parseSelection());
    if (expressions[0].kind == Expression::Kind::Call) return Call;
    if (in_.accept(":=")) {
      expressions.push_back(parseExpression());
      return Assign;
    }
    rejectCompoundAssignment();
    if (!in_.accept("<-")) in_.failExpecting("':=' or '<-'");
    const bool isHigh = in_.accept("READH");
    if (!isHigh && !in_.accept("READL")) in_.failExpecting("READH or READL");
    in_.expect("(");
    parseChannel();
    return isHigh ? ReadHigh : ReadLow;
  }

  void rejectCompoundAssignment() const {
    const std::string_view rest = in_.getRemainingText();
    if (rest.starts_with("++") || rest.starts_with("--"))
      in_.fail(std::format("there is no operator {0}{0}; write x := x {0} 1", rest[0]), rest);
    for (const BinaryOperator& candidate : kBinaryOperators) {
      if (candidate.kind != Expression::Kind::Comparison && rest.starts_with(candidate.symbol) &&
          rest.substr(candidate.symbol.size()).starts_with('='))
        in_.fail(std::format("there is no operator {0}=; write x := x {0} (y)", candidate.symbol),
                 rest);
    }
  }

  Statement::Kind parseLoopBounds(std::vector<Expression>& expressions) {
    expressions.push_back(
        {Expression::Kind::Name, takeNewName("an index, as in FOR i := 0 TO 31 { }")});
    in_.expect(":=");
    expressions.push_back(parseExpression());
    const bool isAscending = in_.accept("TO");
    if (!isAscending && !in_.accept("DOWNTO")) in_.failExpecting("TO or DOWNTO");
    expressions.push_back(parseExpression());
    return isAscending ? Statement::Kind::ForUp : Statement::Kind::ForDown;
  }

  void parseChannel() {
    in_.takeNumber("the number of a channel", kMaxChannel);
    in_.expect(")");
  }

  std::vector<Expression> parseList(std::string_view closer) {
    std::vector<Expression> expressions;
    while (!in_.accept(closer)) {
      expressions.push_back(parseExpression());
      if (!in_.accept(",") && !in_.isNext(closer))
        in_.failExpecting(std::format("',' or '{}'", closer));
    }
    return expressions;
  }

  [[nodiscard]] const BinaryOperator* peekOperator() const {
    const std::string_view rest = in_.getRemainingText();
    for (const BinaryOperator& candidate : kBinaryOperators) {
      if (rest.starts_with(candidate.symbol))
        return in_.isNext("==END==") || in_.isNext("==BEGIN==") ? nullptr : &candidate;
    }
    if (rest.starts_with('=')) in_.fail("there is no operator =; compare with ==", rest);
    if (rest.starts_with('?'))
      in_.fail(
          "there is no operator ?:; write IF(c) { x := a } ELSE { x := b }, or without a branch x "
          ":= b ^ (a ^ b) & -(c @ 0)",
          rest);
    return nullptr;
  }

  Expression parseExpression(int minPrecedence = 0) {
    Expression left = parseUnary();
    int leftPrecedence = 0;
    for (const BinaryOperator* op = peekOperator();
         op != nullptr && op->precedence >= minPrecedence; op = peekOperator()) {
      const std::string_view firstToken = left.token;
      if (std::exchange(leftPrecedence, op->precedence) != op->precedence)
        left = wrapExpression(op->kind, firstToken, std::move(left));
      const std::string_view symbol = in_.take(op->symbol.size());
      left.operands.push_back(parseExpression(op->precedence + 1));
      left.operands.back().precedingOperator = symbol;
    }
    return left;
  }

  Expression parseUnary() {
    const text::Scanner::NestingGuard level(in_);
    budget_.poll();
    const std::string_view token = in_.getRemainingText().substr(0, 1);
    if (in_.accept("!") || in_.accept("~"))
      return wrapExpression(Expression::Kind::Not, token, parseUnary());
    if (in_.accept("-")) return wrapExpression(Expression::Kind::Negation, token, parseUnary());
    return parseSelection();
  }

  Expression parseSelection() {
    Expression selected = parsePrimary();
    if (!in_.isNext("[")) return selected;
    const std::string_view token = selected.token;
    Expression selection = wrapExpression(Expression::Kind::Selection, token, std::move(selected));
    while (in_.accept("[")) {
      Expression selector{Expression::Kind::Selector, in_.getRemainingText()};
      selector.operands.push_back(parseExpression());
      if (in_.accept(":")) selector.operands.push_back(parseExpression());
      in_.expect("]");
      selection.operands.push_back(std::move(selector));
    }
    return selection;
  }

  Expression parsePrimary() {
    if (in_.accept("(")) {
      Expression expression = parseExpression();
      in_.expect(")");
      return expression;
    }
    const std::string_view word = in_.peekWord();
    if (word.empty()) in_.failExpecting("an expression");
    if (acceptKeyword("TRUE") || acceptKeyword("FALSE")) return {Expression::Kind::Boolean, word};
    if (peekName().empty()) {
      if (!parseNumberLiteral(word))
        in_.failExpecting(
            std::format("a number of up to {} bits, such as 42, 0x2a or 0b101010", kMaxWidth));
      return {Expression::Kind::Number, in_.take(word.size())};
    }
    in_.take(word.size());
    if (!in_.accept("(")) return {Expression::Kind::Name, word};
    return {Expression::Kind::Call, word, parseList(")")};
  }

  text::Scanner in_;
  base::Budget& budget_;
  Tree tree_;
  base::HashSet<std::string_view> globalNames_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

Tree parseTree(std::string_view text, base::Budget& budget) {
  return TreeParser(text, budget).parseAll();
}

}  // namespace tactus::detail::hyper::syntax
